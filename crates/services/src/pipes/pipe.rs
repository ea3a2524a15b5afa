//! `aws_pipes_pipe`.

use engine::{Context, Definition, Service, Status, Tagging, Unique, call, minutes};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::input::{edit_each, fill_in};

const SETTINGS: &[&str] = &[
    "description",
    "desired_state",
    "enrichment",
    "enrichment_parameters",
    "kms_key_identifier",
    "log_configuration",
    "role_arn",
    "source_parameters",
    "target",
    "target_parameters",
];
const STATUS: Status = Status {
    at: "CurrentState",
    ready: &["RUNNING", "STOPPED"],
    failed: &[
        "CREATE_FAILED",
        "CREATE_ROLLBACK_FAILED",
        "START_FAILED",
        "STOP_FAILED",
        "UPDATE_FAILED",
        "UPDATE_ROLLBACK_FAILED",
    ],
    gone: &[],
    reason_at: "StateReason",
};

pub fn define() -> Definition {
    let tagging = Some(Tagging::by("arn", "resourceArn", "tags"));
    let unseen = &const { [("ValidationException: role", minutes(2))] };
    Definition::new(Service { name: "pipes", tagging, unseen })
        .planned_by(super::plan::rules())
        .named_by("name", "Name")
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], "ConflictException", call("DescribePipe").sends(&["name"])))
        .holds_no_data()
        .gone_on(&["NotFoundException"])
        .status(STATUS)
        .create(call("CreatePipe"))
        .read(call("DescribePipe"))
        .update(call("UpdatePipe").sends_whole(SETTINGS).adjust(&[], clear).then_wait())
        .delete(call("DeletePipe").then_wait())
        .member("source_parameters.self_managed_kafka_parameters.vpc.security_groups", "SecurityGroup")
        .derive_several(&["enrichment_parameters", "target_parameters"], without_blank_blocks)
        .unchangeable(&["source_parameters.managed_streaming_kafka_parameters.consumer_group_id"])
}

/// An update replaces each kind's parameters whole, but keeps whatever else it leaves out.
fn clear(cx: &Context, input: &mut Json) {
    let is_removed = |path: &str| cx.prior.at(path).is_set() && !cx.get(path).is_set();
    let blanks = [
        ("description", "", "Description", json!("")),
        ("enrichment", "", "Enrichment", json!("")),
        ("kms_key_identifier", "", "KmsKeyIdentifier", json!("")),
        ("log_configuration", "", "LogConfiguration", json!({"Level": "OFF"})),
        ("enrichment_parameters", "", "EnrichmentParameters", json!({})),
        ("enrichment_parameters.input_template", "EnrichmentParameters", "InputTemplate", json!("")),
        ("enrichment_parameters.http_parameters", "EnrichmentParameters", "HttpParameters", json!({})),
        ("target_parameters", "", "TargetParameters", json!({})),
        ("target_parameters.input_template", "TargetParameters", "InputTemplate", json!("")),
        ("source_parameters.filter_criteria.filter", "SourceParameters", "FilterCriteria", json!({})),
    ];
    for (attribute, parent, member, blank) in blanks {
        if is_removed(attribute) {
            fill_in(input, parent, member, blank);
        }
    }
    edit_each(input, "SourceParameters", &mut |source| {
        fill_in(source, "FilterCriteria", "Filters", json!([]))
    });
}

/// AWS may give back an empty structure for one that was never sent, or was cleared.
fn without_blank_blocks(cx: &Context) -> Value {
    let is_blank = |block: &&str| cx.get(block).first().entries().values().all(Value::is_zero);
    let blocks = ["enrichment_parameters", "target_parameters"].into_iter().filter(is_blank);
    let unwritten =
        blocks.filter(|block| !cx.prior.get(block).is_set() || cx.prior.get(block) != cx.get(block));
    Value::object(unwritten.map(|block| (block, Value::List(Vec::new()))))
}
