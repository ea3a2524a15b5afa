"""RDS clusters and instances, available at once. moto's drop most arguments, and lack most ways to make them."""

from __future__ import annotations

import uuid
from copy import deepcopy
from time import monotonic
from typing import Any

from moto.core.responses import ActionResult, EmptyResult
from moto.rds.exceptions import RDSClientError
from moto.rds.responses import RDSResponse

from . import rds_records
from .patching import Method, overrides
from .rds_records import DEFAULTS, INHERITED, OF_THE_CLUSTER, Record, write


def plain(value: Any) -> Any:
    """moto's parameters, under the model's names."""
    value = value.original_dict() if hasattr(value, "original_dict") else value
    if isinstance(value, dict):
        return {key: plain(inner) for key, inner in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else value


def held(request: Any, kind: str) -> dict[str, Record]:
    """Kept on the region's backend, which a reset replaces."""
    records: dict[str, Record] = vars(request.backend).setdefault(f"corrected {kind}", {})
    return records


class Kind:
    """Clusters or instances, as one request sees them."""

    def __init__(self, request: Any, noun: str) -> None:
        self.request, self.noun, self.given = request, noun, plain(request.params)
        self.key, self.records = f"{noun}Identifier", held(request, noun)
        self.suffix = "Fault" if noun == "DBCluster" else ""

    def arn(self, record: Record) -> str:
        kind = "cluster" if self.noun == "DBCluster" else "db"
        return f"arn:aws:rds:{self.request.region}:{self.request.current_account}:{kind}:{record[self.key]}"

    def look_up(self, name: str) -> Record | None:
        for serial, record in self.records.items():
            if name.lower() in (record[self.key], self.arn(record)) or name in (f"db-{serial}", f"cluster-{serial}"):
                return record
        return None

    def find(self, name: str | None = None) -> Record:
        name = name or self.given[self.key]
        if record := self.look_up(name):
            return record
        raise RDSClientError(f"{self.noun}NotFound{self.suffix}", f"{self.noun} {name} not found.")

    def describe(self, record: Record) -> Record:
        if self.noun == "DBCluster":
            names = self.members(record)
            members = [{"DBInstanceIdentifier": name, "IsClusterWriter": name == names[0]} for name in names]
            return rds_records.cluster(record, self.arn(record)) | {"DBClusterMembers": members}
        cluster = Kind(self.request, "DBCluster").look_up(record.get("DBClusterIdentifier", "")) or {}
        shared = {member: value for member, value in cluster.items() if member in OF_THE_CLUSTER}
        return rds_records.instance(record | shared, self.arn(record))

    def members(self, cluster: Record) -> list[str]:
        instances = held(self.request, "DBInstance").values()
        return [each["DBInstanceIdentifier"] for each in instances if each.get(self.key) == cluster[self.key]]

    def reply(self, record: Record) -> ActionResult:
        return ActionResult({self.noun: self.describe(record)})

    def add(self, record: Record) -> Record:
        record |= {self.key: record[self.key].lower(), "Serial": uuid.uuid4().hex[:26].upper(), "Born": monotonic()}
        self.require_free(record[self.key])
        self.records[record["Serial"]] = record
        return record

    def require_free(self, name: str) -> None:
        if self.look_up(name):
            raise RDSClientError(f"{self.noun}AlreadyExists{self.suffix}", f"{self.noun} already exists")

    def create(self, source: Record | None = None) -> ActionResult:
        record = deepcopy(DEFAULTS) | {member: value for member, value in (source or {}).items() if member in INHERITED}
        write(record, self.given)
        return self.reply(self.add(record))

    def restore(self, member: str) -> ActionResult:
        if snapshot := held(self.request, f"{self.noun}Snapshot").get(self.given[member]):
            return self.create(snapshot)
        raise RDSClientError("DBSnapshotNotFound", f"DBSnapshot {self.given[member]} not found.")

    def copy(self) -> ActionResult:
        (source,) = (value for member, value in self.given.items() if member.lower().startswith("sourcedb"))
        return self.create(self.find(source))

    def snapshot(self, name: str) -> ActionResult:
        if name in (snapshots := held(self.request, f"{self.noun}Snapshot")):
            code = "DBClusterSnapshotAlreadyExistsFault" if self.suffix else "DBSnapshotAlreadyExists"
            raise RDSClientError(code, f"Cannot create the snapshot because {name} already exists.")
        snapshots[name] = deepcopy(self.find())
        return EmptyResult()

    def listing(self) -> ActionResult:
        records = [self.find()] if self.key in self.given else list(self.records.values())
        for each in self.given.get("Filters", []):
            if each["Name"] == "engine":
                records = [record for record in records if record["Engine"] in each["Values"]]
            else:
                records = [record for record in records if record in map(self.look_up, each["Values"])]
        return ActionResult({f"{self.noun}s": [self.describe(record) for record in records]})

    def modify(self) -> ActionResult:
        record = self.find(self.given.pop(self.key))
        if name := self.given.get(f"New{self.key}"):
            self.require_free(name)
        write(record, self.given, defers=not self.given.get("ApplyImmediately"))
        return self.reply(record)

    def set(self, values: Record, name: str | None = None) -> ActionResult:
        (record := self.find(name)).update(values)
        return self.reply(record)

    def delete(self) -> ActionResult:
        if (record := self.find())["DeletionProtection"]:
            message = "Cannot delete protected database, please disable deletion protection and try again."
            raise RDSClientError("InvalidParameterCombination", message)
        if record.get("GlobalClusterIdentifier"):
            raise RDSClientError("InvalidDBClusterStateFault", "This cluster is a part of a global cluster.")
        if self.noun == "DBCluster" and self.members(record):
            raise RDSClientError(
                "InvalidDBClusterStateFault", "Cluster cannot be deleted, it still contains instances."
            )
        is_member = self.noun == "DBInstance" and "DBClusterIdentifier" in record
        if not self.given.get("SkipFinalSnapshot") and not is_member:
            self.snapshot(self.given["FinalDBSnapshotIdentifier"])
        return self.reply(self.records.pop(record["Serial"]))


def create_replica(instances: Kind) -> ActionResult:
    source = instances.find(instances.given["SourceDBInstanceIdentifier"])
    instances.given |= {"ReadReplicaSourceDBInstanceIdentifier": source[instances.key], "BackupRetentionPeriod": 0}
    return instances.create(source)


def change_role(kind: Kind, is_added: bool) -> ActionResult:
    role, roles = kind.given["RoleArn"], dict(kind.find().get("Roles", {}))
    if (role in roles) == is_added:
        raise RDSClientError(f"{kind.noun}Role{'AlreadyExists' if is_added else 'NotFound'}", role)
    if is_added:
        roles[role] = kind.given.get("FeatureName")
    else:
        del roles[role]
    return kind.set({"Roles": roles})


def switch_activity_stream(clusters: Kind, is_started: bool) -> ActionResult:
    given, words = clusters.given, ["started", "stopped"]
    wanted, other = words if is_started else reversed(words)
    cluster = clusters.find(given["ResourceArn"])
    if cluster.get("ActivityStreamStatus", "stopped") == wanted:
        message = f"Activity Streams feature expected to be {other}, but is {wanted}"
        raise RDSClientError("InvalidParameterCombination", message)
    cluster["ActivityStreamStatus"] = wanted
    cluster["ActivityStreamKinesisStreamName"] = f"aws-rds-das-cluster-{cluster['Serial']}" if is_started else None
    cluster |= {f"ActivityStream{member}": given.get(member) for member in ("KmsKeyId", "Mode")}
    return ActionResult({"Status": wanted})


def leave_global_cluster(clusters: Kind) -> ActionResult:
    return clusters.set({"GlobalClusterIdentifier": None}, clusters.given["DbClusterIdentifier"])


OPERATIONS: dict[str, dict[str, Method]] = {
    "DBCluster": {
        "add_role_to_db_cluster": lambda it: change_role(it, True),
        "create_db_cluster": Kind.create,
        "create_db_cluster_snapshot": lambda it: it.snapshot(it.given["DBClusterSnapshotIdentifier"]),
        "delete_db_cluster": Kind.delete,
        "describe_db_clusters": Kind.listing,
        "disable_http_endpoint": lambda it: it.set({"HttpEndpointEnabled": False}, it.given["ResourceArn"]),
        "enable_http_endpoint": lambda it: it.set({"HttpEndpointEnabled": True}, it.given["ResourceArn"]),
        "modify_db_cluster": Kind.modify,
        "promote_read_replica_db_cluster": lambda it: it.set({"ReplicationSourceIdentifier": None}),
        "remove_from_global_cluster": leave_global_cluster,
        "remove_role_from_db_cluster": lambda it: change_role(it, False),
        "restore_db_cluster_from_s3": Kind.create,
        "restore_db_cluster_from_snapshot": lambda it: it.restore("SnapshotIdentifier"),
        "restore_db_cluster_to_point_in_time": Kind.copy,
        "start_activity_stream": lambda it: switch_activity_stream(it, True),
        "stop_activity_stream": lambda it: switch_activity_stream(it, False),
    },
    "DBInstance": {
        "add_role_to_db_instance": lambda it: change_role(it, True),
        "create_db_instance": Kind.create,
        "create_db_instance_read_replica": create_replica,
        "create_db_snapshot": lambda it: it.snapshot(it.given["DBSnapshotIdentifier"]),
        "delete_db_instance": Kind.delete,
        "describe_db_instances": Kind.listing,
        "modify_db_instance": Kind.modify,
        "promote_read_replica": lambda it: it.set(it.given | {"ReadReplicaSourceDBInstanceIdentifier": None}),
        "reboot_db_instance": lambda it: it.set({}),
        "remove_role_from_db_instance": lambda it: change_role(it, False),
        "restore_db_instance_from_db_snapshot": lambda it: it.restore("DBSnapshotIdentifier"),
        "restore_db_instance_from_s3": Kind.create,
        "restore_db_instance_to_point_in_time": Kind.copy,
    },
}


def serve(noun: str, name: str, operation: Method) -> None:
    setattr(RDSResponse, name, lambda request: operation(Kind(request, noun)))


for noun, operations in OPERATIONS.items():
    for name, operation in operations.items():
        serve(noun, name, operation)


def tagged(request: Any) -> Record | None:
    arn = request.params["ResourceName"]
    return Kind(request, "DBCluster").look_up(arn) or Kind(request, "DBInstance").look_up(arn)


def retag(request: Any, original: Method) -> Any:
    if not (record := tagged(request)):
        return original()
    given = plain(request.params)
    replaced = {*given.get("TagKeys", []), *(tag["Key"] for tag in given.get("Tags", []))}
    record["TagList"] = [tag for tag in record["TagList"] if tag["Key"] not in replaced] + given.get("Tags", [])
    return ActionResult({"TagList": record["TagList"]})


@overrides(RDSResponse)
def add_tags_to_resource(self: Any, original: Method) -> Any:
    return retag(self, original)


@overrides(RDSResponse)
def remove_tags_from_resource(self: Any, original: Method) -> Any:
    return retag(self, original)


@overrides(RDSResponse)
def list_tags_for_resource(self: Any, original: Method) -> Any:
    return retag(self, original)
