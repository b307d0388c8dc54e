// What a first visit downloads, after gzip.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { BARE } from "./site.mjs";

const kilobytes = (files) =>
  [...files].reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1000;

/** Every file that the page and its workers ask for until the engine's first answer has arrived. */
async function firstFiles(page) {
  const files = new Set();
  page.context().on("request", (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (protocol === "http:") files.add(`.${pathname}`.replace(/\/$/, "/index.html"));
  });
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(...options) {
        super(...options);
        this.addEventListener("message", (event) => {
          if (!event.data?.Run?.outcome) return;
          event.stopImmediatePropagation();
          window.hasResult = true;
        });
      }
    };
  });
  await page.goto(new URL("/dist/", page.url()).href);
  await page.waitForFunction(() => window.hasResult);
  await page.evaluate(() => document.fonts.ready);
  return files;
}

export async function downloadRows(site) {
  const all = readdirSync("dist", { recursive: true })
    .map((file) => `dist/${file}`)
    // The licences are a page of their own, and the compiler comes only when it is asked for.
    .filter((file) => !file.startsWith("dist/compiler/"))
    .filter((file) => statSync(file).isFile() && file !== "dist/licences.txt");
  const first = await site.visit(BARE, firstFiles);
  return [
    { what: "Download before the first result, after gzip", ours: kilobytes(first), unit: "KB" },
    { what: "The whole site, after gzip", ours: kilobytes(all), unit: "KB" },
  ];
}
