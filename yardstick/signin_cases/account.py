"""The account, the `skip_*` flags, the region and the partitions."""

from gateway.identity import ACCOUNT

from .case import NEVER, NO_KEYS, ON_EC2, ZONES, Case, assume

IDENTITY = "GetCallerIdentity"
OURS, OTHER = f'["{ACCOUNT}"]\n', '["222222222222"]\n'
UNCHECKED = "skip_credentials_validation = true\n"
ANONYMOUS = "skip_requesting_account_id = true\n"
PARTITION = """
data "aws_partition" "here" {}
output "seen" { value = "${data.aws_partition.here.partition} ${data.aws_partition.here.dns_suffix}" }
"""

CASES = [
    Case("allowed", f"allowed_account_ids = {OURS}{ANONYMOUS}", probe={"key": "ENV"}),
    Case("not_allowed", f"allowed_account_ids = {OTHER}", error=f"not allowed.*{ACCOUNT}"),
    Case("forbidden", f"forbidden_account_ids = {OURS}{UNCHECKED}", error=f"not allowed.*{ACCOUNT}"),
    Case("not_forbidden", f"forbidden_account_ids = {OTHER}", probe={"key": "ENV"}),
    Case("allowed_but_unknown", f"allowed_account_ids = {OURS}{UNCHECKED}{ANONYMOUS}", error="account"),
    Case(
        "forbidden_but_unknown",
        f"forbidden_account_ids = {OURS}{UNCHECKED}{ANONYMOUS}",
        error="account",
        peer_differs="It checks nothing, and goes on.",
    ),
    Case("invalid_credentials", ANONYMOUS, refuse={IDENTITY: 403}, error="credentials"),
    Case("nothing_is_asked", UNCHECKED + ANONYMOUS, probe={"key": "ENV"}, counts={IDENTITY: NEVER, "GetUser": NEVER}),
    Case(
        "account_from_a_user", f"allowed_account_ids = {OURS}{UNCHECKED}", refuse={IDENTITY: 403}, probe={"key": "ENV"}
    ),
    Case(
        "account_from_a_role",
        f"allowed_account_ids = {OURS}{UNCHECKED}",
        refuse={IDENTITY: 403, "GetUser": 403},
        probe={"key": "ENV"},
    ),
    Case(
        "account_from_an_instance",
        f"allowed_account_ids = {OURS}{UNCHECKED}",
        NO_KEYS | ON_EC2,
        probe={"key": "INSTANCE"},
        counts={IDENTITY: NEVER},
    ),
    Case("account_from_nowhere", UNCHECKED, refuse={IDENTITY: 403, "GetUser": 403, "ListRoles": 403}, error="account"),
    Case("region_is_misspelt", 'region = "eu-west-9"', error="eu-west-9"),
    Case("region_is_not_checked", 'region = "home"\nskip_region_validation = true', probe={"region": "home"}),
    Case(
        "china",
        'region = "cn-north-1"\n' + assume("a"),
        rest=ZONES + PARTITION,
        probe={"region": "cn-north-1"},
        calls={"AssumeRole": {"region": "cn-north-1"}},
        shows='"aws-cn amazonaws.com.cn"',
    ),
    Case(
        "govcloud",
        'region = "us-gov-west-1"',
        rest=ZONES + PARTITION,
        probe={"region": "us-gov-west-1"},
        shows='"aws-us-gov amazonaws.com"',
    ),
    Case(
        "resource_in_another_partition",
        rest='resource "aws_vpc" "far" {\nregion = "cn-north-1"\ncidr_block = "10.0.0.0/16"\n}',
        error="partition",
    ),
    Case("facts_about_another_partition", rest='data "aws_region" "far" { region = "cn-north-1" }', shows="No changes"),
    Case(
        "data_in_another_partition",
        rest='data "aws_availability_zones" "far" { region = "cn-north-1" }',
        error="partition",
    ),
]
