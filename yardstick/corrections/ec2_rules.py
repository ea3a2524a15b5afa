"""A change to a security group rule replaces the whole rule, and needs no ports where the protocol has none.

Descriptions are kept, changed and cleared for every kind of source.
"""

from __future__ import annotations

from typing import Any

from moto.ec2.models.security_groups import SecurityGroupBackend, SecurityGroupRule

from .kept import items_at
from .modelled import Document, Exchange, handles
from .patching import Method, overrides

SOURCES = {
    "IpRanges": "CidrIp",
    "Ipv6Ranges": "CidrIpv6",
    "PrefixListIds": "PrefixListId",
    "UserIdGroupPairs": "GroupId",
}


def _description(rule: Any) -> Any:
    return (rule.source_group or rule.prefix_list_id or rule.ip_range).get("Description")


SecurityGroupRule.description = property(_description)  # type: ignore[assignment,method-assign]


@overrides(SecurityGroupBackend)
def modify_security_group_rules(self: Any, original: Method, group_id: str, rules: dict[str, dict[str, Any]]) -> None:
    defaults = {"FromPort": -1, "ToPort": -1}
    original(group_id, {rule_id: defaults | rule for rule_id, rule in rules.items()})
    for rule_id, rule in rules.items():
        held = self.get_security_group_by_name_or_id(group_id).get_rule(rule_id)
        for source in filter(None, (held.ip_range, held.source_group)):
            source.pop("Description", None)
            source.update({"Description": rule["Description"]} if "Description" in rule else {})
        if held.ip_protocol == "-1":
            held.from_port = held.to_port = None


def sources(group: str, is_egress: bool, permissions: list[Document]) -> dict[tuple[object, ...], Document]:
    return {
        (group, is_egress, permission.get("FromPort"), permission.get("ToPort"), source.get(member)): source
        for permission in permissions
        for listed, member in SOURCES.items()
        for source in permission.get(listed, [])
    }


def given(call: Exchange) -> dict[tuple[object, ...], Document]:
    return sources(
        call.input.get("GroupId", ""), call.operation.endswith("Egress"), call.input.get("IpPermissions", [])
    )


@handles("ec2", "AuthorizeSecurityGroupIngress", "AuthorizeSecurityGroupEgress")
def authorize(call: Exchange) -> None:
    call.forward()
    for key, source in given(call).items():
        call.store("rule descriptions").pop(key, None)
        if "PrefixListId" in source and "Description" in source:
            call.store("rule descriptions")[key] = source["Description"]


@handles("ec2", "UpdateSecurityGroupRuleDescriptionsIngress", "UpdateSecurityGroupRuleDescriptionsEgress")
def describe(call: Exchange) -> None:
    call.forward()
    call.store("rule descriptions").update({key: source.get("Description") for key, source in given(call).items()})


@handles("ec2", "DescribeSecurityGroups")
def show_descriptions(call: Exchange) -> Document | None:
    if not (kept := call.store("rule descriptions")):
        return None
    reply = call.forward()
    for group in items_at(reply, "SecurityGroups"):
        for is_egress, member in ((False, "IpPermissions"), (True, "IpPermissionsEgress")):
            for key, source in sources(group["GroupId"], is_egress, group.get(member, [])).items():
                source["Description"] = kept.get(key, source.get("Description"))
    return reply
