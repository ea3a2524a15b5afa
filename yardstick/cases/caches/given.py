"""The primary of a global group, and a user group that others add to."""

from __future__ import annotations

from typing import Any

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, Any]:
    caches = cloud.client("elasticache")
    caches.create_user_group(UserGroupId="readers", Engine="redis", UserIds=["default"])
    caches.create_replication_group(
        ReplicationGroupId="primary",
        ReplicationGroupDescription="Primary",
        AutomaticFailoverEnabled=True,
        CacheNodeType="cache.r6g.large",
        EngineVersion="6.2",
        NumNodeGroups=3,
    )
    return {}
