//! Names that other programs can read. Where a format has comments, they hold the original names,
//! and reading the file back restores them.

use dagsmith_core::dataset::Variable;
use dagsmith_tables::writing::guarded;
use foldhash::{HashMap, HashSet};

use super::NetworkFile;
use super::NetworkFormat;

/// Reserved by some reader of BIF or NET, in some case.
const KEYWORDS: [&str; 22] = [
    "network",
    "variable",
    "probability",
    "property",
    "type",
    "discrete",
    "default",
    "table",
    "net",
    "node",
    "potential",
    "data",
    "states",
    "label",
    "position",
    "continuous",
    "decision",
    "utility",
    "class",
    "experience",
    "function",
    "instance",
];

const NOTE: &str = "dagsmith-original ";

/// A variable's name, or if `state` is given one of its states, and how it is written.
pub struct Renaming {
    pub variable: String,
    pub state: Option<String>,
    pub written: String,
}

/// A network with its names as one format writes them.
pub struct Spelling<'a> {
    pub network: &'a NetworkFile,
    pub names: Vec<String>,
    pub states: Vec<Vec<String>>,
}

fn without_accent(letter: char) -> Option<char> {
    const ACCENTED: &str = "àáâãäåçèéêëìíîïñòóôõöøùúûüýÿßÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝ";
    const PLAIN: &str = "aaaaaaceeeeiiiinoooooouuuuyysAAAAAACEEEEIIIINOOOOOOUUUUY";
    ACCENTED.chars().zip(PLAIN.chars()).find(|pair| pair.0 == letter).map(|pair| pair.1)
}

/// NET has no labels for states, so a text in another script follows its identifier, which keeps nothing
/// of it. The identifier stays for pyAgrum, which tells states apart only by their ASCII.
fn with_script(identifier: String, text: &str) -> String {
    let is_lost = |letter: char| {
        letter.is_alphabetic() && !letter.is_ascii() && without_accent(letter).is_none()
    };
    if !text.contains(is_lost) {
        return identifier;
    }
    format!("{identifier}_{}", text.replace(|letter: char| !letter.is_alphanumeric(), "_"))
}

/// Matches `[A-Za-z][A-Za-z0-9_]*`, and keeps what meaning it can: `<5` becomes `lt_5`.
fn identifier(text: &str, prefix: char) -> String {
    let plain = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let (mut words, letters) = (String::new(), text.replace("<=", "≤").replace(">=", "≥"));
    for (place, letter) in letters.char_indices() {
        let between =
            words.ends_with(plain) && letters[place + letter.len_utf8()..].starts_with(plain);
        match letter {
            '<' => words += " lt ",
            '>' => words += " gt ",
            '≤' => words += " le ",
            '≥' => words += " ge ",
            '+' => words += " plus ",
            '%' => words += " pct ",
            '&' => words += " and ",
            '-' if !between => words += " minus ",
            ',' if text.ends_with(']') => words += " to ",
            _ => words
                .push(without_accent(letter).or(plain(letter).then_some(letter)).unwrap_or(' ')),
        }
    }
    let name = words.split_whitespace().collect::<Vec<_>>().join("_");
    if !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
        format!("{prefix}{name}")
    } else if KEYWORDS.contains(&name.to_lowercase().as_str()) {
        name + "_"
    } else {
        name
    }
}

/// A text that needs no change keeps its name, and the others make way.
fn distinct<'a>(
    texts: impl Iterator<Item = &'a String> + Clone,
    spell: impl Fn(&str) -> String,
) -> Vec<String> {
    let mut taken: HashSet<String> =
        texts.clone().filter(|&text| spell(text) == *text).cloned().collect();
    let unique = |text: &String| {
        let (base, mut copy) = (spell(text), 1);
        let mut name = base.clone();
        while base != *text && !taken.insert(name.clone()) {
            copy += 1;
            name = format!("{base}_{copy}");
        }
        name
    };
    texts.map(unique).collect()
}

impl<'a> Spelling<'a> {
    pub fn new(network: &'a NetworkFile, format: NetworkFormat) -> Self {
        let variables = network.schema.variables();
        let name = |text: &str| match format {
            NetworkFormat::Dot => text.into(),
            // Its parser reserves two names even in quotes, and cannot close a quote after a backslash.
            NetworkFormat::Dagitty if ["node", "graph"].contains(&text) || text.ends_with('\\') => {
                text.replace(char::is_control, " ") + "_"
            }
            NetworkFormat::Dagitty => text.replace(char::is_control, " "),
            NetworkFormat::Tetrad => text
                .replace(|letter: char| letter.is_whitespace() || ",;:()[]".contains(letter), "_"),
            NetworkFormat::ModelString => text.replace(['[', ']', '|', ':'], "_"),
            NetworkFormat::ArcList => guarded(text).into(),
            _ => identifier(text, 'v'),
        };
        let state =
            |text: &str| if format.has_tables() { identifier(text, 's') } else { text.into() };
        let states = |variable: &Variable| {
            let written = distinct(variable.states.iter(), state).into_iter().zip(&variable.states);
            written
                .map(
                    |(id, text)| {
                        if format == NetworkFormat::Net { with_script(id, text) } else { id }
                    },
                )
                .collect()
        };
        Self {
            network,
            names: distinct(variables.iter().map(|variable| &variable.name), name),
            states: variables.iter().map(states).collect(),
        }
    }

