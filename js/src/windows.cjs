// The WebAssembly knows only POSIX paths. To it, C:\art is /C:/art, and \\host\share is /UNC:/host/share.

/** @param {string} path */
function toPosix(path) {
  const forward = path
    .replace(/^\\\\\?\\(UNC\\)?/, (_, unc) => (unc ? "//" : ""))
    .replaceAll("\\", "/");
  return forward
    .replace(/^\/\//, "/UNC:/")
    .replace(/^[a-z]:/i, (drive) => `/${drive.toUpperCase()}`);
}

/**
 * No name on Windows has a colon, so the last drive in a path is where it starts. A file's reference
 * to another drive ends up after its folder.
 * @param {string} path
 */
function fromPosix(path) {
  return path.replace(/^(?:.*\/)?([a-z]|UNC):(?:\/|$)/i, (_, drive) =>
    drive === "UNC" ? "//" : `${drive}:/`,
  );
}

/** Makes Emscripten's files take such paths. @param {import("../wasm/node.cjs").NodeModule["FS"]} files */
function translatePaths(files) {
  const { cwd, readlink, rename, stat } = files;
  for (const name of ["chmod", "lookupPath", "mkdir", "open", "readdir", "rmdir", "unlink"]) {
    const plain = files[name];
    files[name] = (path, ...rest) => plain(fromPosix(path), ...rest);
  }
  // Resolving a path asks about each of its parts, and a host by itself is no folder.
  const reachable = (/** @type {string} */ path) =>
    /^\/UNC:(\/[^/]+)?$/.test(path) ? process.cwd().slice(0, 3) : fromPosix(path);
  files.cwd = () => toPosix(cwd());
  files.readlink = (path) => toPosix(readlink(reachable(path)));
  files.rename = (from, to) => rename(fromPosix(from), fromPosix(to));
  files.stat = (path, ...rest) => stat(reachable(path), ...rest);
}

module.exports = { toPosix, fromPosix, translatePaths };
