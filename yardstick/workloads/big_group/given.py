"""An account whose quota of rules has been raised."""

from typing import Any

from moto.ec2.models.security_groups import SecurityGroupBackend

from cloud import Cloud
from corrections.patching import overrides


def given(_: Cloud) -> dict[str, object]:
    @overrides(SecurityGroupBackend)
    def _verify_group_will_respect_rule_count_limit(*_: Any, **__: Any) -> None:
        pass

    return {}
