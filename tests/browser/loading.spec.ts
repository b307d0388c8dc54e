// The site starts on any host, says so where it cannot, and works without its server.

import { readdirSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { test as base, type Page } from "@playwright/test";
import { expect, Playground } from "./playground";

const DIST = new URL("../../dist/", import.meta.url);
const BUILD = readdirSync(DIST).find((name) => name.startsWith("assets-"))!;
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** A static server that a test can make misbehave. */
interface Host {
  url: string;
  /** The folder of the build that is deployed. */
  build: string;
  headers: Record<string, string>;
  types: Record<string, string>;
  /** Answers in place of the files. */
  fault?: (response: ServerResponse) => void;
}

const test = base.extend<{ host: Host }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads this pattern for the fixtures it needs
  host: async ({}, use) => {
    const host: Host = { url: "", build: BUILD, headers: {}, types: { ...TYPES } };
    const server = createServer((request, response) => {
      if (host.fault) return host.fault(response);
      const path = request.url!.slice(1) || "index.html";
      if (path.startsWith("assets-") && !path.startsWith(host.build))
        return response.writeHead(404).end();
      const file = readFileSync(new URL(path.replace(host.build, BUILD), DIST));
      const type = host.types[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, {
        "Content-Type": type,
        "Cache-Control": "no-store",
        ...host.headers,
      });
      response.end(path.includes("/") ? file : file.toString().replaceAll(BUILD, host.build));
    });
    await new Promise<void>((resolve) => server.listen(0, "localhost", resolve));
    host.url = `http://localhost:${(server.address() as AddressInfo).port}/`;
    await use(host);
    server.closeAllConnections();
    server.close();
  },
});

test("a host that sends WebAssembly as the wrong type works", async ({ page, host }) => {
  host.types[".wasm"] = "text/plain";
  const app = await new Playground(page).visit(host.url);
  await expect(app.box(/duplicated/)).toHaveCount(2);
});

test("an engine that cannot be loaded says so, and can be tried again", async ({ page }) => {
  const app = new Playground(page);
  await page.context().route("**/engine_bg.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(app.verdict).toContainText("The engine could not be loaded.");
  await app.settled();
  await page.context().unrouteAll();
  await app.button("Run again").click();
  await expect(app.box(/duplicated/)).toHaveCount(2);
});

test("the first verdict does not wait for the layout, whose failure is reported", async ({
  page,
}) => {
  await page.context().route("**/layout_bg.wasm", (route) => route.abort());
  const app = await new Playground(page).visit();
  await expect(app.verdict).toContainText("2 duplicated nodes");
  await expect(app.notice).toContainText("could not be loaded");
});

for (const [trouble, cause, message] of [
  ["is switched off", (page) => page.addInitScript("delete window.WebAssembly"), "switched off"],
  [
    "is refused",
    (page) => page.route("**/app_bg.wasm", (route) => route.fulfill({ body: "\0asm" })),
    "Firefox 128",
  ],
  [
    "does not arrive",
    (page) => page.route("**/app_bg.wasm", (route) => route.abort()),
    "connection",
  ],
] as [string, (page: Page) => Promise<unknown>, string][]) {
  test(`the splash says so if WebAssembly ${trouble}`, async ({ page }) => {
    await cause(page);
    await page.goto("./");
    await expect(page.getByRole("alert")).toContainText(message);
  });
}

const unreachable = (response: ServerResponse): void => void response.destroy();

/** Visits the site, and waits until the deployed build is kept. */
async function visit(page: Page, host: Host): Promise<Playground> {
  const app = await new Playground(page).visit(host.url);
  const isKept = (): Promise<boolean> =>
    page.evaluate(async (build) => {
      const { installing, waiting, active } = await navigator.serviceWorker.ready;
      const hasCache = (await caches.keys()).some((name) => name.endsWith(build));
      return hasCache && !installing && !waiting && active?.state === "activated";
    }, host.build);
  await expect.poll(isKept).toBe(true);
  return app;
}

/** Needs files that the tab has not asked for yet. */
async function expectLessons(app: Playground): Promise<void> {
  await app.button("Lessons").click();
  await app.page.locator("#lessons .item").last().click();
  await expect(app.page).toHaveURL(/#lesson/);
  await app.settled();
  await expect(app.notice).toHaveCount(0);
}

test.describe("without the server", () => {
  test.use({ serviceWorkers: "allow" });

  test("the first visit's own tab works", async ({ page, host }) => {
    const app = await visit(page, host);
    host.fault = unreachable;
    await expectLessons(app);
  });

  for (const [what, fault, headers] of [
    ["is unreachable", unreachable, {}],
    ["sent Vary: Origin", unreachable, { Vary: "Origin" }],
    ["hangs", () => {}, {}],
    ["hangs halfway", (response) => response.writeHead(200).write("<!doctype html>"), {}],
    ["answers 502", (response) => response.writeHead(502).end("Bad Gateway"), {}],
  ] as [string, Host["fault"], Host["headers"]][]) {
    test(`a reload works when the server ${what}`, async ({ page, host }) => {
      host.headers = headers;
      const app = await visit(page, host);
      host.fault = fault;
      await app.reload();
      await expect(app.box(/duplicated/)).toHaveCount(2);
    });
  }

  test("after a deployment, tabs of the old build and of the new work", async ({
    page,
    context,
    host,
  }) => {
    const old = await visit(page, host);
    host.build = "assets-next";
    const fresh = await visit(await context.newPage(), host);
    host.fault = unreachable;
    await expectLessons(old);
    await expectLessons(fresh);
    await fresh.reload();
    await expect(fresh.page.locator("script")).toHaveAttribute("src", /^assets-next/);
  });
});
