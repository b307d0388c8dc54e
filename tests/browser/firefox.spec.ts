// The main journeys, in Firefox. Playwright needs a patched build, and Puppeteer drives the one
// that people have.

import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";
import { launch, type Page } from "puppeteer-core";
import { firefoxPath } from "./browsers.mjs";
import { expectMenuBelow, LESSON } from "./playground";

const INPUT = "pierce/[aria-label=Input]";
const RESULT = "pierce/[aria-label=Result]";
const VERDICT = "[aria-label=Verdict]";
const BOXES = "[role=listbox]";

const test = base.extend<{ tab: Page }>({
  tab: async ({ baseURL }, use) => {
    const defaultViewport = { width: 1440, height: 900 };
    const browser = await launch({
      browser: "firefox",
      executablePath: firefoxPath,
      defaultViewport,
    });
    const tab = await browser.newPage();
    const faults: unknown[] = [];
    tab.on("pageerror", (error) => faults.push(error));
    await tab.goto(baseURL + LESSON);
    await settled(tab);
    await use(tab);
    await browser.close();
    expect(faults).toEqual([]);
  },
});

async function settled(tab: Page): Promise<void> {
  await tab.waitForSelector("[data-settled=true]", { timeout: 80_000 });
}

async function expectText(tab: Page, selector: string, text: string): Promise<void> {
  const shown = (): Promise<string | null> =>
    tab.$eval(selector, (part) => part.textContent).catch(() => "");
  await expect.poll(shown).toContain(text);
}

async function typeAtStart(tab: Page, text: string): Promise<void> {
  const [modifier, key] =
    process.platform === "darwin" ? (["Meta", "ArrowUp"] as const) : (["Control", "Home"] as const);
  await tab.focus(INPUT);
  await tab.keyboard.down(modifier);
  await tab.keyboard.press(key);
  await tab.keyboard.up(modifier);
  await tab.keyboard.type(text);
  await settled(tab);
}

test("in Firefox, a clang module is opened, edited, kept, shared and reopened", async ({ tab }) => {
  await expectText(tab, VERDICT, "2 duplicated nodes");
  const chooser = await tab.$("input[type=file]");
  await chooser!.uploadFile(
    fileURLToPath(new URL("../../static/lessons/shapes.ll", import.meta.url)),
  );
  await expectText(tab, VERDICT, "The clone is correct.");
  await tab.select("[aria-label=Operation]", "Clone function");
  await expectText(tab, BOXES, "distance2");
  await tab.select("[aria-label=Operation]", "Clone module");
  await typeAtStart(tab, "; typed\n@mine = globl i8 0\n");
  await expectText(tab, "pierce/.cm-lintRange-error", "globl");
  for (const key of ["ArrowUp", "End", ...Array(6).fill("Backspace")])
    await tab.keyboard.press(key);
  await tab.keyboard.type("al i8 0");
  await expectText(tab, VERDICT, "The clone is correct.");
  await settled(tab);

  await tab.reload();
  await settled(tab);
  await tab.click("[popovertarget=share]");
  await expect.poll(() => tab.evaluate(() => location.hash)).toContain("#v1/");
  const other = await (await tab.browser().createBrowserContext()).newPage();
  await other.goto(await tab.evaluate(() => location.href));
  await settled(other);
  await typeAtStart(other, " ");
  await expectText(other, INPUT, "; typed@mine = global i8 0");
  await expectText(other, RESULT, "@mine = global i8 0");
});

test("in Firefox, an exercise outlasts Back and a reload, and two texts are compared", async ({
  tab,
}) => {
  await typeAtStart(tab, "; first step\n");
  await tab.click(".onward");
  await expectText(tab, VERDICT, "What do you predict?");
  await tab.click(".choice input");
  await tab.waitForSelector(".challenge .primary:enabled");
  await tab.click(".challenge .primary");
  await expectText(tab, ".answer", "Right.");
  await tab.evaluate(() => history.back());
  await expectText(tab, ".lesson", "One function, two subprograms");
  await tab.reload();
  await settled(tab);
  await typeAtStart(tab, " ");
  await expectText(tab, INPUT, "; first step");
  await tab.click(".tasks > :nth-last-child(2)");
  await expectText(tab, ".pane:last-child .about", "editable");
  await expectText(tab, BOXES, "duplicated");
});

test("in Firefox, each menu opens on screen, below its button", async ({ tab }) => {
  for (const id of ["lessons", "definitions", "fixes", "drafts", "share"]) {
    const [button, menu] = await Promise.all([tab.$(`[popovertarget=${id}]`), tab.$(`#${id}`)]);
    await button!.click();
    await settled(tab);
    expectMenuBelow((await button!.boundingBox())!, (await menu!.boundingBox())!);
    await tab.keyboard.press("Escape");
  }
});

test("in Firefox, C is compiled and optimised", async ({ tab }) => {
  test.slow();
  await tab.locator("button::-p-text(Write C)").click();
  await tab.locator("button::-p-text(Fetch the compiler)").click();
  await tab.locator("button::-p-text(Optimise)").click();
  await settled(tab);
  await expectText(tab, "pierce/.note.chosen", "half: never");
});
