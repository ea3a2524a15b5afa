//! The interface of hashicorp/aws as data: what each type looks like to Terraform.
//!
//! `cargo xtask catalog` writes `data/`. The build script turns that into the protocol's ready-made replies
//! and into compressed text, of which a type's part is parsed when it is first asked for.

mod embedded;
mod schema;
pub mod text;
pub mod wire;

pub use embedded::{
    IDENTITY_SCHEMAS_REPLY, SCHEMA_REPLY, is_retired, list_schema, names, provider, provider_meta, schema,
    type_of,
};
pub use schema::{Check, Dialect, Fact, Field, Identity, IdentityField, Kind, Relation, Schema};

/// Stands in for the provider argument `recreate_in_place`, which the peer rejects.
pub const RECREATE_VARIABLE: &str = "TFAWS_RECREATE_IN_PLACE";

/// Types that are neither in the catalog nor served, so that the CLI itself refuses them. They hold most of
/// the peer's attributes, and the CLI decodes the whole schema on every command. The data source
/// `aws_quicksight_analysis` is as large as its resource, and is left out with it.
pub const GIANT_TYPES: [&str; 6] = [
    "aws_quicksight_analysis",
    "aws_quicksight_dashboard",
    "aws_quicksight_template",
    "aws_wafv2_rule_group",
    "aws_wafv2_web_acl",
    "aws_wafv2_web_acl_rule",
];
