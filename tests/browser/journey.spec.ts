// The main job: open a module, edit it, watch the result, share it.

import { example, expect, test, upload } from "./playground";

test("a lesson opens on LLVM 6's duplicates, and LLVM 7 clears them", async ({ app }) => {
  await expect(app.verdict).toContainText("2 duplicated nodes");
  await expect(app.box(/duplicated/)).toHaveCount(2);
  await expect(app.result.locator(".duplicated")).toHaveCount(2);

  await app.choose("Release", "7");
  await app.expectTone("good");
  await expect(app.box(/duplicated/)).toHaveCount(0);
  await expect(app.result.locator(".duplicated")).toHaveCount(0);
});

test("a clang module is opened, edited, shared and reopened", async ({ app, fresh }) => {
  await app.open("shapes.ll");
  await expect(app.page.getByLabel("Release", { exact: true })).toHaveValue("22");
  await app.expectTone("good");
  await app.choose("Operation", "Clone function");
  await expect(app.box(/Subprogram, distance2/).first()).toBeVisible();

  await app.retype(app.input, 'name: "distance2"', 'name: "gap"');
  await expect(app.box(/Subprogram, gap/).first()).toBeVisible();
  await expect(app.box(/Subprogram, distance2/)).toHaveCount(0);
  await app.choose("Release", "20");
  const result = await app.download("Download");
  expect(result.toString()).toContain("@distance2.1(");

  const reopened = await fresh(await app.share());
  await expect(reopened.page.getByLabel("Release", { exact: true })).toHaveValue("20");
  await expect(reopened.box(/Subprogram, gap/).first()).toBeVisible();
  expect(await reopened.download("Download")).toEqual(result);
});

test("a syntax error is underlined while the last result stays, dimmed", async ({ app }) => {
  await app.retype(app.input, "%a = mul i32 %side", '%"é😀" = mull i32 %side');
  await expect(app.input.locator(".cm-lintRange-error")).toHaveText("mull");
  await expect(app.page.locator(".pane.dimmed")).toContainText("@tile");
  await expect(app.box(/duplicated/)).toHaveCount(2);
  await app.show("Check");
  await expect(app.panel).toContainText("Error on line 7");

  await app.retype(app.input, "mull", "mul");
  await app.retype(app.input, "ret i32 %a", "ret i32 %side");
  await expect(app.input.locator(".cm-lintRange-error")).toHaveCount(0);
  await expect(app.page.locator(".dimmed")).toHaveCount(0);
});

test("a verifier error is listed, and the module is still cloned", async ({ app }) => {
  await app.choose("Release", "22");
  await app.retype(app.input, "@tile(i32 %side)", "@tile(i32 %side) !dbg !4");
  await app.show("Check");
  await expect(app.panel).toContainText("Error on line");
  await expect(app.line(app.result, "@tile(")).toContainText("!dbg");
  await expect(app.graph.locator(".culprit")).not.toHaveCount(0);
});

test("a dropped file opens, and two are compared", async ({ app }) => {
  const drop = async (...texts: string[]): Promise<void> => {
    const dataTransfer = await app.page.evaluateHandle((contents) => {
      const data = new DataTransfer();
      contents.forEach((text, index) => data.items.add(new File([text], `${index + 1}.ll`)));
      return data;
    }, texts);
    await app.input.dispatchEvent("drop", { dataTransfer });
  };
  await drop("@one = global i8 1\n");
  await expect(app.input).toHaveText("@one = global i8 1");
  await expect(app.result).toContainText("@one = global i8 1");
  await expect(app.verdict).toContainText("-g");

  await drop("@left = global i8 1\n", "@right = global i8 1\n");
  await app.expectTask("Compare");
  await expect(app.result).toHaveText("@right = global i8 1");
  await expect(app.notice).toHaveCount(0);

  await drop("@a = global i8 1\n", "@b = global i8 1\n", "@c = global i8 1\n");
  await expect(app.notice).toContainText("of 3 only 1.ll and 2.ll were opened");
});

test("UTF-16 with CRLF gives the same result as a clean file", async ({ app }) => {
  await app.open("clean.ll", example("area.ll"));
  const clean = await app.download("Download");
  await app.open(
    "wide.ll",
    Buffer.from(`\uFEFF${example("area.ll").replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  expect(await app.download("Download")).toEqual(clean);
});

test("a Latin-1 byte in a string outlasts an edit", async ({ app }) => {
  await app.open("latin.ll", Buffer.from('@old = constant [1 x i8] c"é"\n', "latin1"));
  await app.retype(app.input, "@old", "@new");
  await expect(app.result).toContainText('@new = constant [1 x i8] c"\\E9"');
});

test("bitcode that is cut short is told for what it is", async ({ app }) => {
  const start = Buffer.from([0x42, 0x43, 0xc0, 0xde, 0x35, 0x14, 0, 0]);
  await app.page.getByLabel("Open").setInputFiles(upload("module.bc", start));
  await expect(app.notice).toContainText("cut short");
});

test("names that look like markup stay text", async ({ app, fresh }) => {
  const name = "<img src=x>&amp;";
  await app.retype(app.input, 'name: "area"', `name: "${name}"`);
  const reopened = await fresh(await app.share());
  await expect(reopened.graph).toContainText(name);
  await expect(reopened.panel).toContainText(name);
  await expect(reopened.page.locator("img")).toHaveCount(0);
  expect((await reopened.download("Save as SVG")).toString()).toContain(
    "&lt;img src=x&gt;&amp;amp;",
  );
});
