// The page's rows, in headless Chromium, on the site that `make dist` built.

import { spawn } from "node:child_process";
import { copyFileSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { brotliCompressSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { build } from "esbuild";
import { launchOptions } from "../browser/chromium.mjs";
import { SCRATCH } from "./inputs.mjs";

const PORT = 8472;
const ORIGIN = `http://localhost:${PORT}`;
const PAGE_LIMIT = 128 << 20;
/** Up to this size a module is typed into, and edited a thousand times. */
const TYPING_LIMIT = 20e6;
const EDITING_LIMIT = 1.5e6;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function openSite() {
  const assets = readdirSync("dist").find((name) => name.startsWith("assets-"));
  // Beside the site: an empty page with a bare CodeMirror, and a worker that also tells its memory.
  writeFileSync(`${SCRATCH}/bare.html`, '<!doctype html><script src="bare.js"></script><body>');
  const contents = `import { EditorView } from "@codemirror/view";
    window.edit = (doc) => new EditorView({ doc, parent: document.body }).focus();`;
  await build({
    stdin: { contents, resolveDir: "." },
    bundle: true,
    outfile: `${SCRATCH}/bare.js`,
  });
  writeFileSync(
    `${SCRATCH}/worker.js`,
    `import start from "/dist/${assets}/engine.js";
    const { memory } = await start(), channel = new BroadcastChannel("memory");
    channel.onmessage = () => channel.postMessage(memory.buffer.byteLength);`,
  );
  const server = spawn("node_modules/.bin/sirv", [".", "--dev", "--quiet", "--port", PORT]);
  const browser = await chromium.launch(launchOptions);
  while (!(await fetch(ORIGIN).catch(() => false))) await pause(100);
  return {
    async visit(path, use) {
      const page = await browser.newPage({
        viewport: { width: 1440, height: 900 },
        serviceWorkers: "block",
      });
      page.setDefaultTimeout(300_000);
      await page.goto(`${ORIGIN}/${path}`);
      return use(page).finally(() => page.close());
    },
    close: () => browser.close().finally(() => server.kill()),
  };
}

const settled = (page) => page.locator("[data-settled=true]").waitFor();

/** Runs in the page. Gives the time of each run in a fresh worker, and its memory after each. */
async function runInWorker(rounds) {
  const text = new Uint8Array(await (await fetch("input.ll")).arrayBuffer());
  const [worker, channel] = [
    new Worker("worker.js", { type: "module" }),
    new BroadcastChannel("memory"),
  ];
  const reply = (from) =>
    new Promise((resolve) =>
      from.addEventListener("message", ({ data }) => resolve(data), { once: true }),
    );
  await reply(worker);
  const [times, memory] = [[], []];
  for (let round = 0; round < rounds; round++) {
    // Each round is an edit: the text ends in one more blank line.
    const input = new Uint8Array(text.length + round).fill(10);
    input.set(text);
    const start = performance.now();
    worker.postMessage({ Run: { input, second: undefined, settings: { llvm: 22 } } }, [
      input.buffer,
    ]);
    if (!(await reply(worker)).Run.outcome) throw new Error("the engine refused the module");
    times.push(performance.now() - start);
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has none
    channel.postMessage(null);
    memory.push((await reply(channel)) / 2 ** 20);
  }
  return { times, memory };
}

/** Runs in the page. From the next such event until the frame in which `selector` matches anew. */
function watch([event, selector, label]) {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const isThere = () =>
    document.querySelector(selector) &&
    document.querySelector(".about").textContent.includes(label);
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

export async function moduleRows(site, file, phases) {
  const { size } = statSync(file);
  if (size > PAGE_LIMIT) return [];
  copyFileSync(file, `${SCRATCH}/input.ll`);
  const bare = `${SCRATCH}/bare.html`;
  const rounds = size < EDITING_LIMIT && size > EDITING_LIMIT / 3 ? 1000 : 5;
  const { times, memory } = await site.visit(bare, (page) => page.evaluate(runInWorker, rounds));
  const native = { against: "native LLVM's parse, clone and print", theirs: phases?.whole };
  const rows = [
    { what: "A run in the worker", ours: Math.min(...times.slice(0, 5)), ...native },
    { what: "The first such run", ours: times[0], ...native },
    { what: `The median of ${rounds} runs`, ours: median(times), ...native },
    {
      what: `The worker's memory after ${rounds} edits`,
      ours: memory.at(-1),
      against: "after 3",
      theirs: memory[2],
      unit: "MiB",
    },
  ];
  const ours = await site.visit("dist/", async (page) => {
    await settled(page);
    await page.evaluate(watch, ["change", "[role=listbox] [role=option]", basename(file)]);
    await page.getByLabel("Open").setInputFiles(file);
    rows.push({
      what: "Opening, until the graph is painted",
      ours: await page.evaluate(() => window.watched),
      ...native,
    });
    if (size > TYPING_LIMIT) return undefined;
    await settled(page);
    await page.getByRole("textbox", { name: "Input" }).focus();
    return typing(page);
  });
  if (ours === undefined) return rows;
  const theirs = await site.visit(bare, async (page) => {
    await page.evaluate(async () => window.edit(await (await fetch("input.ll")).text()));
    return typing(page);
  });
  return [...rows, { what: "A keystroke", ours, against: "a bare CodeMirror", theirs }];
}

export async function siteRows(site) {
  const kilobytes = (files) =>
    files.reduce((sum, file) => sum + brotliCompressSync(readFileSync(file)).length, 0) / 1000;
  const all = readdirSync("dist", { recursive: true }).map((file) => `dist/${file}`);
  const files = all.filter((file) => statSync(file).isFile() && !/LICENSE/i.test(file));
  const first = files.filter((file) =>
    /\/(index\.html|page\.css|bridge\.js|(start-)?(app|engine)(_bg)?\.(js|wasm))$/.test(file),
  );
  const updates = await site.visit("dist/", async (page) => {
    await settled(page);
    await page.getByRole("textbox", { name: "Input" }).focus();
    await page.keyboard.press("ControlOrMeta+End");
    const times = [];
    for (let key = 0; key < 15; key++) {
      await page.evaluate(watch, ["keydown", "[data-settled=true]", ""]);
      await page.keyboard.press("Space");
      times.push(await page.evaluate(() => window.watched));
      await settled(page);
    }
    return times;
  });
  return [
    {
      what: "From a key in a lesson until result, graph and release strip are new",
      ours: median(updates),
    },
    { what: "Download before the first result, after brotli", ours: kilobytes(first), unit: "KB" },
    { what: "The whole site, after brotli", ours: kilobytes(files), unit: "KB" },
  ];
}
