// Editing C in the page, with clang's pipeline and the table of variables following.

import { watch } from "./page.mjs";
import { settled } from "./site.mjs";
import { median } from "./table.mjs";

const SOURCE = `static int square(int x) { return x * x; }

int spread(const int *values, int count) {
  int low = values[0], high = values[0], sum = 0;
  for (int i = 1; i < count; i++) {
    int value = values[i];
    if (value < low)
      low = value;
    if (value > high)
      high = value;
    sum += square(value);
  }
  int range = high - low;
  return range + sum / count;
}

int main(void) {
  int values[] = {3, 1, 4, 1, 5};
  return spread(values, 5);
}
`;

/** Runs in the page. Adds up the time from each job for clang's worker until its answer. */
function timeClang() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (order, ...rest) {
    const start = performance.now();
    const listen = ({ data }) => {
      if (!data?.answer?.Finished) return;
      window.clangTime += performance.now() - start;
      this.removeEventListener("message", listen, true);
    };
    if (order?.Run?.arguments) this.addEventListener("message", listen, true);
    post.call(this, order, ...rest);
  };
}

export function sourceRow(site) {
  return site.visit("dist/", async (page) => {
    await page.evaluate(timeClang);
    await settled(page);
    await page.getByRole("textbox", { name: "Source" }).fill(SOURCE);
    await page.getByRole("button", { name: "compiler" }).click();
    await settled(page);
    await page.getByRole("tab", { name: "Optimise" }).click();
    await page.getByRole("table", { name: "Variables" }).getByText("range").first().waitFor();
    await page.getByRole("textbox", { name: "Source" }).press("ControlOrMeta+Home");
    const [ours, theirs] = [[], []];
    while (ours.length < 9) {
      await settled(page);
      await page.evaluate(() => (window.clangTime = 0));
      await page.evaluate(watch, ["keydown", "[data-settled=true]", ""]);
      await page.keyboard.press("Enter");
      ours.push(await page.evaluate(() => window.watched));
      theirs.push(await page.evaluate(() => window.clangTime));
    }
    return {
      what: "An edit of a 20-line C file, until the variables are new",
      ours: median(ours),
      against: "clang's own time",
      theirs: median(theirs),
    };
  });
}
