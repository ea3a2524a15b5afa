"""A provider block with values that only the apply will give."""

from gateway.identity import ACCOUNT

from .case import NEVER, NO_REGION, PROBE, ZONES, Case, assume, nested
from .tags import STRICT, defaults, vpc

LATER = 'resource "terraform_data" "later" {}\nlocals { later = terraform_data.later.id }\n'
REST = ZONES + LATER
LIST = 'split(",", local.later)'
SCALARS = ("region", "access_key", "secret_key", "token", "profile", "sts_region", "retry_mode", "custom_ca_bundle")

CASES = [
    Case(
        "unknown_counts_as_unset",
        "".join(f"{name} = local.later\n" for name in SCALARS)
        + f"shared_config_files = {LIST}\nallowed_account_ids = {LIST}\nmax_retries = length(local.later)\n"
        + "endpoints { s3 = local.later }",
        rest=REST,
        probe={"key": "ENV", "region": "eu-west-1"},
    ),
    Case(
        "unknown_endpoint_is_not_replaced",
        "endpoints { ec2 = local.later }",
        rest=REST,
        error=PROBE,
        counts={PROBE: NEVER},
    ),
    Case("unknown_region_and_no_other", "region = local.later", NO_REGION, rest=REST, error="region"),
    Case("unknown_role", "assume_role { role_arn = local.later }", rest=REST, probe={"key": "ENV"}),
    Case(
        "unknown_role_in_a_chain", assume("a") + "assume_role { role_arn = local.later }", rest=REST, error="role_arn"
    ),
    Case(
        "unknown_terms_of_a_role",
        assume("a", "external_id = local.later", 'tags = { A = local.later, B = "b" }'),
        rest=REST,
        probe={"key": "ENV.a"},
        calls={"AssumeRole": {"ExternalId": None, "Tags.member.1.Key": None}},
    ),
    Case(
        "unknown_number_of_roles",
        nested('dynamic "assume_role"', f"for_each = {LIST}", "content { role_arn = assume_role.value }"),
        rest=REST,
        probe={"key": "ENV"},
        counts={"AssumeRole": NEVER},
    ),
    Case(
        "unknown_among_allowed_accounts",
        'allowed_account_ids = ["222222222222", local.later]',
        rest=REST,
        probe={"key": "ENV"},
    ),
    Case(
        "unknown_among_forbidden_accounts",
        f'forbidden_account_ids = ["{ACCOUNT}", local.later]',
        rest=REST,
        probe={"key": "ENV"},
    ),
    Case(
        "unknown_proxy",
        "http_proxy = local.later",
        {"AWS_ENDPOINT_URL": "http://0.0.0.0:$PORT"},
        rest=REST,
        probe={"via": "proxy"},
    ),
    Case(
        "unknown_default_tag",
        defaults('{ A = local.later, B = "b" }'),
        rest=vpc() + LATER,
        shows=r"all = \(known after apply\)",
    ),
    Case("unknown_tags_are_not_missing", STRICT, rest=vpc("{ Other = local.later }") + LATER, shows="2 to add"),
]
