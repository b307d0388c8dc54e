//! The bitstream: nested blocks of records, each a code and a list of numbers.
//!
//! Every length in the file is checked against the bits that are left before it is used. That is why the
//! `llvm-bitcode` crate is not used here: it allocates whatever a length asks for.

use foldhash::HashMap;

use super::fault::{Fault, Step, require};
use super::record::Record;
use crate::limits;

const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;

/// The record of the block-info block that says which block the next abbreviations are for.
const SET_BLOCK_ID: u64 = 1;

const LETTERS: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Bits, the lowest of each byte first. Past the end they are zero, so that only the end of a
/// record needs a test.
#[derive(Clone, Copy)]
pub(super) struct Bits<'a> {
    bytes: &'a [u8],
    position: u64,
}

impl<'a> Bits<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// At least the next 57 bits.
    #[inline(always)]
    fn peek(&self) -> u64 {
        let rest = self.bytes.get((self.position / 8) as usize..).unwrap_or_default();
        let word = rest.first_chunk().map_or_else(|| last_word(rest), |&word| u64::from_le_bytes(word));
        word >> (self.position % 8)
    }

    /// A number of at most 32 bits.
    #[inline(always)]
    fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += u64::from(width);
        value
    }

    /// A number in chunks of 2 to 32 bits, whose top bit says that another follows.
    #[inline(always)]
    pub(crate) fn variable(&mut self, width: u32) -> u64 {
        let (more, mut value, mut shift) = (1 << (width - 1), 0, 0_u32);
        loop {
            let mut word = self.peek();
            for _ in 0..if width <= 8 { 7 } else { 1 } {
                self.position += u64::from(width);
                value |= (word & (more - 1)).wrapping_shl(shift);
                if word & more == 0 {
                    return value;
                }
                word >>= width;
                shift = shift.wrapping_add(width - 1);
            }
        }
    }

    fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    pub(crate) fn is_past_end(&self) -> bool {
        self.position > self.bytes.len() as u64 * 8
    }
}

#[cold]
fn last_word(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[derive(Clone, Copy)]
enum Scalar {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    Letter,
}

/// The layout of a record: its code and first numbers, then perhaps a list.
#[derive(Default)]
struct Abbreviation {
    code: Option<Scalar>,
    scalars: Vec<Scalar>,
    array: Option<Scalar>,
    has_blob: bool,
}

pub(super) struct Block {
    pub(crate) id: u64,
    code_width: u32,
    end: u64,
    /// Where the block-info block's abbreviations for it are, and how many there are.
    inherited: (usize, usize),
    own: Vec<Abbreviation>,
}

pub(super) enum Entry<'r> {
    Block(Block),
    Record(Record<'r>),
    End,
}

pub(super) struct Stream<'a> {
    bits: Bits<'a>,
    /// The abbreviations of the block-info block, and which of the lists is for which block.
    shared: Vec<Vec<Abbreviation>>,
    shared_by_id: HashMap<u64, usize>,
}

impl<'a> Stream<'a> {
    /// Enters the outermost block at the start of `bytes`.
    pub(crate) fn open(bytes: &'a [u8]) -> Step<(Self, Block)> {
        let mut stream =
            Self { bits: Bits::new(bytes), shared: Vec::new(), shared_by_id: HashMap::default() };
        let is_block = stream.bits.fixed(2) == ENTER_BLOCK;
        require(is_block, "what follows a block is no block")?;
        let block = stream.enter();
        if block.end > bytes.len() as u64 * 8 {
            return Err(Fault::cut());
        }
        Ok((stream, block.checked()?))
    }

    /// How many bytes have been read.
    pub(crate) fn offset(&self) -> usize {
        self.bits.bytes.len().min((self.bits.position / 8) as usize)
    }

    pub(crate) fn skip(&mut self, block: Block) {
        self.bits.position = block.end;
    }

