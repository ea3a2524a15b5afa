"""The databases that this case adds to."""

from __future__ import annotations

from typing import Any

from cloud import Cloud

OWNER = {"MasterUsername": "owner", "MasterUserPassword": "not-a-real-password"}


def given(cloud: Cloud) -> dict[str, Any]:
    rds = cloud.client("rds")
    for name in ("orders", "major", "minor"):
        rds.create_db_cluster(DBClusterIdentifier=name, Engine="aurora-postgresql", EngineVersion="16.1", **OWNER)
    size = {"DBInstanceClass": "db.t4g.small", "AllocatedStorage": 20}
    rds.create_db_instance(DBInstanceIdentifier="stock", Engine="postgres", **size, **OWNER)
    return {}
