"""A network, launch templates, and balancers for the groups to join."""

from typing import Any

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, Any]:
    ec2, elb, elbv2 = cloud.client("ec2"), cloud.client("elb"), cloud.client("elbv2")
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
    subnets = [
        ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.0.{index}.0/24", AvailabilityZone=f"eu-west-1{zone}")
        for index, zone in enumerate("ab")
    ]
    names = ("blue", "green")
    data = {"InstanceType": "t3.micro"}
    templates = [ec2.create_launch_template(LaunchTemplateName=name, LaunchTemplateData=data) for name in names]
    groups = [elbv2.create_target_group(Name=name, Protocol="HTTP", Port=80, VpcId=vpc) for name in names]
    listeners = [{"Protocol": "TCP", "LoadBalancerPort": 80, "InstancePort": 80}]
    for name in names:
        elb.create_load_balancer(LoadBalancerName=name, Listeners=listeners, AvailabilityZones=["eu-west-1a"])
    values = {
        "subnets": [subnet["Subnet"]["SubnetId"] for subnet in subnets],
        "target_groups": [group["TargetGroups"][0]["TargetGroupArn"] for group in groups],
        "templates": [template["LaunchTemplate"]["LaunchTemplateId"] for template in templates],
    }
    return {"given": values}
