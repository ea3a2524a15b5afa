"""The public parameters that name AWS's images. moto lacks EKS's and Bottlerocket's, and has ECS's in another form."""

from __future__ import annotations

import json
from fnmatch import fnmatchcase

from .modelled import Document, Exchange, handles

IMAGE = "ami-12c6146b"
"""One that moto has."""
VALUES = {
    "/aws/service/aws-for-fluent-bit/*": "public.ecr.aws/aws-observability/aws-for-fluent-bit:2.32.4",
    "/aws/service/bottlerocket/*/image_id": IMAGE,
    "/aws/service/bottlerocket/*/image_version": "1.40.0-807acc8b",
    "/aws/service/ecs/optimized-ami/*/recommended": json.dumps({"image_id": IMAGE, "schema_version": 1}),
    "/aws/service/eks/optimized-ami/*/image_id": IMAGE,
    "/aws/service/eks/optimized-ami/*/release_version": "1.33.0-20250519",
}


@handles("ssm", "GetParameter")
def public(call: Exchange) -> Document | None:
    name = call.input["Name"]
    for pattern, value in VALUES.items():
        if fnmatchcase(name, pattern):
            arn = f"arn:aws:ssm:{call.region}::parameter{name}"
            parameter = {"ARN": arn, "DataType": "text", "Name": name, "Type": "String", "Value": value, "Version": 1}
            return {"Parameter": parameter}
    return None
