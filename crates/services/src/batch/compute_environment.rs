//! `aws_batch_compute_environment`, and its data source.

use engine::{Bulk, Context, Definition, Unique, call};
use planner::{Draft, Rules, checks};
use serde_json::Value as Json;
use tfplugin::{Diagnostic, Value};

use crate::common::input::fill_in;

/// These change in place only where AWS can replace the instances: see [`takes_new_instances`].
const OF_INSTANCES: &[&str] = &[
    "compute_resources.allocation_strategy",
    "compute_resources.bid_percentage",
    "compute_resources.ec2_key_pair",
    "compute_resources.image_id",
    "compute_resources.instance_role",
    "compute_resources.instance_type",
    "compute_resources.tags",
    "compute_resources.ec2_configuration.image_id_override",
    "compute_resources.ec2_configuration.image_kubernetes_version",
    "compute_resources.ec2_configuration.image_type",
    "compute_resources.launch_template.launch_template_id",
    "compute_resources.launch_template.launch_template_name",
    "compute_resources.launch_template.version",
];
/// AWS replaces each of these whole.
const BLOCKS: &[&str] = &["compute_resources.ec2_configuration", "compute_resources.launch_template"];
const NETWORK: &[&str] = &["compute_resources.security_group_ids", "compute_resources.subnets"];
const OTHERS: &[&str] = &[
    "compute_resources.desired_vcpus",
    "compute_resources.max_vcpus",
    "compute_resources.min_vcpus",
    "compute_resources.type",
    "service_role",
    "state",
    "update_policy",
];

pub fn define() -> Definition {
    let describe = || call("DescribeComputeEnvironments").at("computeEnvironments");
    let namesake = describe().sends(&["name"]).member("name", "computeEnvironments");
    let mut sent = [OF_INSTANCES, NETWORK, OTHERS].concat();
    sent.retain(|path| !BLOCKS.iter().any(|block| path.starts_with(block)));
    let update = call("UpdateComputeEnvironment")
        .sends_changed([&sent, BLOCKS].concat().leak())
        .along_with(&["compute_resources.max_vcpus"]);
    let delete = call("DeleteComputeEnvironment")
        .retry_on("ClientException: JobQueue relationship", engine::minutes(2));
    super::definition()
        .planned_by(rules())
        .named_by("name", "computeEnvironmentName")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], super::EXISTS, namesake))
        .holds_no_data()
        .status(super::STATUS)
        .create(call("CreateComputeEnvironment").adjust(&[], scale_to_zero))
        .read(describe())
        .in_bulk(
            Bulk::by_ids("DescribeComputeEnvironments", "computeEnvironments.computeEnvironmentName")
                .asked_in("computeEnvironments"),
        )
        .update(update.then_wait())
        .before_delete(|cx| super::disable(cx, call("UpdateComputeEnvironment")))
        .delete(delete.then_wait())
        .member("id", "computeEnvironment")
        .upgrade(0, |state| {
            for (old, new) in
                [("compute_environment_name", "name"), ("compute_environment_name_prefix", "name_prefix")]
            {
                state.insert(new, Some(state.get(old).clone()).filter(Value::is_set));
            }
        })
}

pub fn lookup() -> Definition {
    let search =
        call("DescribeComputeEnvironments").at("computeEnvironments").member("name", "computeEnvironments");
    define().as_data_source().search(search).derive("id", |cx| cx.get("arn").clone())
}

fn is_fargate(environment: &Value) -> bool {
    environment.at("compute_resources.type").text().starts_with("FARGATE")
}

/// AWS requires a minimum of instances, and refuses one of Fargate.
fn scale_to_zero(cx: &Context, input: &mut Json) {
    if !is_fargate(&cx.object) {
        fill_in(input, "computeResources", "minvCpus", 0.into());
    }
}

fn rules() -> Rules {
    let prefix = checks::matches(
        r"^[0-9A-Za-z][\w-]{0,101}$",
        "be up to 102 letters, digits, hyphens and underscores",
    );
    Rules::default()
        .check("name", super::name())
        .check("name_prefix", prefix)
        .upper_case("compute_resources.allocation_strategy")
        .upper_case("compute_resources.type")
        .upper_case("state")
        .upper_case("type")
        .in_place(OF_INSTANCES)
        .in_place(NETWORK)
        .rule(check_unmanaged)
        .rule(replace_for_instances)
}

fn check_unmanaged(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.get("type").text() == "UNMANAGED" && draft.get("compute_resources").is_set() {
        return Err(checks::invalid(
            "compute_resources",
            "An UNMANAGED environment has no compute_resources.",
        ));
    }
    Ok(())
}

/// It needs the service-linked role, and a strategy other than `BEST_FIT`.
fn takes_new_instances(environment: &Value) -> bool {
    let role = environment.get("service_role").text();
    let strategy = environment.at("compute_resources.allocation_strategy").text();
    (role.is_empty() || role.contains(":role/aws-service-role/batch"))
        && !["", "BEST_FIT"].contains(&strategy)
}

fn replace_for_instances(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.is_create() || (takes_new_instances(draft.prior) && takes_new_instances(draft.planned())) {
        return Ok(());
    }
    let network = if is_fargate(draft.planned()) { &[] } else { NETWORK };
    for path in [OF_INSTANCES, network].concat() {
        if draft.changed(path) {
            draft.replace(&path.replace('.', ".0."));
        }
    }
    Ok(())
}
