import type { Module } from "./page.js";

export interface NodeModule extends Module {
  FS: Record<string, (...values: any[]) => any>;
  /** Runs the command, and gives its exit status. */
  callMain(words: string[]): number;
}

export default function create(): Promise<NodeModule>;
