"""One object of each kind that this case looks up, made by someone else."""

from __future__ import annotations

import io
import json
import zipfile
from typing import Any

from cloud import Cloud

TRUST = {"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}
TAGS = {"Team": "web"}
TAG_LIST = [{"Key": key, "Value": value} for key, value in TAGS.items()]


def given(cloud: Cloud) -> dict[str, Any]:
    role = cloud.client("iam").create_role(RoleName="any", AssumeRolePolicyDocument=json.dumps({"Statement": TRUST}))
    subnets = [subnet["SubnetId"] for subnet in cloud.client("ec2").describe_subnets()["Subnets"]]
    functions(cloud.client("lambda"), role["Role"]["Arn"])
    databases(cloud.client("rds"))
    table(cloud.client("dynamodb"))
    cloud.client("eks").create_cluster(
        name="shop",
        roleArn=role["Role"]["Arn"],
        resourcesVpcConfig={"subnetIds": subnets},
        accessConfig={"authenticationMode": "API"},
        tags=TAGS,
    )
    brokers = {"InstanceType": "kafka.t3.small", "ClientSubnets": subnets, "SecurityGroups": ["sg-1"]}
    for name in ("events", "events-2"):
        cloud.client("kafka").create_cluster(
            ClusterName=name, KafkaVersion="3.6.0", NumberOfBrokerNodes=3, BrokerNodeGroupInfo=brokers, Tags=TAGS
        )
    return {}


def functions(client: Any, role: str) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as files:
        files.writestr(zipfile.ZipInfo("main.py"), "")
    code = {"Code": {"ZipFile": packed.getvalue()}, "Runtime": "python3.13", "Handler": "main.handle", "Role": role}
    client.create_function(FunctionName="draft", Tags=TAGS, Environment={"Variables": {"A": "b"}}, **code)
    client.create_function(FunctionName="published", Publish=True, **code)
    client.create_alias(FunctionName="published", Name="live", FunctionVersion="1")


def databases(client: Any) -> None:
    login = {"MasterUsername": "admin", "MasterUserPassword": "a-long-password"}
    size = {"DBInstanceClass": "db.t3.micro", "AllocatedStorage": 20, "Engine": "mysql"}
    client.create_db_instance(DBInstanceIdentifier="orders", DBName="orders", Tags=TAG_LIST, **size, **login)
    client.create_db_instance(DBInstanceIdentifier="reports", **size, **login)
    client.create_db_cluster(DBClusterIdentifier="stock", Engine="aurora-mysql", Tags=TAG_LIST, **login)


def table(client: Any) -> None:
    def keys(*names: str) -> list[dict[str, str]]:
        return [{"AttributeName": name, "KeyType": role} for name, role in zip(names, ("HASH", "RANGE"), strict=True)]

    index = {"IndexName": "by_day", "Projection": {"ProjectionType": "KEYS_ONLY"}}
    client.create_table(
        TableName="carts",
        BillingMode="PAY_PER_REQUEST",
        AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in ("user", "item", "day")],
        KeySchema=keys("user", "item"),
        GlobalSecondaryIndexes=[index | {"KeySchema": keys("day", "user")}],
        LocalSecondaryIndexes=[index | {"IndexName": "local", "KeySchema": keys("user", "day")}],
        SSESpecification={"Enabled": True},
        Tags=TAG_LIST,
    )
