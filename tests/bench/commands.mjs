// The command line's rows: whole processes, by the clock on the wall.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { PRODUCT, SCRATCH } from "./inputs.mjs";

/** Node takes over a millisecond to start a process, so Bash does that. Before Bash 5 this prints 0. */
const TIMER = `start=\${EPOCHREALTIME/[.,]}; "$@" &>/dev/null; status=$?
  echo $((\${EPOCHREALTIME/[.,]} + 0 - start)); exit $status`;

/** The best of ten runs, or of two if they are long or `hasty`. Status 1 only means that something was found. */
export function timed(program, words, hasty = false) {
  const times = [];
  while (times.length < (hasty || Math.min(...times) > 2000 ? 2 : 10)) {
    const start = performance.now();
    const { status, stdout } = spawnSync("bash", ["-c", TIMER, "bash", program, ...words]);
    times.push(Number(stdout) / 1000 || performance.now() - start);
    if (status !== 0 && status !== 1) throw new Error(`${program} ${words.join(" ")} failed`);
  }
  return Math.min(...times);
}

/** Needs GNU time. */
export function peakMib(...words) {
  const options = { encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] };
  if (!existsSync("/usr/bin/time")) return undefined;
  const said = spawnSync("/usr/bin/time", ["-f", "%M", PRODUCT, ...words], options).stderr;
  return Number(said.trim().split("\n").at(-1)) / 1024 || undefined;
}

export function commandRows(file, llvm, phases) {
  const row = (what, words, against, theirs) => ({
    what,
    ours: timed(PRODUCT, words),
    against,
    theirs,
  });
  const opt = (...words) => llvm && timed(llvm.opt, [file, ...words]);
  const verifying = opt("-passes=verify", "-disable-output");
  const rows = [
    row("`clone`", ["clone", file], "LLVM's parse, clone and print", phases?.whole),
    {
      what: "`clone`, peak memory",
      ours: peakMib("clone", file),
      against: "the same",
      theirs: phases?.mib,
      unit: "MiB",
    },
    row("`clone --llvm 7`", ["clone", file, "--llvm", "7"]),
    ...["check", "repair", "variables"].map((command) =>
      row(`\`${command}\``, [command, file], "`opt -passes=verify`", verifying),
    ),
    row("`explain`", ["explain", file], "LLVM's parse", phases?.parse),
    row(
      "`opt -passes=deadargelim`",
      ["opt", file, "-S", "-passes=deadargelim"],
      "the same in `opt`",
      opt("-S", "-passes=deadargelim"),
    ),
    ...["instcombine-sink", "mergesimilarfunc"].map((pass) =>
      row(`\`opt -passes=${pass}\``, ["opt", file, "-S", `-passes=${pass}`]),
    ),
  ];
  if (llvm) {
    const inlined = `${SCRATCH}/inlined.ll`;
    spawnSync(llvm.opt, [file, "-S", "-passes=inline", "-o", inlined]);
    rows.push(
      row(
        "`diff` after inlining",
        ["diff", file, inlined, "--odr"],
        "LLVM's parse of both",
        phases.parse + llvm.phases(inlined).parse,
      ),
    );
  }
  return rows.filter(({ ours }) => ours !== undefined);
}
