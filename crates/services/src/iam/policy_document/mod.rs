//! The data source `aws_iam_policy_document`, which calls nothing.
//!
//! Its text is the peer's to the byte, since other resources store it and compare it as text.

mod document;
mod set_order;

use engine::{Context, Definition, Error, Result};
use planner::{Rules, checks};
use serde_json::json;
use tfplugin::Value;

use crate::common::hash;
use crate::common::json::escape_markup;
use document::{Document, Statement};

const ARGUMENTS: &[&str] = &[
    "override_json",
    "override_policy_documents",
    "policy_id",
    "source_json",
    "source_policy_documents",
    "statement",
    "version",
];

pub fn define() -> Definition {
    let rules = Rules::default()
        .defaults_to("version", "2012-10-17")
        .defaults_to("statement.effect", "Allow")
        .check("override_json", checks::length(0..=0))
        .check("source_json", checks::length(0..=0))
        .check("override_policy_documents", checks::json)
        .check("source_policy_documents", checks::json);
    Definition::default()
        .planned_by(rules)
        .local(ARGUMENTS)
        .side_read_with(&["id", "json", "minified_json"], render)
}

async fn render(cx: Context) -> Result<Value> {
    let mut merged = Document::default();
    for source in documents(&cx, "source_policy_documents")? {
        refuse_repeated_sids(merged.statements.iter().chain(&source.statements), "source_policy_documents")?;
        merged.merge(source);
    }
    let own = Document::written(&cx.object)?;
    refuse_repeated_sids(own.statements.iter(), "the statement blocks")?;
    merged.merge(own);
    documents(&cx, "override_policy_documents")?.into_iter().for_each(|document| merged.merge(document));

    let write = |text: serde_json::Result<String>| text.map_err(|error| Error::Failed(error.to_string()));
    let pretty = escape_markup(&write(serde_json::to_string_pretty(&merged))?);
    let minified = escape_markup(&write(serde_json::to_string(&merged))?);
    Ok(json!({"id": hash::of(&pretty).to_string(), "json": pretty, "minified_json": minified}).into())
}

fn documents(cx: &Context, attribute: &str) -> Result<Vec<Document>> {
    let texts = cx.get(attribute).items().iter().enumerate().filter(|(_, text)| text.is_set());
    let parse = |(index, text): (usize, &Value)| {
        let invalid = |error| Error::Failed(format!("{attribute}[{index}] is not a policy: {error}"));
        serde_json::from_str(text.text()).map_err(invalid)
    };
    texts.map(parse).collect()
}

fn refuse_repeated_sids<'a>(statements: impl Iterator<Item = &'a Statement>, place: &str) -> Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    match statements.map(|statement| &statement.sid).find(|sid| !sid.is_empty() && !seen.insert(*sid)) {
        Some(sid) => {
            Err(Error::Failed(format!("The Sid {sid:?} is used twice in {place}. Make each unique.")))
        }
        None => Ok(()),
    }
}
