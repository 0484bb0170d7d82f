import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // Inlined files would need `data:` in the page's content security policy.
  build: { assetsInlineLimit: 0, modulePreload: { polyfill: false }, target: "es2023", cssTarget: "chrome123" },
  worker: { format: "es" },
  logLevel: "warn",
});
