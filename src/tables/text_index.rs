//! Finding the code of a text that a column has had before.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

/// A text of up to eight bytes, as one number. Most cells are so short, and a number is compared without a look at the texts.
#[derive(Clone, Copy)]
pub struct ShortText(u64);

/// It fills the rest of the number, since UTF-8 never has it.
const PADDING: u8 = 0xff;

impl ShortText {
    #[inline(always)]
    pub fn new(text: &str) -> Option<Self> {
        let pack = || text.bytes().rfold(u64::MAX, |packed, byte| packed << 8 | u64::from(byte));
        (text.len() <= 8).then(|| Self(pack()))
    }

    pub fn text(self, bytes: &mut [u8; 8]) -> &str {
        *bytes = self.0.to_le_bytes();
        let length = bytes.iter().position(|&byte| byte == PADDING).unwrap_or(8);
        str::from_utf8(&bytes[..length]).unwrap_or_default()
    }
}

/// Texts get their codes in the order in which they are added.
#[derive(Default)]
pub struct TextIndex {
    /// By code: a short text itself, or a long one's hash.
    keys: Vec<u64>,
    short: HashTable<u16>,
    long: HashTable<u16>,
}

#[inline(always)]
fn hash(of: impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(of)
}

impl TextIndex {
    #[inline(always)]
    pub fn find_short(&self, ShortText(key): ShortText) -> Option<u16> {
        self.short.find(hash(key), |&code| self.keys[usize::from(code)] == key).copied()
    }

    pub fn find_long<'a>(&self, text: &str, text_of: impl Fn(usize) -> &'a str) -> Option<u16> {
        self.long.find(hash(hash(text)), |&code| text_of(code.into()) == text).copied()
    }

    /// There is room for 65,536.
    pub fn add(&mut self, text: &str) {
        let (table, key) = match ShortText::new(text) {
            Some(ShortText(key)) => (&mut self.short, key),
            None => (&mut self.long, hash(text)),
        };
        let code = self.keys.len() as u16;
        self.keys.push(key);
        table.insert_unique(hash(key), code, |&code| hash(self.keys[usize::from(code)]));
    }
}
