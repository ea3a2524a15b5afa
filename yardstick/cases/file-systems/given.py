"""A network to mount in."""

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, list[str]]:
    ec2 = cloud.client("ec2")
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
    made = [
        ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.0.{index}.0/24", AvailabilityZone=f"eu-west-1{zone}")
        for index, zone in enumerate("ab")
    ]
    return {"subnets": [subnet["Subnet"]["SubnetId"] for subnet in made]}
