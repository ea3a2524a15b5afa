"""EC2 Auto Scaling, in place of moto's, which drops half of a group. Instances are in service at once, in name only."""

from __future__ import annotations

import secrets
from collections.abc import Iterator

from .kept import Kept, items_at
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

SERVICE, NAME = "autoscaling", "AutoScalingGroupName"
LAUNCHED_FROM = ("LaunchConfigurationName", "LaunchTemplate", "MixedInstancesPolicy")
DISTRIBUTION = {
    "OnDemandAllocationStrategy": "prioritized",
    "OnDemandBaseCapacity": 0,
    "OnDemandPercentageAboveBaseCapacity": 100,
    "SpotAllocationStrategy": "lowest-price",
}
REMOVALS = {
    "DefaultInstanceWarmup": -1,
    "InstanceMaintenancePolicy": {"MinHealthyPercentage": -1, "MaxHealthyPercentage": -1},
    "MaxInstanceLifetime": 0,
    "PlacementGroup": "",
}
VIEWS = {"LoadBalancerNames": "elb", "TargetGroupARNs": "elbv2"}
"""The members that name traffic sources of one type."""


def invalid(message: str) -> Refusal:
    return Refusal("ValidationError", message)


def group_of(call: Exchange, name: str | None = None) -> Document:
    name = name or call.input[NAME]
    for group in GROUPS.all(call):
        if group[NAME] == name:
            return group
    raise invalid(f"AutoScalingGroup name not found - {name}")


def given_sources(given: Document) -> list[Document]:
    named = [{"Identifier": each, "Type": kind} for member, kind in VIEWS.items() for each in given.get(member, [])]
    return named + given.get("TrafficSources", [])


def set_sources(group: Document, sources: list[Document]) -> None:
    group["TrafficSources"] = list({source["Identifier"]: source for source in sources}.values())
    for member, kind in VIEWS.items():
        group[member] = [source["Identifier"] for source in group["TrafficSources"] if source.get("Type") == kind]


def templates_in(given: Document) -> Iterator[Document]:
    yield from items_at(given, "LaunchTemplate")
    for holder in ("LaunchTemplate", "LaunchTemplate.Overrides"):
        yield from items_at(given, f"MixedInstancesPolicy.{holder}.LaunchTemplateSpecification")


def name_template(call: Exchange, template: Document) -> None:
    named = {f"{member}s": [template[member]] for member in template if member != "Version"}
    if len(named) != 1:
        raise invalid("Valid requests must contain either launchTemplateId or LaunchTemplateName")
    try:
        (found,) = call.ask("DescribeLaunchTemplates", "ec2", **named)["LaunchTemplates"]  # type: ignore[arg-type]
    except (Refusal, ValueError):
        raise invalid("The specified launch template does not exist.") from None
    template.update({member: found[member] for member in ("LaunchTemplateId", "LaunchTemplateName")})
    template.setdefault("Version", "$Default")


def settle_launch(call: Exchange, group: Document) -> None:
    if len(chosen := set(LAUNCHED_FROM) & set(call.input)) > 1:
        raise invalid(
            "Valid requests must contain either LaunchTemplate, LaunchConfigurationName or MixedInstancesPolicy"
        )
    for member in set(LAUNCHED_FROM) - chosen if chosen else ():
        group.pop(member, None)
    for template in templates_in(call.input):
        name_template(call, template)
    if policy := call.input.get("MixedInstancesPolicy"):
        policy["InstancesDistribution"] = distribution = DISTRIBUTION | policy.get("InstancesDistribution", {})
        if distribution["SpotAllocationStrategy"] == "lowest-price":
            distribution.setdefault("SpotInstancePools", 2)
        elif "SpotInstancePools" in distribution:
            raise invalid("SpotInstancePools option is only available with the lowest-price allocation strategy.")


def scale(call: Exchange, group: Document) -> None:
    least, most = group["MinSize"], group["MaxSize"]
    if not least <= call.input.get("DesiredCapacity", least) <= most:
        raise invalid("Desired capacity must be between the specified min size and max size")
    group["DesiredCapacity"] = wanted = max(least, min(most, group.get("DesiredCapacity", least)))
    instances = group.setdefault("Instances", [])
    while len(instances) < wanted:
        instances.append({"InstanceId": f"i-{secrets.token_hex(9)[:17]}", "LifecycleState": "InService"})
        instances[-1] |= {"HealthStatus": "Healthy", "ProtectedFromScaleIn": group["NewInstancesProtectedFromScaleIn"]}
    instances[wanted:] = [instance for instance in instances[wanted:] if instance["ProtectedFromScaleIn"]]


