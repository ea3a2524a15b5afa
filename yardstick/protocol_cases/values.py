"""Functions, and the values that no state may hold: write-only arguments and ephemeral resources."""

from __future__ import annotations

import base64
import json
import zipfile
from urllib.parse import parse_qsl, urlsplit

from botocore.auth import SigV4QueryAuth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from werkzeug.wrappers import Response

from calls import Call, Forward
from cloud import SECRET_KEY, Cloud
from scenarios import write
from workspace import Workspace, expect

from . import PROVIDER, errors_of, expect_equal, needs, scenario

ROLE = "arn:aws:iam::444455556666:role/"
RESULTS = {
    'arn_build("aws", "iam", "", "444455556666", "role/a/b")': f"{ROLE}a/b",
    'arn_parse("arn:aws-cn:logs:cn-north-1::log-group:a/é:*")': {
        "partition": "aws-cn",
        "service": "logs",
        "region": "cn-north-1",
        "account_id": "",
        "resource": "log-group:a/é:*",
    },
    f'trim_iam_role_path("{ROLE}a/b/name")': f"{ROLE}name",
    f'trim_iam_role_path("{ROLE}name")': f"{ROLE}name",
    'user_agent("tool", "1.2", "a note")': "tool/1.2 (a note)",
    'user_agent("tool", "", "")': "tool",
}
REFUSED = (
    'arn_parse("aws:iam::1:role/a")',
    'arn_parse("arn:aws:iam::1")',
    'trim_iam_role_path("arn:aws:iam::1:user/a")',
    'trim_iam_role_path("arn:aws:sts::1:role/a")',
    'trim_iam_role_path("arn:aws:iam:us-east-1:1:role/a")',
    'user_agent("", "1.2", "")',
)
SINK = """
resource "aws_ssm_parameter" "sink" {
  name             = "sink"
  type             = "SecureString"
  value_wo         = %s
  value_wo_version = %d
}
"""
"""A write-only argument is the only way out for an ephemeral value."""
DATABASES = """
resource "aws_db_instance" "main" {
  identifier              = "main"
  engine                  = "postgres"
  instance_class          = "db.t3.micro"
  allocated_storage       = 20
  username                = "shop"
  password_wo             = var.secret
  password_wo_version     = %(version)d
  backup_retention_period = %(days)d
  apply_immediately       = true
}
resource "aws_rds_cluster" "main" {
  cluster_identifier         = "main"
  engine                     = "aurora-postgresql"
  master_username            = "shop"
  master_password_wo         = var.secret
  master_password_wo_version = %(version)d
  backup_retention_period    = %(days)d
  apply_immediately          = true
}
"""
SECRET = "hunter2-é<&>"
VARIABLE = 'variable "secret" { ephemeral = true }\n'


def outputs(calls: tuple[str, ...]) -> str:
    return "".join(f'output "o{number}" {{ value = provider::aws::{call} }}\n' for number, call in enumerate(calls))


@scenario
def functions_give_their_results(cloud: Cloud, space: Workspace) -> None:
    needs(space, terraform=(1, 8), tofu=(1, 7))
    write(space, PROVIDER, outputs(tuple(RESULTS)))
    planned = space.plan().json["planned_values"]["outputs"]
    for number, (call, result) in enumerate(RESULTS.items()):
        expect_equal(planned[f"o{number}"]["value"], result, call)
    write(space, PROVIDER, outputs(REFUSED))
    errors = errors_of(space, "plan")
    accepted = [call for number, call in enumerate(REFUSED) if f'output "o{number}"' not in errors]
    expect_equal(accepted, [], "accepted calls")


def sunk(cloud: Cloud) -> str:
    return str(cloud.client("ssm").get_parameter(Name="sink", WithDecryption=True)["Parameter"]["Value"])


