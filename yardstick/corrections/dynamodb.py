"""DynamoDB's control plane, active at once. moto drops most of a table's settings, and has no replicas."""

from __future__ import annotations

import copy
import json
from datetime import UTC, datetime
from typing import Any

from moto.core import DEFAULT_ACCOUNT_ID
from moto.dynamodb.models import dynamodb_backends
from moto.utilities.utils import get_partition
from werkzeug.wrappers import Response

from calls import Call, Forward, error, reply

Json = dict[str, Any]
AS_GIVEN = ("DeletionProtectionEnabled", "KeySchema", "LocalSecondaryIndexes", "MultiRegionConsistency")
NO_CAPACITY = {"ReadCapacityUnits": 0, "WriteCapacityUnits": 0}
BASE_WARMTH = {"ReadUnitsPerSecond": 12000, "WriteUnitsPerSecond": 4000, "Status": "ACTIVE"}


class Refused(Exception):
    """Its arguments are AWS's code and message."""


def require(holds: object, message: str) -> None:
    if not holds:
        raise Refused("ValidationException", message)


def arn(region: str, name: str) -> str:
    return f"arn:{get_partition(region)}:dynamodb:{region}:{DEFAULT_ACCOUNT_ID}:table/{name}"


def set_throughput(holder: Json, given: Json) -> None:
    holder["ProvisionedThroughput"] = given.get("ProvisionedThroughput") or holder.get("ProvisionedThroughput")
    holder["WarmThroughput"] = holder.get("WarmThroughput", BASE_WARMTH) | given.get("WarmThroughput", {})
    maxima = holder.pop("OnDemandThroughput", {}) | given.get("OnDemandThroughput", {})
    if maxima := {name: units for name, units in maxima.items() if units > 0}:
        holder["OnDemandThroughput"] = maxima


def new_index(given: Json) -> Json:
    index = {name: given[name] for name in ("IndexName", "KeySchema", "Projection")} | {"IndexStatus": "ACTIVE"}
    set_throughput(index, given)
    return index


class Table:
    def __init__(self, region: str, name: str) -> None:
        self.region, self.name = region, name
        self.described: Json = {"TableName": name, "TableArn": arn(region, name), "TableStatus": "ACTIVE"}
        self.tags: dict[str, str] = {}
        self.ttl: Json = {"TimeToLiveStatus": "DISABLED"}
        self.recovery: Json = {"PointInTimeRecoveryStatus": "DISABLED"}

    def write(self, given: Json) -> None:
        """Takes the members of a create or an update."""
        table = self.described
        table |= {name: given[name] for name in AS_GIVEN if name in given}
        set_throughput(table, given)
        if "BillingMode" in given:
            table["BillingModeSummary"] = {"BillingMode": given["BillingMode"]}
        if "TableClass" in given:
            table["TableClassSummary"] = {"TableClass": given["TableClass"]}
        if "SSESpecification" in given:
            self._encrypt(given["SSESpecification"])
        if "StreamSpecification" in given:
            self._stream(given["StreamSpecification"])
        self._index(given)
        self._settle(given.get("AttributeDefinitions", []))

    def _encrypt(self, given: Json) -> None:
        self.described.pop("SSEDescription", None)
        if given.get("Enabled"):
            key = given.get("KMSMasterKeyId") or f"arn:aws:kms:{self.region}:{DEFAULT_ACCOUNT_ID}:key/managed"
            self.described["SSEDescription"] = {"Status": "ENABLED", "SSEType": "KMS", "KMSMasterKeyArn": key}

    def _stream(self, given: Json) -> None:
        if not given["StreamEnabled"]:
            self.described.pop("StreamSpecification", None)
            return
        require("StreamSpecification" not in self.described, "Table already has an enabled stream")
        label = datetime.now(UTC).isoformat(timespec="milliseconds").removesuffix("+00:00")
        stream = f"{self.described['TableArn']}/stream/{label}"
        self.described |= {"StreamSpecification": given, "LatestStreamLabel": label, "LatestStreamArn": stream}

    def _index(self, given: Json) -> None:
        indexes = {index["IndexName"]: index for index in self.described.get("GlobalSecondaryIndexes", [])}
        if "GlobalSecondaryIndexes" in given:
            indexes = {index["IndexName"]: new_index(index) for index in given["GlobalSecondaryIndexes"]}
        for update in given.get("GlobalSecondaryIndexUpdates", []):
            [(action, index)] = update.items()
            name = index["IndexName"]
            if action == "Create":
                require(name not in indexes, "Attempting to create an index which already exists")
                indexes[name] = new_index(index)
            elif name not in indexes:
                raise Refused("ResourceNotFoundException", f"Requested resource not found: Index {name}")
            elif action == "Update":
                set_throughput(indexes[name], index)
            else:
                del indexes[name]
        self.described["GlobalSecondaryIndexes"] = list(indexes.values())

    def _settle(self, attributes: list[Json]) -> None:
        """Only keys have definitions, and only a provisioned table has capacity."""
        table = self.described
        holders = [table, *table["GlobalSecondaryIndexes"]]
        for holder in holders:
            if table.get("BillingModeSummary", {}).get("BillingMode") == "PAY_PER_REQUEST":
                holder["ProvisionedThroughput"] = NO_CAPACITY
            else:
                require(holder["ProvisionedThroughput"] not in (None, NO_CAPACITY), "No provisioned throughput")
        defined = {each["AttributeName"]: each for each in table.get("AttributeDefinitions", []) + attributes}
        holders += table.get("LocalSecondaryIndexes", [])
        keys = {key["AttributeName"] for holder in holders for key in holder["KeySchema"]}
        require(keys <= defined.keys(), "Some index key attributes are not defined in AttributeDefinitions")
        table["AttributeDefinitions"] = [defined[name] for name in sorted(keys)]


