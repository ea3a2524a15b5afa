"""A network, an image's snapshot, a key and two running instances."""

from typing import Any

from cloud import Cloud

ZONE = "eu-west-1a"


def given(cloud: Cloud) -> dict[str, Any]:
    ec2 = cloud.client("ec2")
    cloud.client("iam").create_instance_profile(InstanceProfileName="worker")
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
    subnet = ec2.create_subnet(VpcId=vpc, CidrBlock="10.0.0.0/20", AvailabilityZone=ZONE)["Subnet"]["SubnetId"]
    image = ec2.register_image(Name="golden", Architecture="x86_64", RootDeviceName="/dev/sda1")["ImageId"]
    launch = {"ImageId": image, "InstanceType": "t3.micro", "SubnetId": subnet, "MinCount": 1, "MaxCount": 1}
    tags = [{"ResourceType": "instance", "Tags": [{"Key": "Role", "Value": "observed"}]}]
    observed = ec2.run_instances(**launch, UserData="echo hello", TagSpecifications=tags)
    volume = ec2.create_volume(AvailabilityZone=ZONE, Size=4)["VolumeId"]
    values = {
        "group": ec2.create_security_group(GroupName="web", Description="web", VpcId=vpc)["GroupId"],
        "host": ec2.run_instances(**launch)["Instances"][0]["InstanceId"],
        "image": image,
        "interface": ec2.create_network_interface(SubnetId=subnet)["NetworkInterface"]["NetworkInterfaceId"],
        "kms_key": cloud.client("kms").create_key()["KeyMetadata"]["Arn"],
        "observed": observed["Instances"][0]["InstanceId"],
        "snapshot": ec2.create_snapshot(VolumeId=volume)["SnapshotId"],
        "subnet": subnet,
        "vpc": vpc,
    }
    return {"given": values}
