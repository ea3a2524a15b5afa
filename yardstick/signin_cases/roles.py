"""Roles that the block, the environment and profiles assume."""

from gateway.identity import ACCOUNT, FAR_OFF

from .case import CONFIG, NEVER, NO_KEYS, ON_EC2, Case, Variables, assume, block_keys, keys, nested, role
from .sources import IN_CONTAINER, OUTPUT, PROCESS, SSO, SSO_CACHE, sso_token

WEB = "AssumeRoleWithWebIdentity"
POLICY = f"arn:aws:iam::{ACCOUNT}:policy/narrow"
TERMS = ('duration = "1.5h"', 'session_name = "ci"', 'policy = "{}"', f'policy_arns = ["{POLICY}"]')
SENT_TERMS = {"DurationSeconds": "5400", "RoleSessionName": "ci", "Policy": "{}", "PolicyArns.member.1.arn": POLICY}
IN_POD: Variables = {
    "AWS_ROLE_ARN": role("env"),
    "AWS_WEB_IDENTITY_TOKEN_FILE": "$DIR/token",
    "AWS_ROLE_SESSION_NAME": "pod",
}
TOKEN = {"token": "FILE\n"}


def web(*lines: str) -> str:
    return nested("assume_role_with_web_identity", *lines)


def default(text: str) -> dict[str, str]:
    """A config file whose default profile assumes the role `a`."""
    return {CONFIG: f"[default]\nrole_arn = {role('a')}\n{text}"}


WEB_ROLE = web(f'role_arn = "{role("w")}"', 'web_identity_token = "TEXT"')

