// Which browsers to drive: the one that a variable names, or else one on PATH.
// For Chromium, the last resort is Playwright's own.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = process.env.PATH?.split(delimiter) ?? [];
const onPath = (...names) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-background-networking"],
};

export const firefoxPath = process.env.FIREFOX ?? onPath("firefox", "firefox-esr");
