//! One tree for HCL and for its JSON form, so that what reads it is written once.

use std::ops::Range;

use hcl_edit::Span;
use hcl_edit::expr::{Expression, ObjectKey};
use hcl_edit::structure::{Body, Structure};
use jsonc_parser::ast::Value as Json;
use jsonc_parser::common::Ranged;

use super::files::without_bom;

/// A block's type, a label, an attribute or an object's key. A list is its key repeated for each element.
#[derive(Debug, Default)]
pub struct Node {
    pub key: String,
    /// Where the block or the value is in the file, in bytes.
    pub span: Range<usize>,
    /// A string or a number, or the name that a reference starts with.
    pub text: String,
    pub children: Vec<Node>,
}

/// Never quotes the line, which may hold a secret.
#[derive(Debug)]
pub struct SyntaxError {
    pub line: usize,
    pub message: String,
}

impl Node {
    pub fn from_hcl(source: &str) -> Result<Self, SyntaxError> {
        let body = hcl_edit::parser::parse_body(&blank_bom(source)).map_err(|error| SyntaxError {
            line: error.location().line(),
            message: error.message().to_owned(),
        })?;
        Ok(Self { children: hcl_body(&body), ..Self::default() })
    }

    pub fn from_json(source: &str) -> Result<Self, SyntaxError> {
        let source = blank_bom(source);
        let parsed = jsonc_parser::parse_to_ast(&source, &Default::default(), &Default::default())
            .map_err(|error| SyntaxError { line: error.line_display(), message: error.kind().to_string() })?;
        let roots = parsed.value.iter().flat_map(|value| json_nodes("", value));
        Ok(Self { children: roots.flat_map(|root| root.children).collect(), ..Self::default() })
    }

    pub fn all<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.key == key)
    }

    /// What lies one level below each `key`: the labels of blocks, or the attributes inside them.
    pub fn below<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Self> {
        self.all(key).flat_map(|node| &node.children)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.key == key)
    }

    pub fn text_of(&self, key: &str) -> Option<&str> {
        self.get(key).map(|node| node.text.as_str())
    }
}

/// Spaces in place of a byte order mark leave every offset true.
fn blank_bom(source: &str) -> String {
    let rest = without_bom(source);
    " ".repeat(source.len() - rest.len()) + rest
}

fn hcl_body(body: &Body) -> Vec<Node> {
    let nodes = |structure: &Structure| match structure {
        Structure::Attribute(attribute) => hcl_nodes(attribute.key.as_str(), &attribute.value),
        Structure::Block(block) => {
            let span = block.span().unwrap_or_default();
            let keys =
                [block.ident.as_str()].into_iter().chain(block.labels.iter().map(|label| label.as_str()));
            keys.rev().fold(hcl_body(&block.body), |children, key| {
                vec![Node { key: key.to_owned(), span: span.clone(), text: String::new(), children }]
            })
        }
    };
    body.iter().flat_map(nodes).collect()
}

fn hcl_nodes(key: &str, value: &Expression) -> Vec<Node> {
    let mut node = Node { key: key.to_owned(), span: value.span().unwrap_or_default(), ..Node::default() };
    match value {
        Expression::Array(items) if !items.is_empty() => {
            return items.iter().flat_map(|item| hcl_nodes(key, item)).collect();
        }
        Expression::Object(entries) => {
            for (name, inner) in entries.iter() {
                let name = match name {
                    ObjectKey::Ident(name) => name.as_str().to_owned(),
                    ObjectKey::Expression(name) => hcl_text(name),
                };
                node.children.extend(hcl_nodes(&name, inner.expr()));
            }
        }
        _ => node.text = hcl_text(value),
    }
    vec![node]
}

fn hcl_text(value: &Expression) -> String {
    match value {
        Expression::String(text) => text.as_str().to_owned(),
        Expression::Number(number) => number.value().to_string(),
        Expression::Variable(name) => name.as_str().to_owned(),
        Expression::Traversal(reference) => hcl_text(&reference.expr),
        _ => String::new(),
    }
}

fn json_nodes(key: &str, value: &Json) -> Vec<Node> {
    let mut node = Node { key: key.to_owned(), span: value.start()..value.end(), ..Node::default() };
    match value {
        Json::Array(items) if !items.elements.is_empty() => {
            return items.elements.iter().flat_map(|item| json_nodes(key, item)).collect();
        }
        Json::Object(object) => {
            // Terraform takes "//" for a comment.
            let entries = object.properties.iter().filter(|entry| entry.name.as_str() != "//");
            node.children = entries.flat_map(|entry| json_nodes(entry.name.as_str(), &entry.value)).collect();
        }
        Json::StringLit(text) => node.text = text.value.to_string(),
        Json::NumberLit(number) => node.text = number.value.to_owned(),
        _ => {}
    }
    vec![node]
}
