//! What the catalog does not know of a delivery stream's validation and plans.

use planner::checks::{self, invalid, matches};
use planner::{Draft, Rules};
use tfplugin::Diagnostic;

use super::destinations::BLOCKS;
use crate::common::time;

const READ_FROM: &str = "msk_source_configuration.read_from_timestamp";

pub fn rules() -> Rules {
    let is_extension = matches(r"^(\.[0-9a-z!_.*'()-]{1,127})?$", "be a dot and a file's extension");
    let is_url = matches(r"^https://.{0,992}$", "be an HTTPS address");
    let processing = BLOCKS.iter().map(|block| format!("{block}.processing_configuration"));
    processing
        .fold(Rules::default(), |rules, block| rules.optional_block(&block))
        .optional_block("server_side_encryption")
        .optional_block("snowflake_configuration.snowflake_role_configuration")
        .normalise("destination", |kind| kind.text().to_lowercase().into())
        .check("extended_s3_configuration.file_extension", is_extension)
        .check("http_endpoint_configuration.url", is_url)
        .check(READ_FROM, checks::rfc3339)
        .same_when(READ_FROM, time::same)
        .rule(has_its_block)
}

fn has_its_block(draft: &mut Draft) -> Result<(), Diagnostic> {
    let kind = draft.get("destination");
    let block = format!("{}_configuration", kind.text());
    match kind.is_set() && draft.get(&block).is_zero() {
        true => Err(invalid("destination", format!("The destination {:?} needs {block}.", kind.text()))),
        false => Ok(()),
    }
}
