"""Amazon MQ's brokers and configurations. moto's apply at once what waits for a reboot."""

from __future__ import annotations

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

ARN = "arn:aws:mq:{region}:{account}"
ENGINES = {"ACTIVEMQ": "ActiveMQ", "RABBITMQ": "RabbitMQ"}
DEFERRED = ("AuthenticationStrategy", "DataReplicationMode", "EngineVersion", "HostInstanceType", "LdapServerMetadata")


def defer(call: Exchange, broker: Document) -> None:
    earlier = BROKERS.find(call)
    for member in call.input.keys() & set(DEFERRED):
        broker[f"Pending{member}"], broker[member] = call.input[member], earlier.get(member)
    if "Configuration" in call.input:
        broker["Configurations"]["Pending"] = call.input["Configuration"]


def apply_deferred(broker: Document) -> None:
    broker |= {member: broker.pop(f"Pending{member}") for member in DEFERRED if f"Pending{member}" in broker}
    if pending := broker["Configurations"].pop("Pending", None):
        broker["Configurations"]["Current"] = pending


def settle(call: Exchange, broker: Document) -> None:
    if call.operation == "CreateBroker":
        broker["EngineType"] = ENGINES[broker["EngineType"].upper()]
        broker["Configurations"] = {"Current": broker.get("Configuration", {"Id": "c-default", "Revision": 1})}
        broker["its users"] = {user["Username"]: user for user in broker.pop("Users", [])}
        host = f"{broker['BrokerId']}.mq.{call.region}.amazonaws.com"
        broker["BrokerInstances"] = [{"ConsoleURL": f"https://{host}", "Endpoints": [f"ssl://{host}:61617"]}]
        broker.setdefault("StorageType", "efs" if broker["EngineType"] == "ActiveMQ" else "ebs")
    elif call.operation == "UpdateBroker":
        defer(call, broker)
    else:
        apply_deferred(broker)
    if broker["EngineVersion"].count(".") == 1:
        broker["EngineVersion"] += ".7"
    broker["Logs"] = (
        {"General": False} | ({"Audit": False} if broker["EngineType"] == "ActiveMQ" else {}) | broker["Logs"]
    )


BROKERS = Kept(
    "mq",
    ("BrokerId",),
    "CreateBroker",
    "NotFoundException",
    reads=("DescribeBroker",),
    lists=("ListBrokers",),
    updates=("RebootBroker", "UpdateBroker"),
    delete="DeleteBroker",
    adds={
        "AuthenticationStrategy": "simple",
        "BrokerId": "b-{hex}",
        "BrokerArn": ARN + ":broker:{BrokerName}:{BrokerId}",
        "BrokerState": "RUNNING",
        "EncryptionOptions": {"UseAwsOwnedKey": True},
        "Logs": {},
        "MaintenanceWindowStartTime": {"DayOfWeek": "SUNDAY", "TimeOfDay": "02:00", "TimeZone": "UTC"},
        "SubnetIds": ["subnet-0default"],
    },
    tagged_by="BrokerArn",
    finish=settle,
)


@handles("mq", "DescribeBroker")
def with_users(call: Exchange) -> Document:
    broker = BROKERS.find(call)
    names = broker["its users"] if broker["EngineType"] == "ActiveMQ" else ()
    return call.forward() | {"Users": [{"Username": name} for name in names]}


@handles("mq", "CreateUser", "DeleteUser", "DescribeUser", "UpdateUser")
def user(call: Exchange) -> Document:
    users, name = BROKERS.find(call)["its users"], call.input["Username"]
    if call.operation == "CreateUser" and name in users:
        raise Refusal("ConflictException", f"User {name} already exists")
    if call.operation != "CreateUser" and name not in users:
        raise Refusal("NotFoundException", f"Can't find requested user {name}")
    users[name] = users.get(name, {}) | call.input
    return dict(users.pop(name) if call.operation == "DeleteUser" else users[name])


def add_revision(call: Exchange, configuration: Document) -> None:
    revision = {"Data": "PGJyb2tlci8+", "Description": ""} | call.input
    revisions = configuration["its revisions"] = [*configuration.get("its revisions", []), revision]
    configuration["LatestRevision"] = {"Revision": len(revisions), "Description": revision["Description"]}
    configuration["EngineType"] = ENGINES[configuration["EngineType"].upper()]


CONFIGURATIONS = Kept(
    "mq",
    ("Id",),
    "CreateConfiguration",
    "NotFoundException",
    reads=("DescribeConfiguration",),
    lists=("ListConfigurations",),
    updates=("UpdateConfiguration",),
    delete="DeleteConfiguration",
    adds={"Id": "c-{hex}", "Arn": ARN + ":configuration:{Id}", "AuthenticationStrategy": "simple"},
    renames={"ConfigurationId": "Id"},
    tagged_by="Arn",
    finish=add_revision,
)


@handles("mq", "DescribeConfigurationRevision")
def describe_revision(call: Exchange) -> Document:
    return dict(CONFIGURATIONS.find(call)["its revisions"][int(call.input["ConfigurationRevision"]) - 1])
