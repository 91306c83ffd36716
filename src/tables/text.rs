//! From bytes to text, and from a place in it to a line number.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

/// The detector is slow, so it is shown no more than this many bytes past the first that is not ASCII.
const SAMPLE: usize = 1 << 17;

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error(
        "line {0} has a control character, so this is a binary file, or else text whose encoding must be named, such as UTF-16"
    )]
    Binary(usize),
    #[error("\"{0}\" is not a known text encoding; try utf-8, utf-16le or windows-1252")]
    UnknownEncoding(String),
}

pub struct Decoded<'a> {
    /// Without its byte-order mark.
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    /// Whether some bytes made no sense, and stand as U+FFFD.
    pub is_malformed: bool,
}

/// A country, by which the detector breaks ties between encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Region([u8; 2]);

impl Region {
    /// From two letters, such as `RU`. The detector takes them for the country's domain.
    pub fn new(code: &str) -> Option<Self> {
        let letters: [u8; 2] = code.to_ascii_lowercase().as_bytes().try_into().ok()?;
        letters.iter().all(u8::is_ascii_lowercase).then_some(Self(letters))
    }
}

fn detect(bytes: &[u8], region: Option<Region>) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(region.as_ref().map(|region| &region.0[..]), Utf8Detection::Allow)
}

pub fn named_encoding(label: &str) -> Result<&'static Encoding, TextError> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| TextError::UnknownEncoding(label.into()))
}

/// A byte-order mark overrules `label`, as it does on the web.
pub fn decode<'a>(
    bytes: &'a [u8],
    label: Option<&str>,
    region: Option<Region>,
) -> Result<Decoded<'a>, TextError> {
    let encoding = label.map_or_else(|| Ok(detect(bytes, region)), named_encoding)?;
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    // No table starts with control characters, and any binary file soon has some.
    let is_control = |byte: u8| matches!(byte, 0..=8 | 14..=25);
    match text.bytes().take(4096).position(is_control).or_else(|| text.find('\0')) {
        Some(place) => Err(TextError::Binary(line_at(&text, place))),
        None => Ok(Decoded { text, encoding, is_malformed }),
    }
}

/// The number of line ends, whether they are LF, CRLF or CR.
pub fn line_ends(text: &[u8]) -> usize {
    text.iter()
        .enumerate()
        .filter(|&(place, &byte)| {
            byte == b'\n' || (byte == b'\r' && text.get(place + 1) != Some(&b'\n'))
        })
        .count()
}

/// The line, from 1, that holds the byte at `place`.
pub fn line_at(text: &str, place: usize) -> usize {
    1 + line_ends(&text.as_bytes()[..place])
}

/// Each line that is not blank, trimmed, with the place where it starts.
pub fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    lines.map(move |line| (line.as_ptr() as usize - text.as_ptr() as usize, line))
}
