"""Route 53 Resolver, in place of moto's, which lacks the firewall and most changes."""

from __future__ import annotations

import secrets
from ipaddress import ip_network
from typing import Any

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

SERVICE, MISSING = "route53resolver", "ResourceNotFoundException"
FILTERED = {"DOMAINNAME": "DomainName", "TYPE": "RuleType"}


def kind(noun: str, prefix: str, path: str, adds: Document, **others: Any) -> Kept:
    """Requests call its id `<noun>Id`, and replies `Id`."""
    common = {"Id": prefix + "-{hex}", "Arn": "arn:aws:route53resolver:{region}:{account}:" + path + "/{Id}"}
    common |= {"CreationTime": "{now}", "ModificationTime": "{now}", "Status": "COMPLETE"}
    kept = Kept(
        SERVICE,
        key=("Id",),
        create=others.pop("create", f"Create{noun}"),
        reads=(f"Get{noun}",),
        delete=others.pop("delete", f"Delete{noun}"),
        missing=MISSING,
        adds=common | adds,
        renames={f"{noun}Id": "Id"},
        tagged_by="Arn",
        **others,
    )

    @handles(SERVICE, f"List{noun}s")
    def listing(call: Exchange) -> Document:
        filters = call.input.get("Filters", [])
        return {f"{noun}s": [item for item in kept.all(call) if all(passes(item, **each) for each in filters)]}

    return kept


def passes(item: Document, **condition: Any) -> bool:
    """A filter's name may be in either of two spellings, and a domain's final dot is optional."""
    name = condition["Name"].replace("_", "").upper()
    held = next((value for member, value in item.items() if FILTERED.get(name, name).upper() == member.upper()), "")
    return str(held).rstrip(".") in [value.rstrip(".") for value in condition["Values"]]


def add_address(call: Exchange, endpoint: Document, given: Document) -> None:
    (subnet,) = call.ask("DescribeSubnets", "ec2", SubnetIds=[given["SubnetId"]])["Subnets"]
    held = endpoint.setdefault("addresses", [])
    taken = {address["Ip"] for address in held}
    if given.get("Ip") in taken:
        raise Refusal("ResourceExistsException", "The address is already in use")
    free = next(str(ip) for ip in list(ip_network(subnet["CidrBlock"]))[100:] if str(ip) not in taken)
    held.append({"Ip": free, "IpId": f"rni-{secrets.token_hex(8)}", "Status": "ATTACHED"} | given)
    endpoint["HostVPCId"] = subnet["VpcId"]


def _place(call: Exchange, endpoint: Document) -> None:
    for address in endpoint.pop("IpAddresses", []):
        add_address(call, endpoint, address)


ENDPOINTS = kind(
    "ResolverEndpoint",
    "rslvr-in",
    "resolver-endpoint",
    {
        "Protocols": ["Do53"],
        "ResolverEndpointType": "IPV4",
        "RniEnhancedMetricsEnabled": False,
        "Status": "OPERATIONAL",
        "TargetNameServerMetricsEnabled": False,
    },
    updates=("UpdateResolverEndpoint",),
    finish=_place,
)


@handles(
    SERVICE,
    "AssociateResolverEndpointIpAddress",
    "DisassociateResolverEndpointIpAddress",
    "ListResolverEndpointIpAddresses",
)
def addresses(call: Exchange) -> Document:
    endpoint, given = ENDPOINTS.find(call), call.input.get("IpAddress", {})
    if call.operation.startswith("Associate"):
        add_address(call, endpoint, given)
    if call.operation.startswith("Disassociate"):
        others = [held for held in endpoint["addresses"] if not given.items() <= held.items()]
        if others == endpoint["addresses"]:
            raise Refusal(MISSING, "The endpoint has no such address")
        if len(others) < 2:
            raise Refusal("InvalidRequestException", "An endpoint needs at least two addresses")
        endpoint["addresses"] = others
    return {"ResolverEndpoint": endpoint, "IpAddresses": endpoint["addresses"]}


def _complete_rule(_: Exchange, rule: Document) -> None:
    rule |= rule.pop("Config", {})
    rule["DomainName"] = rule["DomainName"].rstrip(".") + "."


OWNED = {"OwnerId": "{account}", "ShareStatus": "NOT_SHARED"}
kind("ResolverRule", "rslvr-rr", "resolver-rule", OWNED, updates=("UpdateResolverRule",), finish=_complete_rule)
ASSOCIATIONS = kind("ResolverRuleAssociation", "rslvr-rrassoc", "", {}, create="AssociateResolverRule", delete=None)


@handles(SERVICE, "AssociateResolverRule", "DisassociateResolverRule")
def by_pair(call: Exchange) -> Document | None:
    pair = {member: call.input[member] for member in ("ResolverRuleId", "VPCId")}
    held = next((each for each in ASSOCIATIONS.all(call) if pair.items() <= each.items()), None)
    if call.operation == "AssociateResolverRule":
        if held:
            raise Refusal("ResourceExistsException", "The rule is already associated with the VPC")
        return None
    if not held:
        raise Refusal(MISSING, "The rule is not associated with the VPC")
    del call.store(f"{SERVICE} {ASSOCIATIONS.create}")[held["Id"],]
    return {"ResolverRuleAssociation": held}


LISTS = kind("FirewallDomainList", "rslvr-fdl", "firewall-domain-list", {"DomainCount": 0})
RULE_GROUPS = kind("FirewallRuleGroup", "rslvr-frg", "firewall-rule-group", OWNED | {"RuleCount": 0})


@handles(SERVICE, "UpdateFirewallDomains", "ListFirewallDomains")
def domains(call: Exchange) -> Document:
    item = LISTS.find(call)
    held, given = set(item.get("Domains", [])), {each.rstrip(".") + "." for each in call.input.get("Domains", [])}
    after = {"ADD": held | given, "REMOVE": held - given, "REPLACE": given}.get(call.input.get("Operation", ""), held)
    item |= {"Domains": sorted(after), "DomainCount": len(after)}
    return item


@handles(SERVICE, "CreateFirewallRule", "ListFirewallRules", "UpdateFirewallRule", "DeleteFirewallRule")
def firewall_rules(call: Exchange) -> Document:
    group, given = RULE_GROUPS.find(call), call.input
    rules = group.setdefault("rules", [])
    if call.operation == "ListFirewallRules":
        return {"FirewallRules": [rule for rule in rules if given.items() <= rule.items()]}
    if call.operation == "CreateFirewallRule":
        protection = {"FirewallThreatProtectionId": f"rslvr-ftp-{secrets.token_hex(8)}"}
        redirection = {"FirewallDomainRedirectionAction": "INSPECT_REDIRECTION_DOMAIN"}
        rule = redirection | given | ({} if "FirewallDomainListId" in given else protection)
    else:
        key = {member: given.get(member) for member in ("FirewallDomainListId", "FirewallThreatProtectionId", "Qtype")}
        rule = next((rule for rule in rules if all(rule.get(member) == key[member] for member in key)), {})
        if not rule:
            raise Refusal(MISSING, "The firewall rule does not exist")
        rules.remove(rule)
        rule = {member: value for member, value in rule.items() if not member.startswith("Block")} | given
    if call.operation != "DeleteFirewallRule":
        rules.append(rule)
    group["RuleCount"] = len(rules)
    return {"FirewallRule": rule}
