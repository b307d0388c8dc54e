//! Finds the bitcode in objects and archives.

use object::read::archive::ArchiveFile;
use object::read::macho::{FatArch, MachOFatFile};
use object::{FileKind, Object, ObjectSection, macho};

use super::text::Diagnostic;
use super::{magic, refusal};
use crate::strings::{cut_to, visible};

/// From `-ffat-lto-objects`, then from `-fembed-bitcode` and rustc, then the same in Mach-O.
const SECTIONS: [&str; 3] = [".llvm.lto", ".llvmbc", "__bitcode"];

/// An rlib's member that describes the crate, and never has code.
const RUST_METADATA: &[u8] = b"lib.rmeta";

const LONGEST_NAME: usize = 255;

/// A file that holds no others: bitcode, an object, or a member of an archive.
pub(super) struct Part<'a> {
    /// Empty for the whole file.
    pub(crate) name: String,
    pub(crate) bitcode: Result<Option<&'a [u8]>, Diagnostic>,
}

pub(super) fn parts(file: &[u8]) -> Result<Vec<Part<'_>>, Diagnostic> {
    match FileKind::parse(file) {
        Ok(FileKind::MachOFat32) => slices::<macho::FatArch32>(file),
        Ok(FileKind::MachOFat64) => slices::<macho::FatArch64>(file),
        _ => archive_or_object(file),
    }
}

/// A universal file has an object or archive for each processor.
fn slices<Arch: FatArch>(file: &[u8]) -> Result<Vec<Part<'_>>, Diagnostic> {
    let (mut parts, mut room) = (Vec::new(), file.len());
    for arch in MachOFatFile::<Arch>::parse(file).map_err(damaged)?.arches() {
        let slice = arch.data(file).map_err(damaged)?;
        room = room.checked_sub(slice.len()).ok_or_else(|| damaged("its parts overlap"))?;
        let processor = format!("{:?}", arch.architecture()).to_lowercase();
        parts.extend(archive_or_object(slice)?.into_iter().map(|part| Part {
            name: if part.name.is_empty() { processor.clone() } else { format!("{processor}/{}", part.name) },
            ..part
        }));
    }
    Ok(parts)
}

fn archive_or_object(file: &[u8]) -> Result<Vec<Part<'_>>, Diagnostic> {
    if !file.starts_with(b"!<") {
        return Ok(vec![Part { name: String::new(), bitcode: Ok(bitcode_in(file)?) }]);
    }
    let archive = ArchiveFile::parse(file).map_err(damaged)?;
    if archive.is_thin() {
        return Err(refusal(
            "this is a thin archive, which only names its members",
            "open the files that `llvm-ar t` lists",
        ));
    }
    let mut parts = Vec::new();
    for member in archive.members() {
        let member = member.map_err(damaged)?;
        let (name, content) = (member.name(), member.data(file).map_err(damaged)?);
        if name != RUST_METADATA {
            let name = cut_to(&visible(&name[..name.len().min(4 * LONGEST_NAME)]), LONGEST_NAME);
            parts.push(Part { name, bitcode: bitcode_in(content) });
        }
    }
    Ok(parts)
}

fn bitcode_in(file: &[u8]) -> Result<Option<&[u8]>, Diagnostic> {
    if magic::is_bitcode(file) {
        return Ok(Some(file));
    }
    let is_object = magic::is_binary(file)
        && !file.starts_with(b"!<")
        && FileKind::parse(file) != Ok(FileKind::CoffImport);
    let sections = match file.strip_prefix(magic::WASM) {
        Some(module) => wasm_sections(module).ok_or_else(|| damaged("a section is longer than the file"))?,
        None if is_object => object_sections(file).map_err(damaged)?,
        None => Vec::new(),
    };
    // `-fembed-bitcode=marker` leaves a section with next to nothing in it.
    Ok(sections.into_iter().find(|section| magic::is_bitcode(section)))
}

fn object_sections(file: &[u8]) -> object::Result<Vec<&[u8]>> {
    let object = object::File::parse(file)?;
    SECTIONS.iter().filter_map(|name| object.section_by_name(name)).map(|section| section.data()).collect()
}

/// The `object` crate would bring a whole parser of WebAssembly for this. After the version, each
/// section is a kind and a length, and one of kind zero starts with its name.
fn wasm_sections(module: &[u8]) -> Option<Vec<&[u8]>> {
    let (mut rest, mut found) = (module.get(4..)?, Vec::new());
    while let Some(&kind) = rest.split_off_first() {
        let mut section = wasm_vector(&mut rest)?;
        if kind == 0 && str::from_utf8(wasm_vector(&mut section)?).is_ok_and(|name| SECTIONS.contains(&name))
        {
            found.push(section);
        }
    }
    Some(found)
}

/// Takes a length in LEB128, and then that many bytes.
fn wasm_vector<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let digits = rest.split_off(..=rest.iter().take(5).position(|digit| digit & 0x80 == 0)?)?;
    let len = digits.iter().rev().fold(0, |len, digit| len << 7 | u64::from(digit & 0x7f));
    rest.split_off(..usize::try_from(len).ok()?)
}

fn damaged(reason: impl ToString) -> Diagnostic {
    let mut reason = reason.to_string();
    reason.get_mut(..1).map(str::make_ascii_lowercase);
    refusal(
        format!("the object or archive is damaged or cut short: {reason}"),
        "write or copy the file again, as binary data",
    )
}
