"""Transit gateways with their default tables, attachments, routes, associations and propagations."""

from __future__ import annotations

from .ec2_ids import edit_list
from .ec2_vpn import connections
from .kept import Kept, passes_filter
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

TABLE, ATTACHMENT = "TransitGatewayRouteTableId", "TransitGatewayAttachmentId"
GATEWAY_OPTIONS = {
    "AmazonSideAsn": 64512,
    "AutoAcceptSharedAttachments": "disable",
    "DefaultRouteTableAssociation": "enable",
    "DefaultRouteTablePropagation": "enable",
    "DnsSupport": "enable",
    "EncryptionSupport": "disable",
    "MulticastSupport": "disable",
    "SecurityGroupReferencingSupport": "disable",
    "VpnEcmpSupport": "enable",
}
ATTACHMENT_OPTIONS = {
    "ApplianceModeSupport": "disable",
    "DnsSupport": "enable",
    "Ipv6Support": "disable",
    "SecurityGroupReferencingSupport": "enable",
}
LINKS = {"Association": "associated", "Propagation": "enabled"}


def merge_options(item: Document, defaults: Document) -> Document:
    """An update changes only the options that it names."""
    options: Document = item.get("its options", defaults) | item.get("Options", {})
    item["its options"] = item["Options"] = options
    return options


def finish_gateway(call: Exchange, gateway: Document) -> None:
    options = merge_options(gateway, GATEWAY_OPTIONS)
    edit_list(options, "TransitGatewayCidrBlocks")
    if isinstance(encryption := options["EncryptionSupport"], str):
        options["EncryptionSupport"] = {"EncryptionState": f"{encryption}d"}
    used = [kind for kind in LINKS if options[f"DefaultRouteTable{kind}"] == "enable"]
    if used and "its table" not in gateway:
        gateway["its table"] = call.ask("CreateTransitGatewayRouteTable", TransitGatewayId=gateway["TransitGatewayId"])[
            "TransitGatewayRouteTable"
        ][TABLE]
    for kind in LINKS:
        options[f"{kind}DefaultRouteTableId"] = gateway["its table"] if kind in used else None
        for table in (table for table in tables.all(call) if table[TABLE] == gateway.get("its table")):
            table[f"Default{kind}RouteTable"] = kind in used


gateways = Kept(
    "ec2",
    key=("TransitGatewayId",),
    create="CreateTransitGateway",
    missing="InvalidTransitGatewayID.NotFound",
    lists=("DescribeTransitGateways",),
    updates=("ModifyTransitGateway",),
    delete="DeleteTransitGateway",
    adds={
        "TransitGatewayId": "tgw-{hex}",
        "TransitGatewayArn": "arn:aws:ec2:{region}:{account}:transit-gateway/{TransitGatewayId}",
        "OwnerId": ACCOUNT,
        "State": "available",
    },
    ended={"State": "deleted"},
    tagged_by="TransitGatewayId",
    finish=finish_gateway,
)
tables = Kept(
    "ec2",
    key=(TABLE,),
    create="CreateTransitGatewayRouteTable",
    missing="InvalidRouteTableID.NotFound",
    lists=("DescribeTransitGatewayRouteTables",),
    delete="DeleteTransitGatewayRouteTable",
    adds={TABLE: "tgw-rtb-{hex}", "State": "available"} | {f"Default{kind}RouteTable": False for kind in LINKS},
    tagged_by=TABLE,
)


@handles("ec2", "DeleteTransitGateway")
def delete_gateway(call: Exchange) -> None:
    gateway = gateways.find(call)
    if any(each["TransitGatewayId"] == gateway["TransitGatewayId"] for each in every_attachment(call)):
        raise Refusal("IncorrectState", f"{gateway['TransitGatewayId']} has non-deleted attachments")
    for table in (table for table in tables.all(call) if table[TABLE] == gateway.get("its table")):
        tables.remove(call, table)


def links(call: Exchange, kind: str) -> dict[tuple[str, str], None]:
    """Each key is a table and an attachment."""
    return call.store(f"transit gateway {kind}")


def finish_attachment(call: Exchange, attachment: Document) -> None:
    merge_options(attachment, ATTACHMENT_OPTIONS)
    edit_list(attachment, "SubnetIds")
    if call.operation.startswith("Create"):
        place = attachment["TransitGatewayId"], attachment["VpcId"]
        if any((each["TransitGatewayId"], each["ResourceId"]) == place for each in every_attachment(call)):
            raise Refusal("DuplicateTransitGatewayAttachment", f"{place[0]} has an attachment to this VPC")
        for kind in LINKS:
            if table := gateways.find(call)["Options"][f"{kind}DefaultRouteTableId"]:
                links(call, kind)[table, attachment[ATTACHMENT]] = None


