//! Writing to standard output, or to the file after `-o`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::stored::file_and_member;
use crate::{Refused, messages};

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file, not to standard output
    #[arg(short = 'o', value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl Output {
    /// Nothing for standard output.
    fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-") && path != Path::new("/dev/stdout"))
    }

    /// Refuses to put what is no new version of an input, such as a report, in its place.
    pub fn spare<P: AsRef<Path>>(&self, inputs: impl IntoIterator<Item = P>) -> Result<(), Refused> {
        let target = self.path().and_then(|path| path.canonicalize().ok()).filter(|path| path.is_file());
        let is_target =
            |input: &P| target.is_some() && file_and_member(input.as_ref()).0.canonicalize().ok() == target;
        match inputs.into_iter().find(is_target) {
            Some(input) => {
                Err(messages::refuse(&format!("`-o` would overwrite the input {}", input.as_ref().display())))
            }
            None => Ok(()),
        }
    }

    /// Has `content` write the output. A reader that closes the pipe early is no error.
    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Refused> {
        let path = self.path();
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
    let target = match path.metadata() {
        Ok(existing) if !existing.is_file() => return buffered(File::create(path)?, content),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok(_) => path.canonicalize()?,
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Err(_) => match path.read_link() {
            // A link to a file that is yet to be made.
            Ok(next) => return write_file(&path.with_file_name(next), content),
            Err(_) => path.into(),
        },
    };
    let mut file = atomic_write_file::AtomicWriteFile::open(target)?;
    buffered(&mut file, content).and_then(|()| file.commit())
}
