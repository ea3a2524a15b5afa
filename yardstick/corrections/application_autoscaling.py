"""Application Auto Scaling, in place of moto's: it keeps what it is given, and dependants go with their target."""

from __future__ import annotations

import json
import time
import uuid
from dataclasses import dataclass, field
from typing import Any

from moto.core import DEFAULT_ACCOUNT_ID
from werkzeug.wrappers import Response

from calls import Call, Forward, error, reply

Item = dict[str, Any]
KEY = ("ServiceNamespace", "ResourceId", "ScalableDimension")
KINDS = {
    "ScalingPolicy": ("ScalingPolicies", "PolicyName", "PolicyARN"),
    "ScheduledAction": ("ScheduledActions", "ScheduledActionName", "ScheduledActionARN"),
}
"""For each kind of dependant: its list in a reply, and the members that hold its name and ARN."""
SUSPENSIONS = ("DynamicScalingInSuspended", "DynamicScalingOutSuspended", "ScheduledScalingSuspended")


@dataclass
class Target:
    described: Item
    tags: dict[str, str]
    dependants: dict[tuple[str, str], Item] = field(default_factory=dict)


class ApplicationAutoScaling:
    def __init__(self) -> None:
        self._targets: dict[tuple[str, ...], Target] = {}

    def __call__(self, call: Call, _: Forward) -> Response:
        given = json.loads(call.body)
        key = (call.region, *(given.get(member) for member in KEY))
        if "ResourceARN" in given:
            return self._tagging(call, given)
        if call.operation.startswith("Describe"):
            return self._describe(call, given)
        if call.operation == "RegisterScalableTarget":
            return self._register(call, key, given)
        if key not in self._targets:
            return error(call, "ObjectNotFoundException", "No scalable target is registered")
        if call.operation == "DeregisterScalableTarget":
            del self._targets[key]
            return reply({})
        return self._change_dependant(call, self._targets[key], given)

    def follow_services(self, call: Call, forward: Forward) -> Response:
        """A layer for ECS: a service's target goes with it."""
        answer = forward()
        if call.operation == "DeleteService" and answer.status_code < 300:
            resource = json.loads(answer.get_data())["service"]["serviceArn"].split(":")[-1]
            self._targets.pop((call.region, "ecs", resource, "ecs:service:DesiredCount"), None)
        return answer

    def _register(self, call: Call, key: tuple[str, ...], given: Item) -> Response:
        tags = given.pop("Tags", {})
        if tags and key in self._targets:
            return error(call, "ValidationException", "The scalable target exists; use TagResource")
        defaults = {
            "ScalableTargetARN": arn(call, "application-autoscaling", f"scalable-target/{uuid.uuid4().hex}"),
            "RoleARN": f"arn:aws:iam::{DEFAULT_ACCOUNT_ID}:role/aws-service-role/scaling",
            "SuspendedState": dict.fromkeys(SUSPENSIONS, False),
            "CreationTime": time.time(),
        }
        described = self._targets.setdefault(key, Target(defaults, tags)).described
        described |= given | {"SuspendedState": described["SuspendedState"] | given.get("SuspendedState", {})}
        return reply({"ScalableTargetARN": described["ScalableTargetARN"]})

    def _change_dependant(self, call: Call, target: Target, given: Item) -> Response:
        kind = call.operation.removeprefix("Put").removeprefix("Delete")
        _, name_member, arn_member = KINDS[kind]
        earlier = target.dependants.pop((kind, given[name_member]), None)
        if call.operation.startswith("Delete"):
            return reply({}) if earlier else error(call, "ObjectNotFoundException", f"There is no such {kind}")
        made = earlier[arn_member] if earlier else arn(call, "autoscaling", f"{kind}:{uuid.uuid4()}")
        target.dependants[kind, given[name_member]] = given | {arn_member: made, "CreationTime": time.time()}
        return reply({arn_member: made})

    def _describe(self, call: Call, given: Item) -> Response:
        listing = call.operation.removeprefix("Describe")
        targets = [target for key, target in self._targets.items() if key[0] == call.region]
        items = [target.described for target in targets]
        if listing != "ScalableTargets":
            items = [item for it in targets for (kind, _), item in it.dependants.items() if KINDS[kind][0] == listing]
        for member in (*KEY, "PolicyName", "ScheduledActionName"):
            wanted = [given[member]] if member in given else given.get(f"{member}s")
            items = [item for item in items if not wanted or item[member] in wanted]
        return reply({listing: items})

    def _tagging(self, call: Call, given: Item) -> Response:
        found = [it for it in self._targets.values() if it.described["ScalableTargetARN"] == given["ResourceARN"]]
        if not found:
            code = "ResourceNotFoundException" if given["ResourceARN"] else "ValidationException"
            return error(call, code, "ResourceARN names no scalable target")
        tags = found[0].tags
        tags.update(given.get("Tags", {}))
        for key in given.get("TagKeys", []):
            tags.pop(key, None)
        return reply({"Tags": tags})


def arn(call: Call, service: str, resource: str) -> str:
    return f"arn:aws:{service}:{call.region}:{DEFAULT_ACCOUNT_ID}:{resource}"
