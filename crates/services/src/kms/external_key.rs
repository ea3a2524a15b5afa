//! `aws_kms_external_key`: a key whose material is imported.

use engine::{Definition, Unique, call};

use super::{any_key, material};

pub fn define() -> Definition {
    let create = call("CreateKey").at("KeyMetadata").with("Origin", "EXTERNAL");
    any_key::define(&["enabled"], material::declare)
        .planned_by(material::rules())
        .unique(Unique::Not)
        .create(create.adjust(&[], any_key::add_bypass))
        .narrow(|_, keys| any_key::only_of_kind(keys, false, true))
}
