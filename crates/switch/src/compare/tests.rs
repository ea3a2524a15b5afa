use serde_json::{Value as Json, json};

use super::differences::{Kind, between};
use super::values::Contents;

fn refreshed(values: Json, sensitive: Json) -> Json {
    let resource = json!({
        "address": "module.m.aws_x.y", "provider_name": "registry.opentofu.org/hashicorp/aws",
        "values": values, "sensitive_values": sensitive,
    });
    json!({ "prior_state": { "values": { "root_module": { "child_modules": [{ "resources": [resource] }] } } } })
}

fn planned(actions: &[&str], after: Json, unknown: Json) -> Json {
    let change = json!({ "actions": actions, "after": after, "after_unknown": unknown });
    json!({ "resource_changes": [{ "address": "aws_x.y", "change": change }] })
}

fn check(peer: Json, ours: Json, expected: &[&str]) {
    let found = between([&Contents::of(&peer), &Contents::of(&ours)]);
    let lines = found.iter().map(|difference| {
        let kind =
            if difference.kind == Kind::Real { String::new() } else { format!(" ({:?})", difference.kind) };
        format!("{}: {}{kind}", difference.what, difference.shown.join(" | "))
    });
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}

#[test]
fn each_refreshed_value_that_differs_is_named() {
    let peer =
        json!({ "same": 1, "rule": [{ "port": 80 }], "tags": { "a b": "x" }, "note": "", "flag": false });
    let ours = json!({ "same": 1, "rule": [{ "port": 81 }, {}], "tags": {}, "note": null, "flag": null });
    let expected = [
        "refreshed flag: false | null",
        "refreshed note: \"\" | null (Blank)",
        "refreshed rule[0].port: 80 | 81",
        "refreshed rule[1]: null | {}",
        "refreshed tags[\"a b\"]: \"x\" | null",
    ];
    check(refreshed(peer.clone(), json!({})), refreshed(ours, json!({})), &expected);
    check(refreshed(peer, json!({})), json!({}), &["refreshed: found | not found"]);
}

#[test]
fn an_empty_tag_is_not_a_missing_one() {
    let [peer, ours] =
        [json!({ "tags": { "a": "" } }), json!({ "tags": {} })].map(|it| refreshed(it, json!({})));
    check(peer, ours, &["refreshed tags.a: \"\" | null"]);
}

#[test]
fn an_attribute_that_an_older_peer_lacks_does_not_count() {
    let [peer, ours] = [json!({}), json!({ "region": "eu-west-1" })].map(|it| refreshed(it, json!({})));
    check(peer, ours, &["region:  |  (NewAttribute)"]);
}

#[test]
fn actions_and_unknown_values_are_compared() {
    let peer = planned(&["delete", "create"], json!({ "list": [1] }), json!({ "id": true, "list": [false] }));
    let ours = planned(&["update"], json!({ "id": "a", "list": [1] }), json!({}));
    let expected =
        ["planned action: delete, then create | update", "planned id: (known after apply) | \"a\""];
    check(peer.clone(), ours, &expected);
    check(peer.clone(), peer, &[]);
}

#[test]
fn what_either_plan_marks_is_hidden_in_both() {
    let peer = json!({ "pin": 7, "env": { "name": "a" }, "set": [{ "on": true }, { "on": false }] });
    let ours = json!({ "pin": 8, "env": { "other": "b" }, "set": [{ "on": false }, { "on": false }] });
    let marks = json!({ "pin": true, "env": true, "set": [{}, { "on": true }] });
    let expected = ["env", "pin", "set[0].on"]
        .map(|path| format!("refreshed {path}: (sensitive value) | (sensitive value)"));
    check(refreshed(peer, json!({})), refreshed(ours, marks), &expected.each_ref().map(String::as_str));
}

#[test]
fn an_unmarked_copy_of_a_sensitive_variable_is_hidden() {
    let values = json!({ "policy": r#"{"key":"hun\"ter2"}"#, "tags": { "hun\"ter2": "on" } });
    let mut peer = refreshed(values, json!({}));
    peer["variables"] = json!({ "key": { "value": "hun\"ter2" } });
    peer["configuration"] = json!({ "root_module": { "variables": { "key": { "sensitive": true } } } });
    let expected = [
        "refreshed policy: (sensitive value) | (sensitive value)",
        "refreshed tags[(sensitive value)]: \"on\" | null",
    ];
    check(peer, refreshed(json!({ "policy": "another reading", "tags": {} }), json!({})), &expected);
}

#[test]
fn a_sensitive_output_is_hidden() {
    let [peer, ours] = ["a", "b"].map(|after| {
        json!({ "output_changes": { "key": { "actions": ["create"], "after": after, "after_sensitive": true } } })
    });
    check(peer, ours, &["planned: (sensitive value) | (sensitive value)"]);
}
