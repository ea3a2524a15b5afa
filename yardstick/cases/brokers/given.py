"""The Kafka cluster that this case adds to."""

from __future__ import annotations

from typing import Any

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, Any]:
    brokers = {"ClientSubnets": ["subnet-0a", "subnet-0b"], "InstanceType": "kafka.m5.large"}
    cluster = cloud.client("kafka").create_cluster(
        ClusterName="events", KafkaVersion="3.6.0", NumberOfBrokerNodes=2, BrokerNodeGroupInfo=brokers
    )
    return {"cluster": cluster["ClusterArn"]}
