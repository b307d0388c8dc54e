// The npm package in Node, as `make package` left it.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { median } from "./table.mjs";

const PACKAGE = pathToFileURL("target/wasm32-unknown-unknown/web/package/index.js");

export async function packageRows(file, native) {
  const [clonescope, input, rows] = [await import(PACKAGE), readFileSync(file), []];
  for (const name of ["clone", "check", "variables"]) {
    const times = [];
    while (times.length < 5) {
      const start = performance.now();
      await clonescope[name](input);
      times.push(performance.now() - start);
    }
    rows.push({ what: `The package's \`${name}\``, ours: median(times), ...native });
  }
  return rows;
}
