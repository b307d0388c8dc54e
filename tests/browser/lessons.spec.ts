// Every lesson from its first step to its last, and how lessons, links and drafts get along.

import { AxeBuilder } from "@axe-core/playwright";
import { example, expect, type Playground, test } from "./playground";

const parts: { lessons: { slug: string; title: string }[] }[] = JSON.parse(example("index.json"));

async function predict(app: Playground, choices: number[]): Promise<void> {
  for (const choice of choices) await app.lesson.locator(".choice input").nth(choice).check();
  await app.button("Run it and see").click();
  await app.settled();
}

test.describe(() => {
  test.use({ start: "./" });

  for (const { slug, title } of parts.flatMap((part) => part.lessons)) {
    test(`the lesson “${title}” can be walked`, async ({ app }) => {
      await app.button("Lessons").click();
      await app.page.locator(".item", { hasText: title }).click();
      await expect(app.page).toHaveURL(new RegExp(`#lesson/${slug}$`));

      for (const [index, step] of example(`${slug}.md`).split(/^## /m).slice(1).entries()) {
        if (index > 0) await app.button("Continue").click();
        await expect(app.lesson.getByRole("heading", { level: 3 })).toHaveText(
          step.split("\n")[0]!,
        );
        await app.settled();
        const answer = app.lesson.locator(".answer");
        await expect(answer).toHaveCount(0);

        const choices = step.match(/^(yes|no): /gm) ?? [];
        if (choices.length > 0) {
          await expect(app.verdict).toContainText("What do you predict?");
          await predict(
            app,
            choices.flatMap((choice, position) => (choice === "yes: " ? [position] : [])),
          );
          await expect(answer).toContainText("Right.");
        } else if (/^goal: /m.test(step)) {
          await app.button("Show me").click();
          await expect(answer).toContainText("Done.");
          await app.settled();
        }
        if (/^show: /m.test(step)) {
          await expect(app.input.locator(".spotlit")).not.toHaveCount(0);
          await expect(app.graph.locator(".spotlight")).not.toHaveCount(0);
        }
        await expect(
          app.boxes.or(app.page.getByRole("table", { name: "Variables" })),
        ).not.toHaveCount(0);
        await expect(app.page.locator(".dimmed, .notice")).toHaveCount(0);
      }
      await app.button("Lessons").click();
      await expect(app.page.locator(".item", { hasText: title })).toContainText("✓ done");
    });
  }
});

test("a first visit opens on a lesson, and fetches no other", async ({ app }) => {
  await expect(app.lesson).toContainText("A function with no subprogram");
  await expect(app.verdict).toContainText("2 duplicated nodes");
  const fetched = await app.page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .flatMap(({ name }) => name.split("/lessons/").slice(1)),
  );
  expect(fetched).toEqual(["function-without-subprogram.md", "area.ll"]);
});

test("nothing gives a prediction away, and a wrong one is corrected", async ({ app }) => {
  await app.chooseLesson("copies-and-pins");
  await expect(app.input.locator(".spotlit")).toHaveCount(5);
  await expect(app.page.locator(".copied, .strip, .box")).toHaveCount(0);
  await expect(app.result).toBeHidden();

  await predict(app, [2, 3]);
  await expect(app.lesson.locator(".answer")).toContainText("Not quite.");
  await expect(app.lesson.locator(".answer")).toBeFocused();
  await expect(app.lesson.locator(".choice.bad small")).toHaveText([
    /^!3 is shared\. A copy spreads/,
  ]);
  await expect(app.lesson.locator(".choice.changed")).toHaveText([/gate.*missed/, /path.*missed/]);
  await expect(app.result.locator(".copied")).not.toHaveCount(0);

  await app.button("Try again").click();
  await expect(app.result).toBeHidden();
  await predict(app, [0, 1, 2]);
  await expect(app.lesson.locator(".answer")).toContainText("Right.");
});

test("a prediction is judged on the step's own setup, whatever was changed first", async ({
  app,
}) => {
  await app.chooseLesson("clone-module/2");
  await app.typeAtStart("x");
  await app.choose("Release", "7");
  await predict(app, [0, 3, 5]);
  await expect(app.lesson.locator(".answer")).toContainText("Right.");
});

test("answers and progress are kept, and the course can be resumed", async ({ app }) => {
  await app.chooseLesson("copies-and-pins");
  await predict(app, [2]);
  await app.button("Continue").click();
  await expect(app.lesson.getByRole("heading", { level: 3 })).toBeFocused();
  await app.page.goBack();
  await app.reload();
  await expect(app.lesson.locator(".answer")).toContainText("Not quite.");
  await expect(app.lesson.locator(".dot.good")).toHaveText(["1"]);

  await app.open("area.ll");
  await app.button("Lessons").click();
  await expect(app.page.locator("#lessons")).toContainText("How a copy spreads · at step 2");
  await app.button("Resume lesson 2, step 1").click();
  await expect(app.lesson).toContainText("A copy spreads");
  await app.chooseLesson("your-own-pass/3");
  await expect(app.lesson).toContainText("This is the end of the course.");
});