attachments = Kept(
    "ec2",
    key=(ATTACHMENT,),
    create="CreateTransitGatewayVpcAttachment",
    missing="InvalidTransitGatewayAttachmentID.NotFound",
    lists=("DescribeTransitGatewayVpcAttachments",),
    updates=("ModifyTransitGatewayVpcAttachment",),
    delete="DeleteTransitGatewayVpcAttachment",
    adds={ATTACHMENT: "tgw-attach-{hex}", "State": "available", "VpcOwnerId": ACCOUNT},
    ended={"State": "deleted"},
    tagged_by=ATTACHMENT,
    finish=finish_attachment,
)


def every_attachment(call: Exchange) -> list[Document]:
    """Those of VPCs and of VPN connections that have not been deleted."""
    found = [each | {"ResourceType": "vpc", "ResourceId": each["VpcId"]} for each in attachments.all(call)]
    for each in (each for each in connections.all(call) if "TransitGatewayId" in each):
        own = {ATTACHMENT: each["VpnConnectionId"].replace("vpn", "tgw-attach"), "ResourceType": "vpn"}
        found.append(
            own | {name: each[name] for name in ("TransitGatewayId", "State")} | {"ResourceId": each["VpnConnectionId"]}
        )
    return [each for each in found if each["State"] != "deleted"]


def filtered(call: Exchange, items: list[Document]) -> list[Document]:
    filters = [(each["Name"], each["Values"]) for each in call.input.get("Filters", [])]
    names = {"route-search.exact-match": "destination-cidr-block"}
    return [it for it in items if all(passes_filter(it, names.get(name, name), values) for name, values in filters)]


@handles("ec2", "DescribeTransitGatewayAttachments")
def describe_attachments(call: Exchange) -> Document:
    associated = {attachment: {TABLE: table, "State": "associated"} for table, attachment in links(call, "Association")}
    named = [
        it for it in every_attachment(call) if it[ATTACHMENT] in call.input.get(f"{ATTACHMENT}s", [it[ATTACHMENT]])
    ]
    return {
        "TransitGatewayAttachments": filtered(
            call, [it | {"Association": associated.get(it[ATTACHMENT])} for it in named]
        )
    }


@handles("ec2", "AssociateTransitGatewayRouteTable", "EnableTransitGatewayRouteTablePropagation")
def link(call: Exchange) -> Document:
    key = tables.find(call)[TABLE], call.input[ATTACHMENT]
    if call.operation.startswith("Enable"):
        if key in links(call, "Propagation"):
            raise Refusal("TransitGatewayRouteTablePropagation.Duplicate", "The propagation already exists")
        links(call, "Propagation")[key] = None
    elif any(attachment == key[1] for _, attachment in links(call, "Association")):
        raise Refusal("Resource.AlreadyAssociated", f"{key[1]} is already associated with a route table")
    else:
        links(call, "Association")[key] = None
    return {}


@handles("ec2", "DisassociateTransitGatewayRouteTable", "DisableTransitGatewayRouteTablePropagation")
def unlink(call: Exchange) -> Document:
    kind = "Propagation" if call.operation.startswith("Disable") else "Association"
    if links(call, kind).pop((tables.find(call)[TABLE], call.input[ATTACHMENT]), "missing"):
        code = "InvalidAssociation" if kind == "Association" else "TransitGatewayRouteTablePropagation"
        raise Refusal(f"{code}.NotFound", "There is no such link")
    return {}


@handles("ec2", "GetTransitGatewayRouteTableAssociations", "GetTransitGatewayRouteTablePropagations")
def list_links(call: Exchange) -> Document:
    kind, table = call.operation[len("GetTransitGatewayRouteTable") : -1], tables.find(call)[TABLE]
    linked = [
        it | {"State": LINKS[kind]} for it in every_attachment(call) if (table, it[ATTACHMENT]) in links(call, kind)
    ]
    return {"Associations" if kind == "Association" else "TransitGatewayRouteTablePropagations": filtered(call, linked)}


def finish_route(call: Exchange, route: Document) -> None:
    targets = [each for each in every_attachment(call) if each[ATTACHMENT] == route.get(ATTACHMENT)]
    route |= {"TransitGatewayAttachments": targets, "State": "active" if targets else "blackhole", "Type": "static"}


routes = Kept(
    "ec2",
    key=(TABLE, "DestinationCidrBlock"),
    create="CreateTransitGatewayRoute",
    missing="InvalidRoute.NotFound",
    delete="DeleteTransitGatewayRoute",
    exists="RouteAlreadyExists",
    finish=finish_route,
)


@handles("ec2", "SearchTransitGatewayRoutes")
def search_routes(call: Exchange) -> Document:
    table = tables.find(call)[TABLE]
    return {"Routes": filtered(call, [route for route in routes.all(call) if route[TABLE] == table])}
