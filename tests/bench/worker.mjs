// The engine in its worker. The inputs are the files `input.ll`, `second.ll` and `log.ll` in the
// scratch folder.

import { BARE } from "./site.mjs";
import { median } from "./table.mjs";

/** Runs in the page. Gives the time of each edit's run, and the worker's memory after it. */
async function edit(rounds) {
  const [text, engine] = [await window.bytesOf("input.ll"), await window.startEngine()];
  const [times, memory] = [[], []];
  for (let round = 0; round < rounds; round++) {
    // Each edit adds a blank line.
    const input = new Uint8Array(text.length + round).fill(10);
    input.set(text);
    const start = performance.now();
    await engine.run({}, input);
    times.push(performance.now() - start);
    memory.push(await engine.mib());
  }
  const strips = [];
  while (strips.length < 3) {
    await engine.run({});
    const start = performance.now();
    while (!(await engine.ask("Survey")).done);
    strips.push(performance.now() - start);
  }
  // A `RUN:` line is the one way to have the worker parse, clone and print and do nothing else.
  const test = new Uint8Array(await new Blob(["; RUN: clonescope clone %s\n", text]).arrayBuffer());
  await engine.run({}, test);
  const clones = [];
  while (clones.length < Math.min(rounds, 100)) {
    const start = performance.now();
    const [{ command }] = (await engine.ask("Test")).runs;
    clones.push(performance.now() - start);
    if (command.status !== "Passed") throw new Error(command.message);
  }
  return { times, memory, strips, clones };
}

export async function editingRows(site, rounds, native) {
  const { times, memory, strips, clones } = await site.visit(BARE, (page) =>
    page.evaluate(edit, rounds),
  );
  const tenth = Math.max(3, rounds / 10);
  return [
    { what: "Parse, clone and print in the worker", ours: median(clones), ...native },
    { what: "The whole run of an edit", ours: median(times), ...native },
    { what: "The first such run", ours: times[0], ...native },
    { what: "The release strip, complete", ours: median(strips), ...native },
    {
      what: `The worker's memory after ${rounds} edits`,
      ours: memory.at(-1),
      against: `after ${tenth}`,
      theirs: memory[tenth - 1],
      unit: "MiB",
    },
  ];
}

/** Runs in the page. Gives the best time of each feature in a worker of its own, and its memory. */
async function useFeatures({ rounds, only }) {
  const [input, second, log] = await Promise.all(
    ["input.ll", "second.ll", "log.ll"].map(window.bytesOf),
  );
  const run =
    (settings, text = input) =>
    (engine) =>
      engine.run(settings, text.slice(), settings.operation === "compare" ? second : undefined);
  const pass = (name) => run({ operation: { passes: { passes: [name] } } });
  const graph = (query) => (engine) => engine.ask({ Graph: query });
  const survey = async (engine) => {
    while (!(await engine.ask("Survey")).done);
  };
  const drawn = async (engine) => ({ ...(await run({})(engine)), ...(await graph({})(engine)) });
  // Only the last step of each is timed. It is given the answer to the one before.
  const features = {
    Clone: [run({})],
    "Clone as LLVM 7": [run({ llvm: 7 })],
    "Clone a function": [run({ operation: { "clone-function": {} } })],
    deadargelim: [pass("deadargelim")],
    "instcombine-sink": [pass("instcombine-sink")],
    mergesimilarfunc: [pass("mergesimilarfunc")],
    "strip-debug": [pass("strip-debug")],
    "strip-dead-debug-info": [pass("strip-dead-debug-info")],
    Diagnose: [run({ operation: "diagnose" })],
    Variables: [run({}), (engine) => engine.ask({ Variables: { search: "" } })],
    Compare: [run({ operation: "compare" })],
    "A pass log": [
      (engine) =>
        run({ operation: { "pass-log": { pass: 1 } } }, log)(engine).then(() => survey(engine)),
    ],
    "The graph": [run({}), graph({})],
    "Search the graph": [drawn, graph({ search: "f1" })],
    "Expand the graph": [
      drawn,
      (engine, { boxes }) => graph({ expand: boxes.map(({ key }) => key) })(engine),
    ],
    "Select a line": [
      drawn,
      (engine, { result }) => engine.ask({ Select: { line: ["Result", result.marks.length - 2] } }),
    ],
    Replay: [drawn, (engine, { steps }) => engine.ask({ Replay: steps >> 1 })],
    "The release strip": [run({}), survey],
    Reduce: [
      run({ llvm: 6 }),
      async (engine) => {
        let reduction = await engine.ask({ Reduce: 0 });
        while (!reduction.result) reduction = await engine.ask({ Reduce: undefined });
      },
    ],
  };
  const rows = [];
  for (const [what, steps] of Object.entries(features).filter(
    ([name]) => !only || only.includes(name),
  )) {
    const row = { what: `Worker: ${what}`, ms: Infinity };
    // The browser keeps what it has optimised for as long as a worker runs the same code.
    const engine = await window.startEngine();
    for (let round = 0; round < rounds; round++) {
      // Another text in between makes the engine forget this one.
      await engine.run({}, new Uint8Array());
      const before = steps.length > 1 ? await steps[0](engine) : undefined;
      const start = performance.now();
      await steps.at(-1)(engine, before);
      row.ms = Math.min(row.ms, performance.now() - start);
      row.mib ??= await engine.mib();
    }
    engine.stop();
    rows.push(row);
  }
  return rows;
}

/** `only` names the features to time, if not all. */
export function featureRows(site, rounds, only) {
  return site.visit(BARE, (page) => page.evaluate(useFeatures, { rounds, only }));
}
