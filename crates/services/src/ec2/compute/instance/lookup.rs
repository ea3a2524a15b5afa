//! The data sources `aws_instance` and `aws_instances`.

use engine::{Call, Context, Definition, JsonExt, Result, call};
use planner::Rules;
use planner::encodings::{decode_base64, sha1_hex};
use serde_json::json;
use tfplugin::Value;

use super::network::primary_interface;

pub fn one() -> Definition {
    super::without_user_data()
        .as_data_source()
        .planned_by(
            Rules::default().defaults_to("get_password_data", false).defaults_to("get_user_data", false),
        )
        .search(describe().filter("tag:", "tags").member("instance_id", "InstanceIds"))
        .narrow(|_, mut instances| {
            instances.retain(|instance| instance.text("State.Name") != "terminated");
            Ok(instances)
        })
        .local(&["get_password_data", "get_user_data"])
        .unreadable(&["ephemeral_block_device", "instance_id", "instance_tags"])
        .derive("network_interface_id", |cx| {
            primary_interface(cx).map(|interface| interface.text("NetworkInterfaceId")).into()
        })
        .side_read_with(&["user_data", "user_data_base64"], user_data)
}

pub fn many() -> Definition {
    let search = describe().adjust(&["instance_state_names"], |cx, input| {
        let named = cx.get("instance_state_names");
        let states = if named.is_set() { named.to_json() } else { json!(["running"]) };
        let by_state = json!({"Name": "instance-state-name", "Values": states});
        input["Filters"] = input.all("Filters").into_iter().cloned().chain([by_state]).collect();
    });
    Definition::new(crate::ec2::service())
        .search_all(search)
        .unreadable(&["instance_tags"])
        .collects("ids", "InstanceId")
        .collects("ipv6_addresses", "Ipv6Address")
        .collects("private_ips", "PrivateIpAddress")
        .collects("public_ips", "PublicIpAddress")
}

fn describe() -> Call {
    call("DescribeInstances").at("Reservations.Instances").filter("tag:", "instance_tags")
}

async fn user_data(cx: Context) -> Result<Value> {
    let reply = cx.run(&super::attribute("userData")).await?;
    let Some(encoded) = reply.at("UserData.Value").as_str() else { return Ok(Value::Null) };
    let digest = sha1_hex(&decode_base64(encoded).unwrap_or_default());
    let whole = cx.get("get_user_data").is_true().then_some(encoded);
    Ok(json!({"user_data": digest, "user_data_base64": whole}).into())
}
