// Each operation, the Test tab and pass logs.

import { readFileSync } from "node:fs";
import { example, expect, test } from "./playground";

test("CloneModule clones only the ticked definitions", async ({ app }) => {
  await app.page.locator("[popovertarget=definitions]").first().click();
  await app.page.getByRole("checkbox", { name: "area" }).first().check();
  await expect(app.result).toContainText(/declare i32 @tile/);
  await expect(app.result).toContainText("define i32 @area");
});

test("a function is cloned with a constant argument, and into another module", async ({ app }) => {
  await app.choose("Release", "22");
  await app.choose("Operation", "Clone function");
  await app.pickFunction("area");
  await app.button("Caller").click();
  await app.page.getByLabel("i32 %w").fill("7");
  await expect(app.result).toContainText("mul i32 7, 7");

  await app.page.getByLabel("i32 %w").fill("");
  await app.page.keyboard.press("Escape");
  await app.choose("Mode", "DifferentModule");
  await expect(app.result).toContainText("declare i32 @tile");
});

test("a block is cloned", async ({ app }) => {
  await app.choose("Operation", "Clone block");
  await expect(app.line(app.result, "mul i32 %w")).toHaveCount(2);
});

test("the result becomes the input, and undo brings the input back", async ({ app }) => {
  await app.button("Use as input").click();
  await expect(app.line(app.input, "distinct !DISubprogram")).toHaveCount(2);
  await app.input.press("ControlOrMeta+z");
  await expect(app.line(app.input, "distinct !DISubprogram")).toHaveCount(1);
});

test("a pass loses a variable in LLVM 6, and the Test tab catches it", async ({ app }) => {
  await app.chooseLesson("vanished-arguments/2");
  await app.expectTone("bad");
  await app.show("Test");
  await expect(app.panel).toContainText("Line 4: passed");
  await expect(app.panel).toContainText("Line 5: failed");
  await app.panel.getByRole("button", { name: "Line 5" }).click();
  await expect(app.line(app.input, "CHECK: call")).toContainClass("failed");

  await app.choose("Release", "7");
  await expect(app.panel).toContainText("Line 5: passed");
  await expect(app.line(app.input, "CHECK: call")).toContainClass("passed");
});

test("running twice catches LLVM 6's clone", async ({ app }) => {
  await expect(app.page.getByRole("tab", { name: "Test" })).toHaveCount(0);
  await app.show("Optimise");
  await expect(app.box(/duplicated/)).toHaveCount(0);
  await app.page.locator("[popovertarget=passes]").click();
  await app.page.getByRole("checkbox", { name: "Run twice" }).check();
  await app.expectTone("bad");
  await expect(app.box(/duplicated/)).toHaveCount(2);
});

test("Compare ignores numbering and shows a changed field", async ({ app, fresh }) => {
  await app.choose("Release", "7");
  await app.show("Compare");
  await app.expectTone("good");
  await app.retype(app.result, 'filename: "area.c"', 'filename: "other.c"');
  await expect(app.result.locator(".changed")).toHaveText(/other\.c/);
  await app.box(/File.*changed/).click();
  await expect(app.panel.getByRole("row", { name: "filename" })).toHaveText(/"area.c".*"other.c"/);

  const reopened = await fresh(await app.share());
  await expect(reopened.box(/File.*changed/)).toHaveAttribute("aria-selected", "true");
});

test("a pass log opens as a timeline, on the first pass that does damage", async ({ app }) => {
  await app.open("passes.txt", example("clamp.log"));
  await expect(app.panel.locator("[aria-current]")).toContainText("DCEPass");
  await app.button("Previous").click();
  await expect(app.panel.locator("[aria-current]")).not.toContainText("DCEPass");
  await app.button("First to break it").click();
  await expect(app.panel.locator("[aria-current]")).toContainText("DCEPass");
  await expect(app.panel.locator("[aria-current]")).toBeInViewport();
  await expect(app.verdict).toContainText("ratio");
  await app.expectTone("neutral");
  await expect(app.line(app.result, "#dbg_value(i32 poison")).toContainClass("changed");

  await app.button("Edit the log").click();
  await expect(app.input).toContainText("IR Dump After");
});

test("passes run with ODR uniquing, as the footer's opt does", async ({ app }) => {
  await app.open(
    "odr.ll",
    readFileSync(new URL("../examples/odr-member-declaration.ll", import.meta.url)),
  );
  await app.show("Optimise");
  await app.page.locator("[popovertarget=passes]").click();
  await app.page.getByRole("checkbox", { name: "Run twice" }).check();
  await app.settled();
  await app.expectTone("good");
  await expect(app.page.locator("footer .command")).toContainText("clonescope opt odr.ll");
  await expect(app.page.locator("footer .command")).not.toContainText("type-map");
});
