import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "dist/", "js/types/", "js/wasm/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Phaser: "readonly" } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
  {
    files: ["bench/**", "js/bin/**", "js/native/**", "js/src/*.cjs"],
    languageOptions: { globals: globals.node },
  },
];
