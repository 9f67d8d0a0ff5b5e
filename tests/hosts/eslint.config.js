// ESLint's recommended rules, for the scripts in this folder.

import js from "@eslint/js";

export default [js.configs.recommended, { rules: { eqeqeq: "error", "prefer-const": "error" } }];