    /// In the order of the table's columns.
    pub fn variables(&self) -> impl Iterator<Item = usize> + '_ {
        self.network.schema.column_order().iter().copied()
    }

    /// What people should see, in a format that has a place for it.
    pub fn label(&self, variable: usize) -> &str {
        let variable = &self.network.schema.variables()[variable];
        variable.label.as_ref().unwrap_or(&variable.name)
    }

    pub fn parents(&self, child: usize) -> Vec<&str> {
        self.network.dag.parents(child).iter().map(|parent| self.names[parent].as_str()).collect()
    }

    /// Each change as (variable, state, original).
    fn changes(&self) -> impl Iterator<Item = (usize, Option<usize>, &String)> {
        self.variables().flat_map(move |index| {
            let variable = &self.network.schema.variables()[index];
            let own = (variable.name != self.names[index]).then_some((index, None, &variable.name));
            let states = variable
                .states
                .iter()
                .enumerate()
                .filter(move |&(state, text)| *text != self.states[index][state]);
            own.into_iter().chain(states.map(move |(state, text)| (index, Some(state), text)))
        })
    }

    pub fn renamings(&self) -> Vec<Renaming> {
        let renaming = |(index, state, original): (usize, Option<usize>, &String)| Renaming {
            variable: self.network.schema.variables()[index].name.clone(),
            state: state.map(|_| original.clone()),
            written: state.map_or(&self.names[index], |state| &self.states[index][state]).clone(),
        };
        self.changes().map(renaming).collect()
    }

    /// One comment for each change, the original percent-encoded so that no reader trips on it.
    pub fn notes(&self, open: &str, close: &str) -> String {
        let note = |(index, state, original): (usize, Option<usize>, &String)| {
            let state =
                state.map(|state| format!(".{}", self.states[index][state])).unwrap_or_default();
            let byte = |byte: u8| {
                if byte.is_ascii_alphanumeric() {
                    char::from(byte).into()
                } else {
                    format!("%{byte:02X}")
                }
            };
            let encoded: String = original.bytes().map(byte).collect();
            format!("{open} {NOTE}{}{state}={encoded}{close}\n", self.names[index])
        };
        self.changes().map(note).collect()
    }
}

fn decoded(text: &str) -> Option<String> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

/// Notes that would make two names alike are from before an edit, and are ignored.
pub fn restore_names(written: Vec<Variable>, text: &str) -> Vec<Variable> {
    let notes = text.split(NOTE).skip(1).filter_map(|rest| {
        let (key, original) = rest.split_whitespace().next()?.split_once('=')?;
        Some((key, decoded(original)?))
    });
    let notes: HashMap<&str, String> = notes.collect();
    let original = |key: &str, written: &String| notes.get(key).unwrap_or(written).clone();
    let restore = |variable @ Variable { name, states, .. }: &Variable| Variable {
        name: original(name, name),
        states: states.iter().map(|state| original(&format!("{name}.{state}"), state)).collect(),
        // The label of a renamed variable is only its name again, as far as the format could hold it.
        label: variable.label.clone().filter(|_| !notes.contains_key(name.as_str())),
        ..variable.clone()
    };
    let restored: Vec<Variable> = written.iter().map(restore).collect();
    let differ = |names: Vec<&String>| names.iter().collect::<HashSet<_>>().len() == names.len();
    let sound = differ(restored.iter().map(|variable| &variable.name).collect())
        && restored.iter().all(|variable| differ(variable.states.iter().collect()));
    if sound { restored } else { written }
}

/// A label that two variables share is followed by each one's name.
pub fn named_by_labels(variables: Vec<Variable>) -> Vec<Variable> {
    let wanted: Vec<&String> =
        variables.iter().map(|one| one.label.as_ref().unwrap_or(&one.name)).collect();
    let named = |(variable, &label): (&Variable, &&String)| {
        let is_shared = wanted.iter().filter(|&&other| other == label).count() > 1;
        let name = if is_shared { format!("{label} ({})", variable.name) } else { label.clone() };
        Variable { name, label: None, ..variable.clone() }
    };
    let named: Vec<Variable> = variables.iter().zip(&wanted).map(named).collect();
    let names: HashSet<&String> = named.iter().map(|one| &one.name).collect();
    if names.len() == named.len() { named } else { variables }
}

/// Every digit that tells the number from its neighbours.
pub fn numbers(values: &[f64], separator: &str) -> String {
    values.iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(separator)
}
