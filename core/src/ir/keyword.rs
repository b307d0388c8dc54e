//! Enums whose variants are words of the language, so that one list serves parser and printer.

macro_rules! keywords {
    ($(#[$doc:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident = $word:literal),* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name { $($(#[$variant_doc])* $variant),* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            const WORDS: &[&str] = &[$(match str::from_utf8($word) {
                Ok(word) => word,
                Err(_) => panic!("keywords are ASCII"),
            }),*];

            pub fn from_word(word: &[u8]) -> Option<Self> {
                static INDEX: [u8; $crate::ir::keyword::index_size($name::WORDS)] = $crate::ir::keyword::index($name::WORDS);
                $crate::ir::keyword::position(&INDEX, Self::WORDS, word).map(|position| Self::ALL[position])
            }

            pub(crate) const fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }
    };
}

pub(crate) use keywords;

/// Marks a free place in an index.
const FREE: u8 = u8::MAX;

pub(crate) const fn index_size(words: &[&str]) -> usize {
    (4 * words.len()).next_power_of_two()
}

/// A hash table of the positions of `words`. A `match` would compile to 50 times as many bytes.
pub(crate) const fn index<const SIZE: usize>(words: &[&str]) -> [u8; SIZE] {
    assert!(words.len() < FREE as usize);
    let (mut index, mut position) = ([FREE; SIZE], 0);
    while position < words.len() {
        let mut place = hash(words[position].as_bytes());
        while index[place % SIZE] != FREE {
            place += 1;
        }
        index[place % SIZE] = position as u8;
        position += 1;
    }
    index
}

pub(crate) fn position(index: &[u8], words: &[&str], word: &[u8]) -> Option<usize> {
    let positions = (hash(word)..).map(|place| usize::from(index[place & (index.len() - 1)]));
    positions
        .take_while(|&position| position != usize::from(FREE))
        .find(|&position| words[position].as_bytes() == word)
}

/// Three bytes and the length tell nearly all keywords apart.
const fn hash(word: &[u8]) -> usize {
    let [first, .., last] = *word else { return 0 };
    let sample = u32::from_le_bytes([first, word[word.len() / 2], last, word.len() as u8]);
    (sample.wrapping_mul(0x9E37_79B1) >> 20) as usize
}
