//! From the bytes of a file to the text of one module.

use foldhash::HashMap;

use super::bitcode::{self, EncodedModule, Producer};
use super::text::{self, Diagnostic};
use super::{container, is_binary, refusal};
use crate::ir::{Context, Module};
use crate::strings::did_you_mean;

/// How many members a message names.
const NAMED_MEMBERS: usize = 10;

const HOW_TO_GET_BITCODE: &str = "compile with `clang -g -c -emit-llvm`, `-flto`, `-fembed-bitcode` or \
    `-flto -ffat-lto-objects`, or with `rustc -g --emit=llvm-bc` or `-C embed-bitcode=yes`";

/// The text of a module. A text file is returned as it is, and bitcode as `print` gives it, with `name` as
/// its identifier. Where a file has several modules, `member` is the name or number of one.
pub(crate) fn load(file: Vec<u8>, name: &str, member: Option<&str>) -> Result<Loaded, Diagnostic> {
    match member {
        _ if is_binary(&file) => Contents::of(&file)?.choose(member)?.load(name),
        Some(_) => Err(refusal("this is text, which has no members", None)),
        None => Ok(Loaded { text: file, producer: None }),
    }
}

pub struct Loaded {
    pub text: Vec<u8>,
    /// Who wrote the bitcode, if it was bitcode.
    pub producer: Option<Producer>,
}

/// The modules in a [binary](is_binary) file.
pub struct Contents<'a> {
    /// At least one.
    pub members: Vec<Member<'a>>,
    /// How many files of an archive have no bitcode.
    pub(crate) without_bitcode: usize,
}

/// One module, or a file in an archive that is too damaged to tell whether it holds one.
pub struct Member<'a> {
    /// Its file's name in an archive, then `#N` if several have that name. A module of a file that
    /// is no archive has a number alone.
    pub name: String,
    module: Result<EncodedModule<'a>, Diagnostic>,
}

impl<'a> Contents<'a> {
    pub fn of(file: &'a [u8]) -> Result<Self, Diagnostic> {
        let (mut members, mut without_bitcode) = (Vec::new(), 0);
        for container::Part { name, bitcode } in container::parts(file)? {
            let member = |module| Member { name: name.clone(), module };
            match bitcode.and_then(|bitcode| bitcode.map(bitcode::modules).transpose()) {
                Ok(Some(modules)) => members.extend(modules.into_iter().map(Ok).map(member)),
                Ok(None) => without_bitcode += 1,
                Err(error) => members.push(member(Err(error))),
            }
        }
        if members.is_empty() {
            return Err(refusal("this is compiled code with no bitcode in it", HOW_TO_GET_BITCODE));
        }
        number_namesakes(&mut members);
        Ok(Self { members, without_bitcode })
    }

    /// The member with this name, or with this number counted from 1. A file with one member needs neither.
    pub fn choose(&self, wanted: Option<&str>) -> Result<&Member<'a>, Diagnostic> {
        let Some(wanted) = wanted else {
            return match &self.members[..] {
                [only] => Ok(only),
                all => Err(refusal(
                    format!("it holds {} modules: {}", all.len(), self.names()),
                    "choose one by its name or number, which on the command line is `'FILE(1)'`",
                )),
            };
        };
        let numbered = || self.members.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
        self.members.iter().find(|member| member.name == wanted).or_else(numbered).ok_or_else(|| {
            let similar = did_you_mean(wanted.as_bytes(), self.members.iter().map(|member| &member.name));
            refusal(format!("it holds no module `{wanted}`, only {}", self.names()), similar.as_deref())
        })
    }

    fn names(&self) -> String {
        let named = self.members.iter().take(NAMED_MEMBERS).map(|member| format!("`{}`", member.name));
        let named = named.collect::<Vec<_>>().join(", ");
        match self.members.len().saturating_sub(NAMED_MEMBERS) {
            0 => named,
            others => format!("{named} and {others} more"),
        }
    }
}

fn number_namesakes(members: &mut [Member]) {
    let mut namesakes = HashMap::<String, Vec<&mut Member>>::default();
    members.iter_mut().for_each(|member| namesakes.entry(member.name.clone()).or_default().push(member));
    for (name, group) in namesakes.into_iter().filter(|(name, group)| name.is_empty() || group.len() > 1) {
        let separator = if name.is_empty() { "" } else { "#" };
        (1..).zip(group).for_each(|(number, member)| member.name = format!("{name}{separator}{number}"));
    }
}

impl Member<'_> {
    /// Reads the module into `ctx`, with `name` as its identifier.
    pub fn read(&self, ctx: &mut Context, name: &str) -> Result<Module, Diagnostic> {
        self.module.as_ref().map_err(Clone::clone)?.read(ctx, name)
    }

    /// The same module as text.
    pub fn load(&self, name: &str) -> Result<Loaded, Diagnostic> {
        let mut ctx = Context::default();
        let module = self.read(&mut ctx, name)?;
        Ok(Loaded { text: text::print(&ctx, &module), producer: self.producer().cloned() })
    }

    pub fn producer(&self) -> Option<&Producer> {
        self.module.as_ref().ok().map(|module| &module.producer)
    }
}
