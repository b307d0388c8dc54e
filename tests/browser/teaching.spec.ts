// Notes, lessons of one's own, and the page inside another.

import { example, expect, test, upload } from "./playground";

const NOTE = `See **this** and [LLVM](https://llvm.org/), not [that](javascript:alert(1)).
<img src="https://example.org/a.png"> ![picture](https://example.org/b.png)`;

const LESSON = `# Oaks and elms

## Look

\`\`\`step
input: trees.ll
options: --function plant
\`\`\`

## Predict

\`\`\`step
input: trees.ll
options: --function plant
choose: Is the oak copied?
yes: No => !0 is shared
no: Yes => !0 is copied
hint: It is uniqued.
\`\`\`

That is why.

\`\`\`file trees.ll
${example("nodes.ll")}\`\`\`
`;

test("a note travels in the link, and stays text", async ({ app, fresh }) => {
  await app.button("Share").click();
  await app.button("Add a note").click();
  await app.page.getByRole("textbox", { name: "Note" }).fill(NOTE);
  await app.settled();
  await app.reload();
  const note = (await fresh(await app.share())).page.getByRole("note");
  await expect(note.locator("strong")).toHaveText("this");
  await expect(note.getByRole("link")).toHaveAttribute("href", "https://llvm.org/");
  await expect(note.locator("img")).toHaveCount(0);
  await expect(note).toContainText('<img src="https://example.org/a.png">');
});

test("a lesson opens from a file, and from the link to it", async ({ app, fresh }) => {
  await app.page.getByLabel("Open").setInputFiles(upload("oaks.md", LESSON));
  await expect(app.lesson).toContainText("Oaks and elms");
  const learner = await fresh(await app.share());
  await learner.button("Continue").click();
  await learner.lesson.getByRole("radio", { name: "Yes" }).check();
  await learner.button("Run it and see").click();
  await expect(learner.lesson).toContainText("It is uniqued.");
  await learner.reload();
  await expect(learner.lesson.locator(".answer")).toContainText("Not quite.");

  await app.page
    .getByLabel("Open")
    .setInputFiles(upload("bad.md", LESSON.replace("file trees", "file x")));
  await expect(app.notice).toContainText("has no file trees.ll");
});

test("an embedded view shows only the chosen panels, and leads to the whole", async ({
  app,
  fresh,
}) => {
  await app.button("Leave the lesson").click();
  await app.button("Share").click();
  await app.page.getByText("Embed it in a page").click();
  await app.page.locator("#share").getByRole("checkbox", { name: "Result" }).uncheck();
  await app.button("Copy as an iframe").click();
  const frame = await app.page.evaluate(() => navigator.clipboard.readText());
  const embedded = await fresh(/src="([^"]+)"/.exec(frame)![1]!);
  await embedded.page.setViewportSize({ width: 800, height: 500 });
  await expect(embedded.input).toBeInViewport();
  await expect(embedded.box(/Subprogram.*duplicated/)).toBeInViewport();
  await expect(embedded.result).toBeHidden();
  await expect(embedded.page.getByRole("banner")).toHaveCount(0);
  expect(await embedded.page.evaluate(() => document.documentElement.scrollHeight)).toBe(500);

  await embedded.typeAtStart("; edited\n");
  const link = await embedded.page
    .getByRole("link", { name: "Open in Clonescope" })
    .getAttribute("href");
  const whole = await fresh(link!);
  await expect(whole.result).toBeVisible();
  await whole.input.press("ControlOrMeta+Home");
  await expect(whole.input).toContainText("; edited");
});
