//! Writes bitcode that no release of LLVM would, without abbreviations.

pub const MODULE: u64 = 8;
pub const ATTRIBUTE_LISTS: u64 = 9;
pub const ATTRIBUTE_GROUPS: u64 = 10;
pub const CONSTANTS: u64 = 11;
pub const FUNCTION: u64 = 12;
pub const METADATA: u64 = 15;
pub const TYPES: u64 = 17;

const CODE_WIDTH: u32 = 3;

#[derive(Default)]
pub struct Writer {
    bits: Vec<bool>,
}

/// A file with one module, whose globals take their names from `f`.
pub fn file(producer: &str, module: impl FnOnce(&mut Writer)) -> Vec<u8> {
    let mut writer = Writer::default();
    writer.fixed(0xDEC0_4342, 32);
    writer.any_block(2, 13, |block| block.record(1, &letters(producer)));
    writer.any_block(2, MODULE, |block| {
        block.record(1, &[2]);
        module(block);
    });
    writer.any_block(2, 23, |block| {
        // An abbreviation of a literal 1 and a blob, and a record of it.
        block.fixed(2, CODE_WIDTH).variable(2, 5).fixed(1, 1).variable(1, 8).fixed(0, 1).fixed(5, 3);
        block.fixed(4, CODE_WIDTH).variable(1, 6).align().fixed(b'f'.into(), 8).align();
    });
    writer
        .bits
        .chunks(8)
        .map(|bits| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit)))
        .collect()
}

pub fn letters(text: &str) -> Vec<u64> {
    text.bytes().map(u64::from).collect()
}

impl Writer {
    pub fn record(&mut self, code: u64, numbers: &[u64]) {
        self.record_start(code, numbers.len() as u64);
        numbers.iter().for_each(|&number| _ = self.variable(number, 6));
    }

    pub fn record_start(&mut self, code: u64, len: u64) {
        self.fixed(3, CODE_WIDTH).variable(code, 6).variable(len, 6);
    }

    pub fn abbreviation_start(&mut self, fields: u64) {
        self.fixed(2, CODE_WIDTH).variable(fields, 5);
    }

    pub fn block(&mut self, id: u64, content: impl FnOnce(&mut Self)) {
        self.any_block(CODE_WIDTH, id, content);
    }

    pub fn records(&mut self, id: u64, records: &[(u64, &[u64])]) {
        self.block(id, |block| records.iter().for_each(|(code, numbers)| block.record(*code, numbers)));
    }

    fn any_block(&mut self, outer_width: u32, id: u64, content: impl FnOnce(&mut Self)) {
        let mut inner = Self::default();
        content(&mut inner);
        inner.fixed(0, CODE_WIDTH).align();
        self.fixed(1, outer_width).variable(id, 8).variable(CODE_WIDTH.into(), 4).align();
        self.fixed(inner.bits.len() as u64 / 32, 32).bits.extend(inner.bits);
    }

    fn fixed(&mut self, number: u64, width: u32) -> &mut Self {
        self.bits.extend((0..width).map(|bit| number >> bit & 1 != 0));
        self
    }

    fn variable(&mut self, number: u64, width: u32) -> &mut Self {
        let rest = number >> (width - 1);
        self.fixed(number, width - 1).fixed((rest != 0).into(), 1);
        if rest == 0 { self } else { self.variable(rest, width) }
    }

    fn align(&mut self) -> &mut Self {
        self.bits.resize(self.bits.len().next_multiple_of(32), false);
        self
    }
}
