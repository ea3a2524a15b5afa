//! `aws_sfn_alias`, and its data source.

use engine::{Context, Definition, Unique, call};
use serde_json::Value as Json;

const ARN: &str = "stateMachineAliasArn";

pub fn define() -> Definition {
    let namesake = call("DescribeStateMachineAlias").adjust(&["name"], |cx, input| {
        let version = cx.text("routing_configuration.state_machine_version_arn");
        input[ARN] = arn(cx, version.rsplit_once(':').map_or(version, |(machine, _)| machine));
    });
    super::definition()
        .identified_by(ARN)
        .located_by("arn")
        .unique(Unique::adopted(&["name"], "ConflictException", namesake))
        .holds_no_data()
        .gone_on(&["ResourceNotFound"])
        .create(call("CreateStateMachineAlias"))
        .read(call("DescribeStateMachineAlias"))
        .update(call("UpdateStateMachineAlias").sends_changed(&["description", "routing_configuration"]))
        .delete(call("DeleteStateMachineAlias"))
        .member("arn", ARN)
}

pub fn lookup() -> Definition {
    let search = call("DescribeStateMachineAlias").adjust(&["name", "statemachine_arn"], |cx, input| {
        input[ARN] = arn(cx, cx.text("statemachine_arn"));
    });
    define().as_data_source().search(search).read_only(&["description"])
}

fn arn(cx: &Context, state_machine: &str) -> Json {
    format!("{state_machine}:{}", cx.text("name")).into()
}
