"""Mocks of every service that a provider signs in with, and of the few that show the outcome.

A key tells its history: the role `b`, assumed with the key `A`, gets the key `A.b`.
"""

from __future__ import annotations

import base64
import json
from collections.abc import Callable

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from werkzeug.wrappers import Response

from calls import reply

from .seen import Seen
from .signatures import secret_of

ACCOUNT = "111111111111"
FAR_OFF = "2099-01-01T00:00:00Z"
REQUIRED_TAGS = [
    {"ResourceType": "ec2:vpc", "ReportingTagKeys": ["Owner", "Team"]},
    {"ResourceType": "ec2:subnet", "ReportingTagKeys": ["Zone"]},
]


def session(key: str, token_member: str = "SessionToken") -> dict[str, str]:
    return {"AccessKeyId": key, "SecretAccessKey": secret_of(key), token_member: f"token-{key}", "Expiration": FAR_OFF}


def camel_session(key: str) -> dict[str, str]:
    return {"accessKeyId": key, "secretAccessKey": secret_of(key), "sessionToken": f"token-{key}"}


def refusal(code: str, status: int = 403) -> Response:
    error = f"<Error><Code>{code}</Code><Message>The mock refuses.</Message></Error>"
    return Response(f"<Response><Errors>{error}</Errors>{error}</Response>", status, content_type="text/xml")


def answer(seen: Seen) -> Response:
    handler = HANDLERS.get(seen.operation)
    return handler(seen) if handler else Response(status=404, headers={"x-amz-request-id": "0"})


def _result(seen: Seen, content: str) -> Response:
    name = seen.operation
    return Response(f"<{name}Response><{name}Result>{content}</{name}Result></{name}Response>", content_type="text/xml")


def _arn(seen: Seen, resource: str) -> str:
    partition = "aws-cn" if seen.region.startswith("cn-") else "aws-us-gov" if "-gov-" in seen.region else "aws"
    return f"<Arn>arn:{partition}:iam::{ACCOUNT}:{resource}</Arn>"


def _assume(seen: Seen) -> Response:
    caller = seen.parameters.get("WebIdentityToken", seen.key).strip()
    issued = session(f"{caller}.{seen.parameters['RoleArn'].rpartition('/')[2]}")
    members = "".join(f"<{name}>{value}</{name}>" for name, value in issued.items())
    return _result(seen, f"<Credentials>{members}</Credentials>")


def _sso_role(seen: Seen) -> Response:
    parts = seen.headers["x-amz-sso_bearer_token"], seen.parameters["account_id"], seen.parameters["role_name"]
    return reply({"roleCredentials": {**camel_session(".".join(parts)), "expiration": 4_000_000_000_000}})


def _sso_token(seen: Seen) -> Response:
    asked = json.loads(seen.body)
    if asked != {"clientId": "id", "clientSecret": "hush", "grantType": "refresh_token", "refreshToken": "refresh"}:
        return Response("{}", 400, {"x-amzn-ErrorType": "InvalidGrantException"})
    return reply({"accessToken": "RENEWED", "expiresIn": 3600, "refreshToken": "next-refresh", "tokenType": "Bearer"})


def _login_token(seen: Seen) -> Response:
    """Checks the proof of possession (RFC 9449) that must come with a refresh token."""

    def decoded(part: str) -> bytes:
        return base64.urlsafe_b64decode(part + "==")

    signed, _, signature = seen.headers["DPoP"].rpartition(".")
    header, claims = (json.loads(decoded(part)) for part in signed.split("."))
    x, y = (int.from_bytes(decoded(header["jwk"][name]), "big") for name in "xy")
    r, s = (int.from_bytes(half, "big") for half in (decoded(signature)[:32], decoded(signature)[32:]))
    key = ec.EllipticCurvePublicNumbers(x, y, ec.SECP256R1()).public_key()
    key.verify(utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))

    stated = header["typ"], header["alg"], claims["htm"], claims["htu"], json.loads(seen.body)
    asked = {"clientId": "id", "grantType": "refresh_token", "refreshToken": "refresh"}
    if stated != ("dpop+jwt", "ES256", "POST", f"http://{seen.host}{seen.target}", asked):
        return Response("{}", 400, {"x-amzn-ErrorType": "ValidationException"})
    renewed = {"accessToken": camel_session("RENEWED"), "expiresIn": 900, "refreshToken": "next-refresh"}
    return reply({**renewed, "tokenType": "aws_sigv4"})


def _required_tags(seen: Seen) -> Response:
    """A page for each type."""
    if json.loads(seen.body).get("NextToken"):
        return reply({"RequiredTags": REQUIRED_TAGS[:1]})
    return reply({"RequiredTags": REQUIRED_TAGS[1:], "NextToken": "more"})


def _json(value: object) -> Response:
    return Response(json.dumps(value), content_type="application/json")


INSTANCE_ROLES = "GET /latest/meta-data/iam/security-credentials/"
PROFILE_ARN = f"arn:aws:iam::{ACCOUNT}:instance-profile/web"
HANDLERS: dict[str, Callable[[Seen], Response]] = {
    "AssumeRole": _assume,
    "AssumeRoleWithWebIdentity": _assume,
    "GetCallerIdentity": lambda seen: _result(seen, f"<Account>{ACCOUNT}</Account>{_arn(seen, 'user/me')}"),
    "GetUser": lambda seen: _result(seen, f"<User>{_arn(seen, 'user/me')}</User>"),
    "ListRoles": lambda seen: _result(seen, f"<Roles><member>{_arn(seen, 'role/any')}</member></Roles>"),
    "GET /federation/credentials": _sso_role,
    "POST /token": _sso_token,
    "POST /v1/token": _login_token,
    "GET /container": lambda seen: _json(session(f"CONTAINER{seen.headers.get('Authorization', '')}", "Token")),
    "PUT /latest/api/token": lambda seen: Response("v2", headers={"X-Aws-Ec2-Metadata-Token-Ttl-Seconds": "21600"}),
    INSTANCE_ROLES: lambda seen: Response("web"),
    f"{INSTANCE_ROLES}web": lambda seen: _json({"Code": "Success", **session("INSTANCE", "Token")}),
    "GET /latest/dynamic/instance-identity/document": lambda seen: _json({"region": "ap-south-1"}),
    "GET /latest/meta-data/iam/info": lambda seen: _json({"Code": "Success", "InstanceProfileArn": PROFILE_ARN}),
    "ListRequiredTags": _required_tags,
    "DescribeAvailabilityZones": lambda seen: Response("<Response><availabilityZoneInfo/></Response>"),
}
