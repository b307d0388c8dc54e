// C and C++, compiled in the page by real clang.

import { readFileSync } from "node:fs";
import { test as onHost, unreachable, visitAndKeep } from "./host";
import { expect, Playground, test, upload } from "./playground";

test.use({ start: "./" });

const TWICE = "int twice(int n) {\n  int sum = n + n;\n  return sum;\n}\n";

function firstVisit(name: string): string {
  return readFileSync(new URL(`../../static/examples/${name}`, import.meta.url), "utf8");
}

test("typed C becomes a clone's graph, once the compiler is asked for", async ({ app, fresh }) => {
  const requests: string[] = [];
  app.page.context().on("request", (request) => requests.push(request.url()));
  await app.reload();
  await app.expectTone("good");
  await expect(app.source).toContainText("int triangle(int n)");
  await app.paste(app.source, TWICE);
  await expect(app.verdict).toContainText("This needs clang.");
  await expect(app.button("compiler")).toHaveText(/\d\d MB/);
  expect(requests.filter((url) => url.includes("/compiler/"))).toEqual([]);

  await app.fetchCompiler();
  await expect(app.input).toContainText("define i32 @twice");
  await app.retype(app.source, "twice", "doubled");
  await app.expectTone("good");
  await expect(app.result).toContainText("@doubled");
  await expect(app.box(/Subprogram.*doubled/s)).toHaveCount(1);

  const reader = await fresh(await app.share());
  await expect(reader.source).toContainText("int doubled(int n)");
  await expect(reader.box(/Subprogram.*doubled/s)).toHaveCount(1);
  await expect(reader.button("compiler")).toBeVisible();
});

test("the example's IR is what clang makes, and follows the options", async ({ app }) => {
  const recorded = await app.download("Download");
  await app.fetchCompiler();
  await app.choose("Optimisation level", "-O2");
  await expect(app.input).toContainText("#dbg_value");
  await app.choose("Optimisation level", "-O0");
  expect(String(await app.download("Download"))).toBe(String(recorded));

  await app.choose("Language", "C++");
  await app.page.getByLabel("Further flags").fill("-Dtriangle='pyramid'");
  await app.reload();
  await expect(app.input).toContainText("@_Z7pyramidi");
  await app.page.getByLabel("Further flags").fill("-fnope");
  await expect(app.verdict).toContainText("unknown argument: '-fnope'");
  await app.page.getByLabel("Further flags").fill("-E");
  await expect(app.verdict).toContainText("Clang printed no IR.");
});

test("errors are underlined, and neither a crash nor Cancel loses anything", async ({ app }) => {
  await app.fetchCompiler();
  await app.paste(app.source, "/* é */ int f(void) { return nothing; }\n");
  await expect(app.source.locator(".cm-lintRange-error")).toHaveText("nothing");
  await expect(app.verdict).toContainText("Line 1: use of undeclared identifier 'nothing'");
  await expect(app.button("Download")).toBeDisabled();

  await app.paste(app.source, `${TWICE}#pragma clang __debug crash\n`);
  await expect(app.verdict).toContainText("Clang crashed.");
  await expect(app.source).toContainText("int twice");

  await app.paste(
    app.source,
    "constexpr int spin() { for (;;) {} return 0; }\nstatic_assert(spin());\n",
  );
  await app.page.getByLabel("Further flags").fill("-fconstexpr-steps=2000000000");
  await app.settled();
  await app.page.getByLabel("Language").selectOption("C++");
  await app.button("Cancel").click();
  await expect(app.verdict).toContainText("Cancelled.");
  await app.paste(app.source, TWICE);
  await expect(app.input).toContainText("@_Z5twicei");
  await expect(app.source.locator(".cm-lintRange")).toHaveCount(0);
});

test("editing the IR detaches it, and both texts can be had back", async ({ app }) => {
  await app.fetchCompiler();
  await app.typeAtStart("; mine\n");
  await app.paste(app.source, TWICE);
  await app.reload();
  await expect(app.input).toContainText("; mine");
  await expect(app.source).toContainText("int twice");
  await app.button("Compile it").click();
  await expect(app.input).toContainText("@twice");
  await app.page.goBack();
  await expect(app.input).toContainText("; mine");
});

test("a dropped C++ file is compiled with its library's headers", async ({ app }) => {
  const text = "#include <utility>\nint first(std::pair<int, int> p) { return p.first; }\n";
  await app.page.getByLabel("Open").setInputFiles(upload("pair.cc", text));
  await expect(app.source).toContainText("#include <utility>");
  await app.fetchCompiler();
  await expect(app.input).toContainText("@_Z5first");
  await app.expectTone("good");
  await expect((await app.drafts()).first()).toContainText("pair.cc");
});

