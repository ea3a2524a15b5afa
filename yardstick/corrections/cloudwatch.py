"""CloudWatch's alarms, of which moto drops parts, and metric streams, which it lacks."""

from __future__ import annotations

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

ARN = "arn:aws:cloudwatch:{region}:{account}:"

ALARMS = {
    kind: Kept(
        "cloudwatch",
        ("AlarmName",),
        f"Put{kind}",
        "ResourceNotFound",
        adds={"AlarmArn": ARN + "alarm:{AlarmName}", "ActionsEnabled": True, "StateValue": "INSUFFICIENT_DATA"},
        tagged_by="AlarmArn",
    )
    for kind in ("CompositeAlarm", "MetricAlarm")
}


@handles("cloudwatch", "PutMetricAlarm")
def needs_threshold(call: Exchange) -> None:
    if not {"EvaluationCriteria", "Threshold", "ThresholdMetricId"} & call.input.keys():
        raise Refusal("ValidationError", "PutMetricAlarm request should have valid Threshold parameter")


@handles("cloudwatch", "DescribeAlarms")
def describe_alarms(call: Exchange) -> Document:
    """Without a kind, AWS lists only the metric alarms."""
    return {f"{kind}s": ALARMS[kind].matching(call) for kind in call.input.get("AlarmTypes") or ["MetricAlarm"]}


@handles("cloudwatch", "DeleteAlarms")
def delete_alarms(call: Exchange) -> Document:
    for alarms in ALARMS.values():
        for alarm in alarms.matching(call):
            alarms.remove(call, alarm)
    return {}


Kept(
    "cloudwatch",
    ("Name",),
    "PutMetricStream",
    "ResourceNotFoundException",
    reads=("GetMetricStream",),
    lists=("ListMetricStreams",),
    delete="DeleteMetricStream",
    adds={
        "Arn": ARN + "metric-stream/{Name}",
        "State": "running",
        "CreationDate": "2026-01-01T00:00:00Z",
        "LastUpdateDate": "2026-01-01T00:00:00Z",
    },
    tagged_by="Arn",
)
