#!/usr/bin/env node
// The command and all that it loads are CommonJS, which Node starts about 10 ms sooner.

// Node 20 optimizes much that a short run hardly uses, and waits for that before it ends.
if (process.version.startsWith("v20.")) {
  require("node:v8").setFlagsFromString(
    "--wasm-tiering-budget=150000000 --wasm-lazy-validation --wasm-num-compilation-tasks=1",
  );
}
process.exitCode = require("../src/host.cjs").runCommand(process.argv.slice(2));
