// Generated from the engine's Rust types by `BLESS=1 cargo test --lib`. Do not edit.

export interface BehaviourSettings {
  /** Behave as this release of LLVM, from 5 to 22 [default: 22]. */
  llvm?: number | undefined;
  /** Switch on a fix that the release lacks (see `clonescope fixes`). */
  with?: string | readonly string[] | undefined;
  /** Switch off a fix. */
  without?: string | readonly string[] | undefined;
  /** Unique composite types by their identifier, as `opt` does. */
  odr?: boolean | undefined;
}

export interface CloneSettings {
  /** Clone the whole module, which is the default. */
  module?: boolean | undefined;
  /** Clone only these definitions of the module, and declare the others. */
  only?: string | readonly string[] | undefined;
  /** Clone this function, not the whole module. */
  function?: string | undefined;
  /** Call CloneFunctionInto in this mode, such as DifferentModule or, up to LLVM 12, same-true. */
  mode?: string | undefined;
  /** Map the argument at a position, counted from 0, to a constant: `--arg 1=null`. */
  arg?: string | readonly string[] | undefined;
  /** Add the new function to the module only after CloneFunctionInto. */
  noParent?: boolean | undefined;
  /** First map the node `!N` to itself, as `VMap.MD()[N].reset(N)` does. */
  pin?: number | readonly number[] | undefined;
  /** Then map all named metadata through the same value map. */
  remapNamed?: boolean | undefined;
  /** Clone only this block of the function. */
  block?: string | undefined;
}

export interface PassesSettings {
  /** Run these passes in place of a clone (see `clonescope opt --help`). */
  passes?: string | undefined;
  /** Run the passes on the module and on a clone of it, as `opt -run-twice` does. */
  twice?: boolean | undefined;
}

export interface FocusSettings {
  /** Report only on this function, and on the metadata that it leads to. */
  focus?: string | undefined;
}

export interface PrintOptions extends BehaviourSettings {
}

export interface CloneOptions extends BehaviourSettings, CloneSettings {
  /** Append comments that say which nodes are shared and which copied. */
  provenance?: boolean | undefined;
}

export interface ExplainOptions extends BehaviourSettings, CloneSettings, PassesSettings, FocusSettings {
  /** Also tell the story of the node that has this number in the input. */
  node?: number | undefined;
}

export interface CheckOptions extends BehaviourSettings {
}

export interface RepairOptions extends BehaviourSettings {
}

export interface VariablesOptions extends BehaviourSettings {
  /** The input is a pass log: tell which pass took each value. */
  log?: boolean | undefined;
  /** Only the variables of this function, and those inlined into it. */
  function?: string | undefined;
  /** Only the variables of this name. */
  variable?: string | undefined;
}

export interface DiffOptions extends BehaviourSettings, FocusSettings {
}

export interface TimelineOptions extends BehaviourSettings {
}

export interface OptOptions extends BehaviourSettings {
  /** The flags of LLVM's opt, as in a shell: `-passes=deadargelim`. */
  flags?: string | undefined;
}

export interface TestOptions extends BehaviourSettings {
}

export interface ReduceOptions extends BehaviourSettings, CloneSettings, PassesSettings, FocusSettings {
  /** Keep this finding, counted from 1 as `explain` lists them. */
  finding?: number | undefined;
  /** Give an LLVM-style test, with RUN and CHECK lines. */
  test?: boolean | undefined;
}

export interface LinkOptions extends BehaviourSettings, CloneSettings, PassesSettings, FocusSettings {
  /** The address of the playground. Without it, the link is a fragment. */
  base?: string | undefined;
}

export declare namespace Engine {
  /**
   * What the command line would write, and its status.
   */
  export type Answer = { status: number, output: Uint8Array, messages: Array<Message>, };
  /**
   * What the command line would write to standard error.
   */
  export type Message = { severity: Severity,
  /**
   * Code stands between backticks.
   */
  text: string,
  /**
   * Further lines, such as what a repair did.
   */
  details: Array<string>, help: string | null,
  /**
   * The name of the input that it is about.
   */
  file: string | null,
  /**
   * Counted from 1.
   */
  line: number | null,
  /**
   * Counted in characters, from 1.
   */
  column: number | null, };
  export type Severity = "error" | "warning" | "note";
}

export declare namespace Explain {
  export type Finding = {
  /**
   * Such as `duplicate`, or the name of the rule that is broken.
   */
  kind: string, gravity: Gravity,
  /**
   * The input already had it.
   */
  inherited: boolean,
  /**
   * One sentence.
   */
  message: string, file: string,
  /**
   * Of the input's node at the root of it, counted from 1.
   */
  line: number | null, column: number | null, story: Story,
  /**
   * What removes it, if anything does.
   */
  remedy: Remedy | null, };
  /**
   * How bad a finding is, the worst first. Only the first two are red.
   */
  export type Gravity = "error" | "fault" | "loss";
  /**
   * The options under which a finding is gone.
   */
  export type Remedy = { "with": Array<string> } | { "llvm": number };
  export type Report = {
  /**
   * What was run: "CloneModule, LLVM 6".
   */
  title: string,
  /**
   * How many of the findings show that the operation is wrong. The others are losses or inherited.
   */
  faults: number, findings: Array<Finding>,
  /**
   * Of the node that was asked for.
   */
  story: Story | null, };
  export type Story = { question: string,
  /**
   * The chain of causes, from its root.
   */
  causes: Array<string>, remark: string | null, };
}

