//! Reads the module block: its target, its tables of names, and the blocks inside it.

use super::fault::{Fault, Step, require};
use super::record::{Record, bytes};
use super::stream::{Block, Entry, Stream};
use super::{Reader, block_id};
use crate::ir::Sym;

const VERSION: u64 = 1;
const TRIPLE: u64 = 2;
const DATA_LAYOUT: u64 = 3;
const ASSEMBLY: u64 = 4;
const SECTION: u64 = 5;
const VARIABLE: u64 = 7;
const FUNCTION: u64 = 8;
const COLLECTOR: u64 = 11;
const COMDAT: u64 = 12;
const ALIAS: u64 = 14;
const SOURCE_FILENAME: u64 = 16;
const IFUNC: u64 = 18;

/// The version from LLVM 5 on, in which the names of globals follow the module.
const WITH_TABLE_OF_NAMES: u64 = 2;

impl Reader<'_> {
    pub(super) fn module(&mut self, block: Block) -> Step {
        self.walk(block, Self::module_block, Self::module_record)?;
        if self.types.is_none() {
            return Err(Fault::only_summary());
        }
        self.complete_data_layout();
        self.finish_globals()?;
        self.check_block_addresses()?;
        self.finish_metadata();
        Ok(())
    }

    /// Module summaries, use-list orders and indexes are not part of the IR, and are skipped.
    fn module_block(&mut self, block: Block) -> Step {
        match block.id {
            block_id::INFO => self.stream.block_info(block),
            block_id::TYPES => self.type_table(block),
            block_id::ATTRIBUTE_GROUPS => self.records(block, Self::attribute_group),
            block_id::ATTRIBUTE_LISTS => self.records(block, Self::attribute_list),
            block_id::CONSTANTS => self.constants(block),
            block_id::METADATA => self.metadata_block(block),
            block_id::ATTACHMENT_KINDS => self.records(block, Self::attachment_kind),
            block_id::BUNDLE_TAGS => self.name_table(block).map(|tags| self.bundle_tags = tags),
            block_id::SYNC_SCOPES => self.name_table(block).map(|scopes| self.sync_scopes = scopes),
            block_id::FUNCTION => self.function_body(block),
            _ => self.skip(block),
        }
    }

    fn module_record(&mut self, record: &mut Record) -> Step {
        match record.code {
            VERSION => match record.next()? {
                ..WITH_TABLE_OF_NAMES => Err(Fault::too_old()),
                WITH_TABLE_OF_NAMES => Ok(()),
                newer => Err(Fault::unknown("a version of the format", newer)),
            },
            VARIABLE | FUNCTION | ALIAS | IFUNC if self.types.is_none() => Err(Fault::only_summary()),
            VARIABLE => self.variable(record),
            FUNCTION => self.function_header(record),
            ALIAS => self.alias(record),
            IFUNC => self.ifunc(record),
            COMDAT => self.comdat(record),
            code @ (TRIPLE | DATA_LAYOUT | SOURCE_FILENAME | SECTION | COLLECTOR) => {
                let text = self.text(record.take_rest());
                match code {
                    TRIPLE => self.module.triple = text,
                    DATA_LAYOUT => self.set_data_layout(text),
                    SOURCE_FILENAME => self.module.source_filename = text,
                    SECTION => self.globals.sections.push(text),
                    _ => self.globals.collectors.push(text),
                }
                Ok(())
            }
            ASSEMBLY => {
                self.module.add_assembly(&bytes(record.take_rest()).collect::<Vec<_>>());
                Ok(())
            }
            // Hashes and offsets. LLVM also skips a record here that it does not know.
            _ => {
                record.take_rest();
                Ok(())
            }
        }
    }

    fn set_data_layout(&mut self, layout: Sym) {
        self.module.data_layout = layout;
        self.globals.program_space = self.module.address_space(self.ctx, 'P');
        self.function.stack_space = self.module.address_space(self.ctx, 'A');
    }

    fn name_table(&mut self, block: Block) -> Step<Vec<Sym>> {
        let mut names = Vec::new();
        self.records(block, |reader, record| {
            names.push(reader.text(record.take_rest()));
            Ok(())
        })?;
        Ok(names)
    }

    pub(super) fn attachment_kind(&mut self, record: &mut Record) -> Step {
        let (number, name) = (record.next()?, bytes(record.take_rest()).collect::<Vec<_>>());
        require(!name.is_empty(), "a kind of attachment has no name")?;
        self.attachment_kinds.insert(number, self.ctx.meta.attach_kinds.intern(&name));
        Ok(())
    }
}

/// Looks ahead for the kinds of attachment that a module lists.
pub(super) fn attachment_kind_names(module: &[u8]) -> Step<Vec<Vec<u8>>> {
    let (mut stream, mut block) = Stream::open(module)?;
    let (mut names, mut buffer) = (Vec::new(), Vec::new());
    loop {
        match stream.next(&mut block, &mut buffer)? {
            Entry::End => return Ok(names),
            Entry::Block(inner) if inner.id == block_id::ATTACHMENT_KINDS => block = inner,
            Entry::Block(inner) => stream.skip(inner),
            Entry::Record(mut record) if block.id == block_id::ATTACHMENT_KINDS => {
                names.push(bytes(record.take_rest()).skip(1).collect());
            }
            Entry::Record(_) => {}
        }
    }
}
