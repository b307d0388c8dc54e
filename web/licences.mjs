// Prints the licences of all that the site is built from: the crates in its WebAssembly, and the
// npm packages and fonts in its bundle. The texts are the packages' own files.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasCompiler } from "./compiler/build.mjs";

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice|unlicense)/i;
const COMPILER_LICENCES = "web/compiler/licences";
const TARGET = "wasm32-unknown-unknown";

/** @type {(words: string) => string} */
const cargo = (words) =>
  execFileSync("cargo", [...words.split(" "), "--locked"], {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
/** @type {(file: string) => string} */
const read = (file) => readFileSync(file, "utf8");

// Unlike the metadata, the tree leaves out the command line's crates and those that only build.
const tree = cargo(`tree -p clonescope-web --target ${TARGET} -e no-build,no-dev,no-proc-macro`);
const crates = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${TARGET}`))
  .packages.filter(({ name, version, source }) => source && tree.includes(` ${name} v${version}`))
  .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
const modules = Object.entries(JSON.parse(read("package-lock.json")).packages)
  .filter(([folder, { dev }]) => folder && !dev && !folder.endsWith("@yowasp/clang"))
  .map(([folder]) => ({ ...JSON.parse(read(join(folder, "package.json"))), folder }));

const apache = read("LICENSE-APACHE").trim();

/** Each text, and the packages that come under it. */
const holders = new Map([
  [read("LICENSE-MIT").trim(), ["Clonescope"]],
  [apache, ["Clonescope", "The Rust standard library"]],
]);
for (const { name, version, license, repository, folder } of [...crates, ...modules]) {
  const files = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .flatMap((file) =>
      file === "LICENSES" ? readdirSync(join(folder, file)).map((each) => join(file, each)) : file,
    );
  const texts = files.map((file) => read(join(folder, file)).trim());
  // Some crates are published without their files. This licence needs no line of copyright.
  if (texts.length === 0 && license?.includes("Apache-2.0")) texts.push(apache);
  if (texts.length === 0) throw new Error(`${name} ${version} has no licence file`);
  // The Eclipse Public License asks that users be told where the source is.
  const source = repository ? `, source at ${repository.url ?? repository}` : "";
  for (const text of texts) {
    holders.set(text, [...(holders.get(text) ?? []), `${name} ${version} (${license})${source}`]);
  }
}

// The compiler's package comes without its licences, so we keep them. Each begins with whose it is.
for (const file of hasCompiler ? readdirSync(COMPILER_LICENCES) : []) {
  const [names, ...lines] = read(join(COMPILER_LICENCES, file)).split("\n");
  holders.set(lines.join("\n").trim(), [names]);
}

const rule = "=".repeat(100);
console.log(
  "Clonescope is under MIT OR Apache-2.0. It includes parts of the packages below.\n" +
    "Each licence or notice follows the names of those that it applies to.",
);
for (const [text, names] of holders) {
  console.log(`\n${rule}\n${names.join("\n")}\n${rule}\n\n${text}`);
}
