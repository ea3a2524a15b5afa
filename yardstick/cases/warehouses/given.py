"""A cluster that this case adds to, and its snapshot."""

from __future__ import annotations

from typing import Any

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, Any]:
    redshift = cloud.client("redshift")
    redshift.create_cluster(ClusterIdentifier="sales", NodeType="ra3.large", MasterUsername="owner")
    redshift.create_cluster_snapshot(ClusterIdentifier="sales", SnapshotIdentifier="nightly")
    return {}
