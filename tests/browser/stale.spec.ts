// What the panes show and hand out belongs to the current texts and settings.

import { example, expect, type Playground, test, upload } from "./playground";

async function compareWhileBroken(app: Playground): Promise<void> {
  await app.open("area.ll");
  await app.retype(app.input, "mul i32 %side", "mull i32 %side");
  await app.show("Compare");
  const other = example("area.ll").replace('name: "area"', 'name: "other"');
  await app.page.getByLabel("Choose a file").setInputFiles(upload("other.ll", other));
  await expect(app.result).toContainText("define i32 @tile");
  await app.settled();
}

test("a file chosen while the input is broken is what the mended input is compared with", async ({
  app,
}) => {
  await compareWhileBroken(app);
  await app.retype(app.input, "mull", "mul");
  await expect(app.result.locator(".changed")).toContainText('name: "other"');
  await expect(app.verdict).not.toContainText("the same");
});

test("going on to clone the mended input gives a result", async ({ app }) => {
  await compareWhileBroken(app);
  await app.show("Clone");
  await app.retype(app.input, "mull", "mul");
  await expect(app.result).toContainText('name: "area"');
});

test("no dump of a log ends up in the input", async ({ app }) => {
  await app.open("passes.txt", example("clamp.log"));
  await app.button("Edit the log").click();
  await app.paste(app.input, "@mine = globl i8 0");
  await app.show("Compare");
  await expect(app.input).toHaveText("@mine = globl i8 0");
  await expect(app.result).not.toContainText("define");
  await app.retype(app.input, "globl", "global");
  await expect(app.input).toHaveText("@mine = global i8 0");
});

test("a result that is out of date cannot be taken", async ({ app }) => {
  await app.retype(app.input, "mul i32 %side", "mull i32 %side");
  await expect(app.page.locator(".pane.dimmed")).toContainText("out of date");
  for (const name of ["Copy", "Download", "Use as input"])
    await expect(app.page.getByRole("button", { name, exact: true })).toBeDisabled();
});