export declare namespace Check {
  export type Advice = { cause: string,
  /**
   * How it usually comes about.
   */
  usually: string, cures: Array<Cure>, };
  export type CheckFinding = { severity: CheckSeverity,
  /**
   * The mistake, if its repair has proved it.
   */
  cause: string | null,
  /**
   * The mistakes that the evidence fits. A proved one is alone here.
   */
  possible_causes: Array<string>,
  /**
   * The check that failed, if no mistake explains it.
   */
  rule: string | null,
  /**
   * One clause.
   */
  message: string, file: string | null,
  /**
   * In the text of the IR, from 1.
   */
  line: number | null, column: number | null,
  /**
   * The place in the program's source.
   */
  source: SourcePlace | null,
  /**
   * A sentence each.
   */
  evidence: Array<string>,
  /**
   * The errors in LLVM's own words.
   */
  llvm_says: Array<string>,
  /**
   * One for each of the possible causes.
   */
  advice: Array<Advice>,
  /**
   * What `repair` does about it.
   */
  repair: string | null,
  /**
   * Any other hint.
   */
  help: string | null,
  /**
   * Ways to get the module out of a tool.
   */
  commands: Array<SuggestedCommand>, };
  export type CheckSeverity = "error" | "warning";
  /**
   * A few lines against LLVM's C++ API.
   */
  export type Cure = {
  /**
   * Such as "LLVM 13 to 22".
   */
  releases: string, code: string, };
  /**
   * The JSON of `check`.
   */
  export type Report = {
  /**
   * Those of each module in turn, errors first.
   */
  findings: Array<CheckFinding>, };
  export type SourcePlace = { file: string, line: number, };
  export type SuggestedCommand = { when: string, command: string, };
}

export declare namespace Variables {
  /**
   * Each inlined instance counts as a variable, and each line once for every variable in whose scope it is.
   */
  export type Coverage = { variables: number,
  /**
   * Those whose state is not [`ValueState::None`].
   */
  variables_with_value: number, lines: number, lines_with_value: number, };
  export type InlinedAt = { function: string, file: string, line: number, column: number, };
  /**
   * Neighbouring lines with the same state. The first and the last have code, and `count` do in all.
   */
  export type LineRun = { first: number, last: number, count: number, state: ValueState, };
  export type Report = {
  /**
   * The totals of the first module or dump; null for one module.
   */
  before: Coverage | null,
  /**
   * The totals of the only or last module.
   */
  after: Coverage, variables: Array<VariableEntry>, };
  /**
   * How much of its value a variable has, at one line or over all of them.
   */
  export type ValueState = "all" | "part" | "none" | "unassigned";
  /**
   * A variable in its own function, or in one place where that was inlined.
   */
  export type VariableEntry = { name: string,
  /**
   * The source name of the function that declares it.
   */
  function: string,
  /**
   * The function of the IR that holds it.
   */
  symbol: string, file: string, line: number,
  /**
   * The calls through which it was inlined, the innermost first.
   */
  inlined_at: Array<InlinedAt>, is_argument: boolean,
  /**
   * It is neither a library's nor the compiler's.
   */
  is_own: boolean,
  /**
   * That of `after`, or `none` if its code is gone.
   */
  state: ValueState,
  /**
   * In the first module, or when a log first shows it.
   */
  before: VariableState | null,
  /**
   * In the only or last module; null if its code is gone.
   */
  after: VariableState | null,
  /**
   * For a log, how it began, and then each pass that changed it.
   */
  history: Array<VariableStep>, };
  export type VariableState = { state: ValueState, in_stack_slot: boolean,
  /**
   * The lines of its scope that have code, from its declaration on.
   */
  lines: Array<LineRun>, };
  export type VariableStep = {
  /**
   * `start`, the pass, or all that may have done it.
   */
  pass: string,
  /**
   * For `diff --pass`; null at the start.
   */
  number: number | null,
  /**
   * After the pass.
   */
  state: ValueState,
  /**
   * Whether the pass took lines, bits or all of it.
   */
  is_loss: boolean,
  /**
   * Those at which it had a value, and has none.
   */
  lost_lines: Array<LineRun>,
  /**
   * The deleted instructions that held its value.
   */
  deleted: Array<string>, message: string, };
}

