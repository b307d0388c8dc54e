// Puts clang into the site. Its files are compressed here, since few hosts would do so for files
// this large, and only once for each version.

import * as fs from "node:fs";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { build } from "esbuild";

const PACKAGE = "node_modules/@yowasp/clang";
const FOLDER = "dist/compiler";

export const hasCompiler = process.env.COMPILER !== "no";

/**
 * Gives what the page's bundle must be told of the compiler.
 * @type {() => Promise<Record<string, string>>}
 */
export async function addCompiler() {
  if (!hasCompiler) return { COMPILER_FILES: "{}", COMPILER_SCRIPT: '""' };
  const { version } = JSON.parse(fs.readFileSync(join(PACKAGE, "package.json"), "utf8"));
  const names = fs.readdirSync(join(PACKAGE, "gen")).filter((name) => !name.endsWith(".js"));
  const sizes = names.map(async (name) => {
    // A host would take the ending `.gz` for an encoding, which the browser then undoes.
    const path = `${version}/${name}.gzip`;
    const kept = join("node_modules/.cache/clonescope", path);
    if (!fs.existsSync(kept)) await compress(join(PACKAGE, "gen", name), kept);
    fs.cpSync(kept, join(FOLDER, path));
    return [path, fs.statSync(kept).size];
  });
  const define = { COMPILER_FILES: JSON.stringify(Object.fromEntries(await Promise.all(sizes))) };
  const { metafile } = await build({
    entryPoints: ["web/compiler/worker.ts"],
    entryNames: "[name]-[hash]",
    outdir: FOLDER,
    bundle: true,
    minify: true,
    format: "esm",
    external: ["node:*"],
    metafile: true,
    define,
  });
  return { ...define, COMPILER_SCRIPT: JSON.stringify(basename(Object.keys(metafile.outputs)[0])) };
}

/** @type {(from: string, to: string) => Promise<void>} */
async function compress(from, to) {
  fs.mkdirSync(join(to, ".."), { recursive: true });
  // An interrupted build must not leave half a file under the final name.
  fs.writeFileSync(`${to}.part`, await promisify(gzip)(fs.readFileSync(from)));
  fs.renameSync(`${to}.part`, to);
}
