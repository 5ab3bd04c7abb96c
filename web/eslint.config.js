import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked.map((rules) => ({ ...rules, files: ["**/*.ts"] })),
  { files: ["**/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // What tests run in the page is written in their own files.
  { files: ["tests/*.js"], languageOptions: { globals: globals.browser } },
];
