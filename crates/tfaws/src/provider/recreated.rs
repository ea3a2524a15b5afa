//! The types that `recreate_in_place` lists.

use catalog::Kind;
use engine::Implemented;
use tfplugin::{Diagnostic, Value};

/// The argument wins, even when it is empty. The variable is for teams that also run the peer.
pub fn recreated_types(config: &Value) -> Result<Vec<Implemented>, Diagnostic> {
    let find = |name: &str, setting: &str| {
        let invalid = |reason: &str| {
            Diagnostic::error(format!("Invalid {setting}"), format!("It cannot apply to {name:?}: {reason}."))
        };
        let ty =
            services::find(Kind::Resource, name).ok_or_else(|| invalid("tfaws has no such resource type"))?;
        ty.refuses_recreation().map_or(Ok(ty), |reason| Err(invalid(reason)))
    };
    let argument = config.get("recreate_in_place");
    if argument.is_null() {
        let listed = std::env::var_os(catalog::RECREATE_VARIABLE).unwrap_or_default();
        let listed = listed.to_string_lossy().replace(',', " ");
        return listed.split_whitespace().map(|name| find(name, catalog::RECREATE_VARIABLE)).collect();
    }
    let names = argument.items().iter().filter(|name| name.is_set());
    let found: Result<_, _> = names.map(|name| find(name.text(), "recreate_in_place")).collect();
    found.map_err(|error| error.at("recreate_in_place"))
}