test("a task is done only as it was asked, and no longer after an undo", async ({ app }) => {
  const answer = app.lesson.locator(".answer");
  await app.chooseLesson("function-without-subprogram/4");
  await app.show("Optimise");
  await expect(app.lesson).toContainText("the step’s own operation");
  await expect(answer).toHaveCount(0);

  await app.chooseLesson("copies-and-pins/2");
  await app.retype(app.input, "!3 = !{", "!3 = distinct !{");
  await expect(answer).toContainText("Done.");
  await app.input.press("ControlOrMeta+z");
  await expect(answer).toHaveCount(0);
});

test("the focus goes to the verdict when the fix is applied", async ({ app }) => {
  await app.button("Apply the fix").first().click();
  await expect(app.verdict).toBeFocused();
});

test("a short link keeps the open tab", async ({ app, fresh }) => {
  await app.show("Value map");
  const link = await app.share();
  expect(link).toMatch(/#lesson\/function-without-subprogram\?tab=Value\+map$/);
  await (await fresh(link)).expectTask("Value map");
});

test("an edit meets the goals, which another release cannot do for it", async ({ app }) => {
  await app.chooseLesson("inlined-variable-type/2");
  await app.choose("Release", "22");
  await app.expectTone("good");
  await expect(app.lesson).toContainText("the step’s own release");
  await expect(app.lesson.locator(".answer")).toHaveCount(0);

  await app.button("Start over").click();
  await app.expectTone("bad");
  await app.retype(app.input, "distinct !DICompositeType", "!DICompositeType");
  await expect(app.lesson.locator(".answer")).toContainText("Done.");
  await expect(app.input).toBeFocused();
});

test("a fix from the menu meets the goals", async ({ app }) => {
  await app.chooseLesson("second-bug/3");
  await app.button("Fixes").click();
  await app.page.getByRole("checkbox", { name: /^pin-compile-units/ }).check();
  await expect(app.lesson.locator(".answer")).toContainText("Done.");
});

test("an unedited step has a short link, and an edited one a whole link", async ({ app }) => {
  expect(await app.share()).toMatch(/#lesson\/function-without-subprogram$/);
  await app.chooseLesson("function-without-subprogram/4");
  expect(await app.share()).toMatch(/#lesson\/function-without-subprogram\/4$/);
  await app.choose("Release", "7");
  expect(await app.share()).toContain("#v1/");
});

test("Back and Forward move between steps", async ({ app }) => {
  await app.chooseLesson("clone-module");
  await app.button("Continue").click();
  await expect(app.page).toHaveURL(/#lesson\/clone-module\/2$/);
  await app.page.goBack();
  await expect(app.lesson).toContainText("Meet debug info");
  await app.page.goForward();
  await expect(app.lesson).toContainText("Clone the whole module");
});

test("a link to no lesson says so, and keeps the text", async ({ app }) => {
  await app.page.goto("./#lesson/no-such-thing");
  await expect(app.page.getByRole("alert")).toContainText("names no lesson");
  await expect(app.input).toContainText("@tile");
});

test("opening a file leaves the lesson, and so does its button", async ({ app }) => {
  await app.chooseLesson("second-bug");
  await app.button("Leave the lesson").click();
  await expect(app.verdict).toContainText("The clone is correct.");
  await expect(app.page.locator(".lesson, .spotlit")).toHaveCount(0);

  await app.chooseLesson("second-bug/2");
  await app.open("area.ll");
  await expect(app.page.locator(".lesson, .spotlit")).toHaveCount(0);
  await expect(app.page.getByLabel("Release", { exact: true })).toHaveValue("22");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`a lesson fits 390 pixels and passes axe in the ${colorScheme} theme`, async ({ app }) => {
    const { page } = app;
    const audit = async (): Promise<void> => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + html))).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    };
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 390, height: 800 });
    await app.visit();
    await expect(app.verdict).toBeInViewport({ ratio: 1 });
    await app.chooseLesson("clone-function");
    await audit();
    await predict(app, [0, 1]);
    await audit();
    await app.button("Continue").click();
    await expect(app.lesson.getByRole("heading", { level: 3 })).toBeInViewport();
    await app.button("Lessons").click();
    await audit();
  });
}

test("an input that follows its source is what clang makes of that", async ({ app }) => {
  const places = new Map<string, string>();
  for (const { slug } of parts.flatMap((part) => part.lessons)) {
    for (const [index, step] of example(`${slug}.md`).split(/^## /m).slice(1).entries()) {
      const input = /^input: (.*)\nsource: /m.exec(step)?.[1];
      if (input && !places.has(input))
        places.set(input, `${slug}/${index + 1}`.replace(/\/1$/, ""));
    }
  }
  expect(places.size).toBeGreaterThan(4);
  await app.chooseLesson("from-source");
  await app.fetchCompiler();
  for (const [input, place] of places) {
    await app.chooseLesson(place);
    await app.source.press("ControlOrMeta+End");
    await app.page.keyboard.type(" ");
    await app.settled();
    await app.input.press("ControlOrMeta+a");
    await app.input.press("ControlOrMeta+c");
    expect(await app.page.evaluate(() => navigator.clipboard.readText())).toBe(example(input));
  }
});
