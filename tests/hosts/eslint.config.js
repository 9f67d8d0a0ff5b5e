// ESLint's recommended rules, for the scripts in this folder and for the browser's player, which is copied beside them.

import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["engines/web/**", "examples/three/**", "players/web/**"], languageOptions: { globals: globals.browser } },
  {
    // A graph's words must stay text.
    files: ["engines/web/**"],
    rules: {
      "no-eval": "error",
      "no-new-func": "error",
      "no-restricted-syntax": ["error", "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]"],
    },
  },
];
