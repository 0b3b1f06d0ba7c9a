import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["web/static/third_party/", "dist/", ".ci/cache/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/static/js/**"], languageOptions: { globals: { ...globals.browser, Idiomorph: "readonly" } } },
  { files: ["web/static/worker/**"], languageOptions: { globals: globals.worker } },
  { ignores: ["web/static/**"], languageOptions: { globals: globals.node } },
];
