"""Outposts, which moto lacks."""

from __future__ import annotations

from .kept import Kept

Kept(
    "outposts",
    ("OutpostId",),
    "CreateOutpost",
    "NotFoundException",
    reads=("GetOutpost",),
    lists=("ListOutposts",),
    adds={
        "OutpostId": "op-{hex}",
        "OutpostArn": "arn:aws:outposts:{region}:{account}:outpost/{OutpostId}",
        "LifeCycleStatus": "ACTIVE",
        "OwnerId": "{account}",
        "SiteArn": "arn:aws:outposts:{region}:{account}:site/{SiteId}",
    },
    tagged_by="OutpostArn",
)
