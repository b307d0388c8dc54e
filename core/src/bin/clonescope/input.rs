//! Reading and parsing a file, or standard input.

use std::path::{Path, PathBuf};

use clonescope::format::text::{self, ParseOptions, Parsed};
use clonescope::ir::Context;
use clonescope::transform::release::Behaviour;

use crate::stored::Stored;
use crate::{Refused, messages};

/// A context that lasts until the process ends, which frees it quicker than dropping it would.
pub fn new_context() -> &'static mut Context {
    Box::leak(Box::default())
}

/// A text, and the name that messages call it by.
pub struct Input {
    pub name: String,
    pub text: Vec<u8>,
    /// The file, if it is bitcode for this text. No output may replace that.
    pub binary: Option<PathBuf>,
}

impl Input {
    pub fn name_of(path: &Path) -> String {
        if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
    }

    /// Reads a file, or for `-` standard input. Bitcode becomes the text that `print` gives.
    pub fn read(path: &Path) -> Result<Self, Refused> {
        Stored::read(path)?.into_input()
    }

    /// Parses the text, and writes its errors or notes.
    pub fn parse(&self, ctx: &mut Context, behaviour: Behaviour) -> Result<Parsed, Refused> {
        let result = text::parse(ctx, &self.text, ParseOptions::new(&self.name, behaviour));
        messages::diagnostics(self, result.as_ref().map_or_else(|errors| errors, |parsed| &parsed.notes));
        result.map_err(|_| Refused)
    }
}
