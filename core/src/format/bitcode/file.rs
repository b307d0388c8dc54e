//! Reads the outermost level of bitcode: wrappers, and the blocks for each module, its producer and its
//! string table.

use super::fault::{Fault, Step, require};
use super::producer::Producer;
use super::record::bytes;
use super::stream::{Block, Entry, Stream};
use super::{EncodedModule, block_id};
use crate::format::magic::{BITCODE, WRAPPER};
use crate::format::text::Diagnostic;

const PRODUCER: u64 = 1;
const EPOCH: u64 = 2;

/// The modules in `bitcode`, which may be several files in a row, as a linker leaves them.
pub(crate) fn modules(bitcode: &[u8]) -> Result<Vec<EncodedModule<'_>>, Diagnostic> {
    let mut splitter = Splitter { modules: Vec::new(), unnamed: 0, producer: None, offset: 0 };
    match splitter.split(bitcode) {
        Ok(()) => Ok(splitter.modules),
        Err(fault) => Err(fault.explain(&splitter.producer.unwrap_or_default(), splitter.offset)),
    }
}

struct Splitter<'a> {
    modules: Vec<EncodedModule<'a>>,
    /// The first module that has no string table yet. A string table serves all the modules before it.
    unnamed: usize,
    /// The producer of the module that comes next.
    producer: Option<Producer>,
    offset: usize,
}

impl<'a> Splitter<'a> {
    fn split(&mut self, bitcode: &'a [u8]) -> Step {
        let mut is_module_due = true;
        loop {
            let rest = &bitcode[self.offset..];
            self.offset += match rest {
                [] if is_module_due || self.producer.is_some() => return Err(Fault::cut()),
                [] => return Ok(()),
                // Wrappers, linkers and archivers pad with these, and no block starts with one.
                [0 | b'\n', ..] => 1,
                _ if rest.starts_with(WRAPPER) => wrapper_length(rest)?,
                _ if rest.starts_with(BITCODE) => {
                    is_module_due = true;
                    BITCODE.len()
                }
                _ if rest.len() < BITCODE.len() => return Err(Fault::cut()),
                _ => {
                    let (stream, block) = Stream::open(rest)?;
                    let len = block.end();
                    is_module_due &= block.id != block_id::MODULE;
                    self.block(stream, block, &rest[..len])?;
                    len
                }
            };
        }
    }

    fn block(&mut self, mut stream: Stream<'a>, mut block: Block, whole: &'a [u8]) -> Step {
        if block.id == block_id::MODULE {
            let producer = self.producer.take().unwrap_or_default();
            self.modules.push(EncodedModule { block: whole, offset: self.offset, names: None, producer });
        }
        let mut buffer = Vec::new();
        while matches!(block.id, block_id::IDENTIFICATION | block_id::NAMES) {
            match stream.next(&mut block, &mut buffer)? {
                Entry::End => break,
                Entry::Block(inner) => stream.skip(inner),
                Entry::Record(record) if block.id == block_id::NAMES => {
                    // The blob ends at the last word read, but for its padding.
                    let start = stream.offset() - record.blob.len().next_multiple_of(4);
                    let names = &whole[start..][..record.blob.len()];
                    self.modules[self.unnamed..].iter_mut().for_each(|module| module.names = Some(names));
                    self.unnamed = self.modules.len();
                }
                Entry::Record(mut record) => match (record.code, record.take_rest()) {
                    (PRODUCER, name) => self.producer = Some(Producer::new(&bytes(name).collect::<Vec<_>>())),
                    (EPOCH, &[epoch]) if epoch != 0 => {
                        return Err(Fault::unknown("an epoch of the format", epoch));
                    }
                    _ => {}
                },
            }
        }
        Ok(())
    }
}

/// The bytes before the bitcode in Apple's wrapper: a magic number, a version, an offset and a size.
fn wrapper_length(wrapper: &[u8]) -> Step<usize> {
    let [_, _, offset, size, ..] = *wrapper.as_chunks().0 else { return Err(Fault::cut()) };
    let [offset, size] = [offset, size].map(u32::from_le_bytes);
    if u64::from(offset) + u64::from(size) > wrapper.len() as u64 {
        return Err(Fault::cut());
    }
    require(wrapper[offset as usize..].starts_with(BITCODE), "its wrapper points at something else")?;
    Ok(offset as usize)
}
