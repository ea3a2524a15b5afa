"""The function and the subnets that this case refers to."""

from __future__ import annotations

import io
import json
import zipfile
from typing import Any

from cloud import Cloud

TRUST = {"Effect": "Allow", "Principal": {"Service": "lambda.amazonaws.com"}, "Action": "sts:AssumeRole"}


def given(cloud: Cloud) -> dict[str, Any]:
    role = cloud.client("iam").create_role(RoleName="worker", AssumeRolePolicyDocument=json.dumps({"Statement": TRUST}))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as files:
        files.writestr("main.py", "")
    functions, ec2 = cloud.client("lambda"), cloud.client("ec2")
    code = {"Code": {"ZipFile": packed.getvalue()}, "Runtime": "python3.13", "Handler": "main.handle"}
    functions.create_function(FunctionName="worker", Role=role["Role"]["Arn"], Publish=True, **code)
    functions.create_alias(FunctionName="worker", Name="live", FunctionVersion="1")
    return {"subnets": sorted(subnet["SubnetId"] for subnet in ec2.describe_subnets()["Subnets"])}
