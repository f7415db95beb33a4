#!/usr/bin/env node
import { runCommand } from "../src/host.js";

process.exitCode = runCommand(process.argv.slice(2));
