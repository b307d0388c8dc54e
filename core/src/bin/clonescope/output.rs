//! Writing to standard output, or to the file after `-o`.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::input::{file_and_member, name_of};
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
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// Refuses to put what is no new version of an input, such as a report, in its place.
    pub fn spare<P: AsRef<Path>>(&self, inputs: impl IntoIterator<Item = P>) -> Result<(), Refused> {
        // Opening anything else, such as a pipe, can block.
        let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
        let Some(target) = self.path().and_then(open) else { return Ok(()) };
        let is_target = |input: &P| match input.as_ref() {
            path if path == Path::new("-") => Handle::stdin().is_ok_and(|input| input == target),
            path => open(file_and_member(path).0).is_some_and(|input| input == target),
        };
        match inputs.into_iter().find(is_target) {
            Some(input) => {
                Err(messages::refuse(&format!("`-o` would overwrite the input {}", name_of(input.as_ref()))))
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

/// A regular file is replaced whole or not at all, since it may be the input. A device or pipe is
/// written directly, and a file that the caller has opened for us keeps what it has.
fn write_file(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let existing = match path.metadata() {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        existing => existing.ok(),
    };
    // `new/` names a folder, though `Path` takes it for `new`.
    let name = path
        .file_name()
        .filter(|name| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()));
    match (name.and_then(OsStr::to_str).filter(|_| is_descriptor(path)), path.read_link(), existing) {
        (Some("1"), ..) => buffered(io::stdout().lock(), content),
        (Some("2"), ..) => buffered(io::stderr().lock(), content),
        (Some(_), ..) => buffered(File::options().append(true).open(path)?, content),
        (_, Ok(next), _) => write_file(&path.with_file_name(next), content),
        (.., existing) if name.is_none() || existing.as_ref().is_some_and(|existing| !existing.is_file()) => {
            buffered(File::create(path)?, content)
        }
        (.., Some(existing)) if existing.permissions().readonly() => {
            Err(io::ErrorKind::PermissionDenied.into())
        }
        _ => {
            let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
            buffered(&mut file, content).and_then(|()| file.commit())
        }
    }
}

/// Whether it is an entry of `/dev/fd`, to which `/dev/stderr` and its like are links.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some() && folder == Path::new("/dev/fd").canonicalize().ok()
}
