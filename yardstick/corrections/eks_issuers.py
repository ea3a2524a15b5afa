"""Each EKS cluster has an OpenID issuer of its own. moto gives one to all."""

from __future__ import annotations

import secrets
from typing import Any

from moto.eks.models import Cluster

from .patching import Method, overrides


@overrides(Cluster)
def __init__(self: Any, original: Method, *args: Any, **kwargs: Any) -> None:
    original(*args, **kwargs)
    issuers = self.identity["oidc"]["issuer"].rpartition("/")[0]
    self.identity = {"oidc": {"issuer": f"{issuers}/{secrets.token_hex(16).upper()}"}}
