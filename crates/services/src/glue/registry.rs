//! `aws_glue_registry`, and its data source.

use engine::{Call, Definition, Unique, call};
use planner::Rules;

pub fn define() -> Definition {
    super::definition()
        .planned_by(Rules::default().check("registry_name", super::ends_as_name()))
        .identified_by("RegistryArn")
        .unique(Unique::refused(&["registry_name"], super::EXISTS, by_name(&["registry_name"])))
        .create(call("CreateRegistry"))
        .read(call("GetRegistry"))
        .update(call("UpdateRegistry").sends(&["description"]))
        .delete(call("DeleteRegistry").then_wait())
        .member("id", "RegistryId.RegistryArn")
}

pub fn lookup() -> Definition {
    define().as_data_source().search(by_name(&["name"]))
}

fn by_name(name: &'static [&'static str; 1]) -> Call {
    call("GetRegistry").sends(name).member(name[0], "RegistryId.RegistryName")
}
