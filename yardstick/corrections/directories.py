"""Directory Service's directories, active at once. moto's have no controllers and no data access."""

from __future__ import annotations

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

TYPES = {"ConnectDirectory": "ADConnector", "CreateDirectory": "SimpleAD", "CreateMicrosoftAD": "MicrosoftAD"}


def settle(call: Exchange, directory: Document) -> None:
    if call.operation in TYPES:
        directory["DirectoryId"] = directory["DirectoryId"][:12]
        directory |= {"Type": TYPES[call.operation], "Alias": directory["DirectoryId"]}
        directory.setdefault("ShortName", directory["Name"].split(".")[0])
        network = directory.get("VpcSettings") or directory["ConnectSettings"]
        network |= {"AvailabilityZones": [call.region + letter for letter in "ab"], "SecurityGroupId": "sg-0directory"}
        network["ConnectIps"] = ["10.0.0.10", "10.0.1.10"]
        directory["DnsIpAddrs"] = network.get("CustomerDnsIps", network["ConnectIps"])
    if call.operation == "CreateMicrosoftAD":
        directory |= {"DesiredNumberOfDomainControllers": 2, "Size": "Small"}
        directory.setdefault("Edition", "Enterprise")
    if call.operation.endswith("Sso"):
        directory["SsoEnabled"] = call.operation.startswith("Enable")
    if call.operation.endswith("DataAccess"):
        directory["DataAccessStatus"] = "Enabled" if call.operation.startswith("Enable") else "Disabled"
    directory["AccessUrl"] = f"{directory['Alias']}.awsapps.com"


DIRECTORIES = Kept(
    "ds",
    ("DirectoryId",),
    "CreateDirectory",
    "EntityDoesNotExistException",
    reads=("DescribeDirectoryDataAccess",),
    lists=("DescribeDirectories",),
    updates=(
        "CreateAlias",
        "DisableDirectoryDataAccess",
        "DisableSso",
        "EnableDirectoryDataAccess",
        "EnableSso",
        "UpdateNumberOfDomainControllers",
    ),
    delete="DeleteDirectory",
    adds={"DataAccessStatus": "Disabled", "DirectoryId": "d-{hex}", "SsoEnabled": False, "Stage": "Active"},
    renames={"DesiredNumber": "DesiredNumberOfDomainControllers"},
    tagged_by="DirectoryId",
    finish=settle,
)
handles("ds", "ConnectDirectory", "CreateMicrosoftAD")(DIRECTORIES._create)


@handles("ds", "DescribeDirectories")
def refuse_missing(call: Exchange) -> None:
    if call.input.get("DirectoryIds") and not DIRECTORIES.matching(call):
        raise Refusal(DIRECTORIES.missing, "The directory does not exist")


@handles("ds", "DescribeDomainControllers")
def controllers(call: Exchange) -> Document:
    count = DIRECTORIES.find(call).get("DesiredNumberOfDomainControllers", 0)
    names, wanted = [f"dc-{number:010}" for number in range(count)], call.input.get("DomainControllerIds")
    listed = [{"DomainControllerId": name, "Status": "Active"} for name in names if not wanted or name in wanted]
    return {"DomainControllers": listed}