def settle(call: Exchange, group: Document) -> None:
    settle_launch(call, group)
    for member, removal in REMOVALS.items():
        if group.get(member) == removal:
            del group[member]
    if subnets := call.input.get("VPCZoneIdentifier"):
        described = call.ask("DescribeSubnets", "ec2", SubnetIds=subnets.split(","))["Subnets"]
        group["AvailabilityZones"] = sorted({subnet["AvailabilityZone"] for subnet in described})
    set_sources(group, given_sources(group))
    scale(call, group)


GROUPS = Kept(
    SERVICE,
    key=(NAME,),
    create="CreateAutoScalingGroup",
    updates=("UpdateAutoScalingGroup",),
    delete="DeleteAutoScalingGroup",
    missing="ValidationError",
    exists="AlreadyExists",
    adds={
        "AutoScalingGroupARN": "arn:aws:autoscaling:{region}:{account}:autoScalingGroup:{hex}"
        ":autoScalingGroupName/{AutoScalingGroupName}",
        "AvailabilityZoneDistribution": {"CapacityDistributionStrategy": "balanced-best-effort"},
        "CapacityReservationSpecification": {"CapacityReservationPreference": "default"},
        "CreatedTime": "{now}",
        "DefaultCooldown": 300,
        "HealthCheckGracePeriod": 0,
        "HealthCheckType": "EC2",
        "NewInstancesProtectedFromScaleIn": False,
        "ServiceLinkedRoleARN": f"arn:aws:iam::{ACCOUNT}:role/aws-service-role/autoscaling.amazonaws.com"
        "/AWSServiceRoleForAutoScaling",
        "TerminationPolicies": ["Default"],
    },
    finish=settle,
)


def _step_defaults(_: Exchange, policy: Document) -> None:
    if policy["PolicyType"] == "StepScaling":
        policy.setdefault("MetricAggregationType", "Average")


POLICIES = Kept(
    SERVICE,
    key=(NAME, "PolicyName"),
    create="PutScalingPolicy",
    lists=("DescribePolicies",),
    delete="DeletePolicy",
    missing="ValidationError",
    adds={
        "Enabled": True,
        "PolicyARN": "arn:aws:autoscaling:{region}:{account}:scalingPolicy:0"
        ":autoScalingGroupName/{AutoScalingGroupName}:policyName/{PolicyName}",
        "PolicyType": "SimpleScaling",
    },
    finish=_step_defaults,
)
ACTIONS = Kept(
    SERVICE,
    key=(NAME, "ScheduledActionName"),
    create="PutScheduledUpdateGroupAction",
    lists=("DescribeScheduledActions",),
    delete="DeleteScheduledAction",
    missing="ValidationError",
    adds={
        "ScheduledActionARN": "arn:aws:autoscaling:{region}:{account}:scheduledUpdateGroupAction:0"
        ":autoScalingGroupName/{AutoScalingGroupName}:scheduledActionName/{ScheduledActionName}",
    },
)


@handles(SERVICE, "UpdateAutoScalingGroup", POLICIES.create, ACTIONS.create, *POLICIES.lists, *ACTIONS.lists)
def need_group(call: Exchange) -> None:
    if NAME in call.input:
        group_of(call)


@handles(SERVICE, "DeletePolicy", "DeleteScheduledAction")
def delete_child(call: Exchange) -> None:
    group_of(call)
    try:
        call.forward()
    except Refusal:
        raise invalid("The policy or scheduled action name was not found") from None


@handles(SERVICE, "DeleteAutoScalingGroup")
def delete_group(call: Exchange) -> None:
    group = group_of(call)
    if (group["Instances"] or "WarmPoolConfiguration" in group) and not call.input.get("ForceDelete"):
        raise Refusal("ResourceInUse", "You cannot delete an AutoScalingGroup while there are instances in the group.")
    for kind in (POLICIES, ACTIONS):
        for child in kind.all(call):
            if child[NAME] == group[NAME]:
                call.ask(kind.delete or "", **{member: child[member] for member in kind.key})


def passes(group: Document, name: str, values: list[str]) -> bool:
    tags = {tag["Key"]: tag.get("Value") for tag in group.get("Tags", [])}
    held = {"tag-key": list(tags), "tag-value": list(tags.values())}.get(name, [tags.get(name.removeprefix("tag:"))])
    return bool(set(held) & set(values))


@handles(SERVICE, "DescribeAutoScalingGroups")
def describe_groups(call: Exchange) -> Document:
    groups = [group for group in GROUPS.all(call) if group[NAME] in (call.input.get(f"{NAME}s") or [group[NAME]])]
    for each in call.input.get("Filters", []):
        groups = [group for group in groups if passes(group, each["Name"], each["Values"])]
    return {"AutoScalingGroups": groups}


