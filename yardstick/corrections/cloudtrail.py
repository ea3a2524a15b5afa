"""CloudTrail's trails. moto drops their selectors' flags, and refuses an ARN in place of a name."""

from __future__ import annotations

from . import kept_tags
from .kept import Kept
from .modelled import Document, Exchange, handles

DEFAULT_SELECTOR = {
    "ReadWriteType": "All",
    "IncludeManagementEvents": True,
    "DataResources": [],
    "ExcludeManagementEventSources": [],
}


class ByNameOrArn(Kept):
    def _given(self, call: Exchange) -> Document:
        given = super()._given(call)
        return given | ({"Name": given["Name"].rpartition("/")[2]} if "Name" in given else {})


def _finish(call: Exchange, trail: Document) -> None:
    if call.operation.endswith("Logging"):
        trail["IsLogging"] = call.operation == "StartLogging"
    if call.operation == "PutEventSelectors":
        for name in ("EventSelectors", "AdvancedEventSelectors"):
            trail[name] = call.input.get(name, [])
        selectors = [DEFAULT_SELECTOR | selector for selector in trail["EventSelectors"]]
        trail["HasCustomEventSelectors"] = selectors != [DEFAULT_SELECTOR]
    trail["HasInsightSelectors"] = bool(trail.get("InsightSelectors"))
    topic = trail.get("SnsTopicName", "")
    trail["SnsTopicARN"] = topic if topic.startswith("arn:") or not topic else call.arn("sns", topic)
    for name in [name for name, value in trail.items() if value == ""]:
        del trail[name]


TRAILS = ByNameOrArn(
    "cloudtrail",
    ("Name",),
    "CreateTrail",
    "TrailNotFoundException",
    reads=("GetTrail", "GetTrailStatus", "GetEventSelectors", "GetInsightSelectors"),
    lists=("ListTrails",),
    updates=("UpdateTrail", "StartLogging", "StopLogging", "PutEventSelectors", "PutInsightSelectors"),
    delete="DeleteTrail",
    exists="TrailAlreadyExistsException",
    adds={
        "TrailARN": "arn:aws:cloudtrail:{region}:{account}:trail/{Name}",
        "EventSelectors": [DEFAULT_SELECTOR],
        "HasCustomEventSelectors": False,
        "HomeRegion": "{region}",
        "IncludeGlobalServiceEvents": True,
        "IsLogging": False,
        "IsMultiRegionTrail": False,
        "IsOrganizationTrail": False,
        "LogFileValidationEnabled": False,
    },
    renames={"TrailName": "Name", "EnableLogFileValidation": "LogFileValidationEnabled"},
    tagged_by="TrailARN",
    finish=_finish,
)


@handles("cloudtrail", "DescribeTrails")
def describe(call: Exchange) -> Document:
    wanted = set(call.input.get("trailNameList", ()))
    return {"trailList": [it for it in TRAILS.all(call) if not wanted or wanted & {it["Name"], it["TrailARN"]}]}


@handles("cloudtrail", "ListTags")
def list_tags(call: Exchange) -> Document:
    def listed(trail: Document) -> Document:
        tags = [{"Key": key, "Value": value} for key, value in kept_tags.of(trail).items()]
        return {"ResourceId": trail["TrailARN"], "TagsList": tags}

    return {
        "ResourceTagList": [listed(it) for it in TRAILS.all(call) if it["TrailARN"] in call.input["ResourceIdList"]]
    }
