// Node's build of the WebAssembly, which has the disk and the command.

const { fileURLToPath } = require("node:url");
const create = require("../wasm/node.cjs");
const { fromPosix, toPosix, translatePaths } = require("./windows.cjs");

const onWindows = process.platform === "win32";

/** It must not wait, since require() refuses a module with a top-level await. */
function start() {
  // This build compiles at once, and fills in the object before it returns its promise.
  const wasm = /** @type {create.NodeModule} */ ({});
  create(wasm);
  if (onWindows) translatePaths(wasm.FS);
  return wasm;
}

/** A path or a file: URL, as the WebAssembly takes it. @param {string | URL} file */
function pathIn(file) {
  const path = file instanceof URL ? fileURLToPath(file) : file;
  return onWindows ? toPosix(path) : path;
}

/** @param {string} path */
const pathOut = (path) => (onWindows ? fromPosix(path) : path);

/** Gives the exit status. @param {string[]} words */
function runCommand(words) {
  const translated = words.map((word) => {
    const flag = /^(--[\w-]+=|-o)?/.exec(word)?.[0] ?? "";
    return flag + pathIn(word.slice(flag.length));
  });
  return start().callMain(translated);
}

module.exports = { start, pathIn, pathOut, runCommand };
