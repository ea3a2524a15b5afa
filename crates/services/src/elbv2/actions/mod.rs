//! The list of actions that listeners and listener rules share.

pub mod plan;

use engine::{Context, Definition};
use serde_json::Value as Json;
use tfplugin::Value;

/// The members that each type of action uses. AWS refuses the others.
const MEMBERS: [(&str, &str); 7] = [
    ("authenticate-cognito", "AuthenticateCognitoConfig"),
    ("authenticate-oidc", "AuthenticateOidcConfig"),
    ("fixed-response", "FixedResponseConfig"),
    ("forward", "ForwardConfig"),
    ("forward", "TargetGroupArn"),
    ("jwt-validation", "JwtValidationConfig"),
    ("redirect", "RedirectConfig"),
];

pub const RENAMED: [(&str, &str); 3] = [
    ("forward.stickiness", "TargetGroupStickinessConfig"),
    ("forward.stickiness.duration", "DurationSeconds"),
    ("forward.target_group.arn", "TargetGroupArn"),
];

/// Declares the actions held in the block named `block`.
pub fn declare(definition: Definition, block: &'static [&'static str; 1]) -> Definition {
    let [name] = *block;
    definition
        .members_in(name, &RENAMED)
        .unreadable(Definition::path(name, "authenticate_oidc.client_secret"))
        .derive_several(block, move |cx| {
            Value::object([(name, as_written(cx.get(name), cx.prior.get(name)))])
        })
}

/// Numbers the actions, and leaves in each only what its type uses.
pub fn tidy(_: &Context, input: &mut Json) {
    let list = if input.get("Actions").is_some() { "Actions" } else { "DefaultActions" };
    for (action, position) in input.get_mut(list).and_then(Json::as_array_mut).into_iter().flatten().zip(1..)
    {
        if action["Order"].is_null() {
            action["Order"] = position.into();
        }
        for (action_type, member) in MEMBERS {
            if action["Type"] != action_type {
                action[member] = Json::Null;
            }
        }
        // A read gives a duration of 0 where stickiness was never set up, which AWS does not take back.
        if action["ForwardConfig"]["TargetGroupStickinessConfig"]["DurationSeconds"] == 0 {
            action["ForwardConfig"]["TargetGroupStickinessConfig"]["DurationSeconds"] = Json::Null;
        }
    }
}

/// AWS returns actions in any order, and a forward to one group in both of its forms.
fn as_written(held: &Value, earlier: &Value) -> Value {
    let position = |action: &Value| {
        let order = action.get("order").int();
        let numbered = |(earlier, position): (&Value, i64)| {
            Some(earlier.get("order").int()).filter(|order| *order > 0).unwrap_or(position)
        };
        (
            earlier
                .items()
                .iter()
                .zip(1..)
                .map(numbered)
                .position(|earlier| earlier == order)
                .unwrap_or(usize::MAX),
            order,
        )
    };
    let mut actions = held.items().to_vec();
    actions.sort_by_cached_key(position);
    for (action, earlier) in actions.iter_mut().zip(earlier.items()) {
        match (earlier.get("forward").is_set(), earlier.get("target_group_arn").is_set()) {
            (true, false) => action.insert("target_group_arn", Value::Null),
            (false, true) => action.insert("forward", Value::Null),
            _ => {}
        }
    }
    Value::List(actions)
}
