"""Network ACLs keep their ICMP rules, drop what a protocol does not use, and have their own errors."""

from __future__ import annotations

from typing import Any

from moto.ec2.exceptions import EC2ClientError
from moto.ec2.models.network_acls import NetworkAclBackend
from moto.ec2.models.subnets import SubnetBackend
from moto.ec2.responses.network_acls import NetworkACLs

from .patching import Method, overrides


def as_aws_keeps_it(request: Any) -> None:
    protocol = request._get_param("Protocol")
    if protocol not in ("6", "17"):
        request.params.pop("PortRange", None)
    if protocol in ("1", "58"):
        request.params["Icmp"] = request.params.get("IcmpTypeCode", {})


@overrides(NetworkACLs)
def create_network_acl_entry(self: Any, original: Method) -> Any:
    as_aws_keeps_it(self)
    return original()


@overrides(NetworkACLs)
def replace_network_acl_entry(self: Any, original: Method) -> Any:
    as_aws_keeps_it(self)
    return original()


@overrides(NetworkAclBackend)
def describe_network_acls(self: Any, original: Method, ids: list[str] | None = None, filters: Any = None) -> Any:
    for acl in ids or ():
        self.get_network_acl(acl)
    return original(ids, filters)


@overrides(NetworkAclBackend)
def delete_network_acl_entry(_: Any, original: Method, *place: Any) -> Any:
    try:
        return original(*place)
    except StopIteration:
        raise EC2ClientError("InvalidNetworkAclEntry.NotFound", "The entry does not exist") from None


@overrides(NetworkAclBackend)
def replace_network_acl_association(_: Any, original: Method, association: str, acl: str) -> Any:
    try:
        return original(association, acl)
    except StopIteration:
        raise EC2ClientError("InvalidAssociationID.NotFound", f"{association} does not exist") from None


@overrides(SubnetBackend)
def delete_subnet(self: Any, original: Method, subnet_id: str) -> Any:
    """A subnet's association goes with it."""
    deleted = original(subnet_id)
    for acl in self.network_acls.values():
        acl._associations = {key: held for key, held in acl._associations.items() if held.subnet_id != subnet_id}
    return deleted
