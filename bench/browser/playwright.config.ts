// Playwright's runner serves here only to build the site and drive Chromium: nothing is asserted about speed.

import { defineConfig } from "@playwright/test";
import tests from "../../playwright.config";

export default defineConfig(tests, {
  testDir: ".",
  testMatch: "*.bench.ts",
  globalSetup: "../../e2e/harness/build.ts",
  workers: 1,
  timeout: 1_800_000,
});
