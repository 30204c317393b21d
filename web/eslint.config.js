import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";
import { style } from "../eslint.style.mjs";

export default typescript.config(
  { ignores: ["dist", "generated"] },
  js.configs.recommended,
  style,
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.recommended],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
    },
  },
  // Tests also have functions that run in the page.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