class DynamoDb:
    def __init__(self) -> None:
        self._tables: dict[str, Table] = {}

    def __call__(self, call: Call, forward: Forward) -> Response:
        given = json.loads(call.body or "{}")
        try:
            answer = self._create(call, given, forward) or self._serve(call, given)
        except Refused as refusal:
            return error(call, *refusal.args)
        return forward() if answer is None else reply(answer)

    def _find(self, region: str, name: str) -> Table:
        if table := self._tables.get(name if name.startswith("arn:") else arn(region, name)):
            return table
        raise Refused("ResourceNotFoundException", f"Requested resource not found: Table: {name} not found")

    def _add(self, region: str, name: str, *settings: Json) -> Table:
        if arn(region, name) in self._tables:
            raise Refused("ResourceInUseException", f"Table already exists: {name}")
        table = Table(region, name)
        table.write({member: value for each in settings for member, value in copy.deepcopy(each).items()})
        self._tables[arn(region, name)] = table
        return table

    def _create(self, call: Call, given: Json, forward: Forward) -> Json | None:
        match call.operation:
            case "CreateTable":
                table = self._add(call.region, given["TableName"], given)
                table.tags = {tag["Key"]: tag["Value"] for tag in given.get("Tags", [])}
                # moto goes on serving the table's items, backups and stream.
                made = json.loads(forward().get_data()).get("TableDescription", {})
                table.described |= {name: made[name] for name in made if name.startswith("LatestStream")}
            case "RestoreTableFromBackup" | "RestoreTableToPointInTime":
                source = given.get("SourceTableName") or given.get("SourceTableArn") or given["BackupArn"]
                overrides = {
                    name.removesuffix("Override").replace("Index", "Indexes"): value
                    for name, value in given.items()
                    if name.endswith("Override")
                }
                inherited = definition(self._find(call.region, source.partition("/backup/")[0]))
                table = self._add(call.region, given["TargetTableName"], inherited, overrides)
            case "ImportTable":
                wanted = given["TableCreationParameters"]
                made = self._add(call.region, wanted["TableName"], wanted).described
                return {"ImportTableDescription": {"ImportArn": f"{made['TableArn']}/import/1"}}
            case _:
                return None
        return {"TableDescription": table.described}

    def _serve(self, call: Call, given: Json) -> Json | None:
        def table() -> Table:
            return self._find(call.region, given.get("TableName") or given["ResourceArn"])

        match call.operation:
            case "ListTables":
                return {"TableNames": sorted(it.name for it in self._tables.values() if it.region == call.region)}
            case "DescribeImport":
                return {"ImportTableDescription": given | {"ImportStatus": "COMPLETED"}}
            case "DescribeTable":
                return {"Table": table().described}
            case "UpdateTable":
                return {"TableDescription": self._update(table(), given)}
            case "DeleteTable":
                return {"TableDescription": self._delete(table())}
            case "UpdateTimeToLive":
                ttl, enabled = given["TimeToLiveSpecification"], table().ttl["TimeToLiveStatus"] == "ENABLED"
                require(ttl["Enabled"] != enabled, f"TimeToLive is already {'en' if enabled else 'dis'}abled")
                on = {"TimeToLiveStatus": "ENABLED", "AttributeName": ttl["AttributeName"]}
                table().ttl = on if ttl["Enabled"] else {"TimeToLiveStatus": "DISABLED"}
            case "DescribeTimeToLive":
                return {"TimeToLiveDescription": table().ttl}
            case "UpdateContinuousBackups":
                wanted = given["PointInTimeRecoverySpecification"]
                days = wanted.get("RecoveryPeriodInDays", 35)
                on = {"PointInTimeRecoveryStatus": "ENABLED", "RecoveryPeriodInDays": days}
                off = {"PointInTimeRecoveryStatus": "DISABLED"}
                table().recovery = on if wanted["PointInTimeRecoveryEnabled"] else off
            case "DescribeContinuousBackups":
                backups = {"ContinuousBackupsStatus": "ENABLED", "PointInTimeRecoveryDescription": table().recovery}
                return {"ContinuousBackupsDescription": backups}
            case "TagResource":
                table().tags |= {tag["Key"]: tag["Value"] for tag in given["Tags"]}
            case "UntagResource":
                table().tags = {key: value for key, value in table().tags.items() if key not in given["TagKeys"]}
            case "ListTagsOfResource":
                return {"Tags": [{"Key": key, "Value": value} for key, value in table().tags.items()]}
            case _:
                return None
        return {}

    def _update(self, table: Table, given: Json) -> Json:
        if sum("Update" not in update for update in given.get("GlobalSecondaryIndexUpdates", [])) > 1:
            raise Refused("LimitExceededException", "Only 1 online index can be created or deleted at a time")
        changed = copy.deepcopy(table)  # a refused call changes nothing
        changed.write(given)
        for update in given.get("ReplicaUpdates", []):
            [(action, replica)] = update.items()
            self._replicate(changed, action, replica)
        for update in given.get("GlobalTableWitnessUpdates", []):
            made = [update["Create"] | {"WitnessStatus": "ACTIVE"}] if "Create" in update else []
            changed.described["GlobalTableWitnesses"] = made
        if not changed.described.get("Replicas"):
            changed.described.pop("MultiRegionConsistency", None)
        table.described = changed.described
        return table.described

    def _replicate(self, table: Table, action: str, given: Json) -> None:
        region = given["RegionName"]
        replicas = {replica["RegionName"]: replica for replica in table.described.get("Replicas", [])}
        if region == table.region:
            table.write({"SSESpecification": given | {"Enabled": True}})
        elif action == "Delete":
            require(replicas.pop(region, None), "Replica specified in the Replica Delete action was not found")
            self._delete(self._find(region, table.name))
        else:
            if action == "Create":
                require(region not in replicas, "One or more replicas already existed as tables")
                stream = {"StreamEnabled": True, "StreamViewType": "NEW_AND_OLD_IMAGES"}
                self._add(region, table.name, definition(table), {"StreamSpecification": stream})
            replicas[region] = given | {"ReplicaStatus": "ACTIVE"}
        table.described["Replicas"] = list(replicas.values())

    def _delete(self, table: Table) -> Json:
        require(not table.described.get("DeletionProtectionEnabled"), "Resource is protected against deletion")
        del self._tables[table.described["TableArn"]]
        dynamodb_backends[DEFAULT_ACCOUNT_ID][table.region].tables.pop(table.name, None)
        return table.described


def definition(table: Table) -> Json:
    """What a restored table or a replica takes from its source."""
    members = ("AttributeDefinitions", "KeySchema", "ProvisionedThroughput")
    members_of_indexes = ("GlobalSecondaryIndexes", "LocalSecondaryIndexes")
    inherited: Json = {name: table.described[name] for name in members + members_of_indexes if name in table.described}
    inherited.update(table.described.get("BillingModeSummary", {}))
    return inherited
