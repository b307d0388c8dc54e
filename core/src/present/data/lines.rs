//! The notes beside the lines of a pane, and the functions that the picker lists.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LineNote {
    pub line: u32,
    /// "square 1:36, inlined in mix 4:13", "x of square". It may be empty.
    pub text: String,
    /// For a changed node, the bytes of the line that hold the fields that differ, counted from 0.
    pub changed: Vec<Range<u32>>,
}

/// A function with a body.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FunctionChoice {
    /// What settings call it: its name in the IR without `@` or quotes, or its number if it has none.
    pub symbol: String,
    /// `geo::area(…)`, or the symbol if that is not mangled.
    pub name: String,
    /// The `filename` and line of its subprogram.
    pub source: Option<(String, u32)>,
    /// It is not known to come from a system header, a library or the compiler. List these first.
    pub is_own: bool,
    /// Whether it is the user's `main`, or else their first function. This is true of exactly one function.
    pub is_main: bool,
    /// Its lines in the input and in the result, where that side defines it and there is an outcome.
    pub lines: [Option<Range<u32>>; 2],
}
