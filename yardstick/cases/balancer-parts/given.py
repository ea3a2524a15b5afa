"""A network with instances, certificates, and balancers with listeners, rules and target groups to look up."""

from typing import Any

from cloud import Cloud

TAGS = [{"Key": "Team", "Value": "web"}]


def given(cloud: Cloud) -> dict[str, Any]:
    ec2, acm = cloud.client("ec2"), cloud.client("acm")
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
    made = [
        ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.0.{index}.0/24", AvailabilityZone=f"eu-west-1{zone}")
        for index, zone in enumerate("abc")
    ]
    subnets = [subnet["Subnet"]["SubnetId"] for subnet in made]
    groups = [ec2.create_security_group(GroupName=name, Description=name, VpcId=vpc)["GroupId"] for name in "ab"]
    instances = ec2.run_instances(ImageId="ami-12c6146b", SubnetId=subnets[0], MinCount=2, MaxCount=2)["Instances"]
    certificates = [acm.request_certificate(DomainName=f"{name}.example.org")["CertificateArn"] for name in "ab"]
    values = {
        "certificates": certificates,
        "groups": groups,
        "instances": [instance["InstanceId"] for instance in instances],
        "subnets": subnets,
    }
    return {"given": values | balancers(cloud.client("elbv2"), vpc, values)}


def balancers(elbv2: Any, vpc: str, values: dict[str, Any]) -> dict[str, str]:
    elbv2.create_load_balancer(Name="flows", Type="network", Subnets=values["subnets"])
    elbv2.create_target_group(Name="flows", Protocol="TCP", Port=53, VpcId=vpc)
    web = elbv2.create_load_balancer(Name="web", Subnets=values["subnets"], SecurityGroups=values["groups"], Tags=TAGS)
    balancer = web["LoadBalancers"][0]["LoadBalancerArn"]
    group = elbv2.create_target_group(Name="web", Protocol="HTTP", Port=80, VpcId=vpc, Tags=TAGS)["TargetGroups"][0]
    forward = [{"Type": "forward", "TargetGroupArn": group["TargetGroupArn"], "Order": 1}]
    listener = elbv2.create_listener(
        LoadBalancerArn=balancer,
        Protocol="HTTPS",
        Port=443,
        Certificates=[{"CertificateArn": values["certificates"][0]}],
        DefaultActions=forward,
        Tags=TAGS,
    )["Listeners"][0]["ListenerArn"]
    conditions = [
        {"Field": "path-pattern", "PathPatternConfig": {"Values": ["/api/*"]}},
        {"Field": "query-string", "QueryStringConfig": {"Values": [{"Key": "v", "Value": "2"}]}},
    ]
    rule = elbv2.create_rule(ListenerArn=listener, Priority=10, Conditions=conditions, Actions=forward, Tags=TAGS)
    return {"balancer": balancer, "listener": listener, "rule": rule["Rules"][0]["RuleArn"]}
