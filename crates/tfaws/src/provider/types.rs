//! Finds a type by its name, and answers the calls that need no configured provider.

use catalog::{Kind, Schema};
use engine::Implemented;
use planner::{Planner, Rules};
use tfplugin::{Diagnostic, UpgradeRequest, ValidateRequest, Value};

pub fn implemented(kind: Kind, name: &str) -> Result<Implemented, Diagnostic> {
    services::find(kind, name).ok_or_else(|| not_implemented(kind, name))
}

/// A type that is not implemented validates too, so that `count = 0` works.
pub fn validate(kind: Kind, request: &ValidateRequest) -> Vec<Diagnostic> {
    let name = &request.type_name;
    let Some(schema) = catalog::schema(kind, name) else { return vec![not_implemented(kind, name)] };
    let mut diagnostics = match services::find(kind, name) {
        Some(ty) => ty.planner().validate(&request.config),
        None => validate_by_schema(schema, &request.config),
    };
    if kind == Kind::Resource && !request.write_only_allowed {
        diagnostics.extend(engine::refuse_write_only(schema, &request.config));
    }
    diagnostics
}

pub fn validate_by_schema(schema: &Schema, config: &Value) -> Vec<Diagnostic> {
    Planner { schema, rules: &Rules::default() }.validate(config)
}

pub fn upgrade_state(
    UpgradeRequest { type_name, version, raw }: &UpgradeRequest,
) -> Result<Value, Diagnostic> {
    engine::upgrade_state(schema_of(type_name)?, services::find(Kind::Resource, type_name), *version, raw)
}

pub fn upgrade_identity(
    UpgradeRequest { type_name, version, raw }: &UpgradeRequest,
) -> Result<Value, Diagnostic> {
    engine::upgrade_identity(schema_of(type_name)?, *version, raw)
}

fn schema_of(name: &str) -> Result<&'static Schema, Diagnostic> {
    catalog::schema(Kind::Resource, name).ok_or_else(|| not_implemented(Kind::Resource, name))
}

fn not_implemented(kind: Kind, name: &str) -> Diagnostic {
    let noun = match kind {
        Kind::Resource => "resource type",
        Kind::Data => "data source",
        Kind::Ephemeral => "ephemeral resource",
        Kind::Action => "action",
    };
    Diagnostic::error(
        format!("tfaws does not implement the {noun} {name} yet"),
        "Nothing was changed. `tfaws types` lists what it implements. Use hashicorp/aws for this configuration.",
    )
}