test("typed C is optimised, and shows where a variable is lost", async ({ app, fresh }) => {
  await app.fetchCompiler();
  await app.paste(app.source, TWICE.replace("  int sum", "  double third = n / 3.0;\n  int sum"));
  await app.show("Optimise");
  await expectLoss(app, "third");
  await expect(app.result).not.toContainText("fdiv");

  const reader = await fresh(await app.share());
  await expectLoss(reader, "third");
  await reader.show("Clone");
  await expect(reader.input).toContainText("alloca");

  await app.choose("Pipeline", "Clang -O1");
  await app.retype(app.source, "third", "other");
  await expectLoss(app, "other");
});

async function expectLoss(app: Playground, variable: string): Promise<void> {
  const row = app.page
    .getByRole("table", { name: "Variables" })
    .getByRole("row", { name: variable });
  await expect(row).toContainText("none");
  await expect(app.page.locator(".note.lost")).toContainText([`${variable}: `]);
  await expect(app.panel).toContainText("fdiv");
  await expect(app.verdict).toContainText(new RegExp(`${variable} in .*EarlyCSE`));
}

test("a module is optimised too, and its source can be put beside it", async ({ app }) => {
  await app.open("triangle.ll", firstVisit("triangle.ll"));
  await expect(app.source).toBeHidden();
  await app.page.getByLabel("Open").setInputFiles(upload("triangle.c", firstVisit("triangle.c")));
  await app.line(app.source, "total += i").click();
  await expect(app.input.locator(".tied").filter({ hasText: "= add nsw" })).toHaveCount(1);

  await app.show("Optimise");
  await app.choose("Pipeline", "Clang -O2");
  await app.fetchCompiler();
  await expectLoss(app, "half");
});

test("the log of C++ with library headers follows one function", async ({ app }) => {
  test.slow();
  await app.fetchCompiler();
  await app.show("Optimise");
  const text = `#include <vector>
int sum(int n) {
  double third = n / 3.0;
  std::vector<int> numbers(n, 1);
  return numbers.back();
}
`;
  await app.page.getByLabel("Open").setInputFiles(upload("sum.cpp", text));
  await expect(app.page.getByTitle("Function")).toContainText("sum", { timeout: 80_000 });
  await app.settled();
  await expectLoss(app, "third");
});

test("an embedded source is shown, and shares its lines with the IR", async ({ app }) => {
  const embedded = JSON.stringify(firstVisit("triangle.c")).replaceAll("\\n", "\\0A");
  const module = firstVisit("triangle.ll").replace('directory: "/"', `$&, source: ${embedded}`);
  await app.open("embedded.ll", module);
  const line = app.line(app.source, "n / 2.0");
  await app.line(app.input, "fdiv").click();
  await expect(line).toContainClass("tied");
  const hue = /hue-\d/.exec((await line.getAttribute("class"))!)![0];
  await expect(app.line(app.result, "fdiv")).toContainClass(hue);
  await expect(app.line(app.source, "int total")).not.toContainClass(hue);
});

test("the compiler's licences ship with it", () => {
  const licences = readFileSync(new URL("../../dist/licences.txt", import.meta.url), "utf8");
  for (const words of ["LLVM Exceptions", "Rich Felker", "@yowasp/clang"])
    expect(licences).toContain(words);
});

onHost(
  "a fetch shows its progress, and can be cancelled, fail and go on",
  async ({ page, host }) => {
    const app = await new Playground(page).visit(host.url);
    host.faultyPaths = /core\.wasm/;
    host.fault = (response) => response.writeHead(200).write(Buffer.alloc(1 << 20));
    await app.button("compiler").click();
    await expect(page.getByText(/^[1-9]\d* of \d+ MB/)).toBeVisible();
    await app.button("Cancel").click();
    host.fault = unreachable;
    await app.fetchCompiler();
    await expect(page.getByText("could not be loaded")).toBeVisible();
    delete host.fault;
    await app.fetchCompiler();
    await expect(app.button("compiler")).toHaveCount(0);
  },
);

onHost("a site without the compiler's files says so, and does all else", async ({ page, host }) => {
  const app = await new Playground(page).visit(host.url);
  host.faultyPaths = /^compiler\//;
  host.fault = (response) => response.writeHead(404).end();
  await app.fetchCompiler();
  await expect(page.getByText("This site was deployed without the compiler.")).toBeVisible();
  await app.typeAtStart("; mine\n");
  await app.expectTone("good");
});

onHost.describe("without the server", () => {
  onHost.use({ serviceWorkers: "allow" });

  onHost(
    "the compiler is kept only once it was fetched, and then works",
    async ({ page, host }) => {
      const app = await visitAndKeep(page, host);
      await app.button("Write C").click();
      await app.fetchCompiler();
      host.fault = unreachable;
      await app.reload();
      await app.source.press("ControlOrMeta+a");
      await page.keyboard.insertText(TWICE);
      await expect(app.result).toContainText("@twice", { timeout: 60_000 });
    },
  );
});
