//! Network files. Each reader fills a [`draft::Draft`], which checks it and puts its tables in order.

mod arc_list;
mod bif;
mod contents;
mod dagitty;
mod draft;
mod fault;
mod graphs;
mod kinds;
mod net;
mod noisy_max;
mod spelling;
mod tetrad;
mod tokens;
mod typed;
mod xdsl;
mod xml;
mod xmlbif;

pub use contents::NetworkFile;
pub use kinds::NetworkFormat;
pub use spelling::Renaming;
pub use typed::{TypedVariable, typed_network};

use dagsmith_tables::text::{Decoded, Region, TextError, decode, line_at};
use fault::Fault;
use spelling::Spelling;

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error("line {line}: {cause}")]
    Invalid { line: usize, cause: String },
    #[error("this is {0}, which cannot be read; save the network as BIF, XMLBIF, XDSL or NET")]
    OtherKind(&'static str),
}

/// By a file's ending, and by a text that stands near its start.
const OTHER_KINDS: [(&str, &str, &str); 4] = [
    (".dsc", "belief network", "a DSC file of MSBNx"),
    (".dne", "// ~->[DNET", "a DNE file of Netica"),
    (".pgmx", "<ProbModelXML", "a ProbModelXML file of OpenMarkov"),
    (".uai", "BAYES\n", "a UAI file"),
];

fn other_kind(name: &str, text: &str) -> Option<&'static str> {
    let is_it = |(ending, opening, _): &&(&str, &str, &str)| {
        let mut starts = text.split_inclusive('\n').take(5);
        name.to_lowercase().ends_with(ending) || starts.any(|line| line.starts_with(opening))
    };
    OTHER_KINDS.iter().find(is_it).map(|&(_, _, kind)| kind)
}

/// `name` is the file's. Its ending only counts where the contents are too broken to tell.
fn detect(name: &str, text: &str) -> NetworkFormat {
    let first_words = |syntax| {
        let mut tokens = tokens::Tokens::new(text, syntax);
        let words = std::iter::from_fn(|| tokens.next().ok()).take(8);
        words.map(|token| token.text.to_lowercase()).collect::<Vec<_>>()
    };
    let opens = |syntax, keywords: &[&str]| {
        let words = first_words(syntax);
        words.first().is_some_and(|word| keywords.contains(&word.as_str()))
            && words.iter().any(|word| word == "{")
    };
    match (
        text.trim_start().chars().next(),
        name.rsplit('.').next().unwrap_or_default().to_lowercase().as_str(),
    ) {
        (Some('<'), _) if text.contains("<smile") => NetworkFormat::Xdsl,
        (Some('<'), _) => NetworkFormat::Xmlbif,
        (Some('['), _) => NetworkFormat::ModelString,
        _ if opens(bif::SYNTAX, &["network", "variable"]) => NetworkFormat::Bif,
        _ if opens(net::SYNTAX, &["net", "class", "node", "discrete"]) => NetworkFormat::Net,
        _ if text.contains(tetrad::NODES) || text.contains(tetrad::EDGES) => NetworkFormat::Tetrad,
        _ if dagitty::body(text).is_some() => NetworkFormat::Dagitty,
        _ if opens(bif::SYNTAX, &["digraph", "graph", "strict"]) => NetworkFormat::Dot,
        (_, "bif") => NetworkFormat::Bif,
        (_, "net") => NetworkFormat::Net,
        _ => NetworkFormat::ArcList,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NetworkOptions {
    /// Detected if it is left out.
    pub encoding: Option<String>,
    pub region: Option<Region>,
    /// Whether a variable that has a label goes by that.
    pub by_labels: bool,
}

/// Also gives the file's format and the name of its encoding.
pub fn read_network(
    name: &str,
    bytes: &[u8],
    options: &NetworkOptions,
) -> Result<(NetworkFile, NetworkFormat, &'static str), NetworkError> {
    let Decoded { text, encoding, .. } =
        decode(bytes, options.encoding.as_deref(), options.region)?;
    if let Some(kind) = other_kind(name, &text) {
        return Err(NetworkError::OtherKind(kind));
    }
    let format = detect(name, &text);
    let draft = match format {
        NetworkFormat::Bif => bif::read(&text),
        NetworkFormat::Net => net::read(&text),
        NetworkFormat::Xmlbif => xml::read(&text, xmlbif::read),
        NetworkFormat::Xdsl | NetworkFormat::XdslPyagrum => xml::read(&text, xdsl::read),
        NetworkFormat::ModelString => graphs::read_model_string(&text),
        NetworkFormat::ArcList => arc_list::read(&text),
        NetworkFormat::Dagitty => dagitty::read(&text),
        NetworkFormat::Tetrad => tetrad::read(&text),
        NetworkFormat::Dot => Err(Fault(
            0,
            "DOT can be written but not read; use dagitty's text, a model string or a list of arcs"
                .into(),
        )),
    };
    draft
        .and_then(|draft| draft.finish(format.has_tables(), &text, options.by_labels))
        .map(|network| (network, format, encoding.name()))
        .map_err(|Fault(place, cause)| NetworkError::Invalid {
            line: line_at(&text, place.min(text.len())),
            cause,
        })
}

/// The network must have tables if the format does.
pub fn write_network(network: &NetworkFile, format: NetworkFormat) -> (String, Vec<Renaming>) {
    let spelling = Spelling::new(network, format);
    let write = match format {
        NetworkFormat::Bif => bif::write,
        NetworkFormat::Net => net::write,
        NetworkFormat::Xmlbif => xmlbif::write,
        NetworkFormat::Xdsl => xdsl::write,
        NetworkFormat::XdslPyagrum => xdsl::write_for_pyagrum,
        NetworkFormat::Dot => graphs::write_dot,
        NetworkFormat::Dagitty => dagitty::write,
        NetworkFormat::Tetrad => tetrad::write,
        NetworkFormat::ModelString => graphs::write_model_string,
        NetworkFormat::ArcList => arc_list::write,
    };
    (write(&spelling), spelling.renamings())
}
