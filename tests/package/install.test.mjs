// Installs the archive that `make package` left into a project outside the checkout, and uses it there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

const project = fs.mkdtempSync(join(tmpdir(), "clonescope-"));
after(() => fs.rmSync(project, { recursive: true }));

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
/** @type {(name: string, content: string) => void} */
const write = (name, content) => fs.writeFileSync(join(project, name), content);
/** @type {(name: string) => string} */
const read = (name) => fs.readFileSync(name, "utf8");

const [, version] = read("Cargo.toml").match(/^version = "(.*)"/m);
const [, example, output] = read("docs/package.md").match(/```js\n(.*?)```\s*```text\n(.*?)```/s);
const area = read("tests/examples/function-without-subprogram.ll");

write("package.json", '{ "type": "module" }');
write("area.ll", area);
write("example.js", example);
write("exports.js", 'export * from "clonescope";');
run("npm", "install", "--offline", "--no-audit", resolve(`clonescope-${version}.tgz`));
const clonescope = await import(pathToFileURL(join(project, "exports.js")));

test("the manual's example prints what the manual says", () => {
  assert.equal(run("node", "example.js"), output);
});

test("a bundle for the browser needs no plug-in and no other file", async () => {
  const outfile = join(project, "bundle", "example.mjs");
  const options = { bundle: true, format: "esm", platform: "browser", outfile };
  await build({
    ...options,
    entryPoints: [join(project, "example.js")],
    external: ["node:fs/promises"],
  });
  assert.equal(run("node", outfile), output);
});

test("the types take the example, and refuse what the engine lacks", () => {
  const wrong = [
    "await explain(module, { llvm: '6' });",
    "await print(module, { only: 'f' });",
    "summary.lost;",
  ];
  write("typed.ts", example + wrong.map((line) => `// @ts-expect-error\n${line}\n`).join(""));
  const node = ["--types", "node", "--typeRoots", resolve("node_modules/@types")];
  run(
    resolve("node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    ...node,
    "typed.ts",
  );
});

test("results are those of the command line", async () => {
  const log = fs.readFileSync("tests/diffs/passes.log");
  const recorded = read("tests/diffs/timeline.json").replace(/\[status 1]\n$/, "");
  assert.deepEqual(await clonescope.timeline(log), JSON.parse(recorded));
  const explained = await clonescope.explain(
    { name: "<stdin>", content: area },
    { llvm: 6, node: 0 },
  );
  assert.deepEqual(explained, JSON.parse(read("tests/formats/explain.json")));
});

test("a mistake is named and repaired", async () => {
  const { check, repair } = clonescope;
  const broken = fs.readFileSync("tests/bitcode/recorded/files/broken.bc");
  const causes = async (input) => (await check(input)).findings.map(({ cause }) => cause);
  assert.deepEqual(await causes(broken), ["subprogram-not-cloned", "missing-version-flag"]);
  assert.deepEqual(await causes(await repair(broken)), []);
  const [syntax] = (await check("\n  oops")).findings;
  assert.deepEqual([syntax.severity, syntax.line, syntax.column], ["error", 2, 3]);
  await assert.rejects(repair("define void @f() {\n  ret i8 0\n}"), { line: 2 });
});

test("modules are checked against each other, and none is no all-clear", async () => {
  const modules = ["tests/clashes/a.ll", "tests/clashes/b.ll"].map((name) => ({
    name,
    content: read(name),
  }));
  const { findings } = await clonescope.check(modules);
  assert.ok(findings.some(({ cause }) => cause === "odr-type-clash"));
  await assert.rejects(clonescope.check([]), /needs an input/);
});

test("variables are followed in a module, a pair and a log", async () => {
  const { variables } = clonescope;
  const module = read("tests/examples/debug-records.ll");
  const [alone, pair] = [await variables(module), await variables([module, module])];
  assert.ok(alone.variables.length > 0 && alone.before === null);
  assert.deepEqual(pair.before, alone.after);
  const logged = await variables(read("tests/diffs/passes.log"), { log: true });
  assert.ok(logged.variables.some(({ history }) => history.length > 1));
});

test("each of the other functions does its work", async () => {
  const { clone, fixes, link, opt, reduce } = clonescope;
  assert.match(
    await clone(area, { function: "area", provenance: true }),
    /@area\.1.*; provenance/s,
  );
  assert.doesNotMatch(await clone(area, { only: [] }), /^define/m);
  assert.doesNotMatch(await opt(area, { flags: "-S -passes=strip-debug" }), /DISubprogram/);
  assert.match(await clonescope.test(read("tests/lit/run-twice.ll")), /^PASS/);
  assert.match(await reduce(area, { llvm: 6, test: true }), /RUN:/);
  assert.match(
    await link(area, { base: "https://example.org/" }),
    /^https:\/\/example.org\/#v1\/\S+$/,
  );
  assert.match(await fixes(), /pin-compile-units/);
});

test("an input is text or bytes, in any encoding, or a member of an archive", async () => {
  const { print } = clonescope;
  const printed = await print(area);
  assert.equal(await print(new TextEncoder().encode(area).buffer), printed);
  assert.equal(
    await print(Buffer.from(`\uFEFF${area.replaceAll("\n", "\r\n")}`, "utf16le")),
    printed,
  );
  const content = fs.readFileSync("tests/bitcode/recorded/files/mixed.a");
  assert.match(await print({ content, member: "broken.bc" }), /@f\.copy/);
});

test("bad input is an exception with its place, and the next call works", async () => {
  const { clone, diff, print } = clonescope;
  const printed = await print(area);
  const cut = fs.readFileSync("tests/bitcode/recorded/releases/22.bc").subarray(0, 100);
  const imported = read("tests/examples/imported-global-variable.ll");
  const failures = [
    [
      () => diff(area, "\n  oops"),
      { name: "ClonescopeError", file: "input-2.ll", line: 2, column: 3 },
    ],
    [() => print(cut), { file: "input.ll", line: null, message: /cut short/ }],
    [() => print(area, { lvm: 6 }), { message: /did you mean `--llvm`/ }],
    [() => clone(area, { function: "aera" }), { message: /`area`/ }],
    [
      () => clone(imported, { llvm: 7, without: "accept-any-import" }),
      { message: /abort/, output: /ModuleID/ },
    ],
    [() => print(new Uint8Array((128 << 20) + 1)), { message: /limit of 128 MiB/ }],
    [() => print(undefined), TypeError],
    // This one is thrown inside the engine, which is then started afresh.
    [() => print({ content: area, name: 1 }), /expected a string/],
  ];
  for (const [call, expected] of failures) {
    await assert.rejects(call, expected);
    assert.equal(await print(area), printed);
  }
});

test("notes go to the listener", async () => {
  const heard = [];
  await clonescope.opt(area, {
    flags: "-passes=instcombine",
    onMessage: (message) => heard.push(message),
  });
  assert.ok(heard.some(({ severity, text }) => severity === "note" && /only/.test(text)));
});
