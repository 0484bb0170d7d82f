import { defineConfig } from "@playwright/test";

import { launchOptions } from "./scripts/tools.js";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // These are only to end a test that hangs, on a machine that may be busy.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: launchOptions(), serviceWorkers: "block", viewport: { width: 1280, height: 800 } },
});
