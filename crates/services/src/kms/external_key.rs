//! `aws_kms_external_key`: a key whose material is imported.

use engine::{Context, Definition, JsonExt, Unique, call};
use tfplugin::Value;

use super::{any_key, material};

pub fn define() -> Definition {
    let create = call("CreateKey").at("KeyMetadata").with("Origin", "EXTERNAL");
    any_key::define(&["enabled"], material::declare)
        .planned_by(material::rules().stays_null(&["key_spec"]))
        .unique(Unique::Not)
        .create(create.adjust(&[], any_key::add_bypass))
        .narrow(|_, keys| any_key::only_of_kind(keys, false, true))
        .derive("key_spec", key_spec)
}

/// As with the peer, a state that has gone without it stays so. A create or an import learns it.
fn key_spec(cx: &Context) -> Value {
    let is_without = !cx.creating && cx.prior.get("key_state").is_set() && cx.prior.get("key_spec").is_null();
    if is_without { Value::Null } else { cx.found.text("KeySpec").into() }
}
