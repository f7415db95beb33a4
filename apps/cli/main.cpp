#include <cstdio>

#include "arguments.hpp"
#include "console.hpp"
#include "system.hpp"
#include "tilereel/outputs.hpp"

int main(int count, char** words) {
    using namespace tilereel;
    try {
        cli::Arguments arguments{.words = cli::start_program(count, words)};
        int status = cli::exit_done;
        if (const cli::Command command = cli::parse_arguments(arguments, status)) {
            if (command != cli::run_play) {  // It writes nothing, and SDL has its own handlers.
                clean_up_on_interrupt();
            }
            status = command(arguments);
        }
        if (std::fflush(stdout) != 0) {
            throw Error("cannot-write", {}, "cannot write to standard output");
        }
        return status;
    } catch (const jobs::UsageError& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return cli::exit_usage;
    } catch (const jobs::Failure& failure) {
        cli::report(failure.warnings());
        std::fprintf(stderr, "%s\n", failure.what());
    } catch (const Error& error) {
        std::fprintf(stderr, "%s\n", error.what());
    } catch (const std::bad_alloc&) {
        std::fputs("error: there is not enough memory [limit]\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
    }
    return cli::exit_failed;
}
