// The page reads and writes a link's JSON through the browser, and must agree with the engine.

import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import { expect, test } from "./playground";

function released(name: string): string {
  return readFileSync(new URL(`../links/${name}.txt`, import.meta.url), "utf8").trim();
}

function contentOf(link: string): Record<string, unknown> {
  return JSON.parse(inflateSync(Buffer.from(link.split("#v1/")[1]!, "base64url")).toString());
}

test("released links open whole, and are shared again as they were", async ({ app }) => {
  await app.visit(released("v1-plain"));
  await expect(app.result).toContainText(String.raw`!0 = !{!"\C3\A9"}`);
  expect(contentOf(await app.share())).toMatchObject(contentOf(released("v1-plain")));

  await app.visit(released("v1-full"));
  await expect(app.input).toHaveText("a");
  // A link holds the second text only while it is on screen.
  const { name, input, settings, selection, step, graph, tab } = contentOf(released("v1-full"));
  const kept = { name, input, settings, selection, step, graph, tab };
  expect(contentOf(await app.share())).toEqual(kept);
});

for (const [json, message] of [
  ['{"settings":{"llvm":22,"operation":"outline"}}', "made by a newer Clonescope"],
  ['{"input":', "is damaged"],
] as const) {
  test(`the link of ${json} ${message}`, async ({ app }) => {
    await app.page.goto(`#v1/${deflateSync(json).toString("base64url")}`);
    await expect(app.page.getByRole("alert")).toContainText(message);
    await expect(app.input).toContainText("@tile(");
  });
}
