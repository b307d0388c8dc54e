// Trunk's post-build hook: bundles the bridge and the styles, then names the folder of assets
// after its contents, so that a cache can never mix the files of two builds.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const site = process.env.TRUNK_STAGING_DIR;
const assets = join(site, "assets");
const common = { bundle: true, minify: true, outdir: assets };

await build({
  ...common,
  entryPoints: { bridge: "web/bridge/index.ts" },
  format: "esm",
  // The editors' styles go into shadow roots.
  loader: { ".css": "text" },
});
await build({
  ...common,
  entryPoints: ["static/styles/page.css"],
  loader: { ".woff2": "file", ".svg": "dataurl" },
});
// The page's policy forbids the inline script that Trunk would start the app with.
for (const name of ["app", "engine", "layout"]) {
  writeFileSync(
    join(assets, `start-${name}.js`),
    `import start from "./${name}.js";\nstart().catch(reportError);\n`,
  );
}

const files = readdirSync(assets, { recursive: true }).filter((file) =>
  statSync(join(assets, file)).isFile(),
);
const hash = createHash("sha256");
for (const file of files) hash.update(readFileSync(join(assets, file)));
const folder = `assets-${hash.digest("hex").slice(0, 12)}`;
renameSync(assets, join(site, folder));
const page = join(site, "index.html");
writeFileSync(page, readFileSync(page, "utf8").replaceAll('"assets/', `"${folder}/`));

await build({
  ...common,
  entryPoints: { offline: "web/offline/worker.ts" },
  outdir: site,
  define: {
    BUILD: JSON.stringify(folder),
    FILES: JSON.stringify(files.map((file) => `${folder}/${file}`)),
  },
});
