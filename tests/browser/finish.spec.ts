// Accessibility, small screens and large modules.

import { AxeBuilder } from "@axe-core/playwright";
import { expect, expectMenuBelow, largeModule, test } from "./playground";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ app, page }) => {
    const audit = async (): Promise<void> => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
      ).toEqual([]);
    };
    await page.emulateMedia({ colorScheme });
    await audit();
    await app.show("Findings");
    await app.button("Fixes").click();
    await audit();
    await page.keyboard.press("Escape");
    await app.chooseLesson("vanished-arguments/2");
    await app.show("Test");
    await app.typeAtStart("; edited\n");
    await app.drafts();
    await app.button("Delete all drafts").click();
    await audit();
  });
}

test("nothing sticks out at 390 pixels", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await app.choose("Operation", "Clone function");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await app.button("Fixes").click();
  await expect(page.locator("#fixes")).toBeInViewport({ ratio: 1 });
});

test("each menu opens on screen, below its button", async ({ app, page }) => {
  for (const id of ["lessons", "definitions", "fixes", "drafts", "share"]) {
    const [button, menu] = [page.locator(`[popovertarget=${id}]`).first(), page.locator(`#${id}`)];
    await button.click();
    await app.settled();
    await expect(menu).toBeVisible();
    expectMenuBelow((await button.boundingBox())!, (await menu.boundingBox())!);
    await page.keyboard.press("Escape");
  }
});

test("the page links to its licences", async ({ app, context }) => {
  const opened = context.waitForEvent("page");
  await app.page.getByRole("link", { name: "Licences" }).click();
  await expect((await opened).locator("body")).toContainText("Eclipse Public License");
});

test("the panes are resized by pointer and by keyboard", async ({ app, page }) => {
  await app.button("Leave the lesson").click();
  const splitter = page.getByRole("separator", { name: "Width of the left pane" });
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(269, 300);
  await page.mouse.up();
  await expect(splitter).toHaveAttribute("aria-valuenow", "25");
  const narrow = (await app.result.boundingBox())!.x;
  expect(narrow).toBeLessThan(450);
  await splitter.press("ArrowRight");
  expect((await app.result.boundingBox())!.x).toBeGreaterThan(narrow);
});

test("a module of several megabytes opens on a graph that can be read", async ({ app }) => {
  await app.open("large.ll", largeModule(15_000));
  await app.expectTone("good");
  await expect(app.boxes).not.toHaveCount(0);
  expect(await app.boxes.count()).toBeLessThanOrEqual(45);

  await app.page.getByLabel("Search the graph").fill("f14321");
  await app.box(/Subprogram, f14321/).click();
  await expect(app.result.locator(".selected")).toContainText('name: "f14321"');
  await expect(app.result.locator(".selected")).toBeInViewport();
});
