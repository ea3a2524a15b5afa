"""Lists what the emulator holds, by asking it directly and not through any provider."""

from __future__ import annotations

from collections.abc import Iterable

from cloud import Cloud

LISTINGS = {
    "dynamodb": {"list_tables": "TableNames"},
    "ec2": {
        "describe_instances": "Reservations[].Instances[?State.Name != 'terminated'][].InstanceId",
        "describe_network_interfaces": "NetworkInterfaces[].NetworkInterfaceId",
        "describe_security_groups": "SecurityGroups[?GroupName != 'default'].GroupId",
        "describe_subnets": "Subnets[].SubnetId",
        "describe_vpcs": "Vpcs[].VpcId",
    },
    "acm": {"list_certificates": "CertificateSummaryList[].CertificateArn"},
    "eks": {"list_clusters": "clusters"},
    "kafka": {"list_clusters": "ClusterInfoList[].ClusterArn"},
    "rds": {
        "describe_db_clusters": "DBClusters[].DBClusterArn",
        "describe_db_instances": "DBInstances[].DbiResourceId",
    },
    "route53": {"list_hosted_zones": "HostedZones[].Id"},
    "iam": {"list_roles": "Roles[?!contains(Path, 'aws-service-role')].Arn"},
    "s3": {"list_buckets": "Buckets[].Name"},
    "lambda": {"list_functions": "Functions[].FunctionArn"},
    "sns": {"list_topics": "Topics[].TopicArn"},
    "sqs": {"list_queues": "QueueUrls"},
    "ssm": {"describe_parameters": "Parameters[].Name"},
    "elbv2": {
        "describe_load_balancers": "LoadBalancers[].LoadBalancerArn",
        "describe_target_groups": "TargetGroups[].TargetGroupArn",
    },
}
"""For each service, its listing operations and where their replies hold ids. Children go with their parents."""


def inventory(cloud: Cloud, regions: Iterable[str]) -> set[str]:
    found: set[str] = set()
    for region in regions:
        for service, listings in LISTINGS.items():
            client = cloud.client(service, region)
            for operation, ids in listings.items():
                found.update(filter(None, client.get_paginator(operation).paginate().search(ids)))
        scaling = cloud.client("application-autoscaling", region)
        for namespace in ("dynamodb", "ecs", "kafka", "rds"):
            targets = scaling.describe_scalable_targets(ServiceNamespace=namespace)["ScalableTargets"]
            found.update(target["ScalableTargetARN"] for target in targets)
    return found
