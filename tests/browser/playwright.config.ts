// Runs the browser tests on the site that `make dist` built.

import { defineConfig } from "@playwright/test";
import { launchOptions } from "./browsers.mjs";

const port = Number(process.env.PORT ?? 8471);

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
    // Requests that a service worker answers cannot be intercepted.
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
    actionTimeout: 30_000,
    launchOptions,
  },
  webServer: { command: `npx sirv . --dev --quiet --port ${port}`, cwd: "../..", port },
});
