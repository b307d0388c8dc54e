// The page as a visitor sees it. Every test also fails on a console error or a foreign request.

import { readFileSync } from "node:fs";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export function example(name: string): string {
  return readFileSync(new URL(`../../static/lessons/${name}`, import.meta.url), "utf8");
}

export class Playground {
  readonly input: Locator;
  readonly result: Locator;
  readonly verdict: Locator;
  readonly graph: Locator;
  readonly boxes: Locator;
  readonly panel: Locator;

  constructor(readonly page: Page) {
    this.input = page.getByRole("textbox", { name: "Input" });
    this.result = page.getByRole("textbox", { name: "Result" });
    this.verdict = page.getByRole("status", { name: "Verdict" });
    this.graph = page.getByRole("region", { name: "Metadata graph" });
    this.boxes = this.graph.getByRole("listbox").getByRole("option");
    this.panel = page.getByRole("tabpanel");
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
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    await this.page.getByLabel("Open").setInputFiles(file);
    await expect(this.page.locator(".about").first()).toContainText(new RegExp(`${name}|the pass`));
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

  async expectTone(tone: "good" | "neutral" | "bad"): Promise<void> {
    await expect(this.page.locator(".verdict")).toContainClass(tone);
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

export const test = base.extend<{ app: Playground; fresh: (link: string) => Promise<Playground> }>({
  app: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().startsWith(baseURL!)) faults.push(request.url());
    });
    await use(await new Playground(page).visit());
    expect(faults).toEqual([]);
  },
  // Opens a link in a browser that has never seen the site.
  fresh: async ({ browser }, use) => {
    const context = await browser.newContext();
    await use(async (link) => new Playground(await context.newPage()).visit(link));
    await context.close();
  },
});
