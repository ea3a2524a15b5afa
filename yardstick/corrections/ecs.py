"""ECS, in place of moto's: it keeps what it is given, fills in what AWS does, and is steady at once."""

from __future__ import annotations

import copy
import secrets
from datetime import UTC, datetime

from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

KINDS = ("cluster", "capacity-provider", "task-definition", "service", "task-set")
DEPLOYED = (
    "taskDefinition",
    "networkConfiguration",
    "serviceConnectConfiguration",
    "volumeConfigurations",
    "vpcLatticeConfigurations",
)
LINKED_ROLE = f"arn:aws:iam::{ACCOUNT}:role/aws-service-role/ecs.amazonaws.com/AWSServiceRoleForECS"


def held(call: Exchange, kind: str) -> dict[str, Document]:
    """The objects of one kind, by ARN."""
    return call.store(f"ecs {kind}")


def arn_of(call: Exchange, kind: str, name: str) -> str:
    return name if name.startswith("arn:") else call.arn("ecs", f"{kind}/{name}")


def shown(call: Exchange, item: Document) -> Document:
    """Some members are described only if the call includes them."""
    optional = {"tags": "TAGS", "settings": "SETTINGS", "configuration": "CONFIGURATIONS"}
    included = call.input.get("include", ())
    return {name: value for name, value in item.items() if name not in optional or optional[name] in included}


def described(call: Exchange, kind: str, member: str, arns: list[str]) -> Document:
    items = held(call, kind)
    failures = [{"arn": arn, "reason": "MISSING"} for arn in arns if arn not in items]
    return {member: [shown(call, items[arn]) for arn in arns if arn in items], "failures": failures}


def active(call: Exchange, kind: str) -> dict[str, Document]:
    return {arn: item for arn, item in held(call, kind).items() if item["status"] != "INACTIVE"}


def merged(base: Document, changes: Document) -> Document:
    both = {name for name in changes if isinstance(changes[name], dict) and isinstance(base.get(name), dict)}
    return base | changes | {name: merged(base[name], changes[name]) for name in both}


@handles("ecs", "TagResource", "UntagResource", "ListTagsForResource")
def tagging(call: Exchange) -> Document:
    arn = call.input["resourceArn"]
    item = next((held(call, kind)[arn] for kind in KINDS if arn in held(call, kind)), None)
    if item is None:
        raise Refusal("InvalidParameterException", "The specified resource is not found")
    dropped = {*call.input.get("tagKeys", ()), *(tag["key"] for tag in call.input.get("tags", ()))}
    item["tags"] = [tag for tag in item.get("tags", []) if tag["key"] not in dropped] + call.input.get("tags", [])
    return {"tags": item["tags"]}


def cluster_of(call: Exchange) -> Document:
    cluster = held(call, "cluster").get(arn_of(call, "cluster", call.input.get("cluster") or "default"))
    if cluster is None:
        raise Refusal("ClusterNotFoundException", "Cluster not found.")
    return cluster


@handles("ecs", "CreateCluster")
def create_cluster(call: Exchange) -> Document:
    name = call.input.get("clusterName", "default")
    arn = arn_of(call, "cluster", name)
    cluster: Document = {"clusterArn": arn, "clusterName": name, "status": "ACTIVE"}
    cluster["settings"] = [{"name": "containerInsights", "value": "disabled"}]
    cluster |= dict.fromkeys(("registeredContainerInstancesCount", "runningTasksCount", "pendingTasksCount"), 0)
    held(call, "cluster")[arn] = active(call, "cluster").get(arn) or set_up(call, cluster)
    return {"cluster": held(call, "cluster")[arn]}


def set_up(call: Exchange, cluster: Document) -> Document:
    cluster.update(call.input)
    if cluster.get("serviceConnectDefaults") == {"namespace": ""}:
        del cluster["serviceConnectDefaults"]
    return cluster


@handles("ecs", "UpdateCluster", "PutClusterCapacityProviders")
def update_cluster(call: Exchange) -> Document:
    return {"cluster": set_up(call, cluster_of(call))}


@handles("ecs", "DescribeClusters")
def describe_clusters(call: Exchange) -> Document:
    names = call.input.get("clusters") or ["default"]
    return described(call, "cluster", "clusters", [arn_of(call, "cluster", name) for name in names])


@handles("ecs", "ListClusters")
def list_clusters(call: Exchange) -> Document:
    return {"clusterArns": list(active(call, "cluster"))}


