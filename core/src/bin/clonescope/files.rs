//! Reading inputs and writing outputs.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use clonescope::ir::Context;
use clonescope::limits;
use clonescope::release::Behaviour;
use clonescope::text::{self, ParseOptions, Parsed};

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
    /// Reads a file, or for `-` standard input.
    pub fn read(path: &Path) -> Result<Self, Refused> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "<stdin>".into() } else { path.display().to_string() };
        let text = match is_stdin {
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

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file, not to standard output
    #[arg(short = 'o', value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Output {
    /// Has `content` write the output. A reader that closes the pipe early is no error.
    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Refused> {
        let path = self.output.as_deref().filter(|&path| path != Path::new("-"));
        let written = match path {
            None => buffered(io::stdout().lock(), content),
            Some(path) => write_file(path, content),
        };
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                let name = path.map_or("the output".into(), Path::to_string_lossy);
                Err(messages::refuse(&format!("cannot write {name}: {error}")))
            }
            _ => Ok(()),
        }
    }
}

fn buffered(sink: impl Write, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut sink = BufWriter::new(sink);
    content(&mut sink).and_then(|()| sink.flush())
}

/// A regular file is replaced whole or not at all, since it may be the input. A device or pipe
/// is written directly.
fn write_file(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return buffered(File::create(path)?, content);
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    buffered(&mut file, content).and_then(|()| file.commit())
}