export declare namespace Diff {
  /**
   * Each inlined instance counts as a variable, and each line once for every variable in whose scope it is.
   */
  export type Coverage = { variables: number,
  /**
   * Those whose state is not [`ValueState::None`].
   */
  variables_with_value: number, lines: number, lines_with_value: number, };
  export type Field = { name: string, before: string, after: string, };
  /**
   * What a gate made of two modules or a log.
   */
  export type GateReport = {
  /**
   * The kinds that it fails on.
   */
  kinds: Array<string>,
  /**
   * The entries of those kinds that the baseline does not accept.
   */
  failures: Array<string>,
  /**
   * How many it accepts.
   */
  accepted: number,
  /**
   * The baseline's entries of those kinds that were not found.
   */
  stale: Array<string>,
  /**
   * How many passes of a log could not be judged.
   */
  unknown_passes: number,
  /**
   * Before and after.
   */
  coverage: [Coverage, Coverage],
  /**
   * Nothing failed, but a dump cannot be read or the verifier stopped the compiler.
   */
  is_undecided: boolean, };
  export type Instructions = { added: number, removed: number, changed: number, };
  export type LostLocation = { line: number | null, location: Place | null, source: SourceLine | null,
  /**
   * The move for which LLVM's rules allow the loss.
   */
  allowed_by: Move | null, };
  /**
   * A move after which LLVM's rules for updating debug info have a pass drop or merge a location.
   */
  export type Move = "hoisted" | "hoisted-from-loop" | "sunk" | "merged";
  export type NamedTransformation = { kind: TransformationKind,
  /**
   * A sentence.
   */
  text: string,
  /**
   * What was inlined, extracted from, cloned, merged or linked in, or the function with the loop.
   */
  subject: string,
  /**
   * The function that has the code now.
   */
  into: string | null,
  /**
   * Inlined calls, copies of a loop's body, or linked functions.
   */
  count: number | null, };
  /**
   * Why it is remarkable that a function of the result has no subprogram.
   */
  export type NoSubprogram = "lost" | "not-copied" | "not-made";
  export type Node = { fate: string, kind: string, detail: string, before: Place | null, after: Place | null, twin: Place | null, fields: Array<Field>, };
  /**
   * A thing in one of the two texts.
   */
  export type Place = { name: string, line: number | null, };
  export type Report = { differs: boolean, summary: Summary, transformations: Array<NamedTransformation>, findings: Array<string>, nodes: Array<Node>, roots: Array<Root>,
  /**
   * With `--fail-on`.
   */
  gate: GateReport | null, };
  export type Root = { fate: string, before: Place | null, after: Place | null, fields: Array<Field>, instructions: Instructions, lost_locations: Array<LostLocation>, line_zero: Array<LostLocation>,
  /**
   * The lines in `B` of new instructions without a location.
   */
  new_without_location: Array<number | null>, no_subprogram: NoSubprogram | null, lost_variables: Array<Variable>, second_declares: Array<Variable>, };
  /**
   * A place in the program's source.
   */
  export type SourceLine = { file: string, line: number, };
  export type Summary = { changed: number, added: number, removed: number, duplicated: number, copied: number, shared: number, lost_locations: number, line_zero: number, new_without_location: number, without_subprogram: number, lost_variables: number, second_declares: number, verifier_errors: number, };
  /**
   * In the order in which a verdict names them.
   */
  export type TransformationKind = "linked" | "merged" | "cloned" | "extracted" | "inlined" | "unrolled";
  export type Variable = { name: string, variable: Place,
  /**
   * Where it is declared.
   */
  source: SourceLine | null, line: number | null, now?: string, };
}

export declare namespace Timeline {
  /**
   * Each inlined instance counts as a variable, and each line once for every variable in whose scope it is.
   */
  export type Coverage = { variables: number,
  /**
   * Those whose state is not [`ValueState::None`].
   */
  variables_with_value: number, lines: number, lines_with_value: number, };
  /**
   * What a gate made of two modules or a log.
   */
  export type GateReport = {
  /**
   * The kinds that it fails on.
   */
  kinds: Array<string>,
  /**
   * The entries of those kinds that the baseline does not accept.
   */
  failures: Array<string>,
  /**
   * How many it accepts.
   */
  accepted: number,
  /**
   * The baseline's entries of those kinds that were not found.
   */
  stale: Array<string>,
  /**
   * How many passes of a log could not be judged.
   */
  unknown_passes: number,
  /**
   * Before and after.
   */
  coverage: [Coverage, Coverage],
  /**
   * Nothing failed, but a dump cannot be read or the verifier stopped the compiler.
   */
  is_undecided: boolean, };
  export type Pass = {
  /**
   * Counted from 1.
   */
  number: number, name: string,
  /**
   * What it ran on.
   */
  unit: string, effect: PassEffect, summary: string,
  /**
   * Since the last dump, passes that the log leaves out have changed other functions.
   */
  follows_gap: boolean,
  /**
   * The names of the variables that lost a value, each once.
   */
  lost_variables: Array<string>, };
  /**
   * What a pass did to debug info.
   */
  export type PassEffect = "none" | "changed" | "damaged" | "unknown";
  export type Report = { passes: Array<Pass>,
  /**
   * What the verifier said, if it stopped the compiler.
   */
  ending: string | null,
  /**
   * With `--fail-on`.
   */
  gate: GateReport | null, };
}
