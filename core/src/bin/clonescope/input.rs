//! Reading a file, or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use clonescope::format::text;
use clonescope::limits;
use clonescope::run::{Document, LogStream};

use crate::{Refused, messages};

pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "<stdin>".into() } else { path.display().to_string() }
}

/// Reads a file, or for `-` standard input.
pub fn read(path: &Path) -> Result<Document, Refused> {
    let (name, (file, member)) = (name_of(path), file_and_member(path));
    let bytes = match file == Path::new("-") {
        true => read_within_limit(io::stdin(), 0),
        false => File::open(file).and_then(|file| read_within_limit(&file, file.metadata()?.len())),
    };
    let bytes = bytes.map_err(|error| messages::refuse(&format!("cannot read {name}: {error}")))?;
    Ok(Document { name, bytes, member: member.map(String::from) })
}

/// Opens a log, which is read piece by piece and so has no limit.
pub fn stream(path: &Path) -> Result<LogStream, Refused> {
    let name = name_of(path);
    if path == Path::new("-") {
        return Ok(LogStream { name, bytes: Box::new(io::stdin()), size: None });
    }
    let file = File::open(path).map_err(|error| messages::refuse(&format!("cannot read {name}: {error}")))?;
    let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
    Ok(LogStream { name, bytes: Box::new(file), size })
}

/// `lib.a(main.o)` names a member of `lib.a`, unless there is a file of that very name.
pub fn file_and_member(path: &Path) -> (&Path, Option<&str>) {
    let opened =
        path.to_str().and_then(|name| name.strip_suffix(')')).filter(|_| !path.exists()).unwrap_or_default();
    let mut splits =
        opened.match_indices('(').map(|(at, _)| (Path::new(&opened[..at]), Some(&opened[at + 1..])));
    splits.find(|(file, _)| file.is_file()).unwrap_or((path, None))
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
