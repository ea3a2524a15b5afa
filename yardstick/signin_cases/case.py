"""A case: a provider block, an environment and a home folder, with what a plan must then do.

In any text, `$URL` and `$PORT` are the gateway's, and `$DIR` is the home folder.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from gateway.signatures import secret_of

PROBE = "DescribeAvailabilityZones"
ZONES = 'data "aws_availability_zones" "probe" {}\n'
CONFIG, CREDENTIALS = ".aws/config", ".aws/credentials"
Variables = dict[str, str | None]
NO_KEYS: Variables = {"AWS_ACCESS_KEY_ID": None, "AWS_SECRET_ACCESS_KEY": None}
NO_REGION: Variables = {"AWS_REGION": None}
ON_EC2: Variables = {"AWS_EC2_METADATA_DISABLED": None}
"""The metadata service is always the gateway's mock."""


@dataclass
class Case:
    name: str
    block: str = ""
    """The inside of the provider block."""
    env: Mapping[str, str | None] = field(default_factory=dict)
    """Changes to an environment that has the key `ENV` and the region eu-west-1. `None` unsets a variable."""
    files: Mapping[str, str | bytes] = field(default_factory=dict)
    """By their paths in the home folder."""
    rest: str = ZONES
    """The configuration beside the provider block."""
    refuse: Mapping[str, int] = field(default_factory=dict)
    """Operations that fail for their first three attempts, with the status."""
    certificate: str = ""
    """The self-signed certificate that the gateway shows, in place of the one that its authority issued."""

    probe: Mapping[str, object] = field(default_factory=dict)
    """What the data source's call must have."""
    calls: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """What the last call of each operation must have: attributes of `Seen` or its `Route`, parameters or headers."""
    counts: Mapping[str, range] = field(default_factory=dict)
    """How often an operation may be called."""
    error: str = ""
    """A pattern for the error, if the plan must fail."""
    shows: str = ""
    """A pattern for the plan's output."""
    saved: Mapping[str, str] = field(default_factory=dict)
    """A pattern for each file that must have been rewritten."""
    peer_differs: str = ""
    """What the peer does instead. With the peer, the case must then fail."""


NEVER, ONCE = range(1), range(1, 2)


def role(name: str) -> str:
    return f"arn:aws:iam::111111111111:role/{name}"


def keys(key: str) -> str:
    """A profile's lines for this key."""
    return f"aws_access_key_id = {key}\naws_secret_access_key = {secret_of(key)}\n"


def block_keys(key: str) -> str:
    return f'access_key = "{key}"\nsecret_key = "{secret_of(key)}"\n'


def nested(name: str, *lines: str) -> str:
    return "\n".join([f"{name} {{", *lines, "}\n"])


def assume(name: str, *lines: str) -> str:
    return nested("assume_role", f'role_arn = "{role(name)}"', *lines)
