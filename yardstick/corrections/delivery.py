"""The public registry, CodeDeploy and CodeBuild, in place of what moto has of them."""

from __future__ import annotations

import base64

from .kept import Kept, Parent
from .modelled import Document, Exchange, Refusal, handles

REPOSITORIES = Kept(
    "ecr-public",
    ("repositoryName",),
    "CreateRepository",
    "RepositoryNotFoundException",
    reads=("GetRepositoryCatalogData",),
    lists=("DescribeRepositories",),
    updates=("PutRepositoryCatalogData",),
    delete="DeleteRepository",
    exists="RepositoryAlreadyExistsException",
    adds={"registryId": "{account}", "repositoryUri": "public.ecr.aws/a1b2c3/{repositoryName}", "catalogData": {}}
    | {"repositoryArn": "arn:aws:ecr-public::{account}:repository/{repositoryName}"},
    tagged_by="repositoryArn",
    regional=False,
)
Kept(
    "ecr-public",
    ("repositoryName",),
    "SetRepositoryPolicy",
    "RepositoryPolicyNotFoundException",
    reads=("GetRepositoryPolicy",),
    delete="DeleteRepositoryPolicy",
    adds={"registryId": "{account}"},
    regional=False,
    parent=Parent("repositoryName", "GetRepositoryCatalogData", "DeleteRepository"),
)


@handles("ecr-public", "DescribeRepositories")
def only_those_that_exist(call: Exchange) -> None:
    if call.input.get("repositoryNames") and not REPOSITORIES.matching(call):
        raise Refusal(REPOSITORIES.missing, "The repository does not exist")


@handles("ecr-public", "ListTagsForResource", "TagResource", "UntagResource")
def only_of_a_repository(call: Exchange) -> None:
    if all(repository["repositoryArn"] != call.input["resourceArn"] for repository in REPOSITORIES.all(call)):
        raise Refusal(REPOSITORIES.missing, "The repository does not exist")


@handles("ecr-public", "DescribeImages")
def describe_images(call: Exchange) -> Document:
    image = {"imageDigest": "sha256:" + "0" * 64, "imageTags": ["latest"], "imagePushedAt": "2026-01-01T00:00:00Z"}
    return {"imageDetails": [REPOSITORIES.find(call) | image | {"imageSizeInBytes": 1024}]}


@handles("ecr-public", "GetAuthorizationToken")
def authorization_token(_: Exchange) -> Document:
    token = base64.b64encode(b"AWS:emulated").decode()
    return {"authorizationData": {"authorizationToken": token, "expiresAt": "2040-01-01T00:00:00Z"}}


def name_in_arn(call: Exchange, item: Document) -> None:
    names = [item[member] for member in ("applicationName", "deploymentGroupName") if member in item]
    item["its arn"] = call.arn("codedeploy", f"{'deploymentgroup' if names[1:] else 'application'}:{'/'.join(names)}")


APPS = Kept(
    "codedeploy",
    ("applicationName",),
    "CreateApplication",
    "ApplicationDoesNotExistException",
    reads=("GetApplication",),
    lists=("ListApplications",),
    delete="DeleteApplication",
    exists="ApplicationAlreadyExistsException",
    adds={"applicationId": "{hex}", "computePlatform": "Server", "linkedToGitHub": False},
    tagged_by="its arn",
    finish=name_in_arn,
)


def finish_group(call: Exchange, group: Document) -> None:
    name_in_arn(call, group)
    group["computePlatform"] = APPS.find(call)["computePlatform"]
    group["autoScalingGroups"] = [{"name": it} if isinstance(it, str) else it for it in group["autoScalingGroups"]]


GROUPS = Kept(
    "codedeploy",
    ("applicationName", "deploymentGroupName"),
    "CreateDeploymentGroup",
    "DeploymentGroupDoesNotExistException",
    reads=("GetDeploymentGroup",),
    updates=("UpdateDeploymentGroup",),
    delete="DeleteDeploymentGroup",
    exists="DeploymentGroupAlreadyExistsException",
    adds={"deploymentGroupId": "{hex}", "autoScalingGroups": [], "outdatedInstancesStrategy": "UPDATE"}
    | {"deploymentStyle": {"deploymentType": "IN_PLACE", "deploymentOption": "WITHOUT_TRAFFIC_CONTROL"}},
    renames={"currentDeploymentGroupName": "deploymentGroupName"},
    tagged_by="its arn",
    finish=finish_group,
    parent=Parent("applicationName", "GetApplication", "DeleteApplication"),
)


def rename(call: Exchange, kind: Kept, item: Document, member: str, name: str) -> None:
    kind.remove(call, item)
    item[member] = name
    name_in_arn(call, item)
    call.store(f"codedeploy {kind.create}")[tuple(item[part] for part in kind.key)] = item


@handles("codedeploy", "UpdateApplication")
def rename_app(call: Exchange) -> Document:
    rename(call, APPS, APPS.find(call), "applicationName", call.input["newApplicationName"])
    for group in GROUPS.matching(call):
        rename(call, GROUPS, group, "applicationName", call.input["newApplicationName"])
    return {}


@handles("codedeploy", "UpdateDeploymentGroup")
def rename_group(call: Exchange) -> None:
    call.forward()
    if name := call.input.get("newDeploymentGroupName"):
        rename(call, GROUPS, GROUPS.find(call), "deploymentGroupName", name)


def finish_project(call: Exchange, project: Document) -> None:
    for member in [member for member, value in project.items() if value in ({}, "", -1)]:
        del project[member]
    project["badge"] = {"badgeEnabled": project.get("badgeEnabled", False)}
    if project["badge"]["badgeEnabled"]:
        project["badge"]["badgeRequestUrl"] = f"https://codebuild.{call.region}.amazonaws.com/badges?uuid=1"
    if project["projectVisibility"] == "PUBLIC_READ":
        project["publicProjectAlias"] = "a-public-alias"
    if project["artifacts"]["type"] == "S3":
        project["artifacts"] = {"name": project["name"], "namespaceType": "NONE", "packaging": "NONE"} | project[
            "artifacts"
        ]


PROJECTS = Kept(
    "codebuild",
    ("name",),
    "CreateProject",
    "ResourceNotFoundException",
    lists=("ListProjects",),
    exists="ResourceAlreadyExistsException",
    adds={"arn": "arn:aws:codebuild:{region}:{account}:project/{name}", "projectVisibility": "PRIVATE"}
    | {"encryptionKey": "arn:aws:kms:{region}:{account}:alias/aws/s3", "cache": {"type": "NO_CACHE"}}
    | {"timeoutInMinutes": 60, "queuedTimeoutInMinutes": 480, "autoRetryLimit": 0},
    finish=finish_project,
)


@handles("codebuild", "BatchGetProjects")
def get_projects(call: Exchange) -> Document:
    return {"projects": [it for it in PROJECTS.all(call) if {it["name"], it["arn"]} & set(call.input["names"])]}


@handles("codebuild", "UpdateProject", "UpdateProjectVisibility", "DeleteProject")
def change_project(call: Exchange) -> Document:
    call.input["name"] = (call.input.get("name") or call.input["projectArn"]).rpartition("/")[2]
    if call.operation == "DeleteProject":
        for project in PROJECTS.matching(call):
            PROJECTS.remove(call, project)
        return {}
    project = PROJECTS.find(call)
    if call.operation == "UpdateProjectVisibility":
        project.pop("resourceAccessRole", None)
    project |= call.input
    finish_project(call, project)
    return project | {"project": project}
