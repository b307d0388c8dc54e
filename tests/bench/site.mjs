// Headless Chromium, on the site that `make dist` built.

import { spawn } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { launchOptions } from "../browser/browsers.mjs";
import { SCRATCH } from "./inputs.mjs";

const PORT = 8472;
const ORIGIN = `http://localhost:${PORT}`;
/** An empty page, with a bare CodeMirror and the engine's worker at hand. */
export const BARE = `${SCRATCH}/bare.html`;
export const PAGE_LIMIT = 128 << 20;

export const settled = (page) => page.locator("[data-settled=true]").waitFor();

export async function openSite() {
  const assets = readdirSync("dist").find((name) => name.startsWith("assets-"));
  writeFileSync(BARE, '<!doctype html><script src="bare.js"></script><body>');
  await build({ entryPoints: ["tests/bench/bare.mjs"], bundle: true, outdir: SCRATCH });
  writeFileSync(
    `${SCRATCH}/worker.js`,
    `import started from "/dist/${assets}/engine.js";
    const { memory } = await started, channel = new BroadcastChannel("memory");
    channel.onmessage = () => channel.postMessage(memory.buffer.byteLength);`,
  );
  const server = spawn("node_modules/.bin/sirv", [".", "--dev", "--quiet", "--port", PORT]);
  process.on("exit", () => server.kill());
  const browser = await chromium.launch(launchOptions);
  while (!(await fetch(ORIGIN).catch(() => false))) await pause(100);
  return {
    async visit(path, use) {
      const page = await browser.newPage({
        viewport: { width: 1440, height: 900 },
        serviceWorkers: "block",
      });
      page.setDefaultTimeout(300_000);
      await page.goto(`${ORIGIN}/${path}`);
      return use(page).finally(() => page.close());
    },
    close: () => browser.close().finally(() => server.kill()),
  };
}
