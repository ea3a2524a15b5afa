"""EC2: what moto drops of volumes, key pairs and launch templates."""

from __future__ import annotations

from typing import Any

from moto.ec2.models.launch_templates import LaunchTemplate
from moto.ec2.utils import parse_user_data

from .kept import remember
from .modelled import Document, Exchange, handles
from .patching import Method, overrides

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


@overrides(LaunchTemplate)
def create_version(_: Any, original: Method, data: dict[str, Any], description: str) -> Any:
    """moto puts the template's own tags among its instances', and takes a later version's user data as plain text."""
    given = data.get("TagSpecifications", [])
    data["TagSpecifications"] = [each for each in given if each["ResourceType"] != "launch-template"]
    if isinstance(data.get("UserData"), str):
        data["UserData"] = parse_user_data(data["UserData"])
    return original(data, description)


@handles("ec2", "DescribeLaunchTemplates")
def with_current_tags(call: Exchange) -> Document:
    """moto lists only fifteen, each with the tags that it was made with."""
    reply = call.forward({"MaxResults": 200} | call.input)
    for template in reply.get("LaunchTemplates", []):
        by_id = [{"Name": "resource-id", "Values": [template["LaunchTemplateId"]]}]
        template["Tags"] = call.ask("DescribeTags", Filters=by_id).get("Tags", [])
    return reply
