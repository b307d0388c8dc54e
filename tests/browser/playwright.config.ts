// Runs the browser tests on the site that `make dist` built.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const port = 8471;
const folders = process.env.PATH?.split(delimiter) ?? [];
const chromium =
  process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);

export default defineConfig({
  outputDir: "../../test-results",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    // Served from the repository's root, the site also shows that it works under a sub-path.
    baseURL: `http://localhost:${port}/dist/`,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    // Requests that a service worker answers cannot be intercepted.
    serviceWorkers: "block",
    launchOptions: { executablePath: chromium, args: ["--disable-background-networking"] },
  },
  webServer: { command: `npx sirv . --dev --quiet --port ${port}`, cwd: "../..", port },
});
