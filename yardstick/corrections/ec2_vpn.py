"""Customer gateways, and VPN connections with their two tunnels and their routes."""

from __future__ import annotations

import itertools
from ipaddress import ip_network

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

RESPELLED = {
    "DPDTimeoutAction": "DpdTimeoutAction",
    "DPDTimeoutSeconds": "DpdTimeoutSeconds",
    "IKEVersions": "IkeVersions",
}
DEVICE = ("IpAddress", "BgpAsn", "BgpAsnExtended", "CertificateArn", "DeviceName")
_numbers = itertools.count()


def finish_gateway(call: Exchange, gateway: Document) -> None:
    """AWS answers a repeated create with the first gateway."""
    member = "BgpAsnExtended" if "BgpAsnExtended" in gateway else "BgpAsn"
    gateway[member] = str(gateway.get(member, 65000))
    for other in customer_gateways.all(call):
        if other["State"] != "deleted" and all(other.get(member) == gateway.get(member) for member in DEVICE):
            gateway.update(other)


customer_gateways = Kept(
    "ec2",
    key=("CustomerGatewayId",),
    create="CreateCustomerGateway",
    missing="InvalidCustomerGatewayID.NotFound",
    lists=("DescribeCustomerGateways",),
    delete="DeleteCustomerGateway",
    adds={"CustomerGatewayId": "cgw-{hex}", "State": "available"},
    renames={"PublicIp": "IpAddress"},
    ended={"State": "deleted"},
    tagged_by="CustomerGatewayId",
    finish=finish_gateway,
)


@handles("ec2", "CreateVpnGateway")
def with_default_number(call: Exchange) -> Document:
    return call.forward({"AmazonSideAsn": 64512} | call.input)


def as_held(options: Document) -> Document:
    return {RESPELLED.get(name, name): value for name, value in options.items()}


def new_tunnel(options: Document) -> Document:
    number = next(_numbers) % 100
    chosen = {"TunnelInsideCidr": f"169.254.{100 + number}.0/30", "PreSharedKey": f"chosen_by_aws_{number}"}
    logging = {"CloudWatchLogOptions": {"LogEnabled": False, "BgpLogEnabled": False}}
    return chosen | {"OutsideIpAddress": f"198.51.100.{100 + number}", "LogOptions": logging} | as_held(options)


def tunnel_element(tunnel: Document, key: str) -> str:
    own, theirs = ip_network(tunnel["TunnelInsideCidr"]).hosts()
    inside = "<tunnel_inside_address><ip_address>{}</ip_address></tunnel_inside_address>".format
    return (
        f"<ipsec_tunnel><customer_gateway>{inside(theirs)}</customer_gateway><vpn_gateway>"
        f"<tunnel_outside_address><ip_address>{tunnel['OutsideIpAddress']}</ip_address></tunnel_outside_address>"
        f"{inside(own)}<bgp><asn>64512</asn><hold_time>30</hold_time></bgp></vpn_gateway>"
        f"<ike><pre_shared_key>{key}</pre_shared_key></ike></ipsec_tunnel>"
    )


def finish_connection(call: Exchange, connection: Document) -> None:
    options = connection.setdefault("Options", {})
    if call.operation == "CreateVpnConnection":
        tunnels = [new_tunnel(given) for given in [*options.get("TunnelOptions", []), {}, {}][:2]]
        version = options.get("TunnelInsideIpVersion", "ipv4")
        anywhere = {
            f"{side}{version.title()}NetworkCidr": "::/0" if version == "ipv6" else "0.0.0.0/0"
            for side in ("Local", "Remote")
        }
        defaults = {"EnableAcceleration": False, "StaticRoutesOnly": False, "OutsideIpAddressType": "PublicIpv4"}
        defaults |= anywhere | {"TunnelInsideIpVersion": version, "TunnelBandwidth": "standard"}
        options = connection["Options"] = defaults | options | {"TunnelOptions": tunnels}
        connection["Routes"] = []
    options.update({name: connection.pop(name) for name in list(connection) if name.endswith("NetworkCidr")})
    for tunnel in options["TunnelOptions"]:
        if tunnel["OutsideIpAddress"] == call.input.get("VpnTunnelOutsideIpAddress"):
            tunnel.update(as_held(call.input.get("TunnelOptions", {})))
    if call.operation == "ModifyVpnConnection":
        for given, other in (("VpnGatewayId", "TransitGatewayId"), ("TransitGatewayId", "VpnGatewayId")):
            connection.pop(other if given in call.input else "", None)
    in_secret = connection.get("PreSharedKeyStorage") == "SecretsManager"
    connection["PreSharedKeyArn"] = call.arn("secretsmanager", "secret:s2svpn") if in_secret else None
    elements = "".join(
        tunnel_element(it, "REDACTED" if in_secret else it["PreSharedKey"]) for it in options["TunnelOptions"]
    )
    connection["CustomerGatewayConfiguration"] = f"<vpn_connection>{elements}</vpn_connection>"
    down = {"Status": "DOWN", "AcceptedRouteCount": 0, "LastStatusChange": "2030-01-02T03:04:05Z"}
    connection["VgwTelemetry"] = [
        down | {"OutsideIpAddress": it["OutsideIpAddress"]} for it in options["TunnelOptions"]
    ]


connections = Kept(
    "ec2",
    key=("VpnConnectionId",),
    create="CreateVpnConnection",
    missing="InvalidVpnConnectionID.NotFound",
    lists=("DescribeVpnConnections",),
    updates=("ModifyVpnConnection", "ModifyVpnConnectionOptions", "ModifyVpnTunnelOptions"),
    delete="DeleteVpnConnection",
    adds={
        "VpnConnectionId": "vpn-{hex}",
        "State": "available",
        "Category": "VPN",
        "GatewayAssociationState": "associated",
    },
    ended={"State": "deleted", "Routes": []},
    tagged_by="VpnConnectionId",
    finish=finish_connection,
)


@handles("ec2", "CreateVpnConnectionRoute", "DeleteVpnConnectionRoute")
def change_route(call: Exchange) -> Document:
    connection, block = connections.find(call), call.input["DestinationCidrBlock"]
    others = [route for route in connection["Routes"] if route["DestinationCidrBlock"] != block]
    if call.operation.startswith("Create"):
        others.append({"DestinationCidrBlock": block, "Source": "Static", "State": "available"})
    elif others == connection["Routes"]:
        raise Refusal("InvalidRoute.NotFound", f"There is no route to {block}")
    connection["Routes"] = others
    return {}
