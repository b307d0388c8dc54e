// An esbuild plugin that cuts a font down to what the page uses, which is a third of it.
// Other letters come from the system's fonts.

import { readFileSync } from "node:fs";
import subset from "subset-font";

const ASCII = String.fromCodePoint(...Array(128).keys());
const PUNCTUATION = "·»–‘’“”•…‹›−";

/** @type {import("esbuild").Plugin} */
export const subsetFonts = {
  name: "subset-fonts",
  setup(bundle) {
    bundle.onLoad({ filter: /\.woff2$/ }, async ({ path }) => ({
      loader: "file",
      contents: await subset(readFileSync(path), ASCII + PUNCTUATION, {
        targetFormat: "woff2",
        keepFeatures: ["kern", "tnum"],
        // The weights that theme.css declares.
        variationAxes: path.includes("-wght-") ? { wght: { min: 400, max: 700 } } : undefined,
      }),
    }));
  },
};
