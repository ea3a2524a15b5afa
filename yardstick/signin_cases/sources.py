"""Credentials from a program, from SSO, from `aws login`, from a container and from an instance."""

import json
from hashlib import sha1, sha256

from gateway.certificates import Holder
from gateway.identity import ACCOUNT, FAR_OFF, INSTANCE_ROLES, camel_session, session

from .case import CONFIG, NEVER, NO_KEYS, NO_REGION, ON_EC2, ONCE, Case, Variables, keys, role

PAST = "2020-01-01T00:00:00Z"
OUTPUT = {"out put.json": json.dumps({"Version": 1, **session("PROCESS")})}
PROCESS = 'credential_process = cat "$DIR/out put.json"\n'

START_URL = "https://team.localhost/start"
SSO_ROLE = f"sso_account_id = {ACCOUNT}\nsso_role_name = admin\n"
SSO_PORTAL = f"sso_start_url = {START_URL}\nsso_region = us-east-2\n"
SSO = f"sso_session = team\n{SSO_ROLE}[sso-session team]\n{SSO_PORTAL}"
SSO_CACHE = f".aws/sso/cache/{sha1(b'team').hexdigest()}.json"

LOGIN = f"arn:aws:iam::{ACCOUNT}:user/me"
LOGIN_FILE = f"{sha256(LOGIN.encode()).hexdigest()}.json"
LOGIN_PROFILE = {CONFIG: f"[default]\nlogin_session = {LOGIN}\n"}

IN_CONTAINER: Variables = NO_KEYS | {"AWS_CONTAINER_CREDENTIALS_FULL_URI": "$URL/container"}
TOKEN_CALL = "PUT /latest/api/token"


def sso_token(expiry: str, refresh: str = "refresh") -> str:
    client = {"clientId": "id", "clientSecret": "hush", "registrationExpiresAt": FAR_OFF, "startUrl": START_URL}
    return json.dumps({"accessToken": "SSO", "expiresAt": expiry, "refreshToken": refresh, **client})


def login_token(expiry: str) -> str:
    access = {**camel_session("LOGIN"), "accountId": ACCOUNT, "expiresAt": expiry}
    rest = {"tokenType": "aws_sigv4", "refreshToken": "refresh", "idToken": "id", "clientId": "id"}
    return json.dumps({"accessToken": access, "dpopKey": Holder("device").key_pem, **rest})


