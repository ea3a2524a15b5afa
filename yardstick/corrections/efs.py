"""EFS, in place of moto's, which lacks most settings."""

from __future__ import annotations

import copy

from . import kept_tags
from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

ARN = "arn:aws:elasticfilesystem:{region}:{account}:"
AVAILABLE = {"OwnerId": "{account}", "LifeCycleState": "available"}


def finish_file_system(call: Exchange, system: Document) -> None:
    others = [other for other in FILE_SYSTEMS.all(call) if other["FileSystemId"] != system["FileSystemId"]]
    if any(other["CreationToken"] == system["CreationToken"] for other in others):
        raise Refusal("FileSystemAlreadyExists", "A file system already exists with this creation token")
    if any(len(policy) != 1 for policy in system["LifecyclePolicies"]):
        raise Refusal("BadRequest", "One or more LifecyclePolicy objects specified are malformed.")
    if system["ThroughputMode"] != "provisioned":
        system.pop("ProvisionedThroughputInMibps", None)
    if system["Encrypted"]:
        system.setdefault("KmsKeyId", call.arn("kms", "key/00000000-0000-0000-0000-000000000000"))
    if "AvailabilityZoneName" in system:
        system["AvailabilityZoneId"] = "euw1-az1"
    system["FileSystemProtection"] = {"ReplicationOverwriteProtection": system["ReplicationOverwriteProtection"]}


FILE_SYSTEMS = Kept(
    "efs",
    ("FileSystemId",),
    "CreateFileSystem",
    "FileSystemNotFound",
    reads=("DescribeLifecycleConfiguration",),
    updates=("UpdateFileSystem", "UpdateFileSystemProtection", "PutLifecycleConfiguration", "PutBackupPolicy"),
    delete="DeleteFileSystem",
    adds=AVAILABLE
    | {"FileSystemId": "fs-{hex}", "FileSystemArn": ARN + "file-system/{FileSystemId}", "CreationTime": "{now}"}
    | {"PerformanceMode": "generalPurpose", "ThroughputMode": "bursting", "Encrypted": False, "LifecyclePolicies": []}
    | {"SizeInBytes": {"Value": 6144, "ValueInIA": 0, "ValueInStandard": 6144}}
    | {"ReplicationOverwriteProtection": "ENABLED"},
    tagged_by="FileSystemId",
    finish=finish_file_system,
)


def finish_access_point(call: Exchange, point: Document) -> None:
    FILE_SYSTEMS.find(call)
    point["RootDirectory"] = {"Path": "/"} | point.get("RootDirectory", {})


ACCESS_POINTS = Kept(
    "efs",
    ("AccessPointId",),
    "CreateAccessPoint",
    "AccessPointNotFound",
    lists=("DescribeAccessPoints",),
    delete="DeleteAccessPoint",
    adds=AVAILABLE | {"AccessPointId": "fsap-{hex}", "AccessPointArn": ARN + "access-point/{AccessPointId}"},
    tagged_by="AccessPointId",
    finish=finish_access_point,
)


def finish_mount_target(call: Exchange, target: Document) -> None:
    if call.operation != "CreateMountTarget":
        return
    FILE_SYSTEMS.find(call)
    subnet = call.ask("DescribeSubnets", "ec2", SubnetIds=[target["SubnetId"]])["Subnets"][0]
    target |= {"AvailabilityZoneName": subnet["AvailabilityZone"], "AvailabilityZoneId": subnet["AvailabilityZoneId"]}
    place = ("FileSystemId", "AvailabilityZoneName")
    if any(all(other[name] == target[name] for name in place) for other in MOUNT_TARGETS.all(call)):
        raise Refusal("MountTargetConflict", "mount target already exists in this AZ")
    if target.get("IpAddressType") != "IPV6_ONLY":
        target.setdefault("IpAddress", subnet["CidrBlock"].rpartition(".")[0] + ".9")
    if target.get("IpAddressType") in ("IPV6_ONLY", "DUAL_STACK"):
        target.setdefault("Ipv6Address", "2001:db8::9")


