"""A share that this account is invited to."""

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, str]:
    ram = cloud.client("ram")
    share = ram.create_resource_share(name="theirs")["resourceShare"]["resourceShareArn"]
    subnet = "arn:aws:ec2:eu-west-1:444455556666:subnet/subnet-0123456789abcdef0"
    ram.associate_resource_share(resourceShareArn=share, resourceArns=[subnet], principals=["123456789012"])
    return {"invited_to": share}
