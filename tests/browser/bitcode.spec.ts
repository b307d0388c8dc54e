// Bitcode opens wherever text does. The files come from the rustc that builds the project.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { expect, test, upload } from "./playground";

const SOURCE = `#![no_std]
pub mod one { #[inline(never)] pub fn first(n: u8) -> u8 { n } }
pub mod two { #[inline(never)] pub fn second(n: u8) -> u8 { n } }`;

function compile(...flags: string[]): Buffer {
  mkdirSync(test.info().outputDir, { recursive: true });
  const output = test.info().outputPath("pair");
  execFileSync(
    "rustc",
    ["-", "-g", "--crate-type=rlib", "--crate-name=pair", "-o", output, ...flags],
    { input: SOURCE },
  );
  return readFileSync(output);
}

test("what rustc writes opens as text that can be edited, and says who wrote it", async ({
  app,
}) => {
  await app.open("pair.bc", compile("--emit=llvm-bc"));
  await expect(app.verdict).toContainText("The clone is correct.");
  await app.typeAtStart("@added = global i8 0\n");
  await app.reload();
  await expect(app.page.locator(".about").first()).toContainText(/bitcode by LLVM \d+.*rust/);
  const result = (await app.download("Download")).toString();
  expect(result).toContain('DISubprogram(name: "second"');
  expect(result).toContain("@added = global i8 0");
});

test("a member of an rlib is chosen, and compared with another", async ({ app }) => {
  const library = compile(
    "-Cembed-bitcode=yes",
    "-Ccodegen-units=2",
    `-Cincremental=${test.info().outputPath("cache")}`,
  );
  const functions = async (): Promise<string[]> =>
    (await app.download("Download")).toString().match(/(?<=DISubprogram\(name: ")\w+/g)!;
  await app.open("libpair.rlib", library);
  const first = await functions();
  await app.page.locator(".drop[popovertarget=members]").click();
  await app.page.locator("#members .item").last().click();
  await expect.poll(functions).not.toEqual(first);
  expect([...first, ...(await functions())].toSorted()).toEqual(["first", "second"]);

  await app.show("Compare");
  await app.page.getByLabel("Choose a file").setInputFiles(upload("libpair.rlib", library));
  await expect.poll(functions).toEqual(first);
});
