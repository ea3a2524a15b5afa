"""An RDS cluster or instance as its description: what a write was given is kept, under the name that a read uses.

Members that the model's description lacks, such as the password, are dropped when the reply is written.
"""

from __future__ import annotations

from typing import Any

Record = dict[str, Any]
RENAMED = {
    "DBClusterParameterGroupName": "DBClusterParameterGroup",
    "DBPortNumber": "Port",
    "EnableCloudwatchLogsExports": "EnabledCloudwatchLogsExports",
    "EnableCustomerOwnedIp": "CustomerOwnedIpEnabled",
    "EnableHttpEndpoint": "HttpEndpointEnabled",
    "EnableIAMDatabaseAuthentication": "IAMDatabaseAuthenticationEnabled",
    "EnablePerformanceInsights": "PerformanceInsightsEnabled",
    "NewDBInstanceIdentifier": "DBInstanceIdentifier",
    "ScalingConfiguration": "ScalingConfigurationInfo",
    "Tags": "TagList",
    "TargetDBInstanceIdentifier": "DBInstanceIdentifier",
}
DOMAIN = {
    "Domain": "Domain",
    "DomainAuthSecretArn": "AuthSecretArn",
    "DomainDnsIps": "DnsIps",
    "DomainFqdn": "FQDN",
    "DomainIAMRoleName": "IAMRoleName",
    "DomainOu": "OU",
}
DEFERRED = {"AllocatedStorage", "DBInstanceClass", "EngineVersion", "Iops", "MultiAZ", "StorageType"}
"""Some of what waits for the maintenance window without ApplyImmediately. Here the window never comes."""
DEFAULTS = {
    "BackupRetentionPeriod": 1,
    "CopyTagsToSnapshot": False,
    "DBSubnetGroupName": "default",
    "DatabaseInsightsMode": "standard",
    "DeletionProtection": False,
    "EngineLifecycleSupport": "open-source-rds-extended-support",
    "EngineVersion": "16.4",
    "IAMDatabaseAuthenticationEnabled": False,
    "NetworkType": "IPV4",
    "Port": 5432,
    "PreferredBackupWindow": "01:37-02:07",
    "PreferredMaintenanceWindow": "wed:02:40-wed:03:10",
    "StorageEncrypted": False,
    "TagList": [],
    "VpcSecurityGroupIds": ["sg-0default"],
}
INHERITED = (
    "AllocatedStorage",
    "DBInstanceClass",
    "DBName",
    "DatabaseName",
    "Engine",
    "EngineVersion",
    "MasterUsername",
)
"""What a replica or a restored database has from its source."""
OF_THE_CLUSTER = ("DBSubnetGroupName", "EngineVersion", "KmsKeyId", "NetworkType", "Port", "StorageEncrypted")
"""What an instance in a cluster shows of that."""


def in_full(version: str, engine: str) -> str:
    """AWS chooses the minor version for a major one."""
    is_major = version.count(".") < (2 if engine in ("mariadb", "mysql") else 1)
    return f"{version}.4" if is_major else version


def write(record: Record, given: Record, defers: bool = False) -> None:
    values = {RENAMED.get(member, member): value for member, value in given.items()}
    if "NewDBInstanceIdentifier" in given:
        values["DBInstanceIdentifier"] = given["NewDBInstanceIdentifier"]
    if version := values.get("EngineVersion"):
        values["EngineVersion"] = in_full(version, (record | given)["Engine"])
    pending = record.get("PendingModifiedValues", {})
    if defers:
        pending |= {member: values.pop(member) for member in DEFERRED & values.keys()}
        record["PendingModifiedValues"] = {key: value for key, value in pending.items() if record.get(key) != value}
    else:
        record |= pending | {"PendingModifiedValues": {}}
    record |= values
    if logs := record.pop("CloudwatchLogsExportConfiguration", None):
        held = {*(record.get("EnabledCloudwatchLogsExports") or []), *(logs.get("EnableLogTypes") or [])}
        record["EnabledCloudwatchLogsExports"] = sorted(held - set(logs.get("DisableLogTypes") or []))
    if given.get("DisableDomain") or given.get("Domain") == "none":
        record["DomainMemberships"] = []
    elif DOMAIN.keys() & given.keys():
        membership = {name: given[member] for member, name in DOMAIN.items() if given.get(member)}
        record["DomainMemberships"] = [membership] if membership else []
    if record.get("MaxAllocatedStorage") == record.get("AllocatedStorage"):
        record.pop("MaxAllocatedStorage", None)
    if given.get("KmsKeyId"):
        record["StorageEncrypted"] = True


