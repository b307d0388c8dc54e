// Ordinary ways of using the page, in none of which text may be lost.

import { example, expect, largeModule, Playground, test, upload } from "./playground";

const MINE = "@mine = global i8 0\n";

/** Runs in the page. */
async function storedRecords(): Promise<number> {
  const opening = indexedDB.open("keyval-store");
  await new Promise((resolve) => opening.addEventListener("success", resolve));
  const counting = opening.result.transaction("keyval").objectStore("keyval").count();
  await new Promise((resolve) => counting.addEventListener("success", resolve));
  return counting.result;
}

test("one's own module outlasts the exercises around it", async ({ app }) => {
  await app.chooseLesson("copies-and-pins/2");
  await app.typeAtStart("; first exercise\n");
  await app.button("Leave the lesson").click();
  await app.paste(app.input, MINE);
  await app.chooseLesson("still-duplicated/2");
  await app.typeAtStart("; second exercise\n");
  await app.reload();
  await app.openDraft("@mine");
  await expect(app.input).toHaveText(MINE.trim());
});

for (const [what, change] of [
  ["types", (stale) => stale.typeAtStart("; from the second\n")],
  ["changes the release", (stale) => stale.choose("Release", "9")],
] as [string, (stale: Playground) => Promise<void>][]) {
  test(`a stale tab that ${what} leaves the other's edit alone`, async ({ app, context }) => {
    await app.open("mine.ll", MINE);
    const stale = await new Playground(await context.newPage()).visit();
    await app.page.bringToFront();
    await app.typeAtStart("; from the first\n");
    await stale.page.bringToFront();
    await change(stale);
    await expect(stale.notice).toContainText("Another tab changed");
    const shown = await stale.input.textContent();
    await stale.reload();
    await expect(stale.input).toHaveText(shown!);
    await app.page.bringToFront();
    await app.reload();
    await expect(app.input).toContainText("; from the first");
    await expect(await app.drafts()).toHaveCount(2);
  });
}

test("coming back and typing goes on in one draft, and no edited draft is dropped", async ({
  app,
}) => {
  for (let number = 1; number <= 12; number++) {
    await app.open(`${number}.ll`, MINE);
    await app.typeAtStart(";");
  }
  for (let visit = 0; visit < 9; visit++) {
    await app.visit(`./?${visit}`);
    await app.typeAtStart(";");
  }
  await expect(app.input).toContainText(`${";".repeat(10)}@mine`);
  await expect(await app.drafts()).toHaveCount(12);
});

test("drafts are listed, renamed and deleted, and all of them only after a question", async ({
  app,
}) => {
  for (const name of ["first", "second", "third"])
    await app.open(`${name}.ll`, `\n@${name} = global i8 0`);
  const rows = await app.drafts();
  await expect(rows.locator("samp")).toHaveText([/^@third/, /^@second/, /^@first/]);
  await expect(rows.first().locator("small")).toContainText(`${new Date().getFullYear()}`);

  await rows.last().getByRole("button", { name: "Rename" }).click();
  await app.page.keyboard.type("<b>keep</b>");
  await app.page.keyboard.press("Enter");
  await rows.nth(1).getByRole("button", { name: "Delete" }).click();
  await app.button("Delete all drafts").click();
  await app.button("Keep them").click();
  await app.reload();
  await app.openDraft("<b>keep</b>");
  await app.typeAtStart("; still renamed\n");
  await expect((await app.drafts()).locator("span")).toHaveText(["<b>keep</b>", "third.ll"]);

  await app.button("Delete all drafts").click();
  await app.button("Yes, delete").click();
  await expect(rows).toHaveCount(0);
  await expect.poll(() => app.page.evaluate(storedRecords)).toBe(0);
  await app.reload();
  await expect(app.source).toContainText("triangle");
  await expect(await app.drafts()).toHaveCount(0);
});

test("typing in a 3 MB module outlasts a reload 0.2 s later", async ({ app }) => {
  const sentence = "; This sentence must stay.";
  await app.open("large.ll", largeModule(11_000));
  await app.input.press("ControlOrMeta+Home");
  await app.page.keyboard.type(sentence);
  await app.page.waitForTimeout(200);
  await app.page.reload();
  await app.settled();
  await app.input.press("ControlOrMeta+Home");
  await expect(app.input).toContainText(`${sentence}; @tile has no subprogram`);
  await expect(app.lesson).toHaveCount(0);
});

