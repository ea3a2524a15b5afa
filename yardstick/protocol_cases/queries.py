"""`terraform query`. `run quick` also checks that each case's objects are found."""

from __future__ import annotations

from typing import Any

from cloud import Cloud
from discovery import list_block, query
from scenarios import write
from workspace import Workspace, expect

from . import PROVIDER, TRUST, expect_equal, needs, scenario


def prepare(space: Workspace) -> None:
    needs(space, terraform=(1, 14))
    write(space, PROVIDER)


def found(space: Workspace, key: str, *blocks: str) -> dict[str, list[str]]:
    """One attribute of each identity that each block finds."""
    results = query(space, "".join(blocks)).items()
    return {name: sorted(each["identity"][key] for each in objects) for name, objects in results}


def tagged(kind: str, key: str) -> list[dict[str, Any]]:
    return [{"ResourceType": kind, "Tags": [{"Key": key, "Value": "web"}]}]


@scenario
def query_takes_filters_ids_and_regions(cloud: Cloud, space: Workspace) -> None:
    prepare(space)
    ec2 = cloud.client("ec2")
    named = ec2.create_vpc(CidrBlock="10.1.0.0/16", TagSpecifications=tagged("vpc", "Name"))["Vpc"]["VpcId"]
    plain = ec2.create_vpc(CidrBlock="10.2.0.0/16")["Vpc"]["VpcId"]
    far = cloud.client("ec2", "us-east-2").create_vpc(CidrBlock="10.3.0.0/16")["Vpc"]["VpcId"]
    configs = {
        "all": ("", sorted([named, plain])),
        "filtered": ('filter {\n name = "tag:Name"\n values = ["w*"]\n}', [named]),
        "by_id": (f'vpc_ids = ["{plain}"]', [plain]),
        "far": ('region = "us-east-2"', [far]),
        "none": ('region = "us-west-2"', []),
    }
    ids = found(space, "id", *(list_block("aws_vpc", name, config) for name, (config, _) in configs.items()))
    expect_equal(ids, {name: expected for name, (_, expected) in configs.items()}, "the VPCs")


@scenario
def query_leaves_out_what_aws_manages(cloud: Cloud, space: Workspace) -> None:
    prepare(space)
    ec2, iam = cloud.client("ec2"), cloud.client("iam")

    def launch(key: str) -> str:
        tags = tagged("instance", key)
        launched = ec2.run_instances(ImageId="ami-12c6146b", MinCount=1, MaxCount=1, TagSpecifications=tags)
        return str(launched["Instances"][0]["InstanceId"])

    own, scaled, ended = launch("Name"), launch("aws:autoscaling:groupName"), launch("Name")
    ec2.terminate_instances(InstanceIds=[ended])
    blocks = list_block("aws_instance", "own"), list_block("aws_instance", "all", "include_auto_scaled = true")
    ids = found(space, "id", *blocks, list_block("aws_subnet", "subnets"))
    expect_equal(ids, {"own": [own], "all": sorted([own, scaled]), "subnets": []}, "the instances and subnets")

    iam.create_role(RoleName="web", AssumeRolePolicyDocument=TRUST)
    iam.create_role(RoleName="linked", Path="/aws-service-role/ecs.amazonaws.com/", AssumeRolePolicyDocument=TRUST)
    expect_equal(found(space, "name", list_block("aws_iam_role", "roles")), {"roles": ["web"]}, "the roles")


@scenario
def query_reads_objects_only_up_to_its_limit(cloud: Cloud, space: Workspace) -> None:
    prepare(space)
    for number in range(25):
        cloud.client("sns").create_topic(Name=f"topic-{number}", Attributes={"DisplayName": "Alerts"})
    cloud.calls.clear()
    topics = query(space, list_block("aws_sns_topic", "topics", options="limit = 2\ninclude_resource = true"))["topics"]
    expect_equal([topic["resource_object"]["display_name"] for topic in topics], ["Alerts"] * 2, "the topics")
    reads = sum(call.operation == "GetTopicAttributes" for call in cloud.calls)
    expect(reads < 25, f"{reads} topics were read")


@scenario
def query_generates_what_imports_without_a_change(cloud: Cloud, space: Workspace) -> None:
    prepare(space)
    cloud.client("iam").create_role(RoleName="web", AssumeRolePolicyDocument=TRUST, Description="Serves")
    query(space, list_block("aws_iam_role", "roles"), "-generate-config-out=generated.tf")
    expect_equal(space.plan().actions, {}, "the plan")
    space.apply()
    expect_equal([role["description"] for role in space.stored().values()], ["Serves"], "the imported roles")
