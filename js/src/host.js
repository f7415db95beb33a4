// Node's build of the WebAssembly, which has the disk and the command.

import { fileURLToPath } from "node:url";
import create from "../wasm/node.js";
import { fromPosix, toPosix, translatePaths } from "./windows.js";

const onWindows = process.platform === "win32";

export const wasm = await create();
if (onWindows) translatePaths(wasm.FS);

/** A path or a file: URL, as the WebAssembly takes it. @param {string | URL} file */
export function pathIn(file) {
  const path = file instanceof URL ? fileURLToPath(file) : file;
  return onWindows ? toPosix(path) : path;
}

/** @param {string} path */
export const pathOut = (path) => (onWindows ? fromPosix(path) : path);

/** Gives the exit status. @param {string[]} words */
export function runCommand(words) {
  const translated = words.map((word) => {
    const flag = /^(--[\w-]+=|-o)?/.exec(word)?.[0] ?? "";
    return flag + pathIn(word.slice(flag.length));
  });
  return wasm.callMain(translated);
}
