"""ECS's Express Mode services, which are services with a configuration of their own."""

from __future__ import annotations

import secrets
from datetime import UTC, datetime

from . import ecs
from .modelled import Document, Exchange, Refusal, handles

DEFAULTS: Document = {
    "cpu": "1024",
    "memory": "2048",
    "healthCheckPath": "/ping",
    "networkConfiguration": {"subnets": ["subnet-0000000000000000a"], "securityGroups": []},
    "scalingTarget": {
        "minTaskCount": 1,
        "maxTaskCount": 20,
        "autoScalingMetric": "AVERAGE_CPU",
        "autoScalingTargetValue": 60,
    },
}


def service_of(call: Exchange) -> Document:
    service = ecs.held(call, "service").get(call.input["serviceArn"])
    if service is None:
        raise Refusal("ResourceNotFoundException", "Resource not found")
    return service


def view(service: Document) -> Document:
    """The service, as these operations describe it."""
    configuration = service["its configuration"]
    return service | {
        "cluster": service["clusterArn"],
        "status": {"statusCode": service["status"]},
        "activeConfigurations": [configuration],
        "targetConfiguration": configuration,
    }


def configure(call: Exchange, service: Document) -> Document:
    name = service["serviceName"]
    ecs.note_deployment(service, secrets.randbelow(10**19))
    configuration = service.get("its configuration", DEFAULTS) | call.input
    logs = {"logGroup": f"/aws/ecs/{name}", "logStreamPrefix": "ecs"}
    container = {"containerPort": 80, "awsLogsConfiguration": logs} | configuration["primaryContainer"]
    service["its configuration"] = {member: value for member, value in configuration.items() if value != ""} | {
        "primaryContainer": {member: value for member, value in container.items() if value != []},
        "serviceRevisionArn": service["its deployment"]["targetServiceRevisionArn"],
        "ingressPaths": [{"accessType": "PUBLIC", "endpoint": f"{name}.ecs.{call.region}.on.aws"}],
        "createdAt": datetime.now(UTC),
    }
    return {"service": view(service)}


@handles("ecs", "CreateExpressGatewayService")
def create(call: Exchange) -> Document:
    cluster = call.input.get("cluster") or call.ask("CreateCluster")["cluster"]["clusterName"]
    name = call.input.get("serviceName", f"express-{secrets.token_hex(2)}")
    made = call.ask("CreateService", cluster=cluster, serviceName=name, tags=call.input.get("tags", []))
    service = ecs.held(call, "service")[made["service"]["serviceArn"]]
    service["infrastructureRoleArn"] = call.input["infrastructureRoleArn"]
    return configure(call, service)


@handles("ecs", "UpdateExpressGatewayService")
def update(call: Exchange) -> Document:
    return configure(call, service_of(call))


@handles("ecs", "DescribeExpressGatewayService", "DeleteExpressGatewayService")
def describe_or_delete(call: Exchange) -> Document:
    service = service_of(call)
    if call.operation.startswith("Delete"):
        service["status"] = "INACTIVE"
    return {"service": ecs.shown(call, view(service))}
