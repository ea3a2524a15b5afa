//! An instance's public address, which an Elastic IP can stand in for.

use planner::Plan;
use serde_json::json;

use crate::aws::Aws;
use crate::terraform::{Object, Provider};

/// Plans a private instance that has come to have an address of this owner's.
async fn plan_private_instance(owner: &'static str) -> Plan {
    let aws = Aws::answering(move |_, _| {
        let interface = json!({"Attachment": {"DeviceIndex": 0}, "Association": {"IpOwnerId": owner}});
        let instance = json!({
            "InstanceId": "i-1",
            "ImageId": "ami-1",
            "InstanceType": "m5.large",
            "State": {"Name": "running"},
            "NetworkInterfaces": [interface],
        });
        Ok(json!({"Reservations": [{"Instances": [instance]}]}))
    });
    let config = json!({"ami": "ami-1", "instance_type": "m5.large", "associate_public_ip_address": false});
    let stored = json!({"id": "i-1", "region": "eu-west-1", "associate_public_ip_address": false});
    let (provider, mut instance) = (Provider::new(&aws), Object::holding("aws_instance", stored));
    provider.refresh(&mut instance).await;
    assert!(instance.state.get("associate_public_ip_address").is_true(), "{}", instance.errors());
    provider.plan(&instance, &config).await
}

#[tokio::test(start_paused = true)]
async fn an_elastic_ip_does_not_replace_a_private_instance() {
    let plan = plan_private_instance("123456789012").await;
    assert_eq!((plan.diagnostics, plan.replace), (vec![], vec![]));
    assert!(plan.state.get("associate_public_ip_address").is_true());
}

#[tokio::test(start_paused = true)]
async fn an_address_from_the_launch_does() {
    assert!(plan_private_instance("amazon").await.replace.contains(&"associate_public_ip_address".into()));
}
