"""Objects that are moved, imported, refreshed, planned for later, or tested."""

from __future__ import annotations

import json

from cloud import Cloud
from scenarios import write
from workspace import Workspace, expect

from . import PROVIDER, errors_of, expect_equal, needs, scenario

PARAMETER = 'resource "aws_ssm_parameter" "%s" {\n name = "/app/mode"\n type = "String"\n insecure_value = "%s"\n}\n'
GROUP = 'resource "%s" "web" {\n name = "web"\n target_type = "lambda"\n}\n'
MOVED = "moved {\n from = %s\n to = %s\n}\n"
RULE = """
resource "aws_vpc_security_group_ingress_rule" "web" {
  security_group_id = "sg-1"
  ip_protocol       = "-1"
  cidr_ipv4         = "10.0.0.0/8"
}
"""
TEST = """
run "plans" {
  command = plan
  assert {
    condition     = aws_ssm_parameter.mode.insecure_value == "fast"
    error_message = "wrong plan"
  }
}
run "applies" {
  assert {
    condition     = aws_ssm_parameter.mode.version == 1 && endswith(aws_ssm_parameter.mode.arn, "/app/mode")
    error_message = "wrong state"
  }
}
"""


def mode(cloud: Cloud) -> str:
    return str(cloud.client("ssm").get_parameter(Name="/app/mode")["Parameter"]["Value"])


def writes(cloud: Cloud) -> list[str]:
    return [call.operation for call in cloud.calls if not call.is_read]


@scenario
def moved_renames_an_object(cloud: Cloud, space: Workspace) -> None:
    write(space, PARAMETER % ("old", "fast"))
    space.apply()
    cloud.calls.clear()
    write(space, PARAMETER % ("new", "fast"), MOVED % ("aws_ssm_parameter.old", "aws_ssm_parameter.new"))
    space.apply()
    expect_equal((list(space.stored()), writes(cloud)), (["aws_ssm_parameter.new"], []), "the state and the writes")


@scenario
def moved_between_types_changes_nothing(cloud: Cloud, space: Workspace) -> None:
    """The peer declares one move, to an ingress rule, and refuses even that."""
    needs(space, terraform=(1, 8), tofu=(1, 10))
    write(space, GROUP % "aws_alb_target_group")
    space.apply()
    file = space.folder / "terraform.tfstate"
    state = json.loads(file.read_text())
    rule = {"id": "sgrule-1", "type": "ingress", "security_group_id": "sg-1", "protocol": "-1"}
    instance = {"schema_version": 2, "attributes": rule | {"cidr_blocks": ["10.0.0.0/8"]}}
    state["resources"].append(state["resources"][0] | {"type": "aws_security_group_rule", "instances": [instance]})
    file.write_text(json.dumps(state))
    before = space.stored()
    cloud.calls.clear()
    for block, old, new in (
        (GROUP % "aws_lb_target_group", "aws_alb_target_group.web", "aws_lb_target_group.web"),
        (RULE, "aws_security_group_rule.web", "aws_vpc_security_group_ingress_rule.web"),
    ):
        write(space, block, MOVED % (old, new))
        errors = errors_of(space, "apply", "-auto-approve", f"-target={old}", f"-target={new}")
        expect("move" in errors.lower() and new.partition(".")[0] in errors, f"the refusal says: {errors}")
    expect_equal((space.stored(), writes(cloud)), (before, []), "the state and the writes")


def imports_a_vpc(cloud: Cloud, space: Workspace, key: str) -> None:
    vpc = cloud.client("ec2", "us-east-2").create_vpc(CidrBlock="10.1.0.0/16")["Vpc"]["VpcId"]
    cloud.calls.clear()
    resource = 'resource "aws_vpc" "main" {\n region = "us-east-2"\n cidr_block = "10.1.0.0/16"\n}\n'
    write(space, resource, f"import {{\n to = aws_vpc.main\n {key % vpc}\n}}\n")
    space.apply()
    expect_equal((space.stored()["aws_vpc.main"]["id"], writes(cloud)), (vpc, []), "the id and the writes")
    expect_equal(space.plan().actions, {}, "the next plan")


@scenario
def import_block_takes_an_id(cloud: Cloud, space: Workspace) -> None:
    imports_a_vpc(cloud, space, 'id = "%s@us-east-2"')


@scenario
def import_block_takes_an_identity(cloud: Cloud, space: Workspace) -> None:
    needs(space, terraform=(1, 12), tofu=(1, 12))
    imports_a_vpc(cloud, space, 'identity = { id = "%s", region = "us-east-2" }')


@scenario
def generated_configuration_plans_nothing(cloud: Cloud, space: Workspace) -> None:
    """For most types the peer's configuration is invalid, and under OpenTofu so is ours."""
    route53 = cloud.client("route53")
    zone = route53.create_hosted_zone(Name="example.org", CallerReference="1", HostedZoneConfig={"Comment": "Ours"})
    zone_id = zone["HostedZone"]["Id"].split("/")[-1]
    write(space, PROVIDER, f'import {{\n to = aws_route53_zone.site\n id = "{zone_id}"\n}}\n')
    cloud.calls.clear()
    space.run("plan", "-generate-config-out=generated.tf")
    expect('"Ours"' in (space.folder / "generated.tf").read_text(), "the configuration lacks the comment")
    expect_equal(space.plan().actions, {}, "the plan")
    space.apply()
    expect_equal((list(space.stored()), writes(cloud)), (["aws_route53_zone.site"], []), "the state and the writes")


@scenario
def refresh_only_records_drift(cloud: Cloud, space: Workspace) -> None:
    write(space, PARAMETER % ("mode", "fast"))
    space.apply()
    cloud.client("ssm").put_parameter(Name="/app/mode", Value="slow", Overwrite=True)
    cloud.calls.clear()
    space.apply("-refresh-only")
    stored = space.stored()["aws_ssm_parameter.mode"]["insecure_value"]
    expect_equal((stored, writes(cloud)), ("slow", []), "the stored value and the writes")


@scenario
def saved_plan_is_applied_as_it_was_made(cloud: Cloud, space: Workspace) -> None:
    for value in ("fast", "slow"):
        write(space, PARAMETER % ("mode", value))
        space.run("plan", "-out=saved.bin")
        write(space, PARAMETER % ("mode", "edited since"))
        space.run("apply", "saved.bin")
        expect_equal(mode(cloud), value, "the parameter")


@scenario
def test_command_applies_and_cleans_up(cloud: Cloud, space: Workspace) -> None:
    write(space, PARAMETER % ("mode", "fast"))
    (space.folder / "main.tftest.hcl").write_text(TEST)
    result = space.run("test")
    expect("2 passed, 0 failed" in result.flat, result.flat)
    expect_equal(writes(cloud), ["PutParameter", "DeleteParameter"], "the writes")
