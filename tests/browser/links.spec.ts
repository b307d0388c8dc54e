// What users stored with a release opens whole: its links, and its drafts.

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

for (const name of ["function", "compare", "passes"]) {
  test(`the released page's link to ${name} opens whole`, async ({ app }) => {
    await app.visit(released(`v1-page-${name}`));
    await expect(app.boxes).not.toHaveCount(0);
    await expect(app.page.locator(".dimmed, .notice")).toHaveCount(0);
    expect(contentOf(await app.share())).toEqual(contentOf(released(`v1-page-${name}`)));
  });
}

test("released drafts open whole, in their order", async ({ app }) => {
  await app.visit("./");
  // Its `null` stands for `undefined`.
  const json = readFileSync(new URL("../drafts/v1.json", import.meta.url), "utf8");
  await app.page.evaluate(async (records) => {
    const opening = indexedDB.open("keyval-store");
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const transaction = opening.result.transaction("keyval", "readwrite");
    for (const [key, value] of Object.entries(JSON.parse(records, (_, part) => part ?? undefined)))
      transaction.objectStore("keyval").put(value, key);
    await new Promise((resolve) => transaction.addEventListener("complete", resolve));
  }, json);
  await app.visit("./?again");
  const records = JSON.parse(json, (_, part) => part ?? undefined);
  const list: { id: string; name: string }[] = records["clonescope-drafts"];
  await expect(app.page.locator(".about").first()).toContainText(list[0]!.name);
  await expect((await app.drafts()).locator("span")).toHaveText(list.map(({ name }) => name));
  await app.page.keyboard.press("Escape");
  for (const { id, name } of list) {
    await app.openDraft(name);
    await expect(app.page.locator(".about").first()).toContainText(name);
    expect(contentOf(await app.share())).toMatchObject(records[`clonescope-draft-${id}`]);
  }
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
