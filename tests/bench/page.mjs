// The page as a visitor uses it.

import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { BARE, settled } from "./site.mjs";
import { median } from "./table.mjs";

/** Up to this size a module is typed into. */
export const TYPING_LIMIT = 20e6;

/** Runs in the page. From the next such event until the frame in which `selector` matches anew. */
export function watch([event, selector, label]) {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const isThere = () =>
    document.querySelector(selector) &&
    [...document.querySelectorAll(".about")].some((about) => about.textContent.includes(label));
  window.watched = new Promise((resolve) =>
    addEventListener(event, () => resolve(performance.now()), { capture: true, once: true }),
  ).then(async (start) => {
    do await painted();
    while (!isThere());
    return performance.now() - start;
  });
}

/** The median time that the page's thread works from a key until the frame that shows it. */
async function typing(page) {
  const browser = page.context().browser();
  const type = () => page.keyboard.type("typing ".repeat(6), { delay: 80 });
  await page.keyboard.press("ControlOrMeta+Home");
  await page.keyboard.type("; ");
  await type();
  await browser.startTracing(page, {
    categories: ["disabled-by-default-devtools.timeline", "devtools.timeline"],
  });
  await type();
  const events = JSON.parse(await browser.stopTracing()).traceEvents.toSorted(
    (a, b) => a.ts - b.ts,
  );
  const keys = events.filter(
    ({ name, args }) => name === "EventDispatch" && args.data.type === "keydown",
  );
  const named = (wanted) =>
    events.filter(({ name, tid }) => name === wanted && tid === keys[0].tid);
  const [tasks, frames] = [named("RunTask"), named("Commit")];
  const work = keys.map((key) => {
    const frame = frames.find(({ ts }) => ts > key.ts);
    const between = tasks.filter(({ ts, dur }) => ts + dur > key.ts && ts < frame?.ts);
    return between.reduce((sum, { dur }) => sum + dur / 1000, 0);
  });
  return median(work);
}

/** Opens a file as soon as the page takes one, and gives the time until its graph is painted. */
export async function open(page, file) {
  await page.getByLabel("Open").waitFor({ state: "attached" });
  await page.evaluate(watch, ["change", "[role=listbox] [role=option]", basename(file)]);
  await page.getByLabel("Open").setInputFiles(file);
  return page.evaluate(() => window.watched);
}

export async function focusInput(page) {
  await settled(page);
  await page.getByRole("textbox", { name: "Input" }).focus();
}

export async function keystrokeRow(site, file) {
  const ours = await site.visit("dist/", async (page) => {
    await open(page, file);
    await focusInput(page);
    return typing(page);
  });
  const theirs = await site.visit(BARE, async (page) => {
    await page.evaluate((text) => window.edit(text), readFileSync(file, "utf8"));
    return typing(page);
  });
  return { what: "A keystroke", ours, against: "a bare CodeMirror", theirs };
}

export async function pageRows(site, file, native) {
  const isTypable = statSync(file).size <= TYPING_LIMIT;
  const times = [];
  while (times.length < (isTypable ? 3 : 1))
    times.push(await site.visit("dist/", (page) => open(page, file)));
  return [
    { what: "Opening, until the graph is painted", ours: median(times), ...native },
    ...(isTypable ? [await keystrokeRow(site, file)] : []),
  ];
}

export function exampleRow(site) {
  return site.visit("dist/", async (page) => {
    await focusInput(page);
    await page.keyboard.press("ControlOrMeta+End");
    const times = [];
    for (let key = 0; key < 15; key++) {
      await page.evaluate(watch, ["keydown", "[data-settled=true]", ""]);
      await page.keyboard.press("Space");
      times.push(await page.evaluate(() => window.watched));
      await settled(page);
    }
    return {
      what: "From a key in the first example until result, graph and release strip are new",
      ours: median(times),
    };
  });
}

/** What the page does on its own thread. Each time includes Playwright's own few milliseconds. */
export function gestureRows(site, file) {
  const lastNode = readFileSync(file, "utf8").match(/scope: (!\d+)\)\n$/)[1];
  return site.visit("dist/", async (page) => {
    const rows = [{ what: "Page: open", ms: await open(page, file) }];
    const time = async (what, act) => {
      await settled(page);
      const start = performance.now();
      await act();
      rows.push({ what: `Page: ${what}`, ms: performance.now() - start });
    };
    await focusInput(page);
    await page.keyboard.press("ControlOrMeta+f");
    await page.keyboard.type(`scope: ${lastNode})`);
    const match = page.locator(".cm-searchMatch-selected");
    await time("search the text", async () => {
      await page.keyboard.press("Enter");
      await match.first().waitFor();
    });
    await time("hover, with its pause of 300 ms", async () => {
      await match.getByText(lastNode).hover();
      await page.waitForFunction(
        (pane) => pane.getRootNode().querySelector(".fate")?.textContent,
        await match.first().elementHandle(),
      );
    });
    await time("make a link", async () => {
      await page.getByRole("button", { name: "Share" }).dispatchEvent("click");
      await page.locator(".share").waitFor({ state: "attached" });
    });
    return rows;
  });
}
