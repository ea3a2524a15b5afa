"""Custom endpoints, and S3's two styles of address."""

from .case import CONFIG, Case, Variables, nested

IDENTITY = "GetCallerIdentity"
PROFILE = {
    CONFIG: "[default]\nendpoint_url = $URL/at-profile\nservices = mine\n"
    "[services mine]\nec2 =\n  endpoint_url = $URL/at-section\n"
}
NOT_FOR_STS: Variables = {"AWS_ENDPOINT_URL_STS": None}
BY_PROFILE: Variables = NOT_FOR_STS | {"AWS_ENDPOINT_URL": None}
OLD: Variables = {"TF_AWS_STS_ENDPOINT": "$URL/at-tf", "AWS_STS_ENDPOINT": "$URL/at-old"}
BUCKET = 'import {\nto = aws_s3_bucket.a\nid = "pail"\n}\nresource "aws_s3_bucket" "a" { bucket = "pail" }\n'
NAMED_S3 = 'endpoints { s3 = "http://aws.localhost:$PORT" }\n'

CASES = [
    Case(
        "endpoint_block_then_variable",
        'endpoints { ec2 = "$URL/at-block" }',
        OLD | {"AWS_ENDPOINT_URL_EC2": "$URL/at-variable", "AWS_ENDPOINT_URL_STS": "$URL/at-variable"},
        PROFILE,
        probe={"at": "block"},
        calls={IDENTITY: {"at": "variable"}},
    ),
    Case(
        "endpoint_for_all",
        "",
        OLD | NOT_FOR_STS | {"AWS_ENDPOINT_URL": "$URL/at-all"},
        PROFILE,
        probe={"at": "all"},
        calls={IDENTITY: {"at": "tf"}},
    ),
    Case(
        "endpoint_in_a_profile", "", BY_PROFILE, PROFILE, probe={"at": "section"}, calls={IDENTITY: {"at": "profile"}}
    ),
    Case(
        "endpoint_by_old_variables",
        "",
        BY_PROFILE | {"AWS_STS_ENDPOINT": "$URL/at-old"},
        PROFILE,
        calls={IDENTITY: {"at": "old"}},
        shows="AWS_STS_ENDPOINT",
    ),
    Case(
        "custom_endpoint_ignores_fips",
        "use_fips_endpoint = true\n" + nested("endpoints", 'ec2 = "$URL/at-block"', 'sts = "$URL"'),
        probe={"at": "block"},
    ),
    Case("switch_is_misspelt", env={"AWS_USE_FIPS_ENDPOINT": "maybe"}, error="AWS_USE_FIPS_ENDPOINT"),
    Case(
        "bucket_in_the_host",
        NAMED_S3,
        rest=BUCKET,
        error="non-existent",
        calls={"HEAD /": {"host": "pail.aws.localhost:$PORT"}},
    ),
    Case(
        "bucket_in_the_path",
        NAMED_S3 + "s3_use_path_style = true",
        rest=BUCKET,
        error="non-existent",
        calls={"HEAD /pail": {"host": "aws.localhost:$PORT"}},
    ),
    Case("global_s3_is_deprecated", 's3_us_east_1_regional_endpoint = "legacy"', shows="Warning.*deprecated"),
]
