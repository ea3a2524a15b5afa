"""An instance and a network interface, for Elastic IP addresses to serve."""

from __future__ import annotations

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, object]:
    ec2 = cloud.client("ec2")
    subnet = ec2.describe_subnets()["Subnets"][0]
    image = ec2.describe_images(Owners=["amazon"])["Images"][0]["ImageId"]
    instances = ec2.run_instances(ImageId=image, MinCount=2, MaxCount=2, SubnetId=subnet["SubnetId"])["Instances"]
    interface = ec2.create_network_interface(SubnetId=subnet["SubnetId"], SecondaryPrivateIpAddressCount=1)
    return {
        "instances": [instance["InstanceId"] for instance in instances],
        "interface": interface["NetworkInterface"]["NetworkInterfaceId"],
        "private_ips": [each["PrivateIpAddress"] for each in interface["NetworkInterface"]["PrivateIpAddresses"]],
    }
