"""A cluster, which the peer would wait a minute for."""

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, str]:
    role, network = "arn:aws:iam::123456789012:role/cluster", {"subnetIds": ["subnet-0000000000000000a"]}
    cloud.client("eks").create_cluster(name="main", version="1.33", roleArn=role, resourcesVpcConfig=network)
    return {"cluster": "main"}
