//! Reading and parsing a file, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use clonescope::format::text::{self, ParseOptions, Parsed};
use clonescope::ir::Context;
use clonescope::limits;
use clonescope::transform::release::Behaviour;

use crate::{Refused, messages};

/// A context that lasts until the process ends, which frees it quicker than dropping it would.
pub fn new_context() -> &'static mut Context {
    Box::leak(Box::default())
}

/// A text, and the name that messages call it by.
pub struct Input {
    pub name: String,
    pub text: Vec<u8>,
}

impl Input {
    pub fn name_of(path: &Path) -> String {
        if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
    }

    /// Reads a file, or for `-` standard input.
    pub fn read(path: &Path) -> Result<Self, Refused> {
        let name = Self::name_of(path);
        let text = match path == Path::new("-") {
            true => read_within_limit(io::stdin(), 0),
            false => File::open(path).and_then(|file| read_within_limit(&file, file.metadata()?.len())),
        };
        match text {
            Ok(text) => Ok(Self { name, text }),
            Err(error) => Err(messages::refuse(&format!("cannot read {name}: {error}"))),
        }
    }

    /// Parses the text, and writes its errors or notes.
    pub fn parse(&self, ctx: &mut Context, behaviour: Behaviour) -> Result<Parsed, Refused> {
        let result = text::parse(ctx, &self.text, ParseOptions::new(&self.name, behaviour));
        messages::diagnostics(self, result.as_ref().map_or_else(|errors| errors, |parsed| &parsed.notes));
        result.map_err(|_| Refused)
    }
}

fn read_within_limit(source: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let limit = limits::INPUT_BYTES as u64;
    let too_large = || io::Error::other(format!("it is larger than the limit of {} MiB", limit >> 20));
    if size > limit {
        return Err(too_large());
    }
    let mut text = Vec::with_capacity(size as usize + 1);
    text::decoder(source).take(limit + 1).read_to_end(&mut text)?;
    if text.len() as u64 > limit { Err(too_large()) } else { Ok(text) }
}
