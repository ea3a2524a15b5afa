//! The load balancers, target groups and other traffic sources of a group.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const PER_CALL: usize = 10;

/// One of the three views that AWS has of a group's sources, each with its own operations.
struct View {
    attribute: &'static [&'static str; 1],
    attach: &'static str,
    detach: &'static str,
    member: &'static str,
    describe: &'static str,
    states_at: &'static str,
}

static VIEWS: [View; 3] = [
    View {
        attribute: &["traffic_source"],
        attach: "AttachTrafficSources",
        detach: "DetachTrafficSources",
        member: "TrafficSources",
        describe: "DescribeTrafficSources",
        states_at: "TrafficSources.State",
    },
    View {
        attribute: &["load_balancers"],
        attach: "AttachLoadBalancers",
        detach: "DetachLoadBalancers",
        member: "LoadBalancerNames",
        describe: "DescribeLoadBalancers",
        states_at: "LoadBalancers.State",
    },
    View {
        attribute: &["target_group_arns"],
        attach: "AttachLoadBalancerTargetGroups",
        detach: "DetachLoadBalancerTargetGroups",
        member: "TargetGroupARNs",
        describe: "DescribeLoadBalancerTargetGroups",
        states_at: "LoadBalancerTargetGroups.State",
    },
];

pub fn declare(group: Definition) -> Definition {
    VIEWS.iter().fold(group, |group, view| group.update_with(view.attribute, move |cx| change(cx, view)))
}

fn identifier(source: &Value) -> &str {
    if source.entries().is_empty() { source.text() } else { source.get("identifier").text() }
}

fn to_aws(source: &Value) -> Json {
    if source.entries().is_empty() {
        return source.to_json();
    }
    json!({"Identifier": identifier(source), "Type": Some(source.get("type").text()).filter(|it| !it.is_empty())})
}

async fn change(cx: Context, view: &View) -> Result<()> {
    let (old, new) = (cx.prior.get(view.attribute[0]).items(), cx.get(view.attribute[0]).items());
    let detach = call(view.detach).repeat_gives("ValidationError");
    for (request, these, those, meanwhile) in
        [(detach, old, new, "Removing"), (call(view.attach), new, old, "Adding")]
    {
        let is_changed = |this: &&Value| those.iter().all(|that| identifier(that) != identifier(this));
        let sources: Vec<Json> = these.iter().filter(is_changed).map(to_aws).collect();
        for some in sources.chunks(PER_CALL) {
            cx.send(&request, json!({"AutoScalingGroupName": cx.id(), view.member: some})).await?;
            wait_while(&cx, view, meanwhile).await?;
        }
    }
    Ok(())
}

async fn wait_while(cx: &Context, view: &View, state: &str) -> Result<()> {
    let mut patience = cx.patience(format!("{} to change", view.attribute[0]));
    while cx.run(&call(view.describe)).await?.all(view.states_at).iter().any(|held| *held == state) {
        patience.pause().await?;
    }
    Ok(())
}
