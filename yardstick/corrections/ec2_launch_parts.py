"""EC2: what moto drops of volumes and key pairs."""

from __future__ import annotations

from .kept import remember
from .modelled import Document, Exchange, handles

remember(
    "ec2",
    "VolumeId",
    ("MultiAttachEnabled", "OutpostArn", "VolumeInitializationRate"),
    writes=("CreateVolume", "ModifyVolume"),
    reads={"DescribeVolumes": "Volumes"},
)


@handles("ec2", "DescribeKeyPairs")
def by_ids(call: Exchange) -> Document | None:
    if not (ids := call.input.get("KeyPairIds")):
        return None
    return {"KeyPairs": [pair for pair in call.forward()["KeyPairs"] if pair["KeyPairId"] in ids]}
