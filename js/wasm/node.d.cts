import type { Module } from "./page.js" with { "resolution-mode": "import" };

declare namespace create {
  interface NodeModule extends Module {
    FS: Record<string, (...values: any[]) => any>;
    /** Runs the command, and gives its exit status. */
    callMain(words: string[]): number;
  }
}

declare function create(module: object): Promise<create.NodeModule>;
export = create;