@handles(SERVICE, "CreateOrUpdateTags", "DeleteTags")
def change_tags(call: Exchange) -> Document:
    for tag in call.input["Tags"]:
        group = group_of(call, tag["ResourceId"])
        group["Tags"] = [other for other in group.get("Tags", []) if other["Key"] != tag["Key"]]
        group["Tags"] += [] if call.operation == "DeleteTags" else [tag]
    return {}


@handles(SERVICE, "AttachLoadBalancers", "AttachLoadBalancerTargetGroups", "AttachTrafficSources")
def attach(call: Exchange) -> Document:
    group = group_of(call)
    set_sources(group, group["TrafficSources"] + given_sources(call.input))
    return {}


@handles(SERVICE, "DetachLoadBalancers", "DetachLoadBalancerTargetGroups", "DetachTrafficSources")
def detach(call: Exchange) -> Document:
    group, named = group_of(call), {source["Identifier"] for source in given_sources(call.input)}
    if named - {source["Identifier"] for source in group["TrafficSources"]}:
        raise invalid("Trying to remove Traffic Sources that are not part of the group")
    set_sources(group, [source for source in group["TrafficSources"] if source["Identifier"] not in named])
    return {}


@handles(SERVICE, "DescribeLoadBalancers", "DescribeLoadBalancerTargetGroups", "DescribeTrafficSources")
def describe_sources(call: Exchange) -> Document:
    group, added = group_of(call), {"State": "Added"}
    sources = [it for it in group["TrafficSources"] if call.input.get("TrafficSourceType") in (None, it.get("Type"))]
    return {
        "LoadBalancers": [added | {"LoadBalancerName": name} for name in group["LoadBalancerNames"]],
        "LoadBalancerTargetGroups": [added | {"LoadBalancerTargetGroupARN": arn} for arn in group["TargetGroupARNs"]],
        "TrafficSources": [added | source for source in sources],
    }


def toggle(call: Exchange, member: str, key: str, names: list[str], is_on: bool) -> Document:
    group = group_of(call)
    group[member] = [each for each in group.get(member, []) if each[key] not in names]
    group[member] += [{key: name, "Granularity": "1Minute"} for name in names if is_on]
    return {}


@handles(SERVICE, "EnableMetricsCollection", "DisableMetricsCollection")
def toggle_metrics(call: Exchange) -> Document:
    return toggle(call, "EnabledMetrics", "Metric", call.input["Metrics"], call.operation.startswith("Enable"))


@handles(SERVICE, "SuspendProcesses", "ResumeProcesses")
def toggle_processes(call: Exchange) -> Document:
    is_suspended = call.operation.startswith("Suspend")
    return toggle(call, "SuspendedProcesses", "ProcessName", call.input["ScalingProcesses"], is_suspended)


@handles(SERVICE, "PutWarmPool", "DescribeWarmPool", "DeleteWarmPool")
def warm_pool(call: Exchange) -> Document:
    group, member = group_of(call), "WarmPoolConfiguration"
    if call.operation == "PutWarmPool":
        group[member] = {"MinSize": 0, "PoolState": "Stopped"} | group.get(member, {}) | call.input
        if group[member].get("MaxGroupPreparedCapacity") == -1:
            del group[member]["MaxGroupPreparedCapacity"]
    if call.operation == "DeleteWarmPool" and not group.pop(member, None):
        raise invalid("No warm pool found")
    return {member: group[member]} if member in group else {}


@handles(SERVICE, "SetInstanceProtection")
def protect(call: Exchange) -> Document:
    for instance in (group := group_of(call))["Instances"]:
        if instance["InstanceId"] in call.input["InstanceIds"]:
            instance["ProtectedFromScaleIn"] = call.input["ProtectedFromScaleIn"]
    scale(call, group)
    return {}


@handles(SERVICE, "StartInstanceRefresh")
def refresh(call: Exchange) -> Document:
    """It ends at once."""
    group_of(call)
    if call.input.get("Preferences", {}).get("AutoRollback") and "DesiredConfiguration" not in call.input:
        raise invalid("The AutoRollback parameter cannot be set to true when DesiredConfiguration is empty.")
    return {"InstanceRefreshId": secrets.token_hex(16)}


@handles(SERVICE, "DescribeScalingActivities", "PutLifecycleHook")
def without_trace(call: Exchange) -> Document:
    group_of(call)
    return {"Activities": []}
