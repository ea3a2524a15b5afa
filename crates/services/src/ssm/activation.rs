//! `aws_ssm_activation`.

use engine::{Context, Definition, JsonExt, Unique, call, minutes};
use planner::{Draft, Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Diagnostic;

use crate::common::time;

pub fn define() -> Definition {
    let rules = Rules::default()
        .check("expiration_date", checks::rfc3339)
        .same_when("expiration_date", time::same)
        .rule(keep_tags);
    let create = call("CreateActivation").retry_on("ValidationException: Nonexistent role", minutes(2));
    Definition::new(super::service("ManagedInstance"))
        .planned_by(rules)
        .identified_by("ActivationId")
        .unlocated()
        .unique(Unique::Not)
        .gone_on(&["InvalidActivation"])
        .create(create)
        .read(call("DescribeActivations").at("ActivationList").adjust(&["id"], by_id))
        .delete(call("DeleteActivation"))
        .members(&[("name", "DefaultInstanceName"), ("registration_count", "RegistrationsCount")])
        // Only the create's reply has it.
        .derive("activation_code", |cx| match cx.created.text("ActivationCode") {
            "" => cx.get("activation_code").clone(),
            code => code.into(),
        })
}

/// No call changes an activation's tags, so a change of the provider's default tags could never settle.
fn keep_tags(draft: &mut Draft) -> Result<(), Diagnostic> {
    if !draft.is_create() && !draft.changed("tags") && draft.changed("tags_all") {
        draft.keep("tags_all");
        let detail = "AWS cannot change an activation's tags. To give it the new default tags, replace it.";
        draft
            .warn(Diagnostic::warning("The default tags of this aws_ssm_activation are not applied", detail));
    }
    Ok(())
}

fn by_id(cx: &Context, input: &mut Json) {
    input["Filters"] = json!([{"FilterKey": "ActivationIds", "FilterValues": [cx.id()]}]);
}
