// The page as a visitor sees it. Every test also fails on a console error or a foreign request.

import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** Where most tests start: a small module whose clone has two duplicates. */
export const LESSON = "#lesson/function-without-subprogram";

export function example(name: string): string {
  return readFileSync(new URL(`../../static/lessons/${name}`, import.meta.url), "utf8");
}

/** The lesson's module with so many small functions more, of about 300 bytes each. */
export function largeModule(functions: number): string {
  const added = Array.from({ length: functions }, (_, index) => {
    const [subprogram, location] = [100 + 2 * index, 101 + 2 * index];
    return `define i32 @f${index}(i32 %n) !dbg !${subprogram} {
  ret i32 %n, !dbg !${location}
}
!${subprogram} = distinct !DISubprogram(name: "f${index}", file: !1, line: ${index}, type: !5, isDefinition: true, unit: !0)
!${location} = !DILocation(line: ${index}, column: 3, scope: !${subprogram})
`;
  });
  return example("area.ll") + added.join("");
}

export function upload(
  name: string,
  content: string | Buffer,
): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "text/plain", buffer: Buffer.from(content) };
}

type Box = Record<"x" | "y" | "width" | "height", number>;

/** The menu hangs from the button, and lies within a window of 1440 by 900. */
export function expectMenuBelow(button: Box, menu: Box): void {
  expect(menu.y - button.y - button.height).toBeCloseTo(6, 0);
  expect(menu.x).toBeGreaterThanOrEqual(0);
  expect(menu.x).toBeLessThanOrEqual(button.x + 1);
  expect(menu.x + menu.width).toBeGreaterThanOrEqual(button.x + button.width - 1);
  expect(menu.x + menu.width).toBeLessThanOrEqual(1440);
  expect(menu.y + menu.height).toBeLessThanOrEqual(900);
}

export class Playground {
  readonly source: Locator;
  readonly input: Locator;
  readonly result: Locator;
  readonly verdict: Locator;
  readonly graph: Locator;
  readonly boxes: Locator;
  readonly panel: Locator;
  readonly lesson: Locator;
  readonly notice: Locator;

  constructor(readonly page: Page) {
    this.source = page.getByRole("textbox", { name: "Source" });
    this.input = page.getByRole("textbox", { name: "Input" });
    this.result = page.getByRole("textbox", { name: "Result" });
    this.verdict = page.getByRole("status", { name: "Verdict" });
    this.graph = page.getByRole("region", { name: "Metadata graph" });
    this.boxes = this.graph.getByRole("listbox").getByRole("option");
    this.panel = page.getByRole("tabpanel");
    this.lesson = page.getByRole("region", { name: "Lesson" });
    this.notice = page.locator(".notice");
  }

  async visit(address = "./"): Promise<this> {
    await this.page.goto(address);
    await this.settled();
    return this;
  }

  /** Waits until the engine and the layout have nothing left to do. */
  async settled(): Promise<void> {
    await expect(this.page.locator("[data-settled=true]")).toBeVisible({ timeout: 80_000 });
  }

  async open(name: string, content: string | Buffer = example(name)): Promise<void> {
    await this.page.getByLabel("Open").setInputFiles(upload(name, content));
    await expect(this.page.locator(".about")).toContainText([new RegExp(`${name}|the pass`)]);
    await this.settled();
  }

  /** Follows the link to `SLUG` or `SLUG/STEP`. */
  async chooseLesson(place: string): Promise<void> {
    await this.page.goto(`./#lesson/${place}`);
    await expect(this.page.locator(`[data-place="#lesson/${place}"]`)).toBeVisible();
    await this.settled();
  }

  async choose(list: string, label: string): Promise<void> {
    await this.page.getByRole("combobox", { name: list }).selectOption({ label });
    await this.settled();
  }

  async pickFunction(name: string): Promise<void> {
    await this.page.getByTitle("Function", { exact: true }).click();
    await this.page.locator("#functions .names .item", { hasText: name }).first().click();
    await this.settled();
  }

  /** Selects the first occurrence of some text with the editor's own search, and types over it. */
  async retype(pane: Locator, old: string, typed: string): Promise<void> {
    await pane.press("ControlOrMeta+Home");
    await pane.press("ControlOrMeta+f");
    await this.page.keyboard.type(old);
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.press("Escape");
    await this.page.keyboard.type(typed);
    await this.settled();
  }

  /** Selects all of a pane, and pastes over it. */
  async paste(pane: Locator, text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await pane.press("ControlOrMeta+a");
    await pane.press("ControlOrMeta+v");
    await this.settled();
  }

  async fetchCompiler(): Promise<void> {
    await this.button("compiler").click();
    await this.settled();
  }

  async typeAtStart(text: string): Promise<void> {
    await this.input.press("ControlOrMeta+Home");
    await this.page.keyboard.type(text);
    await this.settled();
  }

  /** It first waits for what is being saved. */
  async reload(): Promise<void> {
    await this.settled();
    await this.page.reload();
    await this.settled();
  }

  /** Opens the menu of drafts, and gives its rows. */
  async drafts(): Promise<Locator> {
    await this.page.getByRole("button", { name: "Drafts", exact: true }).click();
    return this.page.locator(".drafts li");
  }

  async openDraft(text: string): Promise<void> {
    await (await this.drafts()).filter({ hasText: text }).first().locator(".item").click();
    await this.settled();
  }

  async expectTone(tone: "good" | "neutral" | "bad"): Promise<void> {
    await expect(this.page.locator(".verdict")).toContainClass(tone);
  }

  async expectTask(name: string): Promise<void> {
    await expect(this.page.getByRole("tab", { name })).toHaveAttribute("aria-selected", "true");
  }

  async show(tab: string): Promise<void> {
    await this.page.getByRole("tab", { name: tab }).click();
    await this.settled();
  }

  async share(): Promise<string> {
    await this.button("Share").click();
    await expect(this.page).toHaveURL(/#(v1|lesson)\//);
    await this.page.keyboard.press("Escape");
    return this.page.url();
  }

  async download(button: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.button(button).click();
    return readFileSync(await (await download).path());
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name });
  }

  box(description: RegExp): Locator {
    return this.boxes.filter({ has: this.page.locator("title", { hasText: description }) });
  }

  line(pane: Locator, text: string): Locator {
    return pane.locator(".cm-line", { hasText: text });
  }
}

export const test = base.extend<{
  start: string;
  app: Playground;
  fresh: (link: string) => Promise<Playground>;
}>({
  start: [LESSON, { option: true }],
  app: async ({ page, baseURL, start }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().startsWith(baseURL!)) faults.push(request.url());
    });
    await use(await new Playground(page).visit(start));
    expect(faults).toEqual([]);
  },
  // Opens a link in a browser that has never seen the site.
  fresh: async ({ browser }, use) => {
    const context = await browser.newContext();
    await use(async (link) => new Playground(await context.newPage()).visit(link));
    await context.close();
  },
});