    /// The next thing in `block`. The numbers of a record go in `buffer`.
    #[inline]
    pub(crate) fn next<'r>(&mut self, block: &mut Block, buffer: &'r mut Vec<u64>) -> Step<Entry<'r>>
    where
        'a: 'r,
    {
        let abbreviation = loop {
            require(self.bits.position < block.end, "a block has no end")?;
            match self.bits.fixed(block.code_width) {
                END_BLOCK => {
                    self.bits.align();
                    require(self.bits.position == block.end, "a block ends before its length says")?;
                    return Ok(Entry::End);
                }
                ENTER_BLOCK => {
                    let inner = self.enter().checked()?;
                    require(inner.end <= block.end, "a block is longer than the one around it")?;
                    return Ok(Entry::Block(inner));
                }
                DEFINE_ABBREVIATION => block.own.push(self.abbreviation()?),
                UNABBREVIATED => break None,
                number => {
                    let (index, (list, count)) = ((number - FIRST_ABBREVIATION) as usize, block.inherited);
                    let found = match index.checked_sub(count) {
                        Some(own) => block.own.get(own),
                        None => self.shared[list].get(index),
                    };
                    break Some(
                        found.ok_or_else(|| Fault::damaged("a record has a layout that is not defined"))?,
                    );
                }
            }
        };
        // A copy stays in registers.
        let mut bits = self.bits;
        buffer.clear();
        let record = read_record(&mut bits, abbreviation, block.end, buffer)?;
        self.bits = bits;
        require(bits.position <= block.end, TOO_LONG)?;
        Ok(Entry::Record(record))
    }

    /// Reads the block-info block, whose abbreviations are for other blocks.
    pub(crate) fn block_info(&mut self, mut block: Block) -> Step {
        let (mut buffer, mut target) = (Vec::new(), None::<usize>);
        loop {
            let entry = self.next(&mut block, &mut buffer)?;
            match target {
                Some(list) => self.shared[list].append(&mut block.own),
                None => require(block.own.is_empty(), "a layout of records is for no block")?,
            }
            match entry {
                Entry::End => return Ok(()),
                Entry::Block(inner) => self.skip(inner),
                Entry::Record(mut record) if record.code == SET_BLOCK_ID => {
                    let list = *self.shared_by_id.entry(record.next()?).or_insert(self.shared.len());
                    self.shared.resize_with(self.shared.len().max(list + 1), Vec::new);
                    target = Some(list);
                }
                Entry::Record(_) => {}
            }
        }
    }

    fn enter(&mut self) -> Block {
        let (id, code_width) = (self.bits.variable(8), self.bits.variable(4));
        self.bits.align();
        let words = self.bits.fixed(32);
        let inherited = self.shared_by_id.get(&id).map_or((0, 0), |&list| (list, self.shared[list].len()));
        let code_width = code_width.try_into().unwrap_or(u32::MAX);
        Block { id, code_width, end: self.bits.position + 32 * words, inherited, own: Vec::new() }
    }

    fn abbreviation(&mut self) -> Step<Abbreviation> {
        const MALFORMED: &str = "a layout of records is malformed";
        let count = self.bits.variable(5);
        if count > limits::ABBREVIATION_FIELDS {
            let most = limits::ABBREVIATION_FIELDS;
            return Err(Fault::limit(format!(
                "a layout of records has more than the limit of {most} fields"
            )));
        }
        let (mut abbreviation, mut is_element) = (Abbreviation::default(), false);
        for left in (0..count).rev() {
            let scalar = match if self.bits.fixed(1) == 1 { None } else { Some(self.bits.fixed(3)) } {
                None => Scalar::Literal(self.bits.variable(8)),
                Some(encoding @ (1 | 2)) => match (encoding, self.bits.variable(5)) {
                    (_, 0) => Scalar::Literal(0),
                    (1, width @ 1..=32) => Scalar::Fixed(width as u32),
                    (2, width @ 2..=32) => Scalar::Variable(width as u32),
                    _ => return Err(Fault::damaged(MALFORMED)),
                },
                Some(4) => Scalar::Letter,
                Some(3) if left == 1 => {
                    is_element = true;
                    continue;
                }
                Some(5) if left == 0 && !is_element => {
                    abbreviation.has_blob = true;
                    continue;
                }
                Some(_) => return Err(Fault::damaged(MALFORMED)),
            };
            match abbreviation.code {
                _ if is_element => abbreviation.array = Some(scalar),
                None => abbreviation.code = Some(scalar),
                Some(_) => abbreviation.scalars.push(scalar),
            }
        }
        Ok(abbreviation)
    }
}

impl Block {
    fn checked(self) -> Step<Self> {
        require((2..=32).contains(&self.code_width), "a block's header is malformed").map(|()| self)
    }

    /// How many bytes of its stream lie before its end.
    pub(crate) fn end(&self) -> usize {
        (self.end / 8) as usize
    }
}

const TOO_LONG: &str = "a record is longer than its block";

#[inline(always)]
fn read_record<'a: 'r, 'r>(
    bits: &mut Bits<'a>,
    abbreviation: Option<&Abbreviation>,
    end: u64,
    buffer: &'r mut Vec<u64>,
) -> Step<Record<'r>> {
    let Some(abbreviation) = abbreviation else {
        let code = bits.variable(6);
        let count = length(bits, 6, end)?;
        buffer.extend((0..count).map(|_| bits.variable(6)));
        return Ok(Record::new(code, buffer, &[]));
    };
    let code = scalar(bits, abbreviation.code.ok_or_else(|| Fault::damaged("a record has no code"))?);
    buffer.extend(abbreviation.scalars.iter().map(|&each| scalar(bits, each)));
    if let Some(element) = abbreviation.array {
        let width = match element {
            Scalar::Fixed(width) | Scalar::Variable(width) => width.into(),
            Scalar::Letter => 6,
            Scalar::Literal(_) => return Err(Fault::damaged("a list has members of no size")),
        };
        let count = length(bits, width, end)?;
        buffer.extend((0..count).map(|_| scalar(bits, element)));
    }
    let mut blob = &[][..];
    if abbreviation.has_blob {
        let len = length(bits, 8, end)?;
        bits.align();
        let start = (bits.position / 8) as usize;
        blob = bits.bytes.get(start..start + len).ok_or_else(|| Fault::damaged(TOO_LONG))?;
        bits.position += 8 * len as u64;
        bits.align();
    }
    Ok(Record::new(code, buffer, blob))
}

/// The length of a list whose members have at least `width` bits and lie before `end`.
#[inline(always)]
fn length(bits: &mut Bits, width: u64, end: u64) -> Step<usize> {
    let count = bits.variable(6);
    require(count.saturating_mul(width) <= end.saturating_sub(bits.position), TOO_LONG)?;
    Ok(count as usize)
}

#[inline(always)]
fn scalar(bits: &mut Bits, scalar: Scalar) -> u64 {
    match scalar {
        Scalar::Literal(value) => value,
        Scalar::Fixed(width) => bits.fixed(width),
        Scalar::Variable(width) => bits.variable(width),
        Scalar::Letter => LETTERS[bits.fixed(6) as usize].into(),
    }
}
