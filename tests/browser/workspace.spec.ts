// The panels, the function picker, and what makes long lines and large modules readable.

import type { Locator } from "@playwright/test";
import { expect, largeModule, test } from "./playground";

async function top(element: Locator): Promise<number> {
  return (await element.boundingBox())?.y ?? NaN;
}

function scrolled(pane: Locator): Promise<number> {
  return pane.evaluate((content) => content.parentElement!.scrollTop);
}

test("a panel collapses, and Escape leaves Enlarge", async ({ app }) => {
  const width = async (): Promise<number> =>
    (await app.page.locator(".pane").last().boundingBox())!.width;
  const before = await width();
  await app.button("Collapse the input").click();
  await expect(app.input).toBeHidden();
  expect(await width()).toBeGreaterThan(1.7 * before);
  await app.button("Expand the input").click();
  expect(await width()).toBe(before);

  await app.button("Enlarge the metadata graph").click();
  await expect(app.input).toBeHidden();
  await expect(app.panel).toBeVisible();
  await app.box(/CompileUnit.*duplicated/).click();
  await app.page.keyboard.press("Escape");
  await expect(app.input).toBeVisible();
  await expect(app.box(/CompileUnit.*duplicated/)).toHaveAttribute("aria-selected", "true");
});

test("a line says what its location means", async ({ app }) => {
  await app.open("shapes.ll");
  const notes = app.page.locator(".pane").filter({ has: app.input }).locator(".note");
  await expect(notes.filter({ hasText: /^squared \d+:\d+, inlined in distance2/ })).not.toHaveCount(
    0,
  );
});

test("wrapped lines stay level, and show the field that changed", async ({ app }) => {
  await app.choose("Release", "7");
  await app.show("Compare");
  await app.retype(app.result, "line: 1, type", "line: 1, flags: DIFlagArtificial, type");
  // At the bottom of the pane, the line is pushed out of sight when those above it are broken.
  await app
    .line(app.result, "DIFlagArtificial")
    .evaluate((line) => line.scrollIntoView({ block: "end" }));
  await app.button("Wrap").click();
  await expect(app.result.locator(".stressed").first()).toContainText("flags");
  await expect(app.result.locator(".stressed").first()).toBeInViewport();
  const [left, right] = [app.input, app.result].map((pane) => app.line(pane, "column: 3, scope"));
  await expect.poll(async () => (await top(left!)) - (await top(right!))).toBe(0);
});

test("the picker narrows the texts and the findings to one function", async ({ app, fresh }) => {
  await app.open("large.ll", largeModule(300));
  await app.button("All functions").first().click();
  const filter = app.page.locator("#functions").getByLabel("Filter by name");
  await filter.pressSequentially("f271");
  await expect(filter).toHaveValue("f271");
  await app.page.locator("#functions .names .item").click();
  await app.settled();
  for (const shown of [app, await fresh(await app.share())]) {
    await expect(shown.line(shown.input, "@f271(")).toBeInViewport();
    await expect(shown.line(shown.input, "@f260(")).toHaveCount(0);
    await expect(shown.box(/@f271/)).toHaveCount(1);
    await expect(shown.box(/@area/)).toHaveCount(0);
  }
});

test("a filter goes with its chip", async ({ app }) => {
  await app.graph.getByRole("checkbox", { name: "duplicated" }).check();
  await app.choose("Release", "22");
  await expect(app.graph).not.toContainText("No node matches.");
  await expect(app.box(/Subprogram/)).not.toHaveCount(0);
});

test("Why starts at its top for each node", async ({ app }) => {
  await app.panel.evaluate((panel) => panel.scrollTo(0, 1000));
  expect(await app.panel.evaluate((panel) => panel.scrollTop)).toBeGreaterThan(0);
  await app.box(/CompileUnit.*duplicated/).click();
  await app.settled();
  expect(await app.panel.evaluate((panel) => panel.scrollTop)).toBe(0);
});

test("at 1280 by 720 the toolbar is one row in every task", async ({ app }) => {
  await app.page.setViewportSize({ width: 1280, height: 720 });
  await app.open("shapes.ll");
  const toolbar = app.page.getByRole("banner");
  await app.choose("Operation", "Clone function");
  for (const task of ["Clone", "Diagnose", "Compare", "Optimise"]) {
    await app.show(task);
    expect((await toolbar.boundingBox())!.height).toBeLessThan(56);
    await expect(app.button("Share")).toBeInViewport({ ratio: 1 });
  }
});

test("a node is pinned from its box, and the C++ says so", async ({ app }) => {
  await app.open("counter.ll");
  await app.choose("Operation", "Clone function");
  await app.choose("Mode", "LocalChangesOnly");
  await app.expectTone("good");
  await app.box(/Subprogram.*copied/).click();
  await app
    .box(/Subprogram.*copied/)
    .getByText("Pin")
    .click();
  await app.expectTone("bad");
  await expect(app.page.locator("footer .command")).toContainText("--pin 7");
  await app.button("In C++").click();
  await expect(app.page.locator("#cpp")).toContainText("VMap.MD()");

  await app.page.keyboard.press("Escape");
  await app.button("Caller").click();
  await app.page.getByRole("checkbox", { name: "Pin !7" }).click();
  await app.expectTone("good");
});

test("a duplicate is shown beside its original, and scrolling levels the panes again", async ({
  app,
}) => {
  await app.open("shapes.ll");
  await app.choose("Operation", "Clone function");
  await app.choose("Release", "8");
  await app.box(/CompositeType.*duplicated/).click();
  await app.settled();
  const [original, duplicate] = [app.input.locator(".selected"), app.result.locator(".selected")];
  await expect(duplicate).toContainClass("duplicated");
  await expect(duplicate).toBeInViewport();
  await expect(original).toBeInViewport();

  await duplicate.hover({ position: { x: 50, y: 5 } });
  await app.page.mouse.wheel(0, -20);
  await expect.poll(async () => (await scrolled(app.input)) - (await scrolled(app.result))).toBe(0);
});
