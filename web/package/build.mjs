// Packs `clonescope-VERSION.tgz`. It takes the engine that `make dist` built for the site, with the
// Cargo profile that is its argument.

import * as fs from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { folders, run, workspace } from "../programs.mjs";

const { compiled, bound } = folders(process.argv[2]);
const folder = join(compiled, "package");
const { name, version, description, license } = workspace().packages.find(
  (crate) => crate.name === "clonescope",
);

fs.rmSync(folder, { recursive: true, force: true });
await build({
  entryPoints: ["web/package/index.ts"],
  outdir: folder,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "neutral",
  target: "es2022",
  alias: Object.fromEntries(
    ["engine.js", "engine_bg.wasm"].map((file) => [file, join(bound, file)]),
  ),
  loader: { ".wasm": "binary" },
  // Otherwise comments name the builder's folders.
  minifyWhitespace: true,
});
const declarations = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
run(
  "npx",
  "tsc",
  "-p",
  "web/package",
  ...declarations,
  "--rootDir",
  "web/package",
  "--outDir",
  folder,
);
fs.rmSync(join(folder, "engine.d.ts"));

for (const file of [
  "LICENSE-APACHE",
  "LICENSE-MIT",
  "dist/licences.txt",
  "web/package/README.md",
]) {
  fs.copyFileSync(file, join(folder, basename(file)));
}
const manifest = {
  name,
  version,
  description,
  license,
  type: "module",
  exports: { types: "./index.d.ts", default: "./index.js" },
  engines: { node: ">=20" },
};
fs.writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
process.stdout.write(run("npm", "pack", "--silent", folder));
