// Why a node met its fate, and what would change it.

import { expect, test } from "./playground";

test("the Why panel tells the first finding's story, and its references select", async ({
  app,
}) => {
  await expect(app.panel.getByRole("heading").first()).toContainText("area");
  await expect(app.panel.getByRole("list")).toContainText("@tile");
  await app.panel.getByRole("row", { name: "unit" }).getByRole("button").last().click();
  await expect(app.box(/CompileUnit.*duplicated/)).toHaveAttribute("aria-selected", "true");
});

test("Apply the fix switches on the fix that removes a finding", async ({ app }) => {
  await app.show("Findings");
  await expect(app.panel).toContainText("search-every-function");
  await app.button("Apply the fix").first().click();
  await app.expectTone("good");
  await expect(app.page.getByRole("contentinfo")).toContainText("--with search-every-function");

  await app.button("Fixes").click();
  await app.page.getByRole("checkbox", { name: /^search-every-function/ }).uncheck();
  await app.expectTone("bad");
});

test("a fix that a redesign made moot says so", async ({ app }) => {
  await app.choose("Release", "22");
  await app.button("Fixes").click();
  const fix = app.page.locator(".switch", { hasText: /^search-every-function/ });
  await fix.getByRole("checkbox").uncheck();
  await expect(fix.locator("strong")).toContainText("12");
  await app.expectTone("good");
});

test("the release strip groups the releases that agree", async ({ app }) => {
  const strip = app.page.getByRole("group", { name: "Releases that agree" }).getByRole("button");
  await expect(strip).toHaveText(["5–6 ✕", "7–12 ✓", "13–22 ✓"]);
  await strip.last().click();
  await expect(app.page.getByLabel("Release", { exact: true })).toHaveValue("13");
  await expect(app.box(/Subprogram.*copied/)).toHaveCount(1);
});

test("the replay fills in the graph and the value map", async ({ app }) => {
  const pending = app.graph.locator(".box.pending");
  const slider = app.page.getByRole("slider", { name: "Replay" });
  await slider.press("Home");
  await expect(app.panel).toContainText("The map is empty.");
  await expect(app.box(/Subprogram.*duplicated/)).toContainClass("pending");

  await app.button("Next step").click();
  await expect(slider).toHaveValue("1");
  await slider.press("End");
  await expect(pending).toHaveCount(0);
  await expect(app.panel.getByRole("table")).toContainText("pinned");
  await expect(app.panel.getByRole("table")).toContainText("rebuilt");
});

test("a finding is reduced, saved as a test, and taken as the input", async ({ app }) => {
  await app.open("shapes.ll");
  await app.choose("Operation", "Clone function");
  await app.choose("Release", "8");
  await app.show("Findings");
  await expect(app.panel).toContainText("Type “point” exists twice.");
  await app.panel.getByRole("button", { name: "Reduce" }).first().click();
  const heading = app.panel.getByRole("heading", { name: "show the same finding" });
  expect(parseInt(await heading.innerText())).toBeLessThan(40);
  expect((await app.download("Save as a test")).toString()).toMatch(/RUN:[^]*CHECK/);

  await app.button("Use the reduced module").click();
  await expect(app.page.getByRole("tab", { name: "Reduce" })).toHaveCount(0);
  await app.show("Findings");
  await expect(app.panel).toContainText(/Type “\w+” exists twice/);
});
