//! `aws_efs_file_system`, and its data source.

use engine::{Context, Definition, JsonExt, Result, Unique, call, minutes, unique_id};
use planner::Rules;
use serde_json::{Value as Json, json};
use tfplugin::Value;

const LIFECYCLE: &str = "lifecycle_policy";
const THROUGHPUT: &[&str] = &["provisioned_throughput_in_mibps", "throughput_mode"];

pub fn define() -> Definition {
    // AWS sets this while the file system is a replica.
    let rules =
        Rules::default().ignore_if("protection.replication_overwrite", |it| it.old.text() == "REPLICATING");
    super::definition()
        .planned_by(rules)
        .identified_by("FileSystemId")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&[super::NO_FILE_SYSTEM])
        .status(super::STATUS)
        .allowed(minutes(10))
        .create(call("CreateFileSystem").adjust(&[], only_if_provisioned).via(&[], create))
        .read(call("DescribeFileSystems").at("FileSystems"))
        .side_read(call("DescribeLifecycleConfiguration").reads(&[LIFECYCLE]))
        .update(call("UpdateFileSystem").sends_whole(THROUGHPUT).adjust(&[], only_if_provisioned).then_wait())
        .update(call("PutLifecycleConfiguration").sends(&[LIFECYCLE]).adjust(&[], one_transition_each))
        .update(call("UpdateFileSystemProtection").sends(&["protection"]).inline("protection"))
        .delete(call("DeleteFileSystem").retry_on("FileSystemInUse", minutes(2)).then_wait())
        .member(LIFECYCLE, "LifecyclePolicies")
        .member("protection.replication_overwrite", "ReplicationOverwriteProtection")
        .derive(LIFECYCLE, grouped_as_before)
        .derive("dns_name", |cx| super::dns_name(cx).into())
}

pub fn lookup() -> Definition {
    define().as_data_source().matching_tags().member("size_in_bytes", "SizeInBytes.Value")
}

/// AWS refuses a token that it has seen, so after a lost reply the token finds the file system.
async fn create(cx: Context, mut input: Json) -> Result<Json> {
    if input["CreationToken"].is_null() {
        input["CreationToken"] = unique_id("terraform-").into();
    }
    let by_token = json!({"CreationToken": input["CreationToken"]});
    match cx.send(&call("CreateFileSystem").repeat_gives("FileSystemAlreadyExists"), input).await? {
        Json::Null => Ok(cx.call("DescribeFileSystems", by_token).await?.at("FileSystems").clone()),
        made => Ok(made),
    }
}

fn only_if_provisioned(cx: &Context, input: &mut Json) {
    if cx.text("throughput_mode") != "provisioned" {
        input["ProvisionedThroughputInMibps"] = Json::Null;
    }
}

/// AWS refuses a policy that holds several.
fn one_transition_each(_: &Context, input: &mut Json) {
    let transitions = input.all("LifecyclePolicies").into_iter().filter_map(Json::as_object).flatten();
    input["LifecyclePolicies"] = transitions.map(|(kind, after)| json!({kind: after})).collect();
}

fn grouped_as_before(cx: &Context) -> Value {
    let transitions = |policies: &Value| {
        let all = policies.items().iter().flat_map(Value::entries).filter(|(_, after)| after.is_set());
        Value::object(all.map(|(kind, after)| (kind, after.clone())))
    };
    let (held, earlier) = (cx.get(LIFECYCLE), cx.prior.get(LIFECYCLE));
    if earlier.is_set() && transitions(held) == transitions(earlier) { earlier.clone() } else { held.clone() }
}
