// System calls for Emscripten to link in place of its own. The names without a source are its glue's.
/* global addToLibrary, fs, FS, ERRNO_CODES, HEAPU8, stringToUTF8 */

addToLibrary({
  // Its own does nothing with Node's files, so a power cut could leave an empty one in place of the old.
  fd_sync__deps: ["$FS", "$ERRNO_CODES"],
  fd_sync: (descriptor) => {
    try {
      fs.fsyncSync(FS.getStream(descriptor).nfd);
      return 0;
    } catch (error) {
      return ERRNO_CODES[error.code] ?? ERRNO_CODES.EIO;
    }
  },
  // For a default seed and the names of temporary files. Neither is worth loading node:crypto.
  random_get__deps: [],
  random_get: (start, size) => {
    for (let index = 0; index < size; index++) HEAPU8[start + index] = Math.random() * 256;
    return 0;
  },
  node_process_id: () => process.pid,
  node_is_running: (number) => {
    try {
      return process.kill(number, 0);
    } catch (error) {
      return error.code !== "ESRCH";
    }
  },
  node_host_name__deps: ["$stringToUTF8"],
  node_host_name: (name, size) => stringToUTF8(require("node:os").hostname(), name, size),
  node_sleep: (milliseconds) => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
  },
});
