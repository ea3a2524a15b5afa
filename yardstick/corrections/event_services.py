"""EventBridge's Scheduler, Pipes and Schemas, which moto keeps only in part."""

from __future__ import annotations

from .kept import Kept
from .modelled import Document, Exchange, handles

GROUPS = Kept(
    "scheduler",
    ("Name",),
    "CreateScheduleGroup",
    "ResourceNotFoundException",
    reads=("GetScheduleGroup",),
    lists=("ListScheduleGroups",),
    delete="DeleteScheduleGroup",
    exists="ConflictException",
    adds={
        "Arn": "arn:aws:scheduler:{region}:{account}:schedule-group/{Name}",
        "ScheduleGroupArn": "{Arn}",
        "CreationDate": "{now}",
        "LastModificationDate": "{now}",
        "State": "ACTIVE",
    },
    tagged_by="Arn",
)

SCHEDULE_DEFAULTS = {"ActionAfterCompletion": "NONE", "ScheduleExpressionTimezone": "UTC", "State": "ENABLED"}


def _replace_schedule(call: Exchange, schedule: Document) -> None:
    """An update gives its default to whatever it leaves out."""
    own = {name: schedule[name] for name in ("Arn", "ScheduleArn", "GroupName")}
    schedule.clear()
    schedule.update(SCHEDULE_DEFAULTS | call.input | own)
    schedule["Target"].setdefault("RetryPolicy", {"MaximumEventAgeInSeconds": 86400, "MaximumRetryAttempts": 185})


SCHEDULES = Kept(
    "scheduler",
    ("GroupName", "Name"),
    "CreateSchedule",
    "ResourceNotFoundException",
    reads=("GetSchedule",),
    lists=("ListSchedules",),
    updates=("UpdateSchedule",),
    delete="DeleteSchedule",
    exists="ConflictException",
    adds={"Arn": "arn:aws:scheduler:{region}:{account}:schedule/{GroupName}/{Name}", "ScheduleArn": "{Arn}"},
    finish=_replace_schedule,
)


@handles("scheduler", "CreateSchedule", "GetSchedule", "UpdateSchedule", "DeleteSchedule")
def in_default_group(call: Exchange) -> Document:
    return call.forward({"GroupName": "default"} | call.input)


@handles("scheduler", "DeleteScheduleGroup")
def delete_schedules_too(call: Exchange) -> None:
    call.forward()
    for schedule in SCHEDULES.all(call):
        if schedule["GroupName"] == call.input["Name"]:
            SCHEDULES.remove(call, schedule)


FIXED_AT_CREATE = {
    "AdditionalBootstrapServers",
    "ConsumerGroupID",
    "QueueName",
    "StartingPosition",
    "StartingPositionTimestamp",
    "TopicName",
    "VirtualHost",
}


def _settle_pipe(call: Exchange, pipe: Document) -> None:
    """An update replaces each source's parameters, but for those that only a create takes."""
    source = dict(PIPES.find(call).get("SourceParameters", {})) if call.operation == "UpdatePipe" else {}
    for kind, given in call.input.get("SourceParameters", {}).items():
        source[kind] = {name: value for name, value in source.get(kind, {}).items() if name in FIXED_AT_CREATE} | given
    if not source.get("FilterCriteria", {}).get("Filters"):
        source.pop("FilterCriteria", None)
    pipe["SourceParameters"] = source
    for name in ("EnrichmentParameters", "TargetParameters"):
        pipe[name] = {member: value for member, value in pipe.get(name, {}).items() if value}
    if pipe.get("LogConfiguration") == {"Level": "OFF"}:
        del pipe["LogConfiguration"]
    pipe["CurrentState"] = pipe["DesiredState"]


PIPES = Kept(
    "pipes",
    ("Name",),
    "CreatePipe",
    "NotFoundException",
    reads=("DescribePipe",),
    lists=("ListPipes",),
    updates=("UpdatePipe",),
    delete="DeletePipe",
    exists="ConflictException",
    adds={"Arn": "arn:aws:pipes:{region}:{account}:pipe/{Name}", "DesiredState": "RUNNING"},
    tagged_by="Arn",
    finish=_settle_pipe,
)

Kept(
    "schemas",
    ("DiscovererId",),
    "CreateDiscoverer",
    "NotFoundException",
    reads=("DescribeDiscoverer",),
    lists=("ListDiscoverers",),
    updates=("UpdateDiscoverer",),
    delete="DeleteDiscoverer",
    adds={
        "DiscovererId": "events-event-bus-{hex}",
        "DiscovererArn": "arn:aws:schemas:{region}:{account}:discoverer/{DiscovererId}",
        "State": "STARTED",
    },
    tagged_by="DiscovererArn",
)