CASES = [
    Case(
        "process_outranks_a_container",
        env=IN_CONTAINER,
        files={CONFIG: f"[default]\n{PROCESS}"} | OUTPUT,
        probe={"key": "PROCESS", "token": "token-PROCESS"},
    ),
    Case("keys_outrank_a_process", "", NO_KEYS, {CONFIG: f"[default]\n{PROCESS}{keys('FILE')}"}, probe={"key": "FILE"}),
    Case("failing_process", "", IN_CONTAINER, {CONFIG: "[default]\ncredential_process = exit 3\n"}, error="process"),
    Case(
        "sso_outranks_a_process",
        env=NO_KEYS,
        files={CONFIG: f"[default]\n{PROCESS}{SSO}", SSO_CACHE: sso_token(FAR_OFF)} | OUTPUT,
        probe={"key": f"SSO.{ACCOUNT}.admin", "region": "eu-west-1"},
        counts={"POST /token": NEVER},
    ),
    Case(
        "sso_token_is_renewed",
        'endpoints { sso = "$URL/at-block" }',
        NO_KEYS | {"AWS_ENDPOINT_URL_SSO_OIDC": "$URL/at-variable"},
        {CONFIG: f"[default]\n{SSO}", SSO_CACHE: sso_token(PAST)},
        probe={"key": f"RENEWED.{ACCOUNT}.admin"},
        calls={"POST /token": {"at": "variable"}, "GET /federation/credentials": {"at": "block"}},
        saved={SSO_CACHE: "(?=.*RENEWED)(?=.*next-refresh)(?=.*registrationExpiresAt)"},
    ),
    Case(
        "sso_session_has_ended",
        "",
        NO_KEYS,
        {CONFIG: f"[default]\n{SSO}", SSO_CACHE: sso_token(PAST, "old")},
        error="sso",
    ),
    Case("sso_before_any_login", "", NO_KEYS, {CONFIG: f"[default]\n{SSO}"}, error="sso"),
    Case(
        "older_sso_as_a_source",
        env=NO_KEYS,
        files={
            CONFIG: f"[default]\nrole_arn = {role('a')}\nsource_profile = sso\n[profile sso]\n{SSO_ROLE}{SSO_PORTAL}",
            f".aws/sso/cache/{sha1(START_URL.encode()).hexdigest()}.json": sso_token(FAR_OFF),
        },
        probe={"key": f"SSO.{ACCOUNT}.admin.a"},
    ),
    Case(
        "login",
        env=NO_KEYS,
        files=LOGIN_PROFILE | {f".aws/login/cache/{LOGIN_FILE}": login_token(FAR_OFF)},
        probe={"key": "LOGIN", "token": "token-LOGIN"},
    ),
    Case(
        "login_is_renewed",
        env=NO_KEYS | {"AWS_LOGIN_CACHE_DIRECTORY": "$DIR/cache"},
        files=LOGIN_PROFILE | {f"cache/{LOGIN_FILE}": login_token(PAST)},
        probe={"key": "RENEWED"},
        saved={f"cache/{LOGIN_FILE}": "(?=.*RENEWED)(?=.*next-refresh)(?=.*dpopKey)(?=.*accountId)"},
    ),
    Case("login_before_any_login", "", NO_KEYS, LOGIN_PROFILE, error="login"),
    Case(
        "container_outranks_an_instance",
        env=IN_CONTAINER | ON_EC2 | {"AWS_CONTAINER_AUTHORIZATION_TOKEN": "-text"},
        probe={"key": "CONTAINER-text", "token": "token-CONTAINER-text"},
        counts={TOKEN_CALL: NEVER},
    ),
    Case(
        "container_token_file",
        env=IN_CONTAINER
        | {"AWS_CONTAINER_AUTHORIZATION_TOKEN": "-text", "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE": "$DIR/token"},
        files={"token": "-file"},
        probe={"key": "CONTAINER-file"},
    ),
    Case(
        "instance_with_its_region",
        'ec2_metadata_service_endpoint = "$URL"',
        NO_KEYS | NO_REGION | ON_EC2 | {"AWS_EC2_METADATA_SERVICE_ENDPOINT": "$URL/at-variable"},
        probe={"key": "INSTANCE", "region": "ap-south-1"},
        calls={INSTANCE_ROLES: {"at": "", "x-aws-ec2-metadata-token": "v2"}},
    ),
    Case("instance_region_needs_its_credentials", env=NO_REGION | ON_EC2, error="region", counts={TOKEN_CALL: NEVER}),
    Case(
        "instance_without_tokens",
        env=NO_KEYS | ON_EC2,
        refuse={TOKEN_CALL: 403},
        probe={"key": "INSTANCE"},
        counts={TOKEN_CALL: ONCE},
    ),
    Case(
        "instance_that_must_use_tokens",
        env=NO_KEYS | ON_EC2 | {"AWS_EC2_METADATA_V1_DISABLED": "true"},
        refuse={TOKEN_CALL: 403},
        error="credential",
        counts={INSTANCE_ROLES: NEVER},
    ),
    Case(
        "metadata_off",
        "skip_metadata_api_check = true",
        NO_KEYS | ON_EC2,
        error="credential",
        counts={TOKEN_CALL: NEVER},
    ),
    Case("metadata_off_by_variable", env=NO_KEYS, error="credential", counts={TOKEN_CALL: NEVER}),
    Case("metadata_on_despite_variable", "skip_metadata_api_check = false", NO_KEYS, probe={"key": "INSTANCE"}),
]
