#!/usr/bin/env node
// Node 20 optimizes much that a short run hardly uses, and waits for that before it ends.
if (process.version.startsWith("v20.")) {
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--wasm-tiering-budget=150000000 --wasm-lazy-validation");
}
const { runCommand } = await import("../src/host.js");
process.exitCode = runCommand(process.argv.slice(2));
