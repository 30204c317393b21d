// For all JavaScript outside `web/`. Paths are from the root of the repository.
import js from "@eslint/js";
import globals from "globals";
import { style } from "../../eslint.style.mjs";

export default [
  js.configs.recommended,
  style,
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["editors/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  { files: ["tests/**/*.js"], languageOptions: { globals: globals.node } },
];
