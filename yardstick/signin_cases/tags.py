"""Default tags, ignored tags, and the tags that an organization requires."""

from .case import NEVER, Case, nested

LISTING = "ListRequiredTags"
STRICT = 'tag_policy_compliance = "error"\n'


def vpc(tags: str = "{}") -> str:
    return f"""
resource "aws_vpc" "a" {{
  cidr_block = "10.0.0.0/16"
  tags       = {tags}
}}
output "all" {{ value = join(",", [for k, v in aws_vpc.a.tags_all : "${{k}}:${{v}}"]) }}
"""


def defaults(tags: str) -> str:
    return nested("default_tags", f"tags = {tags}")


CASES = [
    Case(
        "default_and_ignored_tags",
        defaults('{ A = "block", X = "x", "p/1" = "p" }')
        + nested("ignore_tags", 'keys = ["X"]', 'key_prefixes = ["p/"]'),
        {f"TF_AWS_DEFAULT_TAGS_{key}": "env" for key in ("A", "B", "C", "Y", "q1")}
        | {"TF_AWS_IGNORE_TAGS_KEYS": "Z, Y", "TF_AWS_IGNORE_TAGS_KEY_PREFIXES": "q"},
        rest=vpc('{ C = "own" }'),
        shows='"A:block,B:env,C:own"',
    ),
    Case(
        "required_tags_are_missing",
        STRICT,
        rest=vpc('{ Team = "a" }'),
        error=r"Missing Required Tags.*aws_vpc: \[Owner\]",
    ),
    Case(
        "required_tags_are_there", STRICT + defaults('{ Owner = "me" }'), rest=vpc('{ Team = "a" }'), shows="1 to add"
    ),
    Case(
        "required_tags_by_variable", env={"TF_AWS_TAG_POLICY_COMPLIANCE": "error"}, rest=vpc(), error=r"\[Owner Team\]"
    ),
    Case("required_tags_only_warn", 'tag_policy_compliance = "warning"', rest=vpc(), shows="1 to add"),
    Case(
        "required_tags_are_off",
        'tag_policy_compliance = "disabled"',
        {"TF_AWS_TAG_POLICY_COMPLIANCE": "error"},
        rest=vpc(),
        counts={LISTING: NEVER},
    ),
    Case("required_tags_are_denied", STRICT, rest=vpc(), refuse={LISTING: 403}, error="required tags"),
    Case("compliance_is_misspelt", 'tag_policy_compliance = "strict"', error="disabled"),
]