MOUNT_TARGETS = Kept(
    "efs",
    ("MountTargetId",),
    "CreateMountTarget",
    "MountTargetNotFound",
    reads=("DescribeMountTargetSecurityGroups",),
    lists=("DescribeMountTargets",),
    updates=("ModifyMountTargetSecurityGroups",),
    delete="DeleteMountTarget",
    adds=AVAILABLE
    | {"MountTargetId": "fsmt-{hex}", "NetworkInterfaceId": "eni-{hex}", "SecurityGroups": ["sg-0000000000000000d"]},
    finish=finish_mount_target,
)

POLICIES = Kept(
    "efs",
    ("FileSystemId",),
    "PutFileSystemPolicy",
    "PolicyNotFound",
    reads=("DescribeFileSystemPolicy",),
    delete="DeleteFileSystemPolicy",
)


def finish_replication(call: Exchange, replication: Document) -> None:
    source = call.ask("DescribeFileSystems", FileSystemId=replication["SourceFileSystemId"])["FileSystems"][0]
    replication |= dict.fromkeys(("SourceFileSystemArn", "OriginalSourceFileSystemArn"), source["FileSystemArn"])
    chosen = {"Region": call.region, "FileSystemId": "fs-0000000000000000e", "OwnerId": ACCOUNT}
    replication["Destinations"] = [chosen | each | {"Status": "ENABLED"} for each in replication["Destinations"]]


REPLICATIONS = Kept(
    "efs",
    ("SourceFileSystemId",),
    "CreateReplicationConfiguration",
    "ReplicationNotFound",
    delete="DeleteReplicationConfiguration",
    exists="ReplicationAlreadyExists",
    adds={"SourceFileSystemRegion": "{region}", "CreationTime": "{now}"},
    finish=finish_replication,
    regional=False,
)


@handles("efs", "DescribeFileSystems")
def describe_file_systems(call: Exchange) -> Document:
    systems = copy.deepcopy([FILE_SYSTEMS.find(call)] if "FileSystemId" in call.input else FILE_SYSTEMS.matching(call))
    for system in systems:
        tags, targets = kept_tags.of(system), MOUNT_TARGETS.all(call)
        system["Tags"] = [{"Key": key, "Value": value} for key, value in tags.items()]
        system["NumberOfMountTargets"] = sum(target["FileSystemId"] == system["FileSystemId"] for target in targets)
        system |= {"Name": tags["Name"]} if "Name" in tags else {}
    return {"FileSystems": systems}


@handles("efs", "DescribeAccessPoints", "DescribeMountTargets", "PutFileSystemPolicy", "DescribeFileSystemPolicy")
def needs_what_it_names(call: Exchange) -> None:
    for kind in (FILE_SYSTEMS, ACCESS_POINTS, MOUNT_TARGETS):
        if kind.key[0] in call.input:
            kind.find(call)


@handles("efs", "DescribeBackupPolicy")
def describe_backup_policy(call: Exchange) -> Document:
    system = FILE_SYSTEMS.find(call)
    if "BackupPolicy" not in system:
        raise Refusal("PolicyNotFound", "The file system has no backup policy")
    return system


@handles("efs", "DescribeReplicationConfigurations")
def describe_replications(call: Exchange) -> Document:
    wanted = call.input.get("FileSystemId")
    found = [it for it in REPLICATIONS.all(call) if wanted in (None, it["SourceFileSystemId"])]
    if wanted and not found:
        raise Refusal(REPLICATIONS.missing, "No replications found.")
    return {"Replications": found}


@handles("efs", "DeleteFileSystem")
def only_if_unmounted(call: Exchange) -> None:
    if MOUNT_TARGETS.matching(call):
        raise Refusal("FileSystemInUse", "The file system has mount targets")
