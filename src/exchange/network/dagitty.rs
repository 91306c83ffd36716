//! dagitty's text, as in `dag { U [latent]  X <- U -> Y  X -> {M Y} }`.

use dagsmith_core::graph::Endpoint;

use super::Fault;
use super::draft::Draft;
use super::spelling::Spelling;

/// The longer of two that start alike comes first.
const EDGES: [&str; 9] = ["<->", "<-@", "@->", "@-@", "@--", "--@", "->", "<-", "--"];
const DEEPEST: usize = 32;

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '.'
}

/// What follows the graph's opening brace. In R the text stands inside a call, which is passed over.
pub fn body(text: &str) -> Option<&str> {
    let (head, body) = text.split_once('{')?;
    let head = head.split_once("dagitty(").map_or(head, |(_, inside)| inside);
    let kind = head.split(|letter| !is_in_word(letter)).find(|word| !word.is_empty())?;
    ["dag", "mag", "pdag", "pag"].contains(&kind.to_lowercase().as_str()).then_some(body)
}

struct Parser<'a> {
    length: usize,
    rest: &'a str,
    draft: Draft,
}

impl Parser<'_> {
    fn place(&self) -> usize {
        self.length - self.rest.len()
    }

    fn skip_space(&mut self) {
        self.rest =
            self.rest.trim_start_matches(|own: char| own.is_whitespace() || ";,".contains(own));
    }

    fn takes(&mut self, mark: &str) -> bool {
        self.skip_space();
        self.rest.strip_prefix(mark).inspect(|rest| self.rest = rest).is_some()
    }

    /// In quotes, a backslash is special only before another quote.
    fn name(&mut self) -> Result<String, Fault> {
        if self.takes("\"") {
            let rest = self.rest;
            let mut quotes = rest.match_indices('"').map(|(end, _)| end);
            let end = quotes.find(|&end| !rest[..end].ends_with('\\'));
            let end = end.ok_or_else(|| Fault(self.place(), "a quote is never closed".into()))?;
            self.rest = &rest[end + 1..];
            return Ok(rest[..end].replace("\\\"", "\""));
        }
        let end = self.rest.find(|own| !is_in_word(own)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        if word.is_empty() {
            let cause = match rest.lines().next() {
                None => "the graph's closing brace is missing".into(),
                Some(line) => format!("expected a name, but found \"{line:.30}\""),
            };
            return Err(Fault(self.place(), cause));
        }
        self.rest = rest;
        Ok(word.into())
    }

    /// The value that follows a key, if one does.
    fn takes_value(&mut self) -> Result<bool, Fault> {
        let has_value = self.takes("=");
        if has_value {
            self.takes("-");
            self.name()?;
        }
        Ok(has_value)
    }

    /// Reads any list in square brackets, and says whether it calls a variable unmeasured.
    fn attributes(&mut self) -> Result<bool, Fault> {
        let (is_open, mut is_latent) = (self.takes("["), false);
        while is_open && !self.takes("]") {
            is_latent |=
                ["latent", "unobserved", "l", "u"].contains(&self.name()?.to_lowercase().as_str());
            self.takes_value()?;
        }
        Ok(is_latent)
    }

    /// A variable, or all those in a pair of braces. An option of the whole graph has none.
    fn operand(&mut self, depth: usize) -> Result<Vec<usize>, Fault> {
        if self.takes("{") {
            return self.statements(depth + 1);
        }
        let (place, name) = (self.place(), self.name()?);
        let is_option = self.takes_value()? || name == "graph";
        let is_latent = self.attributes()?;
        if is_option {
            return Ok(Vec::new());
        }
        let variable = self.draft.mention(place, &name)?;
        if is_latent {
            self.draft.hide(variable);
        }
        Ok(vec![variable])
    }

    fn join(
        &mut self,
        place: usize,
        left: &[usize],
        sign: &str,
        right: &[usize],
    ) -> Result<(), Fault> {
        for (a, b) in left.iter().flat_map(|&a| right.iter().map(move |&b| (a, b))) {
            match sign {
                "->" => self.draft.add_arc(place, a, b),
                "<-" => self.draft.add_arc(place, b, a),
                "<->" => self.draft.add_hidden_cause(place, [a, b])?,
                _ => return Err(Fault::open_edge(place, sign)),
            }
        }
        Ok(())
    }

    /// Up to a closing brace. Gives the variables that they name.
    fn statements(&mut self, depth: usize) -> Result<Vec<usize>, Fault> {
        if depth > DEEPEST {
            return Err(Fault(self.place(), format!("braces are nested more than {DEEPEST} deep")));
        }
        let mut named = Vec::new();
        while !self.takes("}") {
            let mut left = self.operand(depth)?;
            while let Some(sign) = EDGES.into_iter().find(|sign| self.takes(sign)) {
                let (place, right) = (self.place(), self.operand(depth)?);
                self.join(place, &left, sign, &right)?;
                named.extend(std::mem::replace(&mut left, right));
            }
            named.extend(left);
            self.attributes()?;
        }
        named.sort_unstable();
        named.dedup();
        Ok(named)
    }
}

pub fn read(text: &str) -> Result<Draft, Fault> {
    let rest = body(text).unwrap_or_default();
    let mut parser = Parser { length: text.len(), rest, draft: Draft::default() };
    parser.statements(0).map(|_| parser.draft)
}

pub fn write(Spelling { network, names, .. }: &Spelling) -> String {
    let quoted = |at: usize| format!("\"{}\"", names[at].replace('"', "\\\""));
    let mut text = String::from(if network.pag.is_some() { "pag {\n" } else { "dag {\n" });
    for &variable in network.schema.column_order() {
        let role = if network.latent.contains(variable) { " [latent]" } else { "" };
        text += &format!("  {}{role}\n", quoted(variable));
    }
    for ([from, to], marks) in network.edges() {
        let sign = match marks {
            [Endpoint::Tail, _] => "->",
            [Endpoint::Arrow, _] => "<->",
            [Endpoint::Circle, Endpoint::Arrow] => "@->",
            [Endpoint::Circle, _] => "@-@",
        };
        text += &format!("  {} {sign} {}\n", quoted(from), quoted(to));
    }
    text + "}\n"
}
