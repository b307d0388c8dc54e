//! Decodes a log's bytes as UTF-8, piece by piece, and maps offsets in the text back to the file.

use encoding_rs::{Decoder, Encoding, UTF_8};

const LONGEST_MARK: usize = 3;

/// Like [`decoder`](crate::format::text::decoder), for bytes that arrive in pieces and not from a reader.
#[derive(Default)]
pub(super) struct Decoding {
    /// The first bytes, for as long as they are too few to tell the encoding.
    head: Vec<u8>,
    mark_length: Option<usize>,
    utf16: Option<Decoder>,
}

impl Decoding {
    pub fn push(&mut self, bytes: &[u8], is_last: bool, text: &mut Vec<u8>) {
        if self.mark_length.is_some() {
            return match &mut self.utf16 {
                None => text.extend_from_slice(bytes),
                Some(decoder) => {
                    let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
                    let mut decoded = String::with_capacity(room);
                    _ = decoder.decode_to_string(bytes, &mut decoded, is_last);
                    text.extend_from_slice(decoded.as_bytes());
                }
            };
        }
        self.head.extend_from_slice(bytes);
        if self.head.len() >= LONGEST_MARK || is_last {
            let head = std::mem::take(&mut self.head);
            let (encoding, length) = Encoding::for_bom(&head).unwrap_or((UTF_8, 0));
            self.utf16 = (encoding != UTF_8).then(|| encoding.new_decoder_without_bom_handling());
            self.mark_length = Some(length);
            self.push(&head[length..], is_last, text);
        }
    }

    pub fn mark_length(&self) -> u64 {
        self.mark_length.unwrap_or_default() as u64
    }

    /// How many bytes of the file some of the text came from.
    pub fn length_in_file(&self, text: &[u8]) -> u64 {
        match self.utf16 {
            None => text.len() as u64,
            Some(_) => 2 * String::from_utf8_lossy(text).encode_utf16().count() as u64,
        }
    }

    /// The text of some bytes that were cut from the file.
    pub fn text_of(&self, bytes: &[u8]) -> Vec<u8> {
        match &self.utf16 {
            None => bytes.to_vec(),
            Some(decoder) => decoder.encoding().decode_without_bom_handling(bytes).0.as_bytes().to_vec(),
        }
    }
}
