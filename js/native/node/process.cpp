// Emscripten makes up a process number and a host name, and sleeps by spinning. Saves take turns
// with other processes, so these are linked in their place. system.js has what they call.

#ifdef __EMSCRIPTEN__

#include <unistd.h>

#include <cerrno>
#include <csignal>

extern "C" {

int node_process_id();
int node_is_running(int process);
void node_host_name(char* name, size_t size);
void node_sleep(double milliseconds);

pid_t getpid() { return node_process_id(); }

/// Only for asking whether a process runs.
int kill(pid_t process, int signal) {
    errno = signal == 0 ? ESRCH : EPERM;
    return signal == 0 && node_is_running(process) != 0 ? 0 : -1;
}

int gethostname(char* name, size_t size) {
    node_host_name(name, size);
    return 0;
}

int usleep(unsigned microseconds) {
    node_sleep(microseconds / 1000.0);
    return 0;
}
}

#endif
