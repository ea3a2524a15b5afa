//! AWS deletes a service's scalable target with it, and so its policies and scheduled actions. Their resources
//! name the service only by a text that a replacement keeps, so Terraform plans nothing for them.

use engine::{Call, Context, Definition, Dependants, JsonExt, Result, call};
use serde_json::{Value as Json, json};

use crate::ecs::short_name;

const LAG: std::time::Duration = engine::minutes(2);

pub fn kept(service: Definition) -> Definition {
    service
        .takes_with_it(Dependants {
            list: of_service("DescribeScalableTargets").at("ScalableTargets").via(&[], tagged_targets),
            put: put("RegisterScalableTarget")
                .retry_on("ValidationException: ECS service doesn't exist", LAG),
            name_member: "ResourceId",
            arn_member: "ScalableTargetARN",
        })
        .takes_with_it(Dependants {
            list: of_service("DescribeScalingPolicies").at("ScalingPolicies"),
            put: put("PutScalingPolicy"),
            name_member: "PolicyName",
            arn_member: "PolicyARN",
        })
        .takes_with_it(Dependants {
            list: of_service("DescribeScheduledActions").at("ScheduledActions"),
            put: put("PutScheduledAction"),
            name_member: "ScheduledActionName",
            arn_member: "ScheduledActionARN",
        })
}

fn of_service(operation: &'static str) -> Call {
    call(operation).of("application-autoscaling").with("ServiceNamespace", "ecs").adjust(
        &["name"],
        |cx, input| {
            let cluster =
                Some(short_name(cx.text("cluster"))).filter(|name| !name.is_empty()).unwrap_or("default");
            input["ResourceId"] = format!("service/{cluster}/{}", cx.text("name")).into();
        },
    )
}

fn put(operation: &'static str) -> Call {
    call(operation)
        .of("application-autoscaling")
        .implies(&["name"])
        .retry_on("ConcurrentUpdateException", LAG)
        .retry_on("ObjectNotFoundException", LAG)
}

/// The target as it is registered again: with its tags, and with the role left for AWS to choose.
async fn tagged_targets(cx: Context, input: Json) -> Result<Json> {
    let input = json!({"ServiceNamespace": "ecs", "ResourceIds": [input["ResourceId"]]});
    let reply = cx.send(&call("DescribeScalableTargets").of("application-autoscaling"), input).await?;
    let Some(mut target) = reply.at("ScalableTargets").as_object().cloned() else { return Ok(reply) };
    target.remove("RoleARN");
    if let Some(arn) = target.get("ScalableTargetARN") {
        let listed = cx
            .send(&call("ListTagsForResource").of("application-autoscaling"), json!({"ResourceARN": arn}))
            .await;
        let tags = listed.unwrap_or_default()["Tags"].take();
        if tags.as_object().is_some_and(|tags| !tags.is_empty()) {
            target.insert("Tags".into(), tags);
        }
    }
    Ok(json!({"ScalableTargets": [target]}))
}
