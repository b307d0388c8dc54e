// Wraps the three Rust programs that `make programs` compiled: the app and its two workers.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const TARGET = "wasm32-unknown-unknown";
/** The page starts the app itself. A worker starts at once, and tells the page if it cannot. */
const PROGRAMS = {
  app: "export default start;",
  engine: "export default start().then((wasm) => (wasm.serve(), wasm)).catch(reportError);",
  layout: "export default start().catch(reportError);",
};

/** @type {(program: string, ...words: string[]) => string} */
export const run = (program, ...words) =>
  execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

/** @type {() => { target_directory: string, packages: Record<string, string>[] }} */
export const workspace = () =>
  JSON.parse(run("cargo", "metadata", "--format-version=1", "--no-deps"));

/**
 * Where Cargo leaves the programs, and where wasm-bindgen does.
 * @type {(profile: string) => { compiled: string, bound: string }}
 */
export function folders(profile) {
  const compiled = join(workspace().target_directory, TARGET, profile);
  return { compiled, bound: join(compiled, "bound") };
}

/**
 * Writes `NAME.js` and `NAME_bg.wasm` for each program.
 * @type {(profile: string, assets: string) => Promise<void>}
 */
export async function addPrograms(profile, assets) {
  const { compiled, bound } = folders(profile);
  const bundles = Object.entries(PROGRAMS).map(([name, starter]) => {
    const flags = ["--target=web", "--remove-name-section", `--out-dir=${bound}`];
    // The npm package starts its engine afresh after a crash.
    if (name === "engine") flags.push("--experimental-reset-state-function");
    run("wasm-bindgen", join(compiled, `${name}.wasm`), ...flags);
    copyFileSync(join(bound, `${name}_bg.wasm`), join(assets, `${name}_bg.wasm`));
    return build({
      stdin: { contents: `import start from "./${name}.js"; ${starter}`, resolveDir: bound },
      outfile: join(assets, `${name}.js`),
      bundle: true,
      minify: true,
      format: "esm",
      external: ["./bridge.js"],
      // wasm-bindgen names the bridge once for each import from it.
      logOverride: { "duplicate-object-key": "silent" },
    });
  });
  await Promise.all(bundles);
}
