// The user's text outlasts reloads, links, and whatever happens to the engine.

import { randomBytes } from "node:crypto";
import type { Locator } from "@playwright/test";
import { expect, Playground, test } from "./playground";

/** Has the engine's worker do something else when it is asked to run a text with `trouble` in it. */
async function troubleEngine(app: Playground, statement: string): Promise<void> {
  await app.page.context().route("**/engine.js", async (route) => {
    const trouble = `addEventListener("message", (event) => {
      if (!new TextDecoder().decode(event.data.Run?.input).includes("trouble")) return;
      event.stopImmediatePropagation();
      ${statement}
    });`;
    const response = await route.fetch();
    await route.fulfill({ response, body: trouble + (await response.text()) });
  });
  await app.reload();
}

test("edits survive a reload, a second tab and a link", async ({ app, context }) => {
  const link = await app.share();
  await app.retype(app.input, "@tile(", "@mine(");
  await app.page.reload();
  await expect(app.input).toContainText("@mine");
  const tab = await new Playground(await context.newPage()).visit();
  await expect(tab.input).toContainText("@mine");

  await tab.visit(link);
  await expect(tab.input).toContainText("@tile(");
  await tab.retype(tab.input, "@tile(", "@theirs(");
  await app.page.reload();
  await expect(app.input).toContainText("@mine");
});

test("Back and Forward move between a link and its edit", async ({ app }) => {
  await app.open("area.ll");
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
    await app.page.getByText("Embed it in a page").click();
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
  await app.reload();
  await app.retype(app.input, "@tile(", "@mine(");
  await expect(app.page.getByRole("alert")).toContainText("will not survive a reload");
  await expect(app.result).toContainText("@mine(");

  await app.chooseLesson("clone-module");
  await app.openDraft("area.ll");
  await expect(app.input).toContainText("@mine(");
  const asked = app.page.waitForEvent("dialog");
  await app.page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe("beforeunload");
});

test("the page outlives a crash of the engine", async ({ app }) => {
  await troubleEngine(app, 'throw new WebAssembly.RuntimeError("unreachable");');
  await app.retype(app.input, "@tile(", "@trouble(");
  await expect(app.verdict).toContainText("The engine stopped.");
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

test("Share says truly how far a long link gets", async ({ app }) => {
  // Random digits do not compress to less than half.
  const share = async (digits: number): Promise<Locator> => {
    await app.open(`${digits}.ll`, `; ${randomBytes(digits / 2).toString("hex")}\n`);
    await app.button("Share").click();
    return app.page.locator(".share");
  };
  for (const [digits, advice, isForReports] of [
    [20_000, "fine in a bug report", true],
    [200_000, "too long for a comment on GitHub", false],
    [2_000_000, "too long for Firefox", false],
    [4_000_000, "too long for a browser", false],
  ] as const) {
    await expect(await share(digits)).toContainText(advice);
    await expect(app.button("Copy for a bug report")).toHaveCount(Number(isForReports));
    await app.page.keyboard.press("Escape");
  }
});

test("a clipboard that refuses is reported", async ({ app }) => {
  await app.page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await app.button("Share").click();
  await expect(app.notice).toContainText("refused the clipboard. The link is in the address bar.");
});
