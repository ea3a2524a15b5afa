"""MSK's serverless clusters, configurations, topics and connections, and MSK Connect's plugins and workers."""

from __future__ import annotations

import json
from base64 import b64decode, b64encode

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

ARN = "arn:aws:kafka:{region}:{account}"
MISSING = "NotFoundException"


def named_once(kept: Kept, member: str) -> None:
    """For an object that its ARN finds, but whose name is unique too."""

    @handles(kept.service, kept.create)
    def refuse_namesake(call: Exchange) -> None:
        if any(item[member] == call.input[member] for item in kept.all(call)):
            raise Refusal("ConflictException", "A resource with this name already exists.")


def default_groups(_: Exchange, cluster: Document) -> None:
    for network in cluster["Serverless"]["VpcConfigs"]:
        network.setdefault("SecurityGroupIds", ["sg-0default"])


SERVERLESS = Kept(
    "kafka",
    ("ClusterArn",),
    "CreateClusterV2",
    MISSING,
    reads=("DescribeClusterV2",),
    lists=("ListClustersV2",),
    delete="DeleteCluster",
    adds={"ClusterArn": ARN + ":cluster/{ClusterName}/{hex}-s1", "ClusterType": "SERVERLESS", "State": "ACTIVE"},
    tagged_by="ClusterArn",
    finish=default_groups,
)
named_once(SERVERLESS, "ClusterName")


@handles("kafka", "GetBootstrapBrokers")
def bootstrap_brokers(call: Exchange) -> Document:
    return {"BootstrapBrokerStringSaslIam": f"boot-{SERVERLESS.find(call)['ClusterName']}.kafka.test:9098"}


@handles("kafka", "ListNodes")
def nodes(call: Exchange) -> Document:
    def broker(number: int) -> Document:
        place = {
            "AttachedENIId": f"eni-{number}",
            "ClientSubnet": "subnet-0a",
            "ClientVpcIpAddress": f"10.0.0.{number}",
        }
        details = place | {"BrokerId": number, "Endpoints": [f"b-{number}.kafka.test"]}
        return {"NodeARN": call.arn("kafka", f"broker/{number}"), "NodeType": "BROKER", "BrokerNodeInfo": details}

    return {"NodeInfoList": [broker(2), broker(1), {"NodeType": "CONTROLLER"}]}


@handles("kafka", "ListKafkaVersions")
def versions(_: Exchange) -> Document:
    statuses = {"2.8.1": "DEPRECATED", "3.6.0": "ACTIVE", "3.9.x": "ACTIVE"}
    return {"KafkaVersions": [{"Version": version, "Status": status} for version, status in statuses.items()]}


def add_revision(call: Exchange, configuration: Document) -> None:
    revisions = configuration["its revisions"] = [*configuration.get("its revisions", []), call.input]
    configuration["LatestRevision"] = {"Revision": len(revisions), "Description": call.input.get("Description")}


CONFIGURATIONS = Kept(
    "kafka",
    ("Arn",),
    "CreateConfiguration",
    MISSING,
    reads=("DescribeConfiguration",),
    lists=("ListConfigurations",),
    updates=("UpdateConfiguration",),
    delete="DeleteConfiguration",
    adds={"Arn": ARN + ":configuration/{Name}/{hex}-2", "KafkaVersions": [], "State": "ACTIVE"},
    finish=add_revision,
)
named_once(CONFIGURATIONS, "Name")


@handles("kafka", "DeleteConfiguration", "DescribeConfiguration", "DescribeConfigurationRevision")
def need_configuration(call: Exchange) -> Document | None:
    found = [each for each in CONFIGURATIONS.all(call) if each["Arn"] == call.input["Arn"]]
    if not found:
        raise Refusal("BadRequestException", "Configuration ARN does not exist.")
    if "Revision" not in call.input:
        return None
    return dict(found[0]["its revisions"][int(call.input["Revision"]) - 1] | call.input)