CASES = [
    Case(
        "chain_with_every_option",
        block_keys("BLOCK")
        + assume("a")
        + assume(
            "b",
            *TERMS,
            'external_id = "xx"',
            'source_identity = "me"',
            'tags = { T = "a b" }',
            'transitive_tag_keys = ["T"]',
        ),
        probe={"key": "BLOCK.a.b", "token": "token-BLOCK.a.b"},
        calls={
            "AssumeRole": SENT_TERMS
            | {"ExternalId": "xx", "SourceIdentity": "me", "TransitiveTagKeys.member.1": "T"}
            | {"Tags.member.1.Key": "T", "Tags.member.1.Value": "a b"}
        },
    ),
    Case(
        "sts_region",
        'sts_region = "us-west-2"\n' + assume("a"),
        probe={"key": "ENV.a", "region": "eu-west-1"},
        calls={
            "AssumeRole": {"region": "us-west-2", "DurationSeconds": "900"},
            "GetCallerIdentity": {"region": "us-west-2"},
        },
    ),
    Case("refused_role", assume("a"), refuse={"AssumeRole": 403}, error="role/a"),
    Case("lone_empty_role", 'assume_role { role_arn = "" }', probe={"key": "ENV"}, shows="Warning.*role_arn"),
    Case("empty_role_in_a_chain", assume("a") + "assume_role {}", error="role_arn"),
    Case("duration_too_short", assume("a", 'duration = "5m"'), error="duration", counts={"AssumeRole": NEVER}),
    Case("duration_in_days", assume("a", 'duration = "1d"'), error="duration", counts={"AssumeRole": NEVER}),
    Case(
        "web_identity_then_a_role",
        web(f'role_arn = "{role("w")}"', 'web_identity_token = "TEXT"', *TERMS) + assume("a"),
        IN_POD,
        TOKEN,
        probe={"key": "TEXT.w.a"},
        calls={WEB: SENT_TERMS | {"key": ""}},
    ),
    Case("block_keys_outrank_a_web_identity", block_keys("BLOCK") + WEB_ROLE, probe={"key": "BLOCK"}),
    Case(
        "web_identity_block_with_variables",
        web('web_identity_token_file = "~/token"'),
        IN_POD,
        TOKEN,
        probe={"key": "FILE.env"},
        calls={WEB: {"RoleSessionName": "pod"}},
        peer_differs="It documents these variables for the block, and does not read them.",
    ),
    Case(
        "web_identity_block_without_a_token",
        web(f'role_arn = "{role("w")}"'),
        IN_POD,
        TOKEN,
        error="web_identity_token_file",
    ),
    Case(
        "web_identity_variables_outrank_a_profile",
        env=NO_KEYS | IN_POD | {"AWS_PROFILE": "default"},
        files=TOKEN | {CONFIG: f"[default]\n{keys('CONFIG')}"},
        probe={"key": "FILE.env"},
        calls={WEB: {"RoleSessionName": "pod"}},
    ),
    Case("keys_outrank_web_identity_variables", env=IN_POD, files=TOKEN, probe={"key": "ENV"}),
    Case(
        "web_identity_in_a_profile",
        env=NO_KEYS,
        files=TOKEN | default("web_identity_token_file = $DIR/token\nrole_session_name = me\n"),
        probe={"key": "FILE.a"},
        calls={WEB: {"RoleSessionName": "me"}},
    ),
    Case(
        "profiles_in_a_chain",
        'sts_region = "us-west-2"',
        env=NO_KEYS,
        files=OUTPUT
        | default(
            "source_profile = b\nduration_seconds = 1800\nexternal_id = xx\nrole_session_name = me\n"
            f"[profile b]\nrole_arn = {role('b')}\nsource_profile = c\n[profile c]\n{PROCESS}"
        ),
        probe={"key": "PROCESS.b.a"},
        calls={
            "AssumeRole": {
                "DurationSeconds": "1800",
                "ExternalId": "xx",
                "RoleSessionName": "me",
                "region": "us-west-2",
            }
        },
    ),
    Case(
        "profile_as_its_own_source",
        "",
        NO_KEYS,
        default(f"source_profile = default\n{keys('OWN')}"),
        probe={"key": "OWN.a"},
    ),
    Case(
        "sso_profile_as_its_own_source",
        env=NO_KEYS,
        files=default(f"source_profile = default\n{SSO}") | {SSO_CACHE: sso_token(FAR_OFF)},
        probe={"key": f"SSO.{ACCOUNT}.admin.a"},
    ),
    Case(
        "source_with_keys_and_a_role",
        env=NO_KEYS,
        files=default(f"source_profile = b\n[profile b]\nrole_arn = {role('b')}\nsource_profile = b\n{keys('B')}"),
        probe={"key": "B.b.a"},
    ),
    Case("role_with_keys_and_no_source", "", NO_KEYS, default(keys("OWN")), probe={"key": "OWN.a"}),
    Case("role_without_a_source_on_an_instance", "", NO_KEYS | ON_EC2, default(""), probe={"key": "INSTANCE.a"}),
    Case(
        "source_environment",
        'profile = "default"',
        {},
        default("credential_source = Environment\n"),
        probe={"key": "ENV.a"},
    ),
    Case(
        "source_container",
        "",
        IN_CONTAINER,
        default("credential_source = EcsContainer\n"),
        probe={"key": "CONTAINER.a"},
    ),
    Case(
        "source_instance",
        env=IN_CONTAINER | ON_EC2,
        files=default("credential_source = Ec2InstanceMetadata\n"),
        probe={"key": "INSTANCE.a"},
    ),
    Case("source_is_absent", "", NO_KEYS, default("source_profile = gone\n"), error="gone"),
    Case("source_is_empty", "", IN_CONTAINER, default("source_profile = b\n[profile b]\n"), error="profile"),
    Case(
        "source_without_a_role",
        env=NO_KEYS,
        files={CONFIG: f"[default]\nsource_profile = b\n{keys('OWN')}[profile b]\n{keys('B')}"},
        error="role_arn",
    ),
    Case(
        "two_sources",
        env=NO_KEYS,
        files=OUTPUT | default(f"source_profile = b\n{PROCESS}[profile b]\n{keys('B')}"),
        error="only one",
    ),
    Case(
        "role_needs_a_code",
        "",
        NO_KEYS,
        default(f"mfa_serial = x\nsource_profile = default\n{keys('OWN')}"),
        error="mfa",
    ),
]
