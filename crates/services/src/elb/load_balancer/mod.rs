//! `aws_elb`.

mod attributes;
mod members;

use engine::{Bulk, Context, Definition, JsonExt, Result, Unique, call};
use planner::checks::{self, matches};
use planner::{Draft, Rules};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use crate::elbv2;

pub fn define() -> Definition {
    let describe = || call("DescribeLoadBalancers").at("LoadBalancerDescriptions");
    let listener = [("lb_port", "LoadBalancerPort"), ("lb_protocol", "Protocol")];
    let lower_case = |protocol: &Json| protocol.text("").to_lowercase().into();
    Definition::new(super::service())
        .planned_by(rules())
        .named_by("name", "LoadBalancerName")
        .located_by("arn")
        .generated_name("name", "tf-lb-")
        .unique(Unique::adopted(&["name"], "DuplicateLoadBalancerName", describe().sends(&["name"])))
        .holds_no_data()
        .gone_on(&[super::GONE])
        .create(call("CreateLoadBalancer").except(&["instances"]))
        .read(describe())
        .in_bulk(
            Bulk::by_ids("DescribeLoadBalancers", "LoadBalancerDescriptions.LoadBalancerName")
                .listed("PageSize", 400),
        )
        .in_bulk(Bulk::by_ids("DescribeTags", "TagDescriptions.LoadBalancerName").filled_to(20))
        .with(members::declare)
        .with(attributes::declare)
        .update(call("ConfigureHealthCheck").sends(&["health_check"]))
        .update(call("ApplySecurityGroupsToLoadBalancer").sends(&["security_groups"]))
        .delete(call("DeleteLoadBalancer"))
        .after_delete(|cx| elbv2::wait_for_interfaces(cx, "name"))
        .member("instances", "Instances.InstanceId")
        .member("internal", "Scheme")
        .convert("internal", elbv2::scheme, |scheme| (scheme == "internal").into())
        .member("listener", "ListenerDescriptions.Listener")
        .members_in("listener", &listener)
        .convert("listener.instance_protocol", Value::to_json, lower_case)
        .convert("listener.lb_protocol", Value::to_json, lower_case)
        .member("zone_id", "CanonicalHostedZoneNameID")
        .derive("arn", |cx| {
            cx.arn("elasticloadbalancing", cx.account(), &format!("loadbalancer/{}", cx.id())).into()
        })
        .read_only(&["source_security_group"])
        .side_read_with(&["source_security_group", "source_security_group_id"], source_group)
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

/// ELB gives the group's owner and name. Only EC2 knows its id.
async fn source_group(cx: Context) -> Result<Value> {
    let (owner, name) =
        (cx.found.text("SourceSecurityGroup.OwnerAlias"), cx.found.text("SourceSecurityGroup.GroupName"));
    let mut group =
        Value::object([("source_security_group", [owner, name].join("/").trim_matches('/').into())]);
    if !name.is_empty() && !cx.found.text("VPCId").is_empty() {
        let filters = [
            json!({"Name": "group-name", "Values": [name]}),
            json!({"Name": "vpc-id", "Values": [cx.found["VPCId"]]}),
        ];
        let reply = cx.send(&call("DescribeSecurityGroups").of("ec2"), json!({"Filters": filters})).await?;
        group.insert("source_security_group_id", reply.text("SecurityGroups.GroupId"));
    }
    Ok(group)
}

fn rules() -> Rules {
    let target = r"^(?i:(TCP|SSL):\d{1,5}|HTTPS?:\d{1,5}/.{0,1023})$";
    let interval = |minutes: &Value| checks::must([5, 60].contains(&minutes.int()), "be 5 or 60");
    Rules::default()
        .check("name", checks::empty_or(elbv2::is_name()))
        .check("name_prefix", elbv2::is_name_prefix())
        .check("access_logs.interval", interval)
        .check(
            "health_check.target",
            matches(target, "be like TCP:22, SSL:443, HTTP:80/path or HTTPS:443/path"),
        )
        .set_key_with("listener", members::listener_key)
        .in_place(&["subnets"])
        .rule(replace_if_emptied)
}

/// A load balancer cannot lose all of its subnets, even for a moment.
fn replace_if_emptied(draft: &mut Draft) -> Result<(), Diagnostic> {
    let (old, new) = (draft.prior.get("subnets"), draft.get("subnets"));
    let keeps_one = new.is_unknown() || old.items().iter().any(|subnet| new.items().contains(subnet));
    if old.is_set() && draft.changed("subnets") && !keeps_one {
        draft.replace("subnets");
    }
    Ok(())
}
