//! A file as it is stored, which may be text, bitcode, an object or an archive.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clonescope::format::text::{self, Diagnostic};
use clonescope::format::{self, Contents, Loaded, Producer};
use clonescope::ir::{Context, Module};
use clonescope::limits;

use crate::input::Input;
use crate::{Refused, messages};

pub struct Stored {
    name: String,
    /// The file, if it is not text.
    pub binary: Option<PathBuf>,
    /// The module in it that the path names.
    member: Option<String>,
    bytes: Vec<u8>,
}

impl Stored {
    /// Reads a file, or for `-` standard input.
    pub fn read(path: &Path) -> Result<Self, Refused> {
        let (name, (file, member)) = (Input::name_of(path), file_and_member(path));
        let bytes = match file == Path::new("-") {
            true => read_within_limit(io::stdin(), 0),
            false => File::open(file).and_then(|file| read_within_limit(&file, file.metadata()?.len())),
        };
        let bytes = bytes.map_err(|error| messages::refuse(&format!("cannot read {name}: {error}")))?;
        let binary = format::is_binary(&bytes).then(|| file.into());
        Ok(Self { name, binary, member: member.map(String::from), bytes })
    }

    /// The text of its one module, or of the one that the path names.
    pub fn into_input(self) -> Result<Input, Refused> {
        let loaded = format::load(self.bytes, &self.name, self.member.as_deref());
        input(self.name, loaded, self.binary)
    }

    /// The same, but for every module if the path names none.
    pub fn each_input(self, mut each: impl FnMut(Result<Input, Refused>)) {
        if self.binary.is_none() || self.member.is_some() {
            return each(self.into_input());
        }
        let Contents { members, without_bitcode } = match Contents::of(&self.bytes) {
            Ok(contents) => contents,
            Err(error) => return each(Err(unreadable(&self.name, &error))),
        };
        if without_bitcode > 0 {
            messages::note(&format!("{} has no bitcode in {without_bitcode} of its files", self.name));
        }
        for member in &members {
            let name =
                if members.len() > 1 { format!("{}({})", self.name, member.name) } else { self.name.clone() };
            let loaded = member.load(&name);
            each(input(name, loaded, self.binary.clone()));
        }
    }

    /// Reads the module of a binary file without making it text.
    pub fn into_module(self, ctx: &mut Context) -> Result<Module, Refused> {
        let module = Contents::of(&self.bytes).and_then(|contents| {
            let member = contents.choose(self.member.as_deref())?;
            member.read(ctx, &self.name).inspect(|_| warn_of(member.producer()))
        });
        module.map_err(|error| unreadable(&self.name, &error))
    }
}

/// `lib.a(main.o)` names a member of `lib.a`, unless there is a file of that very name.
pub fn file_and_member(path: &Path) -> (&Path, Option<&str>) {
    let opened =
        path.to_str().and_then(|name| name.strip_suffix(')')).filter(|_| !path.exists()).unwrap_or_default();
    let mut splits =
        opened.match_indices('(').map(|(at, _)| (Path::new(&opened[..at]), Some(&opened[at + 1..])));
    splits.find(|(file, _)| file.is_file()).unwrap_or((path, None))
}

fn input(
    name: String,
    loaded: Result<Loaded, Diagnostic>,
    binary: Option<PathBuf>,
) -> Result<Input, Refused> {
    let Loaded { text, producer } = loaded.map_err(|error| unreadable(&name, &error))?;
    warn_of(producer.as_ref());
    Ok(Input { name, text, binary })
}

fn warn_of(producer: Option<&Producer>) {
    producer.and_then(Producer::caveat).inspect(|caveat| messages::note(caveat));
}

fn unreadable(name: &str, error: &Diagnostic) -> Refused {
    messages::headline(name, error.severity, &error.message);
    messages::help(error);
    Refused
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
