"""MSK: provisioned clusters, active at once. moto's never leave CREATING, have no brokers and take no updates."""

from __future__ import annotations

import json
import re
import uuid
from copy import deepcopy
from typing import Any
from urllib.parse import unquote

from moto.core import DEFAULT_ACCOUNT_ID
from werkzeug.wrappers import Response

from calls import Call, Forward, error, reply

Document = dict[str, Any]
OFF = {"enabled": False}
DEFAULTS = {
    "brokerNodeGroupInfo": {
        "connectivityInfo": {
            "networkType": "IPV4",
            "publicAccess": {"type": "DISABLED"},
            "vpcConnectivity": {"clientAuthentication": {"sasl": {"iam": OFF, "scram": OFF}, "tls": OFF}},
        },
        "storageInfo": {"ebsStorageInfo": {"volumeSize": 1000}},
    },
    "encryptionInfo": {
        "encryptionAtRest": {"dataVolumeKMSKeyId": f"arn:aws:kms:eu-west-1:{DEFAULT_ACCOUNT_ID}:key/kafka"},
        "encryptionInTransit": {"clientBroker": "TLS", "inCluster": True},
    },
    "enhancedMonitoring": "DEFAULT",
    "openMonitoring": {"prometheus": {name: {"enabledInBroker": False} for name in ("jmxExporter", "nodeExporter")}},
    "state": "ACTIVE",
    "storageMode": "LOCAL",
    "tags": {},
    "zookeeperConnectString": "z-2.kafka.test:2181,z-1.kafka.test:2181",
}
PLACES = {
    "arn": "currentBrokerSoftwareInfo.configurationArn",
    "connectivityInfo": "brokerNodeGroupInfo.connectivityInfo",
    "kafkaVersion": "currentBrokerSoftwareInfo.kafkaVersion",
    "provisionedThroughput": "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.provisionedThroughput",
    "revision": "currentBrokerSoftwareInfo.configurationRevision",
    "targetInstanceType": "brokerNodeGroupInfo.instanceType",
    "targetKafkaVersion": "currentBrokerSoftwareInfo.kafkaVersion",
    "targetNumberOfBrokerNodes": "numberOfBrokerNodes",
    "volumeSizeGB": "brokerNodeGroupInfo.storageInfo.ebsStorageInfo.volumeSize",
}
"""Where a description holds the members that a write calls otherwise."""


def merged(held: Any, given: Any) -> Any:
    if not isinstance(held, dict) or not isinstance(given, dict):
        return deepcopy(given)
    return deepcopy(held) | {key: merged(held.get(key), value) for key, value in given.items()}


def written(cluster: Document, given: Document) -> Document:
    given = given | given.get("configurationInfo", {}) | given.get("targetBrokerEBSVolumeInfo", [{}])[0]
    for member, value in given.items():
        if member not in ("configurationInfo", "kafkaBrokerNodeId", "targetBrokerEBSVolumeInfo"):
            for name in reversed(PLACES.get(member, member).split(".")):
                value = {name: value}
            cluster = merged(cluster, value)
    if "loggingInfo" in given:
        cluster["loggingInfo"] = given["loggingInfo"]
    return cluster


class Kafka:
    def __init__(self) -> None:
        self._clusters: dict[str, Document] = {}

    def __call__(self, call: Call, forward: Forward) -> Response:
        if call.operation.startswith("GET /v1/operations/"):
            return reply({"clusterOperationInfo": {"operationState": "UPDATE_COMPLETE"}})
        if not re.search(r" /(v1|api/v2)/(clusters|tags)", call.operation):
            return forward()
        given = json.loads(call.body or "{}")
        if call.operation == "POST /v1/clusters":
            return self._create(call, given)
        if call.operation == "GET /v1/clusters":
            prefix = re.search(r"clusterNameFilter=([\w-]+)", call.text)
            return reply({"clusterInfoList": self._named(call, prefix[1] if prefix else "")})
        arn = next((arn for arn in self._clusters if arn in call.text), "")
        if not arn:
            return forward()
        if not (cluster := self._clusters[arn]):
            return error(call, "NotFoundException", "The requested resource does not exist", 404)
        if re.search("/(nodes|policy|scram-secrets|topics(/.*)?)$", call.operation):
            return forward()
        match [part.strip("/") for part in unquote(call.operation).split(arn)]:
            case ["GET /v1/clusters", ""]:
                return reply({"clusterInfo": cluster})
            case ["GET /api/v2/clusters", ""]:
                return reply({"clusterInfo": {**cluster, "clusterType": "PROVISIONED", "provisioned": cluster}})
            case ["GET /v1/clusters", "bootstrap-brokers"]:
                return reply({"bootstrapBrokerStringTls": "b-2.kafka.test:9094,b-1.kafka.test:9094"})
            case ["PUT /v1/clusters" | "PATCH /v1/clusters", _]:
                return self._update(call, cluster, given)
            case ["DELETE /v1/clusters", ""]:
                self._clusters[arn] = {}
            case ["POST /v1/tags", ""]:
                cluster["tags"].update(given["tags"])
            case ["DELETE /v1/tags", ""]:
                for key in re.findall(r"tagKeys=([^& ]+)", call.text):
                    cluster["tags"].pop(key, None)
            case ["GET /v1/tags", ""]:
                pass
            case _:
                return error(call, "EmulatorGap", f"the emulator cannot serve kafka {call.operation}")
        return reply({"tags": cluster["tags"]})

    def _named(self, call: Call, prefix: str) -> list[Document]:
        start = f"arn:aws:kafka:{call.region}:{DEFAULT_ACCOUNT_ID}:cluster/{prefix}"
        return [cluster for arn, cluster in self._clusters.items() if cluster and arn.startswith(start)]

    def _create(self, call: Call, given: Document) -> Response:
        name = given["clusterName"]
        if self._named(call, f"{name}/"):
            return error(call, "ConflictException", "A resource with this name already exists.", 409)
        arn = f"arn:aws:kafka:{call.region}:{DEFAULT_ACCOUNT_ID}:cluster/{name}/{uuid.uuid4()}-2"
        self._clusters[arn] = written(DEFAULTS | {"clusterArn": arn, "currentVersion": "K1"}, given)
        return reply({"clusterArn": arn, "clusterName": name, "state": "ACTIVE"})

    def _update(self, call: Call, cluster: Document, given: Document) -> Response:
        if given["currentVersion"] != cluster["currentVersion"]:
            message = "The version of the cluster isn't current. Check the current version and try again."
            return error(call, "BadRequestException", message)
        if (changed := written(cluster, given)) == cluster:
            message = "The specified parameter value is identical to the current value for the cluster."
            return error(call, "BadRequestException", message)
        arn = cluster["clusterArn"]
        self._clusters[arn] = changed | {"currentVersion": f"K{int(cluster['currentVersion'][1:]) + 1}"}
        operation = f"{arn.replace(':cluster/', ':cluster-operation/')}/{uuid.uuid4()}"
        return reply({"clusterArn": arn, "clusterOperationArn": operation})
