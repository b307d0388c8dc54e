//! What the user chose to do, and the choices that the input offers.
//!
//! Permalinks hold [`Settings`] as JSON, so a serialised name never changes and a new field
//! needs a default.

use serde::{Deserialize, Serialize};

use super::FunctionChoice;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(default)]
    pub operation: Operation,
    /// The release whose behaviour to follow, from 5 to 22.
    pub llvm: u8,
    /// Names of fixes to switch on although the release lacks them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub with: Vec<String>,
    /// Names of fixes to switch off.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub without: Vec<String>,
    /// ODR type uniquing.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub odr: bool,
    /// The symbol of the function to narrow the findings and the graph to. The verdict stays that
    /// of the whole module.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub focus: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            operation: Operation::default(),
            llvm: 22,
            with: Vec::new(),
            without: Vec::new(),
            odr: false,
            focus: None,
        }
    }
}

/// Names are written without their `@` or `%`, and without quotes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    CloneModule {
        /// The definitions to clone; the others become declarations. `None` clones all.
        only: Option<Vec<String>>,
    },
    CloneFunction {
        /// `None` takes the first of [`Choices::functions`].
        function: Option<String>,
        /// One of [`Choices::modes`] for CloneFunctionInto, or `None` for CloneFunction.
        mode: Option<String>,
        /// Arguments to map to constants: the position from 0, and the constant as IR without
        /// its type, such as `7` or `null`.
        #[serde(default)]
        constants: Vec<(u32, String)>,
        #[serde(default, skip_serializing_if = "Caller::does_nothing")]
        caller: Caller,
    },
    CloneBlock {
        /// `None` takes the first of [`Choices::functions`].
        function: Option<String>,
        /// `None` takes the first of [`Choices::blocks`].
        block: Option<String>,
    },
    Passes {
        /// From [`Choices::passes`], in the order to run them.
        passes: Vec<String>,
        #[serde(default)]
        twice: bool,
    },
    /// Finds the mistakes behind the input's errors. The result is the repaired module.
    Diagnose,
    /// Compares the input with the second text.
    Compare,
    /// Reads the input as a `-print-after-all` log, and compares the module after one pass of
    /// the [`timeline`](super::Survey::timeline), counted from 0, with the module before it.
    PassLog { pass: u32 },
    /// Like [`Self::PassLog`], for the log that came through [`Request::Log`](super::Request::Log). The input
    /// and the second text are that pass's [`dumps`](super::LoggedPass::dumps), cut from the file. The log is
    /// not in a link, so a pass is shared as [`Self::Compare`] of the outcome's two texts.
    StreamedPass { pass: u32 },
}

/// What the caller does around the clone of a function.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Caller {
    /// The caller adds the new function to the module only after cloning. This needs a mode that stays in the
    /// module.
    pub no_parent: bool,
    /// The caller first maps these nodes to themselves. Each is a [number](super::Selection::input_number) in
    /// the input's text.
    pub pins: Vec<u32>,
    /// Afterwards the caller maps all named metadata through the same value map. This needs a clone that
    /// stays in the module.
    pub remap_named: bool,
}

impl Caller {
    fn does_nothing(&self) -> bool {
        *self == Self::default()
    }
}

impl Operation {
    pub fn clones_one_function(&self) -> bool {
        matches!(self, Self::CloneFunction { .. } | Self::CloneBlock { .. })
    }
}

impl Default for Operation {
    fn default() -> Self {
        Operation::CloneModule { only: None }
    }
}

/// What the pickers offer for this input and release.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    /// The input's functions in module order, and then those that only the result defines.
    pub functions: Vec<FunctionChoice>,
    /// The arguments of the operation's function, each with its type: `i32 %side`.
    pub arguments: Vec<String>,
    /// The blocks of the operation's function.
    pub blocks: Vec<String>,
    /// The release's modes of CloneFunctionInto, as `--mode` spells them.
    pub modes: Vec<String>,
    /// Whether the operation can take [`Caller::no_parent`], and [`Caller::remap_named`].
    pub no_parent: bool,
    pub remap_named: bool,
    /// The passes, as `-passes=` spells them.
    pub passes: Vec<String>,
    /// The fixes that can affect the operation, and any others that the user has switched, oldest first.
    pub fixes: Vec<FixChoice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FixChoice {
    pub name: String,
    /// One sentence, with code between backticks.
    pub summary: String,
    /// The first release that has it, if any does.
    pub since: Option<u8>,
    /// Whether it is on in the chosen release when the user has not switched it.
    pub standard: bool,
    /// If switching the fix has no effect in the chosen release, a sentence that says where it has one.
    pub moot: Option<String>,
}