def apply_secretly(space: Workspace, *parts: str) -> None:
    """Plans and applies, and looks for the secret in all that the CLI keeps or shows."""
    needs(space, terraform=(1, 11), tofu=(1, 11))
    write(space, *parts)
    shown = space.run("plan", "-out=saved.bin").output + space.run("apply", "saved.bin").output
    with zipfile.ZipFile(space.folder / "saved.bin") as plan:
        kept = {f"the plan's {name}": plan.read(name) for name in plan.namelist()}
    kept |= {"the state": (space.folder / "terraform.tfstate").read_bytes(), "the output": shown.encode()}
    expect_equal([place for place, content in kept.items() if b"hunter2" in content], [], "the secret's places")


@scenario
def write_only_value_is_sent_when_its_version_changes(cloud: Cloud, space: Workspace) -> None:
    for secret, version, held in ((f"{SECRET}1", 1, "1"), (f"{SECRET}2", 1, "1"), (f"{SECRET}3", 2, "3")):
        space.env["TF_VAR_secret"] = secret
        apply_secretly(space, VARIABLE, SINK % ("var.secret", version))
        expect_equal(sunk(cloud), SECRET + held, "the parameter")
    expect_equal(space.plan().actions, {}, "the next plan")


@scenario
def write_only_passwords_are_sent_when_their_versions_change(cloud: Cloud, space: Workspace) -> None:
    for number, (version, sent) in enumerate(((1, "Create"), (1, None), (2, "Modify"))):
        space.env["TF_VAR_secret"] = secret = f"hunter2-{number}"
        cloud.calls.clear()
        apply_secretly(space, VARIABLE, DATABASES % {"version": version, "days": number + 1})
        carriers = sorted(call.operation for call in cloud.calls if f"MasterUserPassword={secret}" in call.text)
        expect_equal(carriers, [f"{sent}DBCluster", f"{sent}DBInstance"] if sent else [], "the password's calls")


@scenario
def ephemeral_parameter_is_read_in_its_region(cloud: Cloud, space: Workspace) -> None:
    ssm = cloud.client("ssm", "us-east-2")
    ssm.put_parameter(Name="/app/key", Value=SECRET, Type="SecureString")
    arn = ssm.get_parameter(Name="/app/key")["Parameter"]["ARN"]
    source = 'ephemeral "aws_ssm_parameter" "key" {\n region = "us-east-2"\n arn = "%s"\n}\n'
    sink = SINK % ("jsonencode(ephemeral.aws_ssm_parameter.key)", 1)
    apply_secretly(space, source % arn, sink)
    expected = {"arn": arn, "name": "/app/key", "type": "SecureString", "value": SECRET, "version": 1}
    expect_equal(json.loads(sunk(cloud)), expected | {"region": "us-east-2", "with_decryption": True}, "the result")
    write(space, source % f"{arn}-gone", sink)
    errors = errors_of(space, "plan")
    expect("ParameterNotFound" in errors or "couldn't find" in errors, f"a missing parameter gives: {errors}")


@scenario
def ephemeral_cluster_token_is_signed_for_its_cluster(cloud: Cloud, space: Workspace) -> None:
    source = 'ephemeral "aws_eks_cluster_auth" "web" { name = "web" }\n'
    space.env["AWS_SESSION_TOKEN"] = "a/session+token="
    apply_secretly(space, source, SINK % ("ephemeral.aws_eks_cluster_auth.web.token", 1))
    version, _, encoded = sunk(cloud).partition(".")
    expect(version == "k8s-aws-v1" and "=" not in encoded, "the token has another form")
    url, _, text = base64.urlsafe_b64decode(encoded + "==").decode().partition("?")
    query = dict(parse_qsl(text))
    signature = query.pop("X-Amz-Signature")
    expected = {"Action": "GetCallerIdentity", "Version": "2011-06-15", "X-Amz-SignedHeaders": "host;x-k8s-aws-id"}
    expected["X-Amz-Security-Token"] = space.env["AWS_SESSION_TOKEN"]
    expect(expected.items() <= query.items() and int(query["X-Amz-Expires"]) <= 60, f"the query is {query}")
    expect_equal(urlsplit(url).path, "/", "the path")

    request = AWSRequest("GET", url, {"x-k8s-aws-id": "web"}, params=query)
    request.context["timestamp"] = query["X-Amz-Date"]
    signer = SigV4QueryAuth(Credentials("test", SECRET_KEY), "sts", "eu-west-1")
    signed = signer.string_to_sign(request, signer.canonical_request(request))
    expect_equal(signature, signer.signature(signed, request), "the signature")


