// What the panes know of IR.

import { example, expect, largeModule, test } from "./playground";

test("hovering tells a node's definition and fate, and what a kind or field means", async ({
  app,
}) => {
  const help = app.page.locator(".help");
  const location = app.line(app.result, "column: 12");
  await location.getByText("!4", { exact: true }).hover();
  await expect(help).toContainText('!4 = distinct !DISubprogram(name: "area"');
  await expect(help).toContainText("duplicated");
  await app.verdict.hover();
  await location.getByText("!DILocation").hover();
  await expect(help).toContainText("A line and column in a scope");
  await app.verdict.hover();
  await location.getByText("column:").hover();
  await expect(help).toContainText("The column in the source");
});

test("a reference leads to its definition and back, and to its uses", async ({ app }) => {
  const file = app.line(app.input, "!DICompileUnit").getByText("!1", { exact: true });
  await file.click({ modifiers: ["ControlOrMeta"] });
  await expect(app.input.locator(".selected")).toContainText("!DIFile");
  await app.page.keyboard.press(process.platform === "darwin" ? "Control+-" : "Alt+ArrowLeft");
  await expect(app.input.locator(".selected")).toContainText("!DICompileUnit");
  await app.page.keyboard.press("Shift+F12");
  await expect(app.input.locator(".cm-searchMatch")).toHaveText(["!1", "!1", "!1"]);
});

test("kinds and fields are completed", async ({ app }) => {
  await app.input.press("ControlOrMeta+End");
  await app.page.keyboard.type("!9 = !DIBasicT");
  await app.page.getByRole("option", { name: "!DIBasicType" }).click();
  await app.page.keyboard.type("(enc");
  await app.page.getByRole("option", { name: "encoding:" }).click();
  await app.page.keyboard.type("DW_ATE_signed)");
  const line = app.line(app.input, "!9 = !DIBasicType(encoding: DW_ATE_signed)");
  await expect(line).toContainClass("unreachable");
});

test("a function's body folds on both sides, and stays folded through an edit above", async ({
  app,
}) => {
  await app.input.press("ControlOrMeta+Home");
  await app.page.getByTitle("Fold or unfold").first().click();
  await expect(app.result).not.toContainText("mul i32 %side");
  await app.page.keyboard.type("; one\n; two\n");
  await app.settled();
  await expect(app.input).toContainText("@tile(i32 %side) {2 lines folded}");
  await app.result.locator(".fold").click();
  await expect(app.input).toContainText("mul i32 %side");
});

test("undo outlasts a change of options", async ({ app }) => {
  await app.retype(app.input, "@tile(", "@mine(");
  await app.choose("Release", "22");
  await app.show("Compare");
  await app.input.press("ControlOrMeta+z");
  await expect(app.input).toContainText("@tile(");
});

test("colours follow the typing, and leave the other lines as they were", async ({ app }) => {
  const names = app.input.locator(".token-name");
  const before = await names.allTextContents();
  await app.input.press("ControlOrMeta+Home");
  await app.page.keyboard.type("@one = global i8 0\n@two = global i8 0\n");
  await expect(names).toHaveText(["@one", "@two", ...before]);
  await app.page.keyboard.press("ArrowUp");
  await app.page.keyboard.type(";");
  await expect(names).toHaveText(["@one", ...before]);
  await expect(app.input.locator(".token-comment").first()).toHaveText(";@two = global i8 0");
});

test("completing a field that has its colon adds no second one", async ({ app }) => {
  await app.input.press("ControlOrMeta+End");
  await app.page.keyboard.type("!9 = !DIDerivedType(baseTyp: !5)");
  for (const _ of ": !5)") await app.page.keyboard.press("ArrowLeft");
  await app.page.keyboard.press("Control+Space");
  await app.page.getByRole("option", { name: "baseType:" }).click();
  await expect(app.line(app.input, "!9 =")).toHaveText("!9 = !DIDerivedType(baseType: !5)");
});

test("Select All takes in the folds at both ends", async ({ app }) => {
  const ends = Array.from({ length: 60 }, (_, index) => `!end${index} = !{}\n`).join("");
  await app.open("long.ll", `${"; start\n".repeat(60)}${example("shapes.ll")}${ends}`);
  await expect(app.input.locator(".fold")).not.toHaveCount(0);
  await app.result.press("ControlOrMeta+a");
  await app.result.press("ControlOrMeta+c");
  const copied = await app.page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toBe((await app.download("Download")).toString());

  await app.paste(app.input, "@only = global i8 0");
  await expect(app.input).toHaveText("@only = global i8 0");
});

test("a pasted module with an error shows that error, and no hatching", async ({ app }) => {
  await app.open("large.ll", largeModule(300));
  await app.paste(app.input, example("area.ll").replace("mul i32", "mull i32"));
  await expect(app.input.locator(".cm-lintRange-error")).toBeInViewport();
  await expect(app.page.locator(".spacer, .fold")).toHaveCount(0);
});

test("a file with CR line ends shows what a clean one does", async ({ app }) => {
  const shown = (): Promise<string[]> =>
    app.page.locator(".cm-content").evaluateAll((panes) => panes.map((pane) => pane.innerHTML));
  await app.open("clean.ll", example("area.ll"));
  const clean = await shown();
  await app.open("mac.ll", example("area.ll").replaceAll("\n", "\r"));
  await expect.poll(shown).toEqual(clean);
});

test("a pasted byte order mark is no error", async ({ app }) => {
  await app.paste(app.input, "\uFEFF@pasted = global i8 0");
  await expect(app.result).toContainText("@pasted = global i8 0");
  await expect(app.input.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a Latin-1 byte does not shift an underline", async ({ app }) => {
  await app.open("latin.ll", Buffer.from('@"éé" = globl i8 0\n', "latin1"));
  await expect(app.input.locator(".cm-lintRange-error")).toHaveText("globl");
});

test("a search goes to each match in turn, both ways, and round the end", async ({ app }) => {
  await app.open("marks.ll", "; Mark 1\n; other\n; mark 2 and MARK 3\n; markup\n");
  await app.input.press("ControlOrMeta+Home");
  await app.input.press("ControlOrMeta+f");
  await app.page.keyboard.type("mark");
  await app.page.getByLabel("by word").check();
  const find = app.page.getByLabel("Find", { exact: true });
  const steps: [() => Promise<void>, string][] = [
    [() => find.press("Enter"), "Mark"],
    [() => find.press("Enter"), "mark"],
    [() => find.press("F3"), "MARK"],
    [() => app.page.getByRole("button", { name: "next", exact: true }).click(), "Mark"],
    [() => find.press("Shift+Enter"), "MARK"],
    [() => app.page.getByRole("button", { name: "previous", exact: true }).click(), "mark"],
  ];
  for (const [step, match] of steps) {
    await step();
    await expect(app.input.locator(".cm-searchMatch-selected")).toHaveText(match);
  }
  // Neither of these is a whole word, so the selection stays for typing over.
  for (const absent of ["marku", "nowhere"]) {
    await find.fill("");
    await find.pressSequentially(absent);
    await find.press("Enter");
  }
  await find.press("Escape");
  await app.page.keyboard.type("second");
  await expect(app.input).toContainText("; second 2 and MARK 3");
});
