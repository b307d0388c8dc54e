// Builds the site into dist/, with the Cargo profile that is its argument. The folder of assets is
// named after its contents, so that a cache can never mix the files of two builds.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { addCompiler } from "./compiler/build.mjs";
import { addPrograms } from "./programs.mjs";

const profile = process.argv[2];
const assets = "dist/assets";
const bundled = { bundle: true, minify: true, outdir: assets };

fs.rmSync("dist", { recursive: true, force: true });
fs.cpSync("static/lessons", join(assets, "lessons"), { recursive: true });
fs.cpSync("static/icon.svg", join(assets, "icon.svg"));
await addPrograms(profile, assets);
await build({
  ...bundled,
  entryPoints: { bridge: "web/bridge/index.ts", start: "web/bridge/start.ts" },
  format: "esm",
  external: ["./app.js"],
  define: await addCompiler(),
  // The editors' styles go into shadow roots.
  loader: { ".css": "text", ".woff2": "file" },
});
await build({
  ...bundled,
  entryPoints: ["static/styles/page.css"],
  loader: { ".svg": "dataurl", ".woff2": "file" },
});

const files = fs
  .readdirSync(assets, { recursive: true })
  .filter((file) => fs.statSync(join(assets, file)).isFile());
const hash = createHash("sha256");
for (const file of files) hash.update(fs.readFileSync(join(assets, file)));
const folder = `assets-${hash.digest("hex").slice(0, 12)}`;
fs.renameSync(assets, join("dist", folder));
const page = fs.readFileSync("index.html", "utf8").replaceAll('"assets/', `"${folder}/`);
fs.writeFileSync("dist/index.html", page);

await build({
  ...bundled,
  entryPoints: { offline: "web/offline/worker.ts" },
  outdir: "dist",
  define: {
    BUILD: JSON.stringify(folder),
    PAGE: JSON.stringify(page),
    FILES: JSON.stringify(files.map((file) => `${folder}/${file}`)),
  },
});
