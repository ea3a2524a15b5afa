"""Route tables keep routes to every kind of target, and propagate from gateways. Any id is a target."""

from __future__ import annotations

from .modelled import Document, Exchange, Refusal, handles

DESTINATIONS = ("DestinationCidrBlock", "DestinationIpv6CidrBlock", "DestinationPrefixListId")


def destination(route: Document) -> str:
    return str(next(route[member] for member in DESTINATIONS if member in route))


def table_of(call: Exchange) -> Document:
    table: Document = call.ask("DescribeRouteTables", RouteTableIds=[call.input["RouteTableId"]])["RouteTables"][0]
    return table


def held_route(call: Exchange) -> Document | None:
    return next((it for it in table_of(call)["Routes"] if destination(it) == destination(call.input)), None)


def written(call: Exchange, table: str) -> dict[str, Document]:
    routes: dict[str, Document] = call.store("routes").setdefault(table, {})
    return routes


def put(call: Exchange, origin: str) -> None:
    route = call.input | {"Origin": origin, "State": "active"}
    if "VpcEndpointId" in route or route.get("LocalTarget"):
        route["GatewayId"] = route.get("VpcEndpointId", "local")
    if route.get("GatewayId", "").startswith("nat-"):
        route["NatGatewayId"] = route.pop("GatewayId")
    written(call, route["RouteTableId"])[destination(route)] = route


@handles("ec2", "CreateRoute")
def create(call: Exchange) -> Document:
    if held_route(call):
        raise Refusal("RouteAlreadyExists", f"The route identified by {destination(call.input)} already exists.")
    put(call, "CreateRoute")
    return {"Return": True}


@handles("ec2", "ReplaceRoute")
def replace(call: Exchange) -> Document:
    if not (route := held_route(call)):
        raise Refusal("InvalidParameterValue", f"There is no route defined for '{destination(call.input)}'")
    put(call, route["Origin"])
    return {}


@handles("ec2", "DeleteRoute")
def delete(call: Exchange) -> Document:
    if not (route := held_route(call)):
        raise Refusal("InvalidRoute.NotFound", f"no route with destination {destination(call.input)}")
    if route["Origin"] == "CreateRouteTable":
        raise Refusal("InvalidParameterValue", f"cannot remove local route {destination(route)}")
    del written(call, call.input["RouteTableId"])[destination(route)]
    return {}


@handles("ec2", "EnableVgwRoutePropagation", "DisableVgwRoutePropagation")
def propagate(call: Exchange) -> Document:
    gateways = call.store("propagating gateways").setdefault(table_of(call)["RouteTableId"], set())
    (gateways.add if call.operation.startswith("Enable") else gateways.discard)(call.input["GatewayId"])
    return {}


@handles("ec2", "DescribeRouteTables")
def describe(call: Exchange) -> Document | None:
    if not (call.store("routes") or call.store("propagating gateways")):
        return None
    reply = call.forward()
    for table in reply.get("RouteTables", []):
        local = {destination(route): route for route in table.get("Routes", [])}
        table["Routes"] = list((local | written(call, table["RouteTableId"])).values())
        gateways = call.store("propagating gateways").get(table["RouteTableId"], ())
        table["PropagatingVgws"] = [{"GatewayId": gateway} for gateway in sorted(gateways)]
    return reply