def shared_members(record: Record, arn: str) -> Record:
    described = record | {
        "VpcSecurityGroups": [
            {"VpcSecurityGroupId": each, "Status": "active"} for each in record["VpcSecurityGroupIds"]
        ]
    }
    roles = sorted(record.get("Roles", {}).items())
    described["AssociatedRoles"] = [{"RoleArn": role, "FeatureName": use, "Status": "ACTIVE"} for role, use in roles]
    if record.get("ManageMasterUserPassword"):
        secret = arn.replace(":rds:", ":secretsmanager:").rsplit(":", 2)[0] + ":secret:rds!master"
        key = record.get("MasterUserSecretKmsKeyId", "alias/aws/secretsmanager")
        described["MasterUserSecret"] = {"SecretArn": secret, "SecretStatus": "active", "KmsKeyId": key}
    if authority := record.get("CACertificateIdentifier"):
        described["CertificateDetails"] = {"CAIdentifier": authority, "ValidTill": "2061-05-25T00:00:00Z"}
    return described


def cluster(record: Record, arn: str) -> Record:
    name, region = record["DBClusterIdentifier"], arn.split(":")[3]
    defaults = {
        "ActivityStreamStatus": "stopped",
        "AllocatedStorage": 1,
        "AvailabilityZones": [f"{region}{letter}" for letter in "abc"],
        "DBClusterParameterGroup": f"default.{record['Engine']}",
        "EngineMode": "provisioned",
    }
    derived = {
        "DBClusterArn": arn,
        "DBSubnetGroup": record["DBSubnetGroupName"].lower(),
        "DbClusterResourceId": f"cluster-{record['Serial']}",
        "Endpoint": f"{name}.cluster-abc.{region}.rds.amazonaws.com",
        "HostedZoneId": "Z29XKXDKYMONMX",
        "ReaderEndpoint": f"{name}.cluster-ro-abc.{region}.rds.amazonaws.com",
        "Status": "available",
    }
    return defaults | shared_members(record, arn) | derived


def instance(record: Record, arn: str) -> Record:
    name, region = record["DBInstanceIdentifier"], arn.split(":")[3]
    defaults = {
        "AutoMinorVersionUpgrade": True,
        "AvailabilityZone": f"{region}a",
        "BackupTarget": "region",
        "CACertificateIdentifier": "rds-ca-rsa2048-g1",
        "LicenseModel": "general-public-license",
        "MultiAZ": False,
        "PubliclyAccessible": False,
        "StorageType": "gp2",
    }
    parameters = record.get("DBParameterGroupName", f"default.{record['Engine']}")
    options = record.get("OptionGroupName", f"default:{record['Engine']}")
    address = f"{name}.abc.{region}.rds.amazonaws.com"
    derived = {
        "DBInstanceArn": arn,
        "DBInstanceStatus": "available",
        "DBParameterGroups": [{"DBParameterGroupName": parameters, "ParameterApplyStatus": "in-sync"}],
        "DBSubnetGroup": {"DBSubnetGroupName": record["DBSubnetGroupName"].lower()},
        "DbiResourceId": f"db-{record['Serial']}",
        "Endpoint": {"Address": address, "Port": record["Port"], "HostedZoneId": "Z29XKXDKYMONMX"},
        "LatestRestorableTime": "2030-01-02T15:04:05.123Z",
        "OptionGroupMemberships": [{"OptionGroupName": options, "Status": "in-sync"}],
    }
    return defaults | shared_members(record, arn) | derived
