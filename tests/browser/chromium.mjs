// Which Chromium to drive: $CHROMIUM, or else `chromium` on PATH, or else Playwright's own.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = process.env.PATH?.split(delimiter) ?? [];

export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync),
  args: ["--disable-background-networking"],
};