@scenario
def ephemeral_invocation_returns_the_result(cloud: Cloud, space: Workspace) -> None:
    """The emulator runs no code, so this plays the function."""
    headers = {"X-Amz-Executed-Version": "7", "X-Amz-Log-Result": "bG9n"}

    def function(call: Call, forward: Forward) -> Response:
        if "/functions/echo/invocations?Qualifier=live" not in call.text:
            return forward()
        return Response(json.dumps({"got": json.loads(call.body)}), headers=headers)

    cloud.fault = function
    space.env["TF_VAR_secret"] = SECRET
    arguments = {"function_name": "echo", "qualifier": "live", "log_type": "Tail", "client_context": "e30="}
    lines = "".join(f'{name} = "{value}"\n' for name, value in arguments.items())
    source = f'ephemeral "aws_lambda_invocation" "echo" {{\n{lines}payload = jsonencode(var.secret)\n}}\n'
    apply_secretly(space, VARIABLE, source, SINK % ("jsonencode(ephemeral.aws_lambda_invocation.echo)", 1))
    result = json.loads(sunk(cloud))
    result |= {name: json.loads(result[name]) for name in ("payload", "result")}
    expected = {"payload": SECRET, "result": {"got": SECRET}, "region": "eu-west-1", "function_error": None}
    returned = {"executed_version": "7", "log_result": "bG9n", "status_code": 200}
    expect_equal(result, arguments | expected | returned, "the result")

    headers["X-Amz-Function-Error"] = "Unhandled"
    errors = errors_of(space, "plan")
    expect("Unhandled" in errors and "hunter2" not in errors, f"a failed function gives: {errors}")


@scenario
def ephemeral_web_identity_token_is_asked_for_as_written(cloud: Cloud, space: Workspace) -> None:
    """The emulator lacks the operation."""
    expiry = "2030-01-02T03:04:05Z"
    result = f"<WebIdentityToken>hunter2</WebIdentityToken><Expiration>{expiry}</Expiration>"
    asked: dict[str, str] = {}

    def sts(call: Call, forward: Forward) -> Response:
        if call.operation != "GetWebIdentityToken":
            return forward()
        asked.update(parse_qsl(call.body.decode()))
        body = f"<GetWebIdentityTokenResult>{result}</GetWebIdentityTokenResult>"
        return Response(f"<GetWebIdentityTokenResponse>{body}</GetWebIdentityTokenResponse>", content_type="text/xml")

    cloud.fault = sts
    arguments = {"audience": ["api"], "duration_seconds": 90, "signing_algorithm": "RS256", "tags": {"team": "web"}}
    lines = "".join(f"{name} = {json.dumps(value)}\n" for name, value in arguments.items())
    source = f'ephemeral "aws_sts_web_identity_token" "api" {{\n{lines}}}\n'
    apply_secretly(space, source, SINK % ("jsonencode(ephemeral.aws_sts_web_identity_token.api)", 1))
    returned = {"expiration": expiry, "web_identity_token": "hunter2"}
    expect_equal(json.loads(sunk(cloud)), {**arguments, **returned}, "the result")
    expected = {"Audience.member.1": "api", "DurationSeconds": "90", "SigningAlgorithm": "RS256"}
    expected |= {"Tags.member.1.Key": "team", "Tags.member.1.Value": "web"}
    expect(expected.items() <= asked.items(), f"it asked for {asked}")
