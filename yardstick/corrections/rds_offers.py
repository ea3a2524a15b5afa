"""A small catalogue of RDS's engine versions, and of the instances on offer for them."""

from __future__ import annotations

from .kept import passes_filter
from .modelled import Document, Exchange, handles

POSTGRES = ["14.9", "14.12", "15.4", "16.1", "16.4", "17.5"]
VERSIONS = {
    "aurora-mysql": ["5.7.mysql_aurora.2.12.5", "8.0.mysql_aurora.3.08.2"],
    "aurora-postgresql": POSTGRES,
    "mysql": ["5.7.44", "8.0.36", "8.0.42", "8.4.5"],
    "postgres": POSTGRES,
}
CLASSES = ["db.t4g.micro", "db.m6g.large", "db.r6g.large"]


def major(engine: str, version: str) -> str:
    return ".".join(version.split(".")[: 2 if "mysql" in engine else 1])


def engine_version(engine: str, version: str) -> Document:
    later = VERSIONS[engine][VERSIONS[engine].index(version) + 1 :]
    return {
        "DBEngineDescription": engine.title(),
        "DBEngineVersionDescription": f"{engine.title()} {version}",
        "DBParameterGroupFamily": engine + major(engine, version),
        "Engine": engine,
        "EngineVersion": version,
        "ExportableLogTypes": ["upgrade"],
        "Status": "available",
        "SupportedEngineModes": ["provisioned"],
        "SupportedFeatureNames": ["Lambda", "s3Import"],
        "SupportsLogExportsToCloudwatchLogs": True,
        "SupportsReadReplica": True,
        "ValidUpgradeTarget": [
            {"EngineVersion": each, "IsMajorVersionUpgrade": major(engine, each) != major(engine, version)}
            for each in later
        ],
    }


def asked_for(call: Exchange, offers: list[Document]) -> list[Document]:
    """A version is also found by its leading parts."""
    given, version = call.input, call.input.get("EngineVersion")
    exact = given.keys() & {"DBInstanceClass", "DBParameterGroupFamily", "Engine", "LicenseModel", "Vpc"}
    return [
        offer
        for offer in offers
        if all(offer[member] == given[member] for member in exact)
        and (not version or f"{offer['EngineVersion']}.".startswith(f"{version}."))
        and all(passes_filter(offer, each["Name"], each["Values"]) for each in given.get("Filters", []))
    ]


@handles("rds", "DescribeDBEngineVersions")
def engine_versions(call: Exchange) -> Document:
    found = asked_for(call, [engine_version(engine, each) for engine in VERSIONS for each in VERSIONS[engine]])
    return {"DBEngineVersions": found[-1:] if call.input.get("DefaultOnly") else found}


@handles("rds", "DescribeOrderableDBInstanceOptions")
def orderable_instances(call: Exchange) -> Document:
    engine = call.input["Engine"]
    offers = [
        {
            "AvailabilityZones": [{"Name": call.region + letter} for letter in "ab"],
            "DBInstanceClass": size,
            "Engine": engine,
            "EngineVersion": version,
            "LicenseModel": "general-public-license",
            "MaxStorageSize": 65536,
            "MinIopsPerGib": 0.5,
            "MinStorageSize": 20,
            "MultiAZCapable": True,
            "ReadReplicaCapable": True,
            "StorageType": storage,
            "SupportedNetworkTypes": ["IPV4", "DUAL"],
            "SupportsIops": storage != "gp2",
            "SupportsPerformanceInsights": "micro" not in size,
            "SupportsStorageEncryption": True,
            "Vpc": True,
        }
        for version in VERSIONS.get(engine, [])
        for size in CLASSES
        for storage in (["aurora"] if engine.startswith("aurora") else ["gp2", "gp3"])
    ]
    return {"OrderableDBInstanceOptions": asked_for(call, offers)}