@handles("ecs", "DeleteCluster")
def delete_cluster(call: Exchange) -> Document:
    cluster = cluster_of(call)
    if any(service["clusterArn"] == cluster["clusterArn"] for service in active(call, "service").values()):
        raise Refusal("ClusterContainsServicesException", "The Cluster cannot be deleted while Services are active.")
    cluster["status"] = "INACTIVE"
    return {"cluster": cluster}


@handles("ecs", "CreateCapacityProvider")
def create_provider(call: Exchange) -> Document:
    arn = arn_of(call, "capacity-provider", call.input["name"])
    if arn in active(call, "capacity-provider"):
        raise Refusal("ClientException", "The specified capacity provider already exists.")
    defaults: Document = {"managedInstancesProvider": {"instanceLaunchTemplate": {"capacityOptionType": "ON_DEMAND"}}}
    if "autoScalingGroupProvider" in call.input:
        scaling = {"status": "DISABLED", "targetCapacity": 100, "instanceWarmupPeriod": 300}
        scaling |= {"minimumScalingStepSize": 1, "maximumScalingStepSize": 10000}
        group = {"managedScaling": scaling, "managedTerminationProtection": "DISABLED", "managedDraining": "ENABLED"}
        defaults = {"autoScalingGroupProvider": group}
    provider = merged(defaults, call.input) | {"capacityProviderArn": arn, "status": "ACTIVE"}
    held(call, "capacity-provider")[arn] = provider
    return {"capacityProvider": provider}


@handles("ecs", "UpdateCapacityProvider", "DeleteCapacityProvider")
def change_provider(call: Exchange) -> Document:
    arn = arn_of(call, "capacity-provider", call.input.get("name") or call.input["capacityProvider"])
    provider = active(call, "capacity-provider").get(arn)
    if provider is None:
        raise Refusal("ClientException", "The specified capacity provider does not exist.")
    if call.operation.startswith("Delete"):
        provider |= {"status": "INACTIVE", "updateStatus": "DELETE_COMPLETE"}
    else:
        provider |= merged(provider, call.input) | {"updateStatus": "UPDATE_COMPLETE"}
    return {"capacityProvider": provider}


@handles("ecs", "DescribeCapacityProviders")
def describe_providers(call: Exchange) -> Document:
    names = call.input.get("capacityProviders") or active(call, "capacity-provider")
    arns = [arn_of(call, "capacity-provider", name) for name in names]
    return described(call, "capacity-provider", "capacityProviders", arns)


@handles("ecs", "RegisterTaskDefinition")
def register(call: Exchange) -> Document:
    task = copy.deepcopy(call.input)
    revision = 1 + sum(each["family"] == task["family"] for each in held(call, "task-definition").values())
    arn = arn_of(call, "task-definition", f"{task['family']}:{revision}")
    task |= {"taskDefinitionArn": arn, "revision": revision, "status": "ACTIVE"}
    for container in task["containerDefinitions"]:
        fill_in_container(container, task.get("networkMode"))
    for volume in task.setdefault("volumes", []):
        if "dockerVolumeConfiguration" in volume:
            volume["dockerVolumeConfiguration"] = {"scope": "task", "driver": "local"} | volume[
                "dockerVolumeConfiguration"
            ]
        elif not any(name.endswith("Configuration") for name in volume) and not volume.get("configuredAtLaunch"):
            volume.setdefault("host", {})
    held(call, "task-definition")[arn] = task
    return {"taskDefinition": task, "tags": task.get("tags", [])}


def fill_in_container(container: Document, network_mode: str | None) -> None:
    for name in ("portMappings", "environment", "mountPoints", "volumesFrom", "systemControls"):
        container.setdefault(name, [])
    container.setdefault("cpu", 0)
    container.setdefault("essential", True)
    container["environment"].reverse()  # AWS keeps no order.
    for mapping in container["portMappings"]:
        mapping.setdefault("protocol", "tcp")
        if "containerPort" in mapping:
            mapping.setdefault("hostPort", mapping["containerPort"] if network_mode in ("awsvpc", "host") else 0)
    if "healthCheck" in container:
        container["healthCheck"] = {"interval": 30, "timeout": 5, "retries": 3} | container["healthCheck"]


