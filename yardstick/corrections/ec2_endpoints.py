"""VPC endpoints, with an interface in each subnet and a route in each table. Flow logs. Block Public Access."""

from __future__ import annotations

import json

from .ec2_ids import edit_list
from .ec2_routes import written
from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

FULL_ACCESS = {"Statement": [{"Action": "*", "Effect": "Allow", "Principal": "*", "Resource": "*"}]}
DEFAULT_FORMAT = "${version} ${account-id} ${interface-id} ${srcaddr} ${dstaddr} ${action} ${log-status}"


def place_interfaces(call: Exchange, endpoint: Document, subnets: list[str]) -> None:
    held = endpoint.setdefault("its interfaces", {})
    chosen = {each["SubnetId"]: each for each in endpoint.pop("SubnetConfigurations", [])}
    for subnet in [subnet for subnet in held if subnet not in subnets or subnet in chosen]:
        call.ask("DeleteNetworkInterface", NetworkInterfaceId=held.pop(subnet))
    for subnet in (subnet for subnet in subnets if subnet not in held):
        wanted = chosen.get(subnet, {})
        given = {"PrivateIpAddress": wanted["Ipv4"]} if wanted.get("Ipv4") else {}
        given |= {"Ipv6Addresses": [{"Ipv6Address": wanted["Ipv6"]}]} if wanted.get("Ipv6") else {}
        made = call.ask("CreateNetworkInterface", SubnetId=subnet, **given)
        held[subnet] = made["NetworkInterface"]["NetworkInterfaceId"]
    endpoint["NetworkInterfaceIds"] = list(held.values())


def place_routes(call: Exchange, endpoint: Document, tables: list[str]) -> None:
    name = [{"Name": "prefix-list-name", "Values": [endpoint.get("ServiceName", "")]}]
    for listed in call.ask("DescribePrefixLists", Filters=name).get("PrefixLists", []):
        key = listed["PrefixListId"]
        for routes in call.store("routes").values():
            if routes.get(key, {}).get("GatewayId") == endpoint["VpcEndpointId"]:
                del routes[key]
        for table in tables:
            route = {"DestinationPrefixListId": key, "GatewayId": endpoint["VpcEndpointId"]}
            written(call, table)[key] = route | {"Origin": "CreateRoute", "State": "active"}


def finish_endpoint(call: Exchange, endpoint: Document) -> None:
    place_interfaces(call, endpoint, edit_list(endpoint, "SubnetIds"))
    place_routes(call, endpoint, edit_list(endpoint, "RouteTableIds"))
    endpoint["Groups"] = [{"GroupId": group} for group in edit_list(endpoint, "SecurityGroupIds")]
    if endpoint.pop("ResetPolicy", False) or "PolicyDocument" not in endpoint:
        endpoint["PolicyDocument"] = json.dumps(FULL_ACCESS)
    endpoint["its names"] = endpoint.get("its names", {"DnsRecordIpType": "ipv4"}) | endpoint.get("DnsOptions", {})
    endpoint["DnsOptions"] = endpoint["its names"]
    if endpoint["VpcEndpointType"] == "Interface":
        endpoint["DnsEntries"] = [{"DnsName": f"{endpoint['VpcEndpointId']}.vpce.example", "HostedZoneId": "Z1"}]
    if call.operation == "CreateVpcEndpoint":
        own = own_services(call)
        if any(it["ServiceName"] == endpoint.get("ServiceName") and it["AcceptanceRequired"] for it in own):
            endpoint["State"] = "pendingAcceptance"


def own_services(call: Exchange) -> list[Document]:
    return list(call.ask("DescribeVpcEndpointServiceConfigurations").get("ServiceConfigurations", []))


endpoints = Kept(
    "ec2",
    key=("VpcEndpointId",),
    create="CreateVpcEndpoint",
    missing="InvalidVpcEndpointId.NotFound",
    lists=("DescribeVpcEndpoints",),
    updates=("ModifyVpcEndpoint",),
    adds={
        "VpcEndpointId": "vpce-{hex}",
        "VpcEndpointType": "Gateway",
        "State": "available",
        "OwnerId": ACCOUNT,
        "IpAddressType": "ipv4",
        "PrivateDnsEnabled": False,
        "RequesterManaged": False,
        "ServiceRegion": "{region}",
    },
    tagged_by="VpcEndpointId",
    finish=finish_endpoint,
)