test("choosing a file to compare with keeps the typed second text", async ({ app }) => {
  await app.open("area.ll");
  await app.show("Compare");
  await app.paste(app.result, MINE);
  await app.page
    .getByLabel("Choose a file")
    .setInputFiles(upload("other.ll", "@other = global i8 0"));
  await expect(app.result).toHaveText("@other = global i8 0");
  await app.reload();
  await app.page.goBack();
  await expect(app.result).toHaveText(MINE.trim());
});

test("Use as input leaves the draft of a log as it was", async ({ app }) => {
  await app.open("passes.txt", example("clamp.log"));
  await app.button("Use as input").click();
  await expect(app.page.getByLabel("Operation")).toHaveValue("Clone module");
  await app.reload();
  await app.openDraft("IR Dump");
  await expect(app.page.getByRole("tab", { name: "Passes" })).toBeVisible();
});

test("Use the reduced module leaves the draft of the file as it was", async ({ app }) => {
  await app.open("area.ll");
  await app.choose("Release", "6");
  await app.show("Findings");
  await app.panel.getByRole("button", { name: "Reduce" }).first().click();
  await app.button("Use the reduced module").click();
  await expect(app.input).not.toContainText("has no subprogram");
  await app.reload();
  await app.openDraft("; @tile has no subprogram");
  await expect(app.input).toContainText("has no subprogram");
});

test("an edited exercise keeps its lesson through a reload, Back and Forward", async ({ app }) => {
  const expectStep = async (place: string, text: string): Promise<void> => {
    await expect(app.lesson).toHaveAttribute("data-place", `#lesson/${place}`);
    await expect(app.page).toHaveURL(new RegExp(`#lesson/${place}$`));
    await expect(app.input).toContainText(text);
  };
  await app.chooseLesson("copies-and-pins/2");
  await app.typeAtStart("; first\n");
  await app.reload();
  await expectStep("copies-and-pins/2", "; first");
  await app.chooseLesson("still-duplicated/2");
  await app.typeAtStart("; second\n");
  await app.page.evaluate(() => history.back());
  await expectStep("copies-and-pins/2", "; first");
  await app.page.evaluate(() => history.forward());
  await expectStep("still-duplicated/2", "; second");
});

test("a step comes back with its edit, and Start over and Show me keep that", async ({ app }) => {
  await app.chooseLesson("copies-and-pins/2");
  await app.typeAtStart("; attempt\n");
  await app.lesson.getByRole("button", { name: "1", exact: true }).click();
  await expect(app.input).not.toContainText("; attempt");
  await app.button("Continue").click();
  await expect(app.input).toContainText("; attempt");
  await app.choose("Release", "9");
  for (const button of ["Show me", "Start over"]) {
    await app.button(button).click();
    await expect(app.input).not.toContainText("; attempt");
    await app.page.goBack();
    await expect(app.input).toContainText("; attempt");
  }
});

test("a lesson that was left stays left after a reload", async ({ app }) => {
  await app.chooseLesson("second-bug");
  await app.button("Leave the lesson").click();
  await app.settled();
  await app.reload();
  await expect(app.lesson).toHaveCount(0);
  await expect(app.verdict).toContainText("The clone is correct.");
});

test("a changed option is kept on a resumed draft, and takes an old link off the address", async ({
  app,
}) => {
  const release = app.page.getByLabel("Release", { exact: true });
  await app.open("area.ll");
  await app.visit("./?again");
  await app.choose("Release", "9");
  await app.visit("./?once-more");
  await expect(release).toHaveValue("9");

  const link = await app.share();
  await app.reload();
  await expect(app.page).toHaveURL(link);
  await app.choose("Release", "12");
  await expect(app.page).not.toHaveURL(/#/);
  await app.reload();
  await expect(release).toHaveValue("12");
  await expect(await app.drafts()).toHaveCount(1);
  await app.page.goBack();
  await expect(release).toHaveValue("9");
});
