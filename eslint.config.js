import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  js.configs.recommended,
  typescript.configs.strict,
  { extends: [typescript.configs.stylistic], ignores: ["crates/web/page/types.ts"] },
  { rules: { eqeqeq: "error" } },
);
