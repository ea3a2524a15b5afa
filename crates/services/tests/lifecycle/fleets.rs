//! The waits and second tries of Auto Scaling groups and launch templates, which the emulator never calls for.

use aws_client::{Error, Reply};
use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::terraform::Provider;

const GROUP: &str = "aws_autoscaling_group";

fn group(version: &str) -> Json {
    json!({
        "name": "web",
        "min_size": 1,
        "max_size": 1,
        "launch_template": [{"id": "lt-0abc", "version": version}],
        "instance_refresh": [{"strategy": "Rolling"}],
    })
}

/// A group with one instance in this state, whose last launch failed. A refresh runs until it is cancelled.
fn serve_group(aws: &Aws, state: &'static str) {
    let (mut held, mut is_refreshing) = (Json::Null, true);
    aws.script(move |call, _| {
        match call.operation {
            "CreateAutoScalingGroup" => held = call.input.clone(),
            "UpdateAutoScalingGroup" => held["LaunchTemplate"] = call.input["LaunchTemplate"].clone(),
            "CancelInstanceRefresh" => is_refreshing = false,
            "StartInstanceRefresh" if is_refreshing => {
                return Err(Error::refused(call, "InstanceRefreshInProgress", ""));
            }
            _ => {}
        }
        if !held.is_null() {
            held["Instances"] = json!([{"HealthStatus": "Healthy", "LifecycleState": state}]);
        }
        let failure =
            json!({"StatusCode": "Failed", "StatusMessage": "No capacity", "StartTime": "2030-01-02T15:04:05Z"});
        let output = json!({"AutoScalingGroups": held, "Activities": [failure]});
        Ok(Reply { output, after_lost_reply: false })
    });
}

#[tokio::test(start_paused = true)]
async fn a_failed_launch_is_reported_and_the_group_is_kept() {
    let aws = Aws::new();
    serve_group(&aws, "Pending");
    let object = Provider::new(&aws).create(GROUP, &group("1")).await;
    assert!(object.errors().contains("No capacity"), "{}", object.errors());
    assert_eq!(object.text("id"), "web");
}

#[tokio::test(start_paused = true)]
async fn ignored_failures_end_in_a_timeout_that_names_the_capacity() {
    let aws = Aws::new();
    serve_group(&aws, "Pending");
    let mut config = group("1");
    config["ignore_failed_scaling_activities"] = true.into();
    let object = Provider::new(&aws).create(GROUP, &config).await;
    assert!(object.errors().contains("a capacity of 1; it is still 0"), "{}", object.errors());
}

#[tokio::test(start_paused = true)]
async fn a_new_template_cancels_the_refresh_in_progress() {
    let aws = Aws::new();
    serve_group(&aws, "InService");
    let mut object = Provider::new(&aws).create(GROUP, &group("1")).await;
    assert!(aws.calls("StartInstanceRefresh").is_empty());
    Provider::new(&aws).apply(&mut object, &group("2")).await;
    assert_eq!(object.errors(), "");
    assert_eq!((aws.calls("CancelInstanceRefresh").len(), aws.calls("StartInstanceRefresh").len()), (1, 2));
}

#[tokio::test(start_paused = true)]
async fn a_version_that_did_not_become_the_default_is_promoted_by_the_next_apply() {
    let aws = Aws::new();
    let (mut versions, mut default, mut is_denied) = (Vec::new(), 1, true);
    aws.script(move |call, _| {
        match call.operation {
            "CreateLaunchTemplate" | "CreateLaunchTemplateVersion" => versions.push(call.input.clone()),
            "ModifyLaunchTemplate" if std::mem::take(&mut is_denied) => {
                return Err(Error::refused(call, "UnauthorizedOperation", ""));
            }
            "ModifyLaunchTemplate" => default = call.input["DefaultVersion"].as_str().unwrap().parse().unwrap(),
            _ => {}
        }
        let template = (!versions.is_empty()).then(|| {
            json!({
                "LaunchTemplateId": "lt-0abc",
                "LaunchTemplateName": "web",
                "DefaultVersionNumber": default,
                "LatestVersionNumber": versions.len(),
            })
        });
        let output =
            json!({"LaunchTemplate": template, "LaunchTemplates": template, "LaunchTemplateVersions": versions.last()});
        Ok(Reply { output, after_lost_reply: false })
    });
    let config = |image| json!({"name": "web", "image_id": image, "update_default_version": true});
    let mut object = Provider::new(&aws).create("aws_launch_template", &config("ami-1")).await;
    Provider::new(&aws).apply(&mut object, &config("ami-2")).await;
    assert!(object.errors().contains("UnauthorizedOperation"), "{}", object.errors());

    Provider::new(&aws).refresh(&mut object).await;
    Provider::new(&aws).apply(&mut object, &config("ami-2")).await;
    assert_eq!((object.errors().as_str(), object.state.get("default_version").int()), ("", 2));
    assert_eq!(aws.calls("CreateLaunchTemplateVersion").len(), 1);
}
