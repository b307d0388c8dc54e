//! Every limit on input, in one place. Each refusal names the limit it comes from, and
//! `docs/limits.md` has a row for each.

/// Bytes of IR in one module. It keeps offsets within 32 bits and ids within 28.
pub const INPUT_BYTES: usize = 1024 << 20;

/// Types, constants and inline metadata nested in one another. They are the only things walked
/// by recursion, so this bounds the stack.
pub const NESTING: usize = 256;

/// Types inside a type alias once it is expanded. Aliases can otherwise double at each step.
pub const ALIAS_PARTS: usize = 256;

/// Width of an integer type: the widest that any release accepts.
pub const INTEGER_BITS: u64 = 16_777_215;

/// Digits of one integer literal. Converting between bases is quadratic.
pub const INTEGER_DIGITS: usize = 20_000;

/// Values in one `DIArgList`.
pub const ARG_LIST_VALUES: usize = 65_535;

/// Bytes of text that any module of bitcode may expand to. The next limit adds to this for each byte of the
/// module. Compilers' output expands to about five times its size.
pub const TEXT_OF_ANY_BITCODE: usize = 32 << 20;
pub const TEXT_PER_BITCODE_BYTE: usize = 100;

/// Fields in one abbreviation of bitcode. A field can take no bits, and so be repeated for nothing.
pub const ABBREVIATION_FIELDS: u64 = 64;

/// Members of a returned struct or array that `deadargelim` tracks one by one. A larger one stays
/// or goes whole.
pub const RESULT_MEMBERS: u64 = 256;

/// Uses of an instruction that may still sink. It is LLVM's limit.
pub const SINK_USES: usize = 33;

/// Times that one instruction sinks. Along a chain of blocks, the moves are otherwise quadratic.
pub const SINK_MOVES: u32 = 64;

/// Functions that each one is compared with for merging: its neighbours among those of its shape.
pub const MERGE_NEIGHBOURS: usize = 64;

/// Values, and elements of the expression, in a salvaged location. Both are LLVM's limits.
pub const SALVAGED_VALUES: usize = 16;
pub const SALVAGED_ELEMENTS: usize = 128;

/// Elements of a salvaged expression up to LLVM 13, which has no limit.
pub const OLD_SALVAGED_ELEMENTS: usize = 1024;

/// Salvaged locations in any function. The next limit adds to this for each instruction or debug record.
/// Along a chain of instructions, their number is otherwise quadratic.
pub const SALVAGES_IN_ANY_FUNCTION: usize = 10_000;
pub const SALVAGES_PER_INST: usize = 8;

/// Calls that are followed outwards from inlined code, to find at which lines its callers are.
pub const INLINED_CALLS: usize = 256;

/// Members and base types that are looked through to tell a variable's data from its padding.
pub const TYPE_MEMBERS: usize = 1024;

/// Modules of one log whose last dump is kept, for logs in which the passes of several modules alternate.
pub const LOG_MODULES: usize = 16;

/// Errors, and separately notes, reported from one reading of a module.
pub const DIAGNOSTICS: usize = 50;

/// Errors and warnings of the verifier that are listed for one module.
pub const PROBLEMS: usize = 1000;

/// Bytes of a file that the page opens, or that the npm package is given.
pub const PAGE_INPUT_BYTES: usize = 128 << 20;

/// Bytes of the log that clang prints as it optimises in the page.
pub const PIPELINE_LOG_BYTES: usize = 1024 << 20;

/// Bytes that a permalink holds once it is decompressed.
pub const LINK_BYTES: usize = 16 << 20;

/// Steps in the regular expressions of one `CHECK` line, with counted repetitions written out.
pub const PATTERN_STEPS: usize = 100_000;

/// States that the search for one `CHECK` line remembers at a time.
pub const PATTERN_STATES: usize = 2_097_152;
