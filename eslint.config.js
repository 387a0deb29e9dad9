// Lint rules for the level loader and its tests.
import js from "@eslint/js";

export default [
  { ignores: ["build/", "fixtures/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
];
