// The user's text outlasts reloads, links, and whatever happens to the engine.

import { expect, Playground, test } from "./playground";

/** Has the engine's worker do something else when it is asked to run a text with `trouble` in it. */
async function troubleEngine(app: Playground, statement: string): Promise<void> {
  await app.page.context().route("**/worker.js", async (route) => {
    const trouble = `addEventListener("message", (event) => {
      if (!new TextDecoder().decode(event.data.Run?.input).includes("trouble")) return;
      event.stopImmediatePropagation();
      ${statement}
    });`;
    const response = await route.fetch();
    await route.fulfill({ response, body: trouble + (await response.text()) });
  });
  await app.visit();
}

async function savedDrafts(app: Playground): Promise<string> {
  return JSON.stringify(await app.page.context().storageState({ indexedDB: true }));
}

test("edits survive a reload, a second tab and a link", async ({ app, context }) => {
  const link = await app.share();
  await app.retype(app.input, "@tile(", "@mine(");
  await expect(app.page).not.toHaveURL(/#/);
  await expect.poll(() => savedDrafts(app)).toContain("@mine(i32");
  await app.page.reload();
  await expect(app.input).toContainText("@mine");
  const tab = await new Playground(await context.newPage()).visit();
  await expect(tab.input).toContainText("@mine");

  await tab.visit(link);
  await expect(tab.input).toContainText("@tile(");
  await tab.retype(tab.input, "@tile(", "@theirs(");
  await expect.poll(() => savedDrafts(app)).toContain("@theirs(i32");
  await app.page.reload();
  await expect(app.input).toContainText("@mine");
});

test("a draft is reopened from the menu, and deleted", async ({ app }) => {
  await app.open("first.ll", "@first = global i8 0");
  await app.open("second.ll", "@second = global i8 0");
  await expect.poll(() => savedDrafts(app)).toContain("@second");
  await app.page.locator(".drop[popovertarget=lessons]").click();
  await app.button("first.ll").first().click();
  await expect(app.result).toContainText("@first");

  await app.page.locator(".drop[popovertarget=lessons]").click();
  await app.button("Delete all drafts").click();
  await expect.poll(() => savedDrafts(app)).not.toMatch(/first|second/);
});

test("Back and Forward move between a link and its edit", async ({ app }) => {
  await app.share();
  await app.retype(app.input, "@tile(", "@mine(");
  await app.page.goBack();
  await expect(app.input).toContainText("@tile(");
  await app.page.goForward();
  await expect(app.input).toContainText("@mine(");
});

test("Share copies the link, and a link that is cut short loses nothing", async ({ app }) => {
  await app.choose("Release", "7");
  const link = await app.share();
  expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await app.retype(app.input, "@tile(", "@mine(");
  await app.page.goto(link.slice(0, -40));
  await expect(app.page.getByRole("alert")).toContainText("cut short");
  await expect(app.input).toContainText("@mine(");
});

test("Share offers Markdown, and an iframe that shows the view", async ({ app }) => {
  const copied = async (button: string): Promise<string> => {
    await app.button("Share").click();
    await expect(app.button("Copy link")).toHaveCount(0);
    await app.button(button).click();
    await expect(app.button(button)).toHaveCount(0);
    await app.page.keyboard.press("Escape");
    return app.page.evaluate(() => navigator.clipboard.readText());
  };
  const markdown = await copied("Copy for a bug report");
  expect(markdown).toContain("    The clone has 2 duplicated nodes.");
  expect(markdown).toContain("    clonescope clone area.ll --llvm 6");
  expect(markdown).toContain(`(<${app.page.url()}>)`);

  const body = await copied("Copy as an iframe");
  const course = await app.page.context().newPage();
  await course.route("**/course.html", (route) =>
    route.fulfill({ body, contentType: "text/html" }),
  );
  await course.goto("course.html");
  await expect(course.frameLocator("iframe").getByRole("status")).toContainText("2 duplicated");
});

test("storage that is switched off is reported", async ({ app }) => {
  await app.page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: null }));
  await app.visit();
  await app.retype(app.input, "@tile(", "@mine(");
  await expect(app.page.getByRole("alert")).toContainText("will not survive a reload");
  await expect(app.result).toContainText("@mine(");
});

test("the page outlives a crash of the engine", async ({ app }) => {
  await troubleEngine(app, 'throw new WebAssembly.RuntimeError("unreachable");');
  await app.retype(app.input, "@tile(", "@trouble(");
  await expect(app.verdict).toContainText("The engine stopped.");
  await expect.poll(() => savedDrafts(app)).toContain("@trouble(i32");
  await app.visit();
  await expect(app.verdict).toContainText("has not been run yet");
  await expect(app.input).toContainText("@trouble(");
  await app.retype(app.input, "@trouble(", "@calm(");
  await expect(app.result).toContainText("@calm(");
});

test("a run that never ends can be cancelled, and blocks no typing", async ({ app }) => {
  await troubleEngine(app, "for (;;);");
  await app.input.fill("@trouble = global i8 0");
  await app.page.keyboard.type(" ; more");
  await expect(app.input).toHaveText("@trouble = global i8 0 ; more");
  await app.button("Cancel").click();
  await expect(app.verdict).toContainText("Cancelled.");
  await app.input.fill("@calm = global i8 0");
  await expect(app.result).toContainText("@calm");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("it works offline after the first visit", async ({ app, context }) => {
    await app.page.evaluate(() => navigator.serviceWorker.ready);
    await context.setOffline(true);
    await app.visit();
    await expect(app.box(/duplicated/)).toHaveCount(2);
  });
});
