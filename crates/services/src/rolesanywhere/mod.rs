//! IAM Roles Anywhere.

mod profile;
mod trust_anchor;

use engine::{Context, Definition, Entry, Service, Tagging, Unique, call, resource};

pub static TYPES: [Entry; 2] = [
    resource(&["aws_rolesanywhere_profile"], profile::define),
    resource(&["aws_rolesanywhere_trust_anchor"], trust_anchor::define),
];

/// The operations that turn an object on and off.
struct Switch {
    on: &'static str,
    off: &'static str,
}

fn definition(Switch { on, off }: Switch) -> Definition {
    let tagging = Some(Tagging::by("arn", "resourceArn", "tags"));
    Definition::new(Service { name: "rolesanywhere", tagging, unseen: &[] })
        .located_by("arn")
        .unique(Unique::Not)
        .gone_on(&["ResourceNotFoundException"])
        .update_with(&["enabled"], move |cx: Context| async move {
            cx.run(&call(if cx.get("enabled").is_true() { on } else { off })).await.map(drop)
        })
}
