//! XML of a bounded size and depth, and the numbers in its attributes.

use roxmltree::{Document, Node, ParsingOptions};

use super::files::number;

/// The tree takes many times the room of the text. A PETS sequence has under a megabyte.
const MOST_BYTES: usize = 16 << 20;
const MOST_NODES: u32 = 2_000_000;
const DEEPEST: usize = 16;
/// Each element that declares one gets a copy of all the others.
const MOST_NAMESPACES: usize = 100;

pub fn parse(text: &str) -> Result<Document<'_>, String> {
    if text.len() > MOST_BYTES {
        return Err(format!("larger than the limit of {MOST_BYTES} bytes for XML"));
    }
    if text.matches("xmlns").nth(MOST_NAMESPACES).is_some() {
        return Err(format!("more than the limit of {MOST_NAMESPACES} XML namespaces"));
    }
    let options = ParsingOptions { nodes_limit: MOST_NODES, ..Default::default() };
    let document = match Document::parse_with_options(text.trim_start(), options) {
        Err(roxmltree::Error::NodesLimitReached) => {
            Err(format!("more than the limit of {MOST_NODES} XML nodes"))
        }
        parsed => parsed.map_err(|error| format!("not well-formed XML: {error}")),
    }?;
    // Its ancestors include itself and the document.
    let is_too_deep =
        |node: &Node| node.is_element() && node.ancestors().nth(DEEPEST + 1).is_some();
    match document.descendants().find(is_too_deep) {
        Some(node) => Err(located(node, format!("nested deeper than the limit of {DEEPEST}"))),
        None => Ok(document),
    }
}

pub fn attribute(node: Node, name: &str) -> Result<f64, String> {
    let text = node.attribute(name).ok_or_else(|| format!("no `{name}`"));
    text.and_then(number).map_err(|fault| located(node, fault))
}

pub fn located(node: Node, fault: String) -> String {
    let line = node.document().text_pos_at(node.range().start).row;
    format!("line {line}: <{}>: {fault}", node.tag_name().name())
}
