// How long the page's own thread is kept from answering the user, for each thing that they do.

import { statSync } from "node:fs";
import { focusInput, open, TYPING_LIMIT } from "./page.mjs";
import { settled } from "./site.mjs";
import { median } from "./table.mjs";

/** The longest task of the page's thread from the start of `act` until the page is at rest. */
async function longestTask(page, act) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await act();
  await settled(page);
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const threads = events
    .filter(({ args }) => args?.name === "CrRendererMain")
    .map(({ tid }) => tid);
  const tasks = events.filter(({ name, tid }) => name === "RunTask" && threads.includes(tid));
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur), 0) / 1000;
}

function gestures(page, file) {
  const search = async (key) => {
    await page.keyboard.press("ControlOrMeta+f");
    await page.keyboard.type("no such text");
    await page.keyboard.press(key);
    await page.keyboard.press("Escape");
  };
  return {
    opening: () => open(page, file),
    "an edit": async () => {
      await focusInput(page);
      await page.keyboard.press("ControlOrMeta+Home");
      await page.keyboard.type('module asm "nop"\n');
    },
    searching: () => search("Enter").then(() => search("Shift+Enter")),
    sharing: async () => {
      await page.getByRole("button", { name: "Share" }).click();
      await page.locator(".share").waitFor();
    },
  };
}

export async function stallRows(site, file) {
  if (statSync(file).size > TYPING_LIMIT) return [];
  const times = {};
  for (let visit = 0; visit < 3; visit++) {
    await site.visit("dist/", async (page) => {
      await settled(page);
      for (const [name, act] of Object.entries(gestures(page, file)))
        (times[name] ??= []).push(await longestTask(page, act));
    });
  }
  return Object.entries(times).map(([name, each]) => ({
    what: `Longest task on the page's thread: ${name}`,
    ours: median(each),
  }));
}