def task_definition_of(call: Exchange) -> Document:
    """By its ARN, by its family and revision, or the latest active one of a family."""
    name = call.input["taskDefinition"]
    latest = [task for task in active(call, "task-definition").values() if task["family"] == name][-1:]
    task = latest[0] if latest else held(call, "task-definition").get(arn_of(call, "task-definition", name))
    if task is None:
        raise Refusal("ClientException", "Unable to describe task definition.")
    return task


@handles("ecs", "DescribeTaskDefinition", "DeregisterTaskDefinition")
def task_definition(call: Exchange) -> Document:
    task = task_definition_of(call)
    if call.operation.startswith("Deregister"):
        task["status"] = "INACTIVE"
    return {"taskDefinition": task, "tags": shown(call, task).get("tags", [])}


@handles("ecs", "ListTaskDefinitions")
def list_task_definitions(call: Exchange) -> Document:
    tasks = active(call, "task-definition").items()
    return {"taskDefinitionArns": [arn for arn, it in tasks if call.input.get("familyPrefix") in (None, it["family"])]}


def service_arn(call: Exchange, name: str) -> str:
    return name if name.startswith("arn:") else arn_of(call, "service", f"{cluster_of(call)['clusterName']}/{name}")


def service_of(call: Exchange) -> Document:
    service = held(call, "service").get(service_arn(call, call.input["service"]))
    if service is None:
        raise Refusal("ServiceNotFoundException", "Service not found.")
    return service


@handles("ecs", "CreateService")
def create_service(call: Exchange) -> Document:
    arn, given = service_arn(call, call.input["serviceName"]), call.input
    if arn in active(call, "service"):
        raise Refusal("InvalidParameterException", "Creation of service was not idempotent.")
    is_daemon = given.get("schedulingStrategy") == "DAEMON"
    if is_daemon and "desiredCount" in given:
        raise Refusal("InvalidParameterException", "The daemon scheduling strategy does not support a desired count.")
    deployment = {"maximumPercent": 100 if is_daemon else 200, "minimumHealthyPercent": 0 if is_daemon else 100}
    service: Document = {
        "serviceArn": arn,
        "clusterArn": cluster_of(call)["clusterArn"],
        "status": "ACTIVE",
        "createdAt": datetime.now(UTC),
        "desiredCount": 0,
        "pendingCount": 0,
        "schedulingStrategy": "REPLICA",
        "propagateTags": "NONE",
        "availabilityZoneRebalancing": "DISABLED",
        "deploymentController": {"type": "ECS"},
        "deploymentConfiguration": deployment
        | {
            "strategy": "ROLLING",
            "bakeTimeInMinutes": 0,
            "deploymentCircuitBreaker": {"enable": False, "rollback": False},
        },
    }
    if role := given.get("role"):
        service["roleArn"] = role if role.startswith("arn:") else f"arn:aws:iam::{ACCOUNT}:role/{role}"
    elif given.get("loadBalancers") or given.get("networkConfiguration"):
        service["roleArn"] = LINKED_ROLE
    if not given.get("capacityProviderStrategy"):
        service["launchType"] = "EC2"
    if given.get("launchType") == "FARGATE":
        service |= {"platformVersion": "LATEST", "platformFamily": "Linux"}
    held(call, "service")[arn] = deploy(call, service)
    return {"service": service}


@handles("ecs", "UpdateService")
def update_service(call: Exchange) -> Document:
    service = service_of(call)
    if service["status"] != "ACTIVE":
        raise Refusal("ServiceNotActiveException", "Service was not ACTIVE.")
    return {"service": deploy(call, service)}


def deploy(call: Exchange, service: Document) -> Document:
    given = dict(call.input)
    if "taskDefinition" in given:
        given["taskDefinition"] = task_definition_of(call)["taskDefinitionArn"]
    given["deploymentConfiguration"] = service["deploymentConfiguration"] | given.get("deploymentConfiguration", {})
    service |= given
    service["runningCount"] = service["desiredCount"]
    if service["deploymentController"]["type"] != "ECS":
        return service
    now = datetime.now(UTC)
    if "deployments" not in service or given.get("forceNewDeployment") or set(given) & set(DEPLOYED):
        number = secrets.randbelow(10**19)
        deployment = {"id": f"ecs-svc/{number}", "status": "PRIMARY", "rolloutState": "COMPLETED", "createdAt": now}
        service["deployments"] = [deployment | {name: service[name] for name in DEPLOYED if name in service}]
        if not service.get("serviceConnectConfiguration", {}).get("enabled"):
            service["deployments"][0].pop("serviceConnectConfiguration", None)
        note_deployment(service, number)
    counts = {name: service[name] for name in ("desiredCount", "runningCount", "pendingCount")}
    service["deployments"][0] |= counts | {"updatedAt": now}
    return service


