import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["extension/**"], languageOptions: { globals: globals.webextensions } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
