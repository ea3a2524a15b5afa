//! `aws_lambda_function`.

pub mod code;
pub mod lookup;
mod plan;
mod read;
mod update;
mod versions;

pub use read::invoke_arn;

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call};
use planner::is_set;
use serde_json::{Value as Json, json};

use update::in_turn;

/// What `UpdateFunctionConfiguration` carries.
const CONFIGURATION: &[&str] = &[
    "capacity_provider_config",
    "dead_letter_config",
    "description",
    "durable_config",
    "environment",
    "ephemeral_storage",
    "file_system_config",
    "handler",
    "image_config",
    "kms_key_arn",
    "layers",
    "logging_config",
    "memory_size",
    "role",
    "runtime",
    "snap_start",
    "timeout",
    "tracing_config",
    "vpc_config",
];
/// Where the code comes from, and the digests whose change has it sent again.
const SOURCE: &[&str] = &[
    "code_sha256",
    "filename",
    "image_uri",
    "s3_bucket",
    "s3_key",
    "s3_object_version",
    "source_code_hash",
    "source_kms_key_arn",
];
const STATE: Status = Status {
    at: "State",
    ready: &["Active", "ActiveNonInvocable"],
    failed: &["Failed"],
    gone: &["Deleted"],
    reason_at: "StateReason",
};

pub fn define() -> Definition {
    described().side_read_with(&["qualified_arn", "qualified_invoke_arn", "version"], versions::read_latest)
}

/// All but the version, which for the data source is the one that it finds.
fn described() -> Definition {
    let get = || call("GetFunction").at("Configuration").via(&[], read::get_function);
    let code = [SOURCE, &["architectures"]].concat().leak();
    let published = [CONFIGURATION, code, &["publish", "publish_to"]].concat().leak();
    let configure = call("UpdateFunctionConfiguration").sends_changed(CONFIGURATION);
    let signing = |operation| in_turn(operation).sends(&["code_signing_config_arn"]);
    let delete = in_turn("DeleteFunction")
        // Lambda@Edge takes a while to remove its replicas.
        .blocked_by("InvalidParameterValueException: Lambda was unable to delete")
        .when(is_set("skip_destroy").not());
    Definition::new(super::service(super::on_arn("ListTags").at("Tags").via(&[], read::tags)))
        .planned_by(plan::rules())
        .named_by("function_name", "FunctionName")
        .located_by("arn")
        .unique(Unique::refused(
            &["function_name"],
            "ResourceConflictException: already exist",
            get().sends(&["function_name"]),
        ))
        // Its versions, aliases and permissions go with it.
        .holds_data()
        .gone_on(&["ResourceNotFoundException"])
        .status(STATE)
        .create(call("CreateFunction").adjust(&[], update::spell_cleared).via(SOURCE, code::create))
        .after_create(&[], versions::await_first)
        .read(get())
        .listed_by(call("ListFunctions").at("Functions"))
        .before_delete(stop_executions)
        .before_delete(release_security_groups)
        .delete(delete.then_wait())
        .local(&["replace_security_groups_on_destroy", "replacement_security_group_ids", "skip_destroy"])
        .unreadable(&["filename", "s3_bucket", "s3_key", "s3_object_version"])
        .unreadable(&["publish", "publish_to"])
        // It has one value, and adding or removing its block replaces the function.
        .read_only(&["tenancy_config.tenant_isolation_mode"])
        .member("durable_config.retention_period", "RetentionPeriodInDays")
        .member("image_config", "ImageConfigResponse.ImageConfig")
        .member("layers", "Layers.Arn")
        .member("source_code_size", "CodeSize")
        .derive_several(read::DERIVED, read::derived)
        .derive("source_code_hash", read::source_code_hash)
        .side_read_with(&["code_signing_config_arn"], read::code_signing)
        .update(signing("PutFunctionCodeSigningConfig").when(is_set("code_signing_config_arn")))
        .update(signing("DeleteFunctionCodeSigningConfig").when(is_set("code_signing_config_arn").not()))
        .update(configure.adjust(&[], update::spell_cleared).via(&[], update::configure))
        .update(call("UpdateFunctionCode").sends(code).via(SOURCE, code::update))
        .update_with(&["reserved_concurrent_executions"], update::reserve_concurrency)
        .update_with(published, versions::publish)
        .after_failed_update(versions::leave_unpublished)
}

/// A durable function is not deleted until its executions end, which can take a year.
async fn stop_executions(cx: Context) -> Result<()> {
    if !cx.get("durable_config").is_set() {
        return Ok(());
    }
    let running =
        cx.run(&call("ListDurableExecutionsByFunction").with("Statuses", json!(["RUNNING"]))).await?;
    let stop = call("StopDurableExecution").tolerate("ResourceNotFoundException");
    for arn in running.all("DurableExecutions.DurableExecutionArn") {
        cx.send(&stop, json!({"DurableExecutionArn": arn})).await?;
    }
    Ok(())
}

/// Lambda's network interfaces outlive the function, and would keep its security groups from being deleted.
async fn release_security_groups(cx: Context) -> Result<()> {
    let network = cx.get("vpc_config").first();
    if !cx.get("replace_security_groups_on_destroy").is_true() || !network.get("security_group_ids").is_set()
    {
        return Ok(());
    }
    let groups = match cx.get("replacement_security_group_ids") {
        chosen if chosen.is_set() => chosen.to_json(),
        _ => json!([default_group(&cx, network.get("vpc_id").text()).await?]),
    };
    let network = json!({"SecurityGroupIds": groups, "SubnetIds": network.get("subnet_ids").to_json()});
    let input = json!({"FunctionName": cx.id(), "VpcConfig": network});
    update::configure(cx, input).await.map(drop)
}

async fn default_group(cx: &Context, vpc: &str) -> Result<Json> {
    let filters = json!([{"Name": "vpc-id", "Values": [vpc]}, {"Name": "group-name", "Values": ["default"]}]);
    let reply = cx.send(&call("DescribeSecurityGroups").of("ec2"), json!({"Filters": filters})).await?;
    match reply.at("SecurityGroups.GroupId") {
        Json::Null => Err(Error::Failed(format!(
            "The VPC {vpc} has no default security group. Set replacement_security_group_ids."
        ))),
        id => Ok(id.clone()),
    }
}
