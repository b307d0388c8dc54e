// The graph, the two panes, and the one selection that they share.

import type { Locator } from "@playwright/test";
import { expect, test } from "./playground";

async function top(element: Locator): Promise<number> {
  return (await element.boundingBox())?.y ?? NaN;
}

test("a box, a line and a finding each select everywhere", async ({ app }) => {
  await app.box(/CompileUnit.*duplicated/).click();
  await expect(app.input.locator(".selected")).toContainText("!0 = distinct !DICompileUnit");
  await expect(app.result.locator(".selected")).toContainClass("duplicated");
  await expect(app.panel.getByRole("row", { name: "language" })).toContainText("DW_LANG_C99");

  // The file has no box until it is selected.
  await app.line(app.input, "!DIFile").click();
  await expect(app.box(/File/)).toHaveAttribute("aria-selected", "true");
  await expect(app.result.locator(".selected")).toContainText("!DIFile");

  await app.show("Findings");
  await app.panel.getByRole("button").first().click();
  await expect(app.box(/Subprogram.*duplicated/)).toHaveAttribute("aria-selected", "true");
});

test("search and filters choose the boxes", async ({ app }) => {
  await app.open("shapes.ll");
  const matched = app.graph.locator(".matched");
  await app.page.getByLabel("Search the graph").fill("best");
  await expect(matched).toHaveText([/LocalVariable, best/]);
  await expect(matched).toBeInViewport();

  await app.button("Reset").click();
  await app.choose("Kind of node", "Subprogram");
  await expect(matched).toHaveCount(3);
  await app.graph.getByRole("checkbox", { name: "shared" }).check();
  await expect(app.graph).toContainText("No node matches.");
});

test("a count of hidden nodes expands", async ({ app }) => {
  await expect(app.box(/SubroutineType/)).toHaveCount(0);
  await app
    .box(/Subprogram.*duplicated/)
    .locator(".expander")
    .click();
  await expect(app.box(/SubroutineType/)).toHaveCount(1);
});

test("the graph pans, zooms, fits, and holds still under typing", async ({ app }) => {
  const tile = app.box(/@tile/);
  await app.button("Fit the whole graph").click();
  const fitted = (await tile.boundingBox())!;
  await tile.hover();
  await app.page.mouse.down();
  await app.page.mouse.move(fitted.x + fitted.width / 2 + 60, fitted.y + fitted.height / 2, {
    steps: 4,
  });
  await app.page.mouse.up();
  expect((await tile.boundingBox())!.x).toBeCloseTo(fitted.x + 60, -1);
  await app.button("Zoom out").click();
  const zoomed = (await tile.boundingBox())!;
  expect(zoomed.width).toBeCloseTo(fitted.width / 1.25, 0);

  await app.retype(app.input, "column: 12", "column: 13");
  await expect(app.box(/2:13/).first()).toBeVisible();
  expect(await tile.boundingBox()).toEqual(zoomed);
  await app.button("Fit the whole graph").click();
  expect(await tile.boundingBox()).toEqual(fitted);
});

test("arrow keys walk the graph", async ({ app }) => {
  await app.graph.getByRole("listbox").press("ArrowRight");
  await expect(app.box(/CompileUnit.*duplicated/)).toHaveAttribute("aria-selected", "true");
  await app.page.keyboard.press("ArrowLeft");
  await expect(app.box(/Subprogram.*duplicated/)).toHaveAttribute("aria-selected", "true");
});

test("the graph is saved as SVG and PNG", async ({ app, context }) => {
  const png = await app.download("Save as PNG");
  expect(png.subarray(1, 4).toString()).toBe("PNG");
  const viewer = await context.newPage();
  await viewer.setContent((await app.download("Save as SVG")).toString());
  const stroke = await app
    .box(/Subprogram.*duplicated/)
    .locator(".body")
    .evaluate((body) => getComputedStyle(body).stroke);
  await expect(viewer.locator(".duplicated .body").first()).toHaveCSS("stroke", stroke);
  const fonts = await viewer.evaluate(() =>
    document.fonts.load("12px Inter").then(({ length }) => length),
  );
  expect(fonts).toBe(1);
});

test("the panes stay level as they fold and scroll", async ({ app }) => {
  await app.open("shapes.ll");
  await app.choose("Operation", "Clone function");
  await expect(app.input.locator(".fold")).not.toHaveCount(0);
  await app.page.getByRole("button", { name: "Fold", exact: true }).click();
  await expect(app.input.locator(".fold")).toHaveCount(0);

  await app.page.getByLabel("Search the graph").fill("best");
  await app.box(/LocalVariable, best/).click();
  const [left, right] = [app.input.locator(".selected"), app.result.locator(".selected")];
  await expect(right).toContainText('"best"');
  await expect(right).toBeInViewport();
  await expect.poll(async () => (await top(left)) - (await top(right))).toBe(0);

  const before = await top(right);
  await left.hover({ position: { x: 50, y: 5 } });
  await app.page.mouse.wheel(0, 60);
  await expect.poll(() => top(right)).toBe(before - 60);
});

test("a fold opens on both sides when clicked", async ({ app }) => {
  await app.open("shapes.ll");
  await app.pickFunction("nearest");
  await expect(app.result).not.toContainText("target triple");
  await app.input.locator(".fold").first().click();
  await expect(app.input).toContainText("target triple");
  await expect(app.result).toContainText("target triple");
});
