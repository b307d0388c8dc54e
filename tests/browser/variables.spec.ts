// The table of variables, for two modules and for logs of any size.

import type { Locator } from "@playwright/test";
import { example, expect, type Playground, test, upload } from "./playground";

function row(app: Playground, name: string): Locator {
  const table = app.page.getByRole("table", { name: "Variables" });
  return table.getByRole("row").filter({ has: app.page.getByText(name, { exact: true }) });
}

test("two modules give a variable's lines before and after, and can be swapped", async ({
  app,
}) => {
  const files = ["total.ll", "total-optimised.ll"].map((name) => upload(name, example(name)));
  await app.page.getByLabel("Open").setInputFiles(files);
  await app.expectTask("Compare");
  await app.show("Variables");
  await expect(row(app, "half").getByRole("cell")).toHaveText(["stack slot", "none"]);
  await app.button("Swap").click();
  await expect(row(app, "half").getByRole("cell")).toHaveText(["none", "stack slot"]);
  await expect(app.page.locator(".pane .about")).toContainText(["total-optimised.ll", "total.ll"]);
});

test("a cell of a log's table leads to the pass that took the value", async ({ app, fresh }) => {
  await app.open("total.log");
  await row(app, "sum").getByRole("cell").last().click();
  await expect(app.panel).toContainText(/What became of sum\?.*IndVarSimplify/);
  await expect(app.page.locator(".pane .about").last()).toContainText("IndVarSimplify");
  await expect((await fresh(await app.share())).panel).toContainText("What became of sum?");

  await app.show("Passes");
  await app.page.getByLabel("Find a pass").fill("half");
  await expect(app.panel.getByRole("listitem")).toHaveText([/EarlyCSE/]);
  await app.page.getByLabel("Find a variable").fill("sum");
  await expect(app.page.getByRole("table", { name: "Variables" }).getByRole("row")).toHaveCount(2);
});

test("a large log is read in pieces, and one pass of it is shared", async ({ app, fresh }) => {
  const log = example("total.log");
  const [start, sroa] = log.split(/^(?=\*\*\* IR Dump)/m);
  const idle = sroa!.replace("SROAPass", "IdlePass").repeat(2500);
  const large = log.replace(start! + sroa!, () => start! + sroa! + idle);
  expect(large.length).toBeGreaterThan(8 << 20);
  await app.open("large.log", large);
  await expect(app.panel).toContainText("2,500 of 2,506 passes left debug info alone.");
  await expect(app.panel.locator("[aria-current]")).toContainText("2502. EarlyCSEPass");
  await expect(row(app, "half").getByRole("cell").last()).toHaveText("none");
  await expect(app.button("Edit the log")).toHaveCount(0);

  const shared = await fresh(await app.share());
  await shared.expectTask("Compare");
  await expect(shared.verdict).toContainText("half");
  await app.show("Compare");
  await expect(app.page.locator(".pane .about").first()).toContainText("before-EarlyCSEPass.ll");
});
