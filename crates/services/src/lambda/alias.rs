//! `aws_lambda_alias`, and its data source.

use engine::{Context, Definition, Unique, call, ids};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{function, names};

const KEY: &[&str] = &["function_name", "name"];

pub fn define() -> Definition {
    let update = super::patient("UpdateAlias").sends(&["description", "function_version", "routing_config"]);
    super::definition()
        .planned_by(Rules::default().same_when("function_name", names::same_function))
        .keyed_by(KEY, ids::held_or("name"), ids::split(KEY, "/"))
        .located_by("arn")
        .unique(Unique::refused(KEY, super::EXISTS, call("GetAlias")))
        // Its permissions, URL and provisioned concurrency go with it.
        .holds_data()
        .create(super::patient("CreateAlias"))
        .read(call("GetAlias"))
        .update(update.adjust(&[], spell_no_weights))
        .delete(super::patient("DeleteAlias"))
        .members(&[("arn", "AliasArn"), ("id", "AliasArn")])
        .derive("invoke_arn", |cx| function::invoke_arn(cx, cx.text("arn")).into())
        .derive("routing_config", routing)
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

fn spell_no_weights(cx: &Context, input: &mut Json) {
    if !cx.get("routing_config.additional_version_weights").is_set() {
        input["RoutingConfig"] = json!({"AdditionalVersionWeights": {}});
    }
}

/// Modules write the block with no weights in it, which AWS holds as no block.
fn routing(cx: &Context) -> Value {
    let has_weights = |alias: &Value| alias.at("routing_config.additional_version_weights").is_set();
    match (has_weights(&cx.object), has_weights(&cx.prior)) {
        (true, _) => cx.get("routing_config").clone(),
        (false, true) => Value::List(Vec::new()),
        (false, false) => cx.prior.get("routing_config").clone(),
    }
}
