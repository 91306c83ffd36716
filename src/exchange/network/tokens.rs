//! Words, quoted texts and marks, for BIF and NET.

use std::borrow::Cow;

use super::Fault;

#[derive(Clone, Copy)]
pub struct Syntax {
    /// Characters that are tokens on their own.
    pub marks: &'static str,
    /// What opens a comment, and what closes it.
    pub comments: &'static [(&'static str, &'static [&'static str])],
}

pub const LINE_ENDS: &[&str] = &["\n", "\r"];

pub struct Token<'a> {
    pub place: usize,
    pub text: Cow<'a, str>,
    is_mark: bool,
}

impl Token<'_> {
    pub fn is(&self, mark: &str) -> bool {
        self.is_mark && self.text == mark
    }

    pub fn is_word(&self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn unexpected(&self, wanted: &str) -> Fault {
        let found: String = self.text.chars().take(40).collect();
        Fault(self.place, format!("expected {wanted}, but found \"{found}\""))
    }
}

pub fn probability(place: usize, text: &str) -> Result<f64, Fault> {
    let value = text.parse().ok().filter(|value: &f64| value.is_finite() && *value >= 0.0);
    value.ok_or_else(|| Fault(place, format!("expected a probability, but found \"{text}\"")))
}

pub struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    syntax: Syntax,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, syntax: Syntax) -> Self {
        Self { text, rest: text, syntax }
    }

    /// Skips spaces and comments, and says whether nothing else is left.
    pub fn at_end(&mut self) -> bool {
        loop {
            self.rest = self.rest.trim_start();
            let opened = self
                .syntax
                .comments
                .iter()
                .find_map(|(open, closers)| Some((self.rest.strip_prefix(open)?, closers)));
            let Some((inside, closers)) = opened else { return self.rest.is_empty() };
            let after = inside.char_indices().find_map(|(place, _)| {
                closers.iter().find_map(|closer| inside[place..].strip_prefix(closer))
            });
            self.rest = after.unwrap_or_default();
        }
    }

    pub fn next(&mut self) -> Result<Token<'a>, Fault> {
        if self.at_end() {
            return Err(Fault(
                self.text.trim_end().len(),
                "the file ends in the middle of a statement".into(),
            ));
        }
        let (place, marks) = (self.text.len() - self.rest.len(), self.syntax.marks);
        if let Some(inside) = self.rest.strip_prefix('"') {
            return self.quoted(place, inside);
        }
        let is_mark = self.rest.starts_with(|letter| marks.contains(letter));
        let ends_word = |letter: char| letter.is_whitespace() || marks.contains(letter);
        let word = self.rest.split(ends_word).next().unwrap_or_default();
        // A comment may follow a word directly.
        let word = word.split("//").next().filter(|start| !start.is_empty()).unwrap_or(word);
        let (text, rest) = self.rest.split_at(if is_mark { 1 } else { word.len() });
        self.rest = rest;
        Ok(Token { place, text: text.into(), is_mark })
    }

    fn quoted(&mut self, place: usize, inside: &'a str) -> Result<Token<'a>, Fault> {
        let (mut text, mut letters) = (String::new(), inside.chars());
        loop {
            match letters.next().ok_or_else(|| Fault(place, "a quote is never closed".into()))? {
                '"' => break,
                '\\' => text.extend(letters.next()),
                letter => text.push(letter),
            }
        }
        self.rest = letters.as_str();
        Ok(Token { place, text: text.into(), is_mark: false })
    }

    pub fn expect(&mut self, mark: &str) -> Result<(), Fault> {
        let token = self.next()?;
        if token.is(mark) { Ok(()) } else { Err(token.unexpected(&format!("\"{mark}\""))) }
    }

    /// The next token, or `None` if that is the mark which closes a block.
    pub fn before(&mut self, close: &str) -> Result<Option<Token<'a>>, Fault> {
        self.next().map(|token| Some(token).filter(|token| !token.is(close)))
    }

    /// All tokens up to `close`. Marks other than the `allowed` ones mean that it is missing.
    pub fn until(&mut self, close: &str, allowed: &str) -> Result<Vec<Token<'a>>, Fault> {
        let mut tokens = Vec::new();
        while let Some(token) = self.before(close)? {
            if token.is_mark && !allowed.contains(&*token.text) {
                return Err(token.unexpected(&format!("\"{close}\"")));
            }
            tokens.push(token);
        }
        Ok(tokens)
    }

    pub fn skip_to(&mut self, close: &str) -> Result<(), Fault> {
        self.until(close, self.syntax.marks).map(drop)
    }

    /// Skips free text and its semicolon. Nothing in it is a comment, and a semicolon between quotes on
    /// one line does not end it.
    pub fn skip_text(&mut self) -> Result<(), Fault> {
        while let Some(place) = self.rest.find([';', '"']) {
            let (mark, after) = self.rest[place..].split_at(1);
            let quoted = after.find(['"', '\n', '\r']).filter(|&end| after[end..].starts_with('"'));
            self.rest = after;
            match (mark, quoted) {
                (";", _) => return Ok(()),
                (_, Some(end)) => self.rest = &after[end + 1..],
                _ => {}
            }
        }
        self.skip_to(";")
    }

    /// The numbers up to a semicolon, however they are grouped.
    pub fn probabilities(&mut self, grouping: &str) -> Result<Vec<f64>, Fault> {
        let tokens = self.until(";", grouping)?;
        tokens
            .iter()
            .filter(|token| !token.is_mark)
            .map(|token| probability(token.place, &token.text))
            .collect()
    }
}

/// The words of a list. Between commas, several words are one name if `is_name` says so.
pub fn names(tokens: &[Token], is_name: impl Fn(&str) -> bool) -> Vec<String> {
    let group = |group: &[Token]| {
        let words: Vec<String> = group
            .iter()
            .filter(|token| !token.is_mark)
            .map(|token| token.text.to_string())
            .collect();
        if words.len() > 1 && is_name(&words.join(" ")) { vec![words.join(" ")] } else { words }
    };
    tokens.split(|token| token.is_mark).flat_map(group).collect()
}
