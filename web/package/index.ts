// The npm package: one function for each command. docs/package.md describes them.

import { type Input, type Listening, json, text } from "./call.js";
import type * as Types from "./types.js";

export { ClonescopeError } from "./call.js";
export type { Content, Input, Listening, Message } from "./call.js";
export type * from "./types.js";

/** The module as LLVM would print it. */
export const print = (input: Input, options?: Types.PrintOptions & Listening): Promise<string> =>
  text("print", [input], options);

/** The clone of the module, or of a function or block in it. It fails where LLVM would abort. */
export const clone = (input: Input, options?: Types.CloneOptions & Listening): Promise<string> =>
  text("clone", [input], options);

/** The findings of a clone or of passes, each with its causes and the fix that removes it. */
export const explain = (
  input: Input,
  options?: Types.ExplainOptions & Listening,
): Promise<Types.Explain.Report> => json("explain", [input], options);

/** The errors and warnings of a module, or of modules that will be linked, with their causes. */
export const check = (
  inputs: Input | readonly Input[],
  options?: Types.CheckOptions & Listening,
): Promise<Types.Check.Report> => json("check", [inputs].flat(), options);

/** The module with its mistakes mended. It fails if an error remains. */
export const repair = (input: Input, options?: Types.RepairOptions & Listening): Promise<string> =>
  text("repair", [input], options);

/** Where each source variable has a value: in a module, before and after, or along a pass log. */
export const variables = (
  inputs: Input | readonly [Input, Input],
  options?: Types.VariablesOptions & Listening,
): Promise<Types.Variables.Report> => json("variables", [inputs].flat(), options);

/** What became of the debug info between two modules. */
export const diff = (
  before: Input,
  after: Input,
  options?: Types.DiffOptions & Listening,
): Promise<Types.Diff.Report> => json("diff", [before, after], options);

/** What each pass in a log of `-print-after-all -print-module-scope` did to the debug info. */
export const timeline = (
  log: Input,
  options?: Types.TimelineOptions & Listening,
): Promise<Types.Timeline.Report> => json("timeline", [log], options);

/** The module after Clonescope's own passes. It fails where `opt` would. */
export const opt = (input: Input, options?: Types.OptOptions & Listening): Promise<string> =>
  text("opt", [input], options);

/** Runs the `RUN:` lines against the `CHECK` lines, and fails unless the test passes. */
export const test = (input: Input, options?: Types.TestOptions & Listening): Promise<string> =>
  text("test", [input], options);

/** A small module that has the same finding. It fails if there is none. */
export const reduce = (input: Input, options?: Types.ReduceOptions & Listening): Promise<string> =>
  text("reduce", [input], options);

/** A link that opens the module in the playground. */
export const link = async (
  input: Input,
  options?: Types.LinkOptions & Listening,
): Promise<string> => (await text("link", [input], options)).trimEnd();

/** The table of fixes, with the release that brought each. */
export const fixes = (): Promise<string> => text("fixes", []);
