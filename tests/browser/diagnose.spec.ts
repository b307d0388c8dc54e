// Broken modules, verifier messages, and modules that are to be linked.

import { example, expect, test, upload } from "./playground";

test("a broken module opens in Diagnose, and its repair verifies", async ({ app }) => {
  await app.open("mix.ll", example("mix.ll").replaceAll(", inlinedAt: !27", ""));
  await app.expectTask("Diagnose");
  await expect(app.verdict).toContainText(/square.* was inlined into .*mix.* without a call site/);
  await expect(app.panel).toContainText("!dbg attachment points at wrong subprogram");
  await expect(app.panel.locator("pre").first()).toContainText("setDebugLoc");
  await app.reload();
  await app.expectTask("Diagnose");

  await app.button("Use as input").click();
  await app.expectTone("good");
  await app.page.goBack();
  await app.button("Lesson: Inlining and call sites").click();
  await expect(app.lesson).toContainText("Two places at once");
});

test("an edit that breaks the module leaves the task alone, and offers Diagnose", async ({
  app,
}) => {
  await app.open("calls.ll", example("calls-unlocated.ll").replace("%add)\n", "%add), !dbg !28\n"));
  await app.retype(app.input, "%add), !dbg !28", "%add)");
  await app.expectTask("Clone");
  await app.button("Diagnose the input").click();
  await expect(app.panel).toContainText("inlinable function call");

  await app.page.locator(".verdict").getByRole("button", { name: "Reduce" }).click();
  await app.button("Use the reduced module").click();
  await app.settled();
  await app.show("Why");
  await expect(app.panel).toContainText("inlinable function call");
});

test("a verifier's message is enough", async ({ app }) => {
  await app.button("Leave the lesson").click();
  await app.paste(app.input, "DICompileUnit not listed in llvm.dbg.cu\n");
  await app.expectTask("Diagnose");
  await expect(app.panel).toContainText(/Possible cause/);
  await expect(app.panel).toContainText("-disable-verify");
  await expect(app.result).toBeHidden();
});

test("several files are checked against each other, also after a reload", async ({
  app,
  fresh,
}) => {
  await app.show("Diagnose");
  const files = ["narrow.ll", "scale.ll", "wide.ll"].map((name) => upload(name, example(name)));
  await app.page.getByLabel("Open").setInputFiles(files);
  await expect(app.verdict).toContainText("Cell");
  await app.settled();
  await app.reload();
  await expect(app.panel).toContainText("wide.ll");
  await expect((await fresh(await app.share())).verdict).toContainText("Cell");

  await app.button("2 more modules").click();
  await app.button("Leave out wide.ll").click();
  await app.expectTone("good");
});