def note_deployment(service: Document, number: int) -> None:
    arn, now = service["serviceArn"], datetime.now(UTC)
    service["currentServiceDeployment"] = f"{arn.replace(':service/', ':service-deployment/')}/{number}"
    revision = f"{arn.replace(':service/', ':service-revision/')}/{number}"
    service["its deployment"] = {
        "serviceDeploymentArn": service["currentServiceDeployment"],
        "serviceArn": arn,
        "targetServiceRevisionArn": revision,
        "targetServiceRevision": {"arn": revision},
        "status": "SUCCESSFUL",
        "createdAt": now,
        "startedAt": now,
    }


@handles("ecs", "ListServiceDeployments")
def list_deployments(call: Exchange) -> Document:
    return {"serviceDeployments": list(filter(None, [service_of(call).get("its deployment")]))}


@handles("ecs", "DescribeServiceDeployments")
def describe_deployments(call: Exchange) -> Document:
    wanted, services = call.input["serviceDeploymentArns"], held(call, "service").values()
    return {
        "serviceDeployments": [it["its deployment"] for it in services if it.get("currentServiceDeployment") in wanted]
    }


@handles("ecs", "DescribeServices")
def describe_services(call: Exchange) -> Document:
    if len(call.input["services"]) > 10:
        raise Refusal("InvalidParameterException", "service names can have at most 10 items.")
    return described(call, "service", "services", [service_arn(call, name) for name in call.input["services"]])


@handles("ecs", "ListServices")
def list_services(call: Exchange) -> Document:
    cluster, launch_type = cluster_of(call)["clusterArn"], call.input.get("launchType")
    services = [it for it in active(call, "service").values() if it["clusterArn"] == cluster]
    return {"serviceArns": [it["serviceArn"] for it in services if launch_type in (None, it.get("launchType"))]}


@handles("ecs", "DeleteService")
def delete_service(call: Exchange) -> Document:
    service = service_of(call)
    if service["desiredCount"] and not call.input.get("force"):
        raise Refusal("InvalidParameterException", "The service cannot be stopped while it is scaled above 0.")
    service["status"] = "INACTIVE"
    for task_set in task_sets(call):
        del held(call, "task-set")[task_set["taskSetArn"]]
    return {"service": service}


def task_sets(call: Exchange) -> list[Document]:
    """Those of the service that the call names, or the ones among them that it names."""
    service = service_of(call)["serviceArn"]
    wanted = call.input.get("taskSets") or list(filter(None, [call.input.get("taskSet")]))
    own = [it for it in held(call, "task-set").values() if it["serviceArn"] == service]
    return [it for it in own if not wanted or it["id"] in wanted or it["taskSetArn"] in wanted]


@handles("ecs", "CreateTaskSet")
def create_task_set(call: Exchange) -> Document:
    service, name = service_of(call), f"ecs-svc/{secrets.randbelow(10**19)}"
    arn = f"{service['serviceArn'].replace(':service/', ':task-set/')}/{name}"
    task_set: Document = {"scale": {"unit": "PERCENT", "value": 0.0}} | call.input
    task_set |= {
        "id": name,
        "taskSetArn": arn,
        "serviceArn": service["serviceArn"],
        "clusterArn": service["clusterArn"],
    }
    task_set |= {"status": "ACTIVE", "stabilityStatus": "STEADY_STATE"}
    task_set["taskDefinition"] = task_definition_of(call)["taskDefinitionArn"]
    held(call, "task-set")[arn] = task_set
    return {"taskSet": task_set}


@handles("ecs", "DescribeTaskSets")
def describe_task_sets(call: Exchange) -> Document:
    return {"taskSets": [shown(call, task_set) for task_set in task_sets(call)]}


@handles("ecs", "UpdateTaskSet", "DeleteTaskSet")
def change_task_set(call: Exchange) -> Document:
    for task_set in task_sets(call):
        task_set |= call.input
        if call.operation.startswith("Delete"):
            del held(call, "task-set")[task_set["taskSetArn"]]
        return {"taskSet": task_set}
    raise Refusal("TaskSetNotFoundException", "Unable to find task set.")
