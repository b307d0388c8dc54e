// `make bench`: times the command line and the page on the given modules, or on Clonescope's own
// IR, beside LLVM 22 where that is installed. docs/performance.md says what each row measures.

import { mkdirSync, statSync } from "node:fs";
import { basename } from "node:path";
import { commandRows } from "./commands.mjs";
import { findLlvm, ownModules, SCRATCH } from "./inputs.mjs";
import { moduleRows, openSite, siteRows } from "./page.mjs";

function cell(value, unit) {
  if (value === undefined) return "";
  return `${value.toLocaleString("en", { maximumFractionDigits: value < 20 ? 1 : 0 })} ${unit}`;
}

function table(title, rows) {
  console.log(`\n### ${title}\n\n| What | Clonescope | Against | | Ratio |\n|---|--:|---|--:|--:|`);
  for (const { what, ours, against = "", theirs, unit = "ms" } of rows) {
    const ratio = theirs === undefined ? "" : (ours / theirs).toFixed(2);
    const other = theirs === undefined ? "" : against;
    console.log(`| ${what} | ${cell(ours, unit)} | ${other} | ${cell(theirs, unit)} | ${ratio} |`);
  }
}

mkdirSync(SCRATCH, { recursive: true });
const files = process.argv.length > 2 ? process.argv.slice(2) : ownModules();
const llvm = findLlvm();
if (!llvm) console.log("`llvm-config-22` is not on the PATH, so LLVM is not timed.");
const site = await openSite();
for (const file of files) {
  const phases = llvm?.phases(file);
  const rows = [...commandRows(file, llvm, phases), ...(await moduleRows(site, file, phases))];
  table(`${basename(file)}, ${cell(statSync(file).size / 1e6, "MB")}`, rows);
}
table("The page", await siteRows(site));
await site.close();
