// The site starts on any host, says so where it cannot, and works without its server.

import type { Page } from "@playwright/test";
import { type Host, test, unreachable, visitAndKeep } from "./host";
import { expect, LESSON, Playground } from "./playground";

test("a host that sends WebAssembly as the wrong type works", async ({ page, host }) => {
  host.types[".wasm"] = "text/plain";
  const app = await new Playground(page).visit(host.url + LESSON);
  await expect(app.box(/duplicated/)).toHaveCount(2);
});

test("an engine that cannot be loaded says so, and can be tried again", async ({ page }) => {
  const app = new Playground(page);
  await page.context().route("**/engine_bg.wasm", (route) => route.abort());
  await page.goto(LESSON);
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
  const app = await new Playground(page).visit(LESSON);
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
    const app = await visitAndKeep(page, host);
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
      const app = await visitAndKeep(page, host);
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
    const old = await visitAndKeep(page, host);
    host.build = "assets-next";
    const fresh = await visitAndKeep(await context.newPage(), host);
    host.fault = unreachable;
    await expectLessons(old);
    await expectLessons(fresh);
    await fresh.reload();
    await expect(fresh.page.locator("script")).toHaveAttribute("src", /^assets-next/);
  });
});
