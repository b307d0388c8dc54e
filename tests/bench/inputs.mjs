// What the benchmark needs first: modules to time, and the LLVM to time them in.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

export const PRODUCT = "target/release/clonescope";
export const SCRATCH = "target/bench";

function output(program, ...words) {
  return execFileSync(program, words, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

/** The IR of our own command line, and of the engine, with full debug info. */
export function ownModules() {
  return [
    ["command-line", "--bin", "clonescope"],
    ["engine", "--lib"],
  ].map(([name, ...target]) => {
    const file = `${process.cwd()}/${SCRATCH}/${name}.ll`;
    const flags = ["-g", "-Ccodegen-units=1", `--emit=llvm-ir=${file}`];
    if (!existsSync(file))
      output("cargo", "rustc", "--locked", "-pclonescope", ...target, "--", ...flags);
    return file;
  });
}

export function findLlvm() {
  const config = process.env.LLVM_CONFIG ?? "llvm-config-22";
  if (spawnSync(config, ["--version"]).status !== 0) return undefined;
  const ask = (...words) =>
    output(config, ...words)
      .split(/\s+/)
      .filter(Boolean);
  const timer = `${SCRATCH}/llvm-phases`;
  const libraries = [...ask("--ldflags", "--libs"), `-Wl,-rpath,${ask("--libdir")[0]}`];
  output(
    "c++",
    "-O1",
    "-w",
    ...ask("--cxxflags"),
    "tests/bench/llvm-phases.cpp",
    "-o",
    timer,
    ...libraries,
  );
  return {
    opt: `${ask("--bindir")[0]}/opt`,
    phases(file) {
      const [parse, clone, print, kib] = output(timer, file).trim().split(" ").map(Number);
      return { parse, whole: parse + clone + print, mib: kib / 1024 };
    },
  };
}
