// `make growth`: what ten times the input costs, for every feature on an ordinary module, and for
// the main ones on odd shapes. docs/performance.md has the method.

import { mkdirSync, writeFileSync } from "node:fs";
import { peakMib, timed } from "./commands.mjs";
import { PRODUCT, SCRATCH } from "./inputs.mjs";
import { gestureRows } from "./page.mjs";
import { ORDINARY, passLog, SHAPES } from "./shapes.mjs";
import { openSite } from "./site.mjs";
import { cell, table } from "./table.mjs";
import { featureRows } from "./worker.mjs";

const COMMANDS = [
  "clone input.ll",
  "clone input.ll --llvm 7",
  "check input.ll",
  "repair input.ll",
  "variables input.ll",
  "explain input.ll --llvm 6",
  "diff input.ll second.ll",
  "opt input.ll -passes=deadargelim",
  "opt input.ll -passes=instcombine-sink",
  "opt input.ll -passes=mergesimilarfunc",
];
const MORE_COMMANDS = ["diff --log log.ll", "reduce input.ll --llvm 6", "link input.ll --base ."];
const MAIN_FEATURES = [
  "Clone",
  "Clone as LLVM 7",
  "mergesimilarfunc",
  "Compare",
  "The graph",
  "Replay",
];

function commandRow(command, hasty) {
  const words = command
    .split(" ")
    .map((word) => (word.endsWith(".ll") ? `${SCRATCH}/${word}` : word));
  const what = `\`${command.replaceAll(/ \w+\.ll/g, "")}\``;
  return { what, ms: timed(PRODUCT, words, hasty), mib: peakMib(...words) };
}

/** Each row at the full size, with what it costs there as a multiple of its cost at a tenth. */
async function grow({ name, size, make, other }, measure) {
  const sizes = [];
  for (const count of [size / 10, size]) {
    console.error(`Timing ${count.toLocaleString("en")} ${name}`);
    const input = make(count);
    const second = other?.(count) ?? input;
    const files = { input, second, log: other ? passLog([input, second]) : "" };
    for (const [file, text] of Object.entries(files)) writeFileSync(`${SCRATCH}/${file}.ll`, text);
    sizes.push({ rows: await measure(), mb: input.length / 1e6 });
  }
  const [small, large] = sizes;
  const rows = large.rows.map((row, index) => {
    const { ms, mib } = small.rows[index];
    return { ...row, small: ms, time: row.ms / ms, memory: row.mib && row.mib / mib };
  });
  return { rows, labels: sizes.map(({ mb }) => cell(mb, "MB")) };
}

const times = (ratio) => (ratio ? `${ratio.toFixed(1)}×` : "");
const most = (rows, key) => rows.reduce((a, b) => (b[key] > a[key] ? b : a));

mkdirSync(SCRATCH, { recursive: true });
const site = await openSite();
const ordinary = await grow(ORDINARY, async () => [
  ...[...COMMANDS, ...MORE_COMMANDS].map((command) => commandRow(command, false)),
  ...(await featureRows(site, 5)),
  ...(await gestureRows(site, `${SCRATCH}/input.ll`)),
]);
table(
  "Every feature",
  ["What", ...ordinary.labels, "Time", "Memory"],
  ordinary.rows.map(({ what, small, ms, time, memory }) => [
    what,
    cell(small),
    cell(ms),
    times(time),
    times(memory),
  ]),
);
const shapeRows = [];
for (const shape of SHAPES) {
  const { rows, labels } = await grow(shape, async () => [
    ...COMMANDS.map((command) => commandRow(command, true)),
    ...(await featureRows(site, 2, MAIN_FEATURES)),
  ]);
  // The growth of what takes less than a millisecond is noise.
  const [slowest, steepest] = [
    most(rows, "ms"),
    most(
      rows.filter(({ small }) => small >= 1),
      "time",
    ),
  ];
  shapeRows.push([
    `${shape.size.toLocaleString("en")} ${shape.name}`,
    labels[1],
    `${cell(slowest.ms)} (${slowest.what})`,
    `${times(steepest.time)} (${steepest.what})`,
    times(most(rows, "memory").memory),
  ]);
}
table("Odd shapes", ["Shape", "Size", "Slowest", "Steepest time", "Steepest memory"], shapeRows);
await site.close();
