"""An instance to attach an interface to, and an endpoint service that must accept its endpoints."""

from __future__ import annotations

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, object]:
    ec2 = cloud.client("ec2")
    subnet = ec2.describe_subnets()["Subnets"][0]["SubnetId"]
    image = ec2.describe_images(Owners=["amazon"])["Images"][0]["ImageId"]
    instance = ec2.run_instances(ImageId=image, MinCount=1, MaxCount=1, SubnetId=subnet)["Instances"][0]
    balancer = cloud.client("elbv2").create_load_balancer(Name="service", Type="network", Subnets=[subnet])
    arns = [balancer["LoadBalancers"][0]["LoadBalancerArn"]]
    service = ec2.create_vpc_endpoint_service_configuration(NetworkLoadBalancerArns=arns, AcceptanceRequired=True)
    return {
        "instance": instance["InstanceId"],
        "instance_subnet": subnet,
        "own_service": service["ServiceConfiguration"]["ServiceName"],
    }
