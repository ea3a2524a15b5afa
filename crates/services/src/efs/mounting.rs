//! Ways into a file system: `aws_efs_access_point`, `aws_efs_mount_target`, and their data sources.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn access_point() -> Definition {
    super::definition()
        .identified_by("AccessPointId")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&["AccessPointNotFound"])
        .status(super::STATUS)
        .create(call("CreateAccessPoint"))
        .read(call("DescribeAccessPoints").at("AccessPoints"))
        .delete(call("DeleteAccessPoint").then_wait())
        .derive("file_system_arn", file_system_arn)
}

pub fn access_point_lookup() -> Definition {
    access_point().as_data_source()
}

pub fn access_points() -> Definition {
    super::definition()
        .search_all(call("DescribeAccessPoints").at("AccessPoints"))
        .collects("arns", "AccessPointArn")
        .collects("ids", "AccessPointId")
        .derive("id", |cx| cx.get("file_system_id").clone())
}

pub fn mount_target() -> Definition {
    let describe = || call("DescribeMountTargets").at("MountTargets");
    let namesakes = describe().sends(&["file_system_id"]).tolerate(super::NO_FILE_SYSTEM);
    let rules = Rules::default()
        .check("ip_address", checks::ipv4_address)
        .check("ipv6_address", checks::ipv6_address);
    super::definition()
        .planned_by(rules)
        .identified_by("MountTargetId")
        .located_by_shared("file_system_arn")
        .unique(Unique::refused(&["file_system_id", "subnet_id"], "MountTargetConflict", namesakes))
        .holds_no_data()
        .gone_on(&["MountTargetNotFound"])
        .status(super::STATUS)
        .create(call("CreateMountTarget").via(&[], create_in_turn))
        .read(describe())
        .side_read_with(&["security_groups"], security_groups)
        .update(call("ModifyMountTargetSecurityGroups").sends(&["security_groups"]))
        .delete(call("DeleteMountTarget").then_wait())
        .derive("file_system_arn", file_system_arn)
        .derive_several(&["dns_name", "ip_address_type", "mount_target_dns_name"], addresses)
}

pub fn mount_target_lookup() -> Definition {
    mount_target().as_data_source()
}

/// AWS gives two creates that meet in one zone the same target. One after the other, it refuses the second.
async fn create_in_turn(cx: Context, input: Json) -> Result<Json> {
    let _turn = cx.turn(&format!("mount targets of {}", cx.text("file_system_id"))).await?;
    cx.call("CreateMountTarget", input).await
}

/// AWS tells them only of a target that is available.
async fn security_groups(cx: Context) -> Result<Value> {
    let describe = call("DescribeMountTargetSecurityGroups").tolerate("IncorrectMountTargetState");
    Ok(match cx.send(&describe, json!({"MountTargetId": cx.id()})).await? {
        Json::Null => Value::Null,
        reply => json!({"security_groups": reply["SecurityGroups"]}).into(),
    })
}

fn file_system_arn(cx: &Context) -> Value {
    let resource = format!("file-system/{}", cx.found.text("FileSystemId"));
    cx.arn("elasticfilesystem", cx.found.text("OwnerId"), &resource).into()
}

fn addresses(cx: &Context) -> Value {
    let kind = match (cx.get("ip_address").is_set(), cx.get("ipv6_address").is_set()) {
        (true, true) => "DUAL_STACK",
        (true, false) => "IPV4_ONLY",
        (false, true) => "IPV6_ONLY",
        (false, false) => "",
    };
    let name = super::dns_name(cx);
    let zonal_name = format!("{}.{name}", cx.text("availability_zone_name"));
    json!({"dns_name": name, "ip_address_type": kind, "mount_target_dns_name": zonal_name}).into()
}
