// The site comes in pieces, and any of them may be slow or never arrive.

import { test } from "@playwright/test";
import { expect, Playground } from "./playground";

const LATER_PIECES = /(split_|chunk_|bridge-aids)/;

test("the first result needs none of the later pieces, and Share waits for them", async ({
  page,
}) => {
  const app = new Playground(page);
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.context().route(LATER_PIECES, (route) => released.then(() => route.continue()));
  await page.goto("./");
  await expect(app.verdict).toContainText("2 duplicated nodes");
  await expect(app.result).toContainText("@tile(");
  await app.input.press("Space");
  await app.button("Share").click();
  release();
  await expect(page).toHaveURL(/#v1\//);
  await expect(app.box(/duplicated/)).toHaveCount(2);
});

test("an engine that cannot be loaded says so, and can be tried again", async ({ page }) => {
  const app = new Playground(page);
  await page.context().route("**/split_engine.wasm", (route) => route.abort(), { times: 1 });
  await page.goto("./");
  await expect(app.verdict).toContainText("The engine could not be loaded.");
  await app.button("Run again").click();
  await expect(app.box(/duplicated/)).toHaveCount(2);
});

test("a part of the page that cannot be loaded is reported", async ({ page }) => {
  await page.route("**/split_details.wasm", (route) => route.abort());
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText("could not be loaded");
  await expect(new Playground(page).verdict).toContainText("2 duplicated nodes");
});
