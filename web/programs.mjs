// Compiles the two Rust programs of the site, and cuts each into the pieces that load on demand.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** These only make the code compress better. Optimising it again gains neither size nor speed. */
const PACKING = [
  "--coalesce-locals",
  "--reorder-locals",
  "--duplicate-function-elimination",
  "--strip-producers",
  "--strip-target-features",
];
const LONGEST_HEADER = 16;
/** The splitter follows the relocations, and wasm-bindgen reads the features. */
const LINKING = "-Clink-args=--emit-relocs --keep-section=target_features";
const RUST_FLAGS = [
  "-Ctarget-feature=+simd128",
  // What is not marked `#[inline]` is seldom hot, and inlining it would add 25 KB.
  "-Cllvm-args=-inlinedefault-threshold=75",
  // Panic messages would otherwise publish the builder's home folder.
  `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`,
];

/** @type {(program: string, ...words: string[]) => string} */
const run = (program, ...words) =>
  execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/**
 * Writes `NAME.js`, which starts the program, and its pieces.
 * @type {(name: string, profile: string, assets: string) => Promise<void>}
 */
export async function addProgram(name, profile, assets) {
  const metadata = JSON.parse(run("cargo", "metadata", "--format-version=1", "--no-deps"));
  const stem = join(metadata.target_directory, TARGET, profile, name);
  run(
    "cargo",
    "rustc",
    "--locked",
    "-pclonescope-web",
    `--bin=${name}`,
    `--target=${TARGET}`,
    `--profile=${profile}`,
    `--config=target.${TARGET}.rustflags=${JSON.stringify(RUST_FLAGS)}`,
    "--",
    LINKING,
    `-Clink-arg=--Map=${stem}.map`,
  );
  const slim = withoutLegacyEncodings(
    readFileSync(`${stem}.wasm`),
    readFileSync(`${stem}.map`, "utf8"),
  );
  writeFileSync(`${stem}-slim.wasm`, slim);

  const pieces = `${stem}-pieces`;
  const main = join(pieces, `${name}.wasm`);
  rmSync(pieces, { recursive: true, force: true });
  run("wasm-split-cli", `${stem}-slim.wasm`, pieces, `--out-name=${name}`);
  run(
    "wasm-bindgen",
    main,
    `--out-dir=${pieces}`,
    "--target=web",
    "--keep-lld-exports",
    "--remove-name-section",
  );
  rmSync(main);
  for (const file of readdirSync(pieces).filter((each) => each.endsWith(".wasm"))) {
    // It warns of a harmless section in each piece, so only a failure shows what it said.
    execFileSync("npx", ["wasm-opt", join(pieces, file), ...PACKING, "-o", join(assets, file)], {
      stdio: "pipe",
    });
  }
  await build({
    stdin: {
      contents: `import start from "./${name}.js"; export default start().catch(reportError);`,
      resolveDir: pieces,
    },
    outfile: join(assets, `${name}.js`),
    bundle: true,
    minify: true,
    format: "esm",
    external: ["./bridge.js"],
    // wasm-bindgen lists the loader once for each piece.
    logOverride: { "duplicate-object-key": "silent" },
  });
}

/**
 * A byte order mark selects only UTF-8 or UTF-16, which the linker cannot know. The tables of all
 * other encodings are 85 KB to download, and as zeros next to nothing.
 * @type {(module: Buffer, linkerMap: string) => Buffer}
 */
function withoutLegacyEncodings(module, linkerMap) {
  const table = /^ *\w+ +(\w+) +(\w+) .*:\(\.rodata\.\w*11encoding_rs4data/gm;
  for (const [, ...numbers] of linkerMap.matchAll(table)) {
    const [offset, size] = numbers.map((number) => parseInt(number, 16));
    // The map puts data a few bytes early, since it leaves out the header of the segment.
    module.fill(0, offset + LONGEST_HEADER, offset + size);
  }
  return module;
}