@handles("ec2", "AcceptVpcEndpointConnections")
def accept(call: Exchange) -> Document:
    for endpoint in endpoints.matching(call):
        endpoint["State"] = "available"
    return {}


@handles("ec2", "DescribeVpcEndpointServices")
def with_region(call: Exchange) -> Document:
    reply = call.forward()
    for service in reply.get("ServiceDetails", []):
        service.setdefault("ServiceRegion", call.region)
    return reply


def delete_each(kind: Kept, call: Exchange) -> tuple[list[Document], Document]:
    """The deleted objects, and a reply that lists the missing ones."""
    member = kind.key[0]
    found = [item for item in kind.all(call) if item[member] in call.input[f"{member}s"]]
    for item in found:
        kind.remove(call, item)
    missing = set(call.input[f"{member}s"]) - {item[member] for item in found}
    return found, {"Unsuccessful": [{"ResourceId": name, "Error": {"Code": kind.missing}} for name in missing]}


@handles("ec2", "DeleteVpcEndpoints")
def delete_endpoints(call: Exchange) -> Document:
    deleted, reply = delete_each(endpoints, call)
    for endpoint in deleted:
        place_interfaces(call, endpoint, [])
        place_routes(call, endpoint, [])
    return reply


def finish_flow_log(_: Exchange, log: Document) -> None:
    log["FlowLogIds"], log["ResourceId"] = [log["FlowLogId"]], log["ResourceIds"][0]
    if log["ResourceType"].startswith("TransitGateway") and "TrafficType" in log:
        raise Refusal("InvalidParameter", "TrafficType is not supported for transit gateways")
    if log["LogDestinationType"] == "s3":
        defaults = {"FileFormat": "plain-text", "HiveCompatiblePartitions": False, "PerHourPartition": False}
        log["DestinationOptions"] = defaults | log.get("DestinationOptions", {})


flow_logs = Kept(
    "ec2",
    key=("FlowLogId",),
    create="CreateFlowLogs",
    missing="InvalidFlowLogId.NotFound",
    lists=("DescribeFlowLogs",),
    adds={
        "FlowLogId": "fl-{hex}",
        "FlowLogStatus": "ACTIVE",
        "LogDestinationType": "cloud-watch-logs",
        "LogFormat": DEFAULT_FORMAT.replace("{", "{{").replace("}", "}}"),
        "MaxAggregationInterval": 600,
    },
    renames={"Filter": "Filters"},
    tagged_by="FlowLogId",
    finish=finish_flow_log,
)
handles("ec2", "DeleteFlowLogs")(lambda call: delete_each(flow_logs, call)[1])


def finish_exclusion(call: Exchange, exclusion: Document) -> None:
    excluded = f"vpc/{exclusion['VpcId']}" if "VpcId" in exclusion else f"subnet/{exclusion['SubnetId']}"
    exclusion["ResourceArn"] = call.arn("ec2", excluded)
    exclusion["State"] = "create-complete" if call.operation.startswith("Create") else "update-complete"


Kept(
    "ec2",
    key=("ExclusionId",),
    create="CreateVpcBlockPublicAccessExclusion",
    missing="InvalidVpcBlockPublicAccessExclusionId.NotFound",
    lists=("DescribeVpcBlockPublicAccessExclusions",),
    updates=("ModifyVpcBlockPublicAccessExclusion",),
    delete="DeleteVpcBlockPublicAccessExclusion",
    adds={"ExclusionId": "vpcbpa-exclude-{hex}"},
    ended={"State": "delete-complete"},
    tagged_by="ExclusionId",
    finish=finish_exclusion,
)


@handles("ec2", "DescribeVpcBlockPublicAccessOptions", "ModifyVpcBlockPublicAccessOptions")
def public_access(call: Exchange) -> Document:
    options = call.store("block public access")
    if call.operation.startswith("Modify"):
        options.update(call.input, State="update-complete")
    default = {"AwsAccountId": ACCOUNT, "AwsRegion": call.region, "State": "default-state"}
    return {"VpcBlockPublicAccessOptions": default | {"InternetGatewayBlockMode": "off"} | options}
