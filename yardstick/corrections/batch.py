"""AWS Batch, in place of moto's, which would start instances and drops most settings."""

from __future__ import annotations

from typing import Any

from . import kept_tags
from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

ARN = "arn:aws:batch:{region}:{account}:"
REFUSED = "ClientException"
VALID = {"state": "ENABLED", "status": "VALID", "statusReason": "Healthy"}
LINKED_ROLE = f"arn:aws:iam::{ACCOUNT}:role/aws-service-role/batch.amazonaws.com/AWSServiceRoleForBatch"


def finish_environment(call: Exchange, environment: Document) -> None:
    environment["serviceRole"] = environment.get("serviceRole") or LINKED_ROLE
    if "updatePolicy" in environment:
        policy = {"terminateJobsOnUpdate": False, "jobExecutionTimeoutMinutes": 30}
        environment["updatePolicy"] = policy | environment["updatePolicy"]
    if "computeResources" not in environment:
        return
    given = environment.get("its resources", {}) | environment["computeResources"]
    resources = {name: value for name, value in given.items() if value != ""}
    if not resources["type"].startswith("FARGATE"):
        if "minvCpus" not in resources:
            raise Refusal(REFUSED, "Resource minvCpus is required.")
        image = "EKS_AL2023" if "eksConfiguration" in environment else "ECS_AL2023"
        resources = {"desiredvCpus": 0, "ec2Configuration": [{"imageType": image}]} | resources
    if resources.get("launchTemplate", {}).get("launchTemplateId") == "":
        del resources["launchTemplate"]
    environment["computeResources"] = environment["its resources"] = resources


ENVIRONMENTS = Kept(
    "batch",
    ("computeEnvironmentName",),
    "CreateComputeEnvironment",
    REFUSED,
    updates=("UpdateComputeEnvironment",),
    delete="DeleteComputeEnvironment",
    exists=REFUSED,
    adds=VALID
    | {"computeEnvironmentArn": ARN + "compute-environment/{computeEnvironmentName}"}
    | {"ecsClusterArn": "arn:aws:ecs:{region}:{account}:cluster/AWSBatch-{computeEnvironmentName}"},
    tagged_by="computeEnvironmentArn",
    finish=finish_environment,
)
QUEUES = Kept(
    "batch",
    ("jobQueueName",),
    "CreateJobQueue",
    REFUSED,
    updates=("UpdateJobQueue",),
    delete="DeleteJobQueue",
    exists=REFUSED,
    adds=VALID | {"jobQueueArn": ARN + "job-queue/{jobQueueName}"},
    tagged_by="jobQueueArn",
)
POLICIES = Kept(
    "batch",
    ("arn",),
    "CreateSchedulingPolicy",
    REFUSED,
    lists=("ListSchedulingPolicies",),
    updates=("UpdateSchedulingPolicy",),
    delete="DeleteSchedulingPolicy",
    exists=REFUSED,
    adds={"arn": ARN + "scheduling-policy/{name}"},
    tagged_by="arn",
)


def finish_definition(call: Exchange, definition: Document) -> None:
    name = definition["jobDefinitionName"]
    definition["revision"] = 1 + sum(other["jobDefinitionName"] == name for other in DEFINITIONS.all(call))
    definition["jobDefinitionArn"] = call.arn("batch", f"job-definition/{name}:{definition['revision']}")
    definition["containerOrchestrationType"] = "EKS" if "eksProperties" in definition else "ECS"
    ranges = definition.get("nodeProperties", {}).get("nodeRangeProperties", [])
    for container in filter(None, [definition.get("containerProperties"), *(it.get("container") for it in ranges)]):
        for member in (
            "command",
            "environment",
            "mountPoints",
            "resourceRequirements",
            "secrets",
            "ulimits",
            "volumes",
        ):
            container.setdefault(member, [])
        container["environment"] = [variable for variable in container["environment"] if variable.get("value")]
        if "FARGATE" in definition.get("platformCapabilities", ()):
            container.setdefault("fargatePlatformConfiguration", {"platformVersion": "LATEST"})


DEFINITIONS = Kept(
    "batch",
    ("jobDefinitionArn",),
    "RegisterJobDefinition",
    REFUSED,
    delete="DeregisterJobDefinition",
    adds={"status": "ACTIVE"},
    renames={"jobDefinition": "jobDefinitionArn"},
    ended={"status": "INACTIVE"},
    tagged_by="jobDefinitionArn",
    finish=finish_definition,
)


@handles("batch", *ENVIRONMENTS.updates, "DeleteComputeEnvironment", *QUEUES.updates, "DeleteJobQueue")
def by_name_or_arn(call: Exchange) -> Document:
    kind, member = (QUEUES, "jobQueue") if "jobQueue" in call.input else (ENVIRONMENTS, "computeEnvironment")
    call.input[kind.key[0]] = call.input.pop(member).rpartition("/")[2]
    item = kind.find(call)
    if call.operation.startswith("Update"):
        item |= call.input
        if kind.finish:
            kind.finish(call, item)
    elif item["state"] != "DISABLED":
        raise Refusal(REFUSED, "Cannot delete, resource is ENABLED")
    else:
        kind.remove(call, item)
    return item


@handles(
    "batch", "DescribeComputeEnvironments", "DescribeJobQueues", "DescribeJobDefinitions", "DescribeSchedulingPolicies"
)
def describe(call: Exchange) -> Document:
    member = "".join((call.operation[8].lower(), call.operation[9:]))
    kinds = {"computeEnvironments": ENVIRONMENTS, "jobQueues": QUEUES, "jobDefinitions": DEFINITIONS}
    kind = kinds.get(member, POLICIES)
    wanted = call.input.get(member) or call.input.get("arns")
    found = [
        it for it in kind.matching(call) if not wanted or {it[kind.key[0]], it[kind.tagged_by or ""]} & set(wanted)
    ]
    shape: Any = call.route.model.output_shape
    return {member: [kept_tags.shown(item, shape.members[member].member) for item in found]}
