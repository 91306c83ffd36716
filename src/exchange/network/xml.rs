//! What XMLBIF and XDSL have in common.

use roxmltree::{Document, Node, ParsingOptions};

use super::Fault;
use super::draft::Draft;
use super::tokens::probability;

pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

pub fn children<'a>(node: Node<'a, 'a>, tags: &'a [&str]) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children()
        .filter(|child| tags.iter().any(|tag| child.tag_name().name().eq_ignore_ascii_case(tag)))
}

/// The texts of the children with one of `tags`, without any comments inside them.
pub fn texts(node: Node, tags: &[&str]) -> Vec<String> {
    let text = |child: Node| {
        child.children().filter(Node::is_text).filter_map(|part| part.text()).collect::<String>()
    };
    children(node, tags).map(|child| text(child).trim().into()).collect()
}

pub fn words(node: Node, tag: &str) -> Vec<String> {
    texts(node, &[tag]).iter().flat_map(|text| text.split_whitespace()).map(String::from).collect()
}

pub fn table(node: Node, tag: &str) -> Result<Option<Vec<f64>>, Fault> {
    let place = children(node, &[tag]).next().map(|child| child.range().start);
    place
        .map(|place| words(node, tag).iter().map(|word| probability(place, word)).collect())
        .transpose()
}

pub fn unsupported(node: Node, kind: &str) -> Fault {
    Fault(
        node.range().start,
        format!("only chance nodes with a table can be read, and this is of the kind \"{kind}\""),
    )
}

pub fn read(text: &str, read_root: fn(Node) -> Result<Draft, Fault>) -> Result<Draft, Fault> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let (start, xml) = (text.len() - text.trim_start().len(), text.trim_start());
    let draft = Document::parse_with_options(xml, options).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        let lines = if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
            usize::MAX
        } else {
            error.pos().row as usize - 1
        };
        let place: usize = xml.trim_end().split_inclusive('\n').take(lines).map(str::len).sum();
        Fault(place, format!("this is not well-formed XML: {error}"))
    });
    let draft = draft.and_then(|document| read_root(document.root_element()));
    draft.map_err(|Fault(place, cause)| Fault(start + place, cause))
}

/// Identifiers need no escaping.
pub fn each(texts: &[impl AsRef<str>], before: &str, after: &str) -> String {
    texts.iter().map(|text| format!("  {before}{}{after}\n", text.as_ref())).collect()
}

pub fn escaped(text: &str) -> String {
    quick_xml::escape::escape(text.replace(char::is_control, " ")).into()
}