@handles("kafka", "DeleteClusterPolicy", "GetClusterPolicy", "PutClusterPolicy")
def policy(call: Exchange) -> Document:
    policies, cluster = call.store("kafka policies"), call.input["ClusterArn"]
    if call.operation.startswith("Put"):
        version = policies.get(cluster, {}).get("CurrentVersion")
        if call.input.get("CurrentVersion") != version:
            raise Refusal("BadRequestException", "The version of the policy isn't current.")
        policies[cluster] = call.input | {"CurrentVersion": f"{version or 'K'}1"}
    if cluster not in policies:
        raise Refusal(MISSING, "The cluster has no policy.")
    return dict(policies.pop(cluster) if call.operation.startswith("Delete") else policies[cluster])


@handles("kafka", "BatchAssociateScramSecret", "BatchDisassociateScramSecret", "ListScramSecrets")
def scram_secrets(call: Exchange) -> Document:
    held = call.store("kafka secrets").setdefault(call.input["ClusterArn"], set())
    given = set(call.input.get("SecretArnList", []))
    if len(given) > 10:
        raise Refusal("BadRequestException", "At most 10 secrets can be given.")
    idle = given & held if call.operation == "BatchAssociateScramSecret" else given - held
    held ^= given - idle
    left_out = [{"SecretArn": arn, "ErrorCode": "InvalidSecretArn", "ErrorMessage": "Nothing to do"} for arn in idle]
    return {"ClusterArn": call.input["ClusterArn"], "SecretArnList": sorted(held), "UnprocessedScramSecrets": left_out}


def settle_topic(_: Exchange, topic: Document) -> None:
    given = json.loads(b64decode(topic.get("Configs", "e30=")))
    held = topic["its settings"] = topic.get("its settings", {"cleanup.policy": "delete"}) | given
    topic["Configs"] = b64encode(json.dumps(held, separators=(",", ":"), sort_keys=True).encode()).decode()
    topic["TopicArn"] = f"{topic['ClusterArn'].replace(':cluster/', ':topic/')}/{topic['TopicName']}"


Kept(
    "kafka",
    ("ClusterArn", "TopicName"),
    "CreateTopic",
    MISSING,
    reads=("DescribeTopic",),
    lists=("ListTopics",),
    updates=("UpdateTopic",),
    delete="DeleteTopic",
    exists="TopicExistsException",
    adds={"Status": "ACTIVE"},
    finish=settle_topic,
)

Kept(
    "kafka",
    ("VpcConnectionArn",),
    "CreateVpcConnection",
    MISSING,
    reads=("DescribeVpcConnection",),
    lists=("ListVpcConnections",),
    delete="DeleteVpcConnection",
    adds={"VpcConnectionArn": ARN + ":vpc-connection/{account}/cluster/{hex}-2", "State": "AVAILABLE"},
    renames={"Arn": "VpcConnectionArn", "ClientSubnets": "Subnets"},
    tagged_by="VpcConnectionArn",
)


def first_revision(call: Exchange, item: Document) -> None:
    item["latestRevision"] = call.input | {"revision": 1}


for noun, kind in (("CustomPlugin", "custom-plugin"), ("WorkerConfiguration", "worker-configuration")):
    stem = noun[0].lower() + noun[1:]
    arn = f"arn:aws:kafkaconnect:{{region}}:{{account}}:{kind}/{{name}}/{{hex}}-2"
    named_once(
        Kept(
            "kafkaconnect",
            (f"{stem}Arn",),
            f"Create{noun}",
            MISSING,
            reads=(f"Describe{noun}",),
            lists=(f"List{noun}s",),
            delete=f"Delete{noun}",
            adds={f"{stem}Arn": arn, f"{stem}State": "ACTIVE"},
            tagged_by=f"{stem}Arn",
            finish=first_revision,
        ),
        "name",
    )
