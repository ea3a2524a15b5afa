//! `aws_opensearchserverless_vpc_endpoint`, and its data source.

use std::time::Duration;

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const GROUPS: &str = "security_group_ids";
const TIMEOUTS: &[(&str, Duration)] =
    &[("create", minutes(30)), ("update", minutes(30)), ("delete", minutes(30))];

pub fn define() -> Definition {
    const NETWORK: &[&str] = &[GROUPS, "subnet_ids"];
    super::definition()
        .planned_by(Rules::default().times_out_after(TIMEOUTS))
        .identified_by("id")
        .unlocated()
        .unique(Unique::ByToken)
        .status(super::STATUS)
        .create(call("CreateVpcEndpoint").at("createVpcEndpointDetail"))
        .read(get())
        .side_read_with(&[GROUPS], security_groups)
        .update(call("UpdateVpcEndpoint").sends(NETWORK).adjust(NETWORK, add_and_remove).then_wait())
        .delete(call("DeleteVpcEndpoint").then_wait())
}

pub fn lookup() -> Definition {
    let id = checks::matches(r"^vpce-[0-9a-z]{0,250}$", "be a VPC endpoint's id");
    super::definition()
        .planned_by(Rules::default().check("vpc_endpoint_id", id))
        .identified_by("id")
        .search(get().member("vpc_endpoint_id", "ids"))
        .convert("created_date", Value::to_json, super::time)
}

fn get() -> Call {
    super::batch_get("BatchGetVpcEndpoint", "vpcEndpointDetails", "vpcEndpointErrorDetails")
}

/// Only EC2 knows the default group that an endpoint gets when it names none.
async fn security_groups(cx: Context) -> Result<Value> {
    let describe = call("DescribeVpcEndpoints").of("ec2").tolerate("InvalidVpcEndpointId.NotFound");
    Ok(match cx.send(&describe, json!({"VpcEndpointIds": [cx.id()]})).await? {
        Json::Null => Value::Null,
        reply => Value::object([(GROUPS, reply.all("VpcEndpoints.Groups.GroupId").into_iter().collect())]),
    })
}

fn add_and_remove(cx: &Context, input: &mut Json) {
    for (attribute, member) in [(GROUPS, "SecurityGroupIds"), ("subnet_ids", "SubnetIds")] {
        for (verb, ids) in [("add", cx.added(attribute)), ("remove", cx.removed(attribute))] {
            if cx.changed(attribute) && !ids.is_empty() {
                input[format!("{verb}{member}")] = ids.into_iter().map(Value::to_json).collect();
            }
        }
    }
}
