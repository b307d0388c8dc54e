// `make bench`: times the command line and the page on the given modules, or on Clonescope's own
// IR, beside LLVM 22 where that is installed. docs/performance.md says what each row measures.

import { copyFileSync, mkdirSync, statSync } from "node:fs";
import { basename } from "node:path";
import { commandRows } from "./commands.mjs";
import { downloadRows } from "./download.mjs";
import { findLlvm, ownModules, SCRATCH } from "./inputs.mjs";
import { packageRows } from "./package.mjs";
import { keystrokeRow, exampleRow, pageRows } from "./page.mjs";
import { openSite, PAGE_LIMIT } from "./site.mjs";
import { sourceRow } from "./source.mjs";
import { stallRows } from "./stalls.mjs";
import { cell, table } from "./table.mjs";
import { editingRows } from "./worker.mjs";

const SMALL_MODULE = "static/lessons/shapes.ll";
/** Up to this size a module is edited a thousand times. */
const EDITING_LIMIT = 1.5e6;

function compare(title, rows) {
  const cells = ({ what, ours, against, theirs, unit }) =>
    theirs === undefined
      ? [what, cell(ours, unit), "", "", ""]
      : [what, cell(ours, unit), against, cell(theirs, unit), (ours / theirs).toFixed(2)];
  table(title, ["What", "Clonescope", "Against", "", "Ratio"], rows.map(cells));
}

mkdirSync(SCRATCH, { recursive: true });
const files = process.argv.length > 2 ? process.argv.slice(2) : ownModules();
const llvm = findLlvm();
if (!llvm) console.log("`llvm-config-22` is not on the PATH, so LLVM is not timed.");
const site = await openSite();
for (const file of files) {
  const [{ size }, phases] = [statSync(file), llvm?.phases(file)];
  const rows = commandRows(file, llvm, phases);
  if (size <= PAGE_LIMIT) {
    const native = { against: "native LLVM's parse, clone and print", theirs: phases?.whole };
    rows.push(...(await packageRows(file, native)));
    copyFileSync(file, `${SCRATCH}/input.ll`);
    rows.push(...(await editingRows(site, size < EDITING_LIMIT ? 1000 : 9, native)));
    rows.push(...(await pageRows(site, file, native)));
    rows.push(...(await stallRows(site, file)));
  }
  compare(`${basename(file)}, ${cell(size / 1e6, "MB")}`, rows);
}
compare("The page", [
  { ...(await keystrokeRow(site, SMALL_MODULE)), what: `A keystroke in ${basename(SMALL_MODULE)}` },
  await exampleRow(site),
  await sourceRow(site),
  ...(await downloadRows(site)),
]);
await site.close();
