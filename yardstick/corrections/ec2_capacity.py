"""EC2: where instances are placed, and the capacity that is reserved or bid for."""

from __future__ import annotations

from . import kept_tags
from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles


def _fill_strategy(_: Exchange, group: Document) -> None:
    if group["Strategy"] == "partition":
        group.setdefault("PartitionCount", 2)
    if group["Strategy"] == "spread":
        group.setdefault("SpreadLevel", "rack")


GROUPS = Kept(
    "ec2",
    key=("GroupName",),
    create="CreatePlacementGroup",
    lists=("DescribePlacementGroups",),
    delete="DeletePlacementGroup",
    missing="InvalidPlacementGroup.Unknown",
    exists="InvalidPlacementGroup.Duplicate",
    adds={
        "GroupId": "pg-{hex}",
        "GroupArn": "arn:aws:ec2:{region}:{account}:placement-group/{GroupName}",
        "State": "available",
    },
    tagged_by="GroupId",
    finish=_fill_strategy,
)


@handles("ec2", "RunInstances")
def place(call: Exchange) -> Document | None:
    """An instance shows both the name and the id of its group."""
    placement = call.input.get("Placement", {})
    if not (wanted := placement.get("GroupName") or placement.get("GroupId")):
        return None
    for group in GROUPS.all(call):
        if wanted in (group["GroupName"], group["GroupId"]):
            both = {member: group[member] for member in ("GroupName", "GroupId")}
            return call.forward(call.input | {"Placement": placement | both})
    raise Refusal("InvalidPlacementGroup.Unknown", f"The placement group '{wanted}' is unknown.")


def _check_end(call: Exchange, reservation: Document) -> None:
    if reservation["EndDateType"] == "unlimited":
        if "EndDate" in call.input:
            raise Refusal("InvalidParameterCombination", "An unlimited reservation takes no end date.")
        reservation.pop("EndDate", None)


Kept(
    "ec2",
    key=("CapacityReservationId",),
    create="CreateCapacityReservation",
    lists=("DescribeCapacityReservations",),
    updates=("ModifyCapacityReservation",),
    delete="CancelCapacityReservation",
    missing="InvalidCapacityReservationId.NotFound",
    adds={
        "CapacityReservationId": "cr-{hex}",
        "CapacityReservationArn": "arn:aws:ec2:{region}:{account}:capacity-reservation/{CapacityReservationId}",
        "EbsOptimized": False,
        "EndDateType": "unlimited",
        "EphemeralStorage": False,
        "InstanceMatchCriteria": "open",
        "OwnerId": "{account}",
        "State": "active",
        "Tenancy": "default",
    },
    renames={"InstanceCount": "TotalInstanceCount"},
    ended={"State": "cancelled"},
    tagged_by="CapacityReservationId",
    finish=_check_end,
)


@handles("ec2", "RequestSpotInstances")
def request_spot(call: Exchange) -> Document:
    """Each request is fulfilled at once. moto's own drops most of the launch."""
    launch = call.input["LaunchSpecification"]
    (instance,) = call.ask("RunInstances", MinCount=1, MaxCount=1, **launch)["Instances"]
    request: Document = {"InstanceInterruptionBehavior": "terminate", "Type": "one-time"} | call.input
    request |= {
        "InstanceId": instance["InstanceId"],
        "LaunchSpecification": {name: value for name, value in launch.items() if name != "SecurityGroups"},
        "SpotInstanceRequestId": instance["InstanceId"].replace("i-", "sir-"),
        "SpotPrice": f"{float(call.input.get('SpotPrice') or 0.1):.6f}",
        "State": "active",
        "Status": {"Code": "fulfilled"},
    }
    kept_tags.take(request, None)
    call.store("spot requests")[request["SpotInstanceRequestId"]] = request
    return _spot_reply(call, [request])


def _spot_reply(call: Exchange, requests: list[Document]) -> Document:
    shape = call.route.model.output_shape.members["SpotInstanceRequests"].member
    return {"SpotInstanceRequests": [kept_tags.shown(request, shape) for request in requests]}


def _named_requests(call: Exchange) -> list[Document]:
    held = call.store("spot requests")
    filtered = [each["Values"] for each in call.input.get("Filters", []) if each["Name"] == "spot-instance-request-id"]
    ids = call.input.get("SpotInstanceRequestIds") or next(iter(filtered), held)
    return [held[each] for each in ids if each in held]


@handles("ec2", "DescribeSpotInstanceRequests")
def describe_spot(call: Exchange) -> Document | None:
    return _spot_reply(call, requests) if (requests := _named_requests(call)) else None


@handles("ec2", "CancelSpotInstanceRequests")
def cancel_spot(call: Exchange) -> Document | None:
    for request in (requests := _named_requests(call)):
        request |= {"State": "cancelled", "Status": {"Code": "request-canceled-and-instance-running"}}
    return {"CancelledSpotInstanceRequests": requests} if requests else None


kept_tags.serve("ec2", lambda call: call.store("spot requests"))
