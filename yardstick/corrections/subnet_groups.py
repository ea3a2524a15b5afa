"""The subnet groups of ElastiCache and Redshift, which moto can neither change nor, for ElastiCache, delete."""

from __future__ import annotations

from .kept import Kept
from .modelled import Document, Exchange


def place(call: Exchange, group: Document) -> None:
    group.update({name: text.lower() for name, text in group.items() if name.endswith(("GroupName", "ARN"))})
    subnets = call.ask("DescribeSubnets", "ec2", SubnetIds=group["SubnetIds"])["Subnets"]
    group["VpcId"] = subnets[0]["VpcId"]
    group["Subnets"] = [{"SubnetIdentifier": subnet["SubnetId"]} for subnet in subnets]


for service, noun in (("elasticache", "CacheSubnetGroup"), ("redshift", "ClusterSubnetGroup")):
    Kept(
        service,
        (f"{noun}Name",),
        f"Create{noun}",
        f"{noun}NotFoundFault",
        lists=(f"Describe{noun}s",),
        updates=(f"Modify{noun}",),
        delete=f"Delete{noun}",
        exists=f"{noun}AlreadyExists",
        adds={"ARN": f"arn:aws:{service}:{{region}}:{{account}}:subnetgroup:{{{noun}Name}}"},
        tagged_by="ARN",
        finish=place,
    )
