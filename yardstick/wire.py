"""Applies, re-plans and destroys a stack over HTTPS with a private authority. botocore checks every signature.

The stack speaks each wire format that an implemented type uses, and its bucket holds awkward keys.
"""

from __future__ import annotations

import http.client
import json
import re
import sys
import zipfile
from functools import partial

from werkzeug.wrappers import Response

from cloud import Cloud
from gateway import Gateway
from gateway.seen import Seen
from gateway.signatures import secret_of
from scenarios import Scenarios, write
from workspace import Workspace, expect

SCENARIOS = Scenarios()
scenario = SCENARIOS.add
SERVICES = {"ec2", "iam", "sns", "ssm", "dynamodb", "lambda", "s3", "sts"}
KEYS = ["a b+c%2F?d#e&f=g", "é/日本/🙂", "a//b/", "a/../b", "./a/.", "~*!'();:@$,[]\\"]
BUCKET = "pail"
STACK = """
terraform {
  provider_meta "aws" { user_agent = ["module/2.0 (a note)"] }
}
variable "tags" {
  type    = map(string)
  default = { "a key/+=@" = "é a+b", kept = "yes" }
}
provider "aws" {
  custom_ca_bundle = "authority.pem"
  default_tags { tags = var.tags }
}
resource "aws_vpc" "ec2" { cidr_block = "10.0.0.0/16" }
resource "aws_iam_role" "query" {
  name = "a+b=c,d@e"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}
resource "aws_sns_topic" "query" { name = "news" }
resource "aws_ssm_parameter" "json_1_1" {
  name  = "/a/b"
  type  = "String"
  value = "é \\"a\\" <b> & 🙂"
}
resource "aws_dynamodb_table" "json_1_0" {
  name         = "things"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
}
resource "aws_lambda_function" "rest_json" {
  function_name = "work"
  role          = aws_iam_role.query.arn
  runtime       = "python3.12"
  handler       = "main.handle"
  filename      = "code.zip"
}
resource "aws_s3_bucket" "rest_xml" {
  bucket        = "pail"
  force_destroy = true
}
"""


def relay(cloud: Cloud, seen: Seen) -> Response:
    """Passes a request to the emulator, which expects a bucket in the path."""
    target = seen.target
    if seen.host.startswith(f"{BUCKET}."):
        target = f"/{BUCKET}{target.removeprefix('/') if seen.path == '/' else target}"
    headers = {name: value for name, value in seen.headers.items() if name.lower() != "host"}
    connection = http.client.HTTPConnection(cloud.url.removeprefix("http://"))
    connection.request(seen.method, target, seen.body, headers)
    reply = connection.getresponse()
    kept = [(name, value) for name, value in reply.getheaders() if name not in ("Connection", "Transfer-Encoding")]
    return Response(reply.read(), reply.status, kept)


def run_stack(cloud: Cloud, space: Workspace, host: str, region: str, partition: str = "aws") -> list[Seen]:
    gateway = Gateway(partial(relay, cloud))
    write(space, STACK)
    (space.folder / "authority.pem").write_text(gateway.certificates.authority.pem)
    with zipfile.ZipFile(space.folder / "code.zip", "w") as code:
        code.writestr("main.py", "")
    space.skip_hashing()
    space.env |= {
        "AWS_REGION": region,
        "AWS_SECRET_ACCESS_KEY": secret_of("test"),
        "AWS_SESSION_TOKEN": "a/token+with=signs",
        "AWS_ENDPOINT_URL": f"https://{host}:{gateway.port}",
        # The peer puts the account before this host, which an IP address cannot take.
        "AWS_ENDPOINT_URL_S3_CONTROL": f"https://aws.localhost:{gateway.port}",
        "HTTPS_PROXY": f"http://me:hush@127.0.0.1:{gateway.port}",
    }
    try:
        space.apply()
        expect(not space.plan().changes, "the second plan is not empty")
        foreign = re.findall(f'"arn:(?!{partition}:)[^"]*', json.dumps(space.stored()))
        expect(not foreign, f"the state has ARNs of another partition: {foreign}")
        space.apply("-var", 'tags={kept = "yes"}')

        s3 = cloud.client("s3", region)
        # XML cannot hold a control character, so those keys are deleted singly, by their paths.
        for key in KEYS + [f"\x01/{key}" for key in KEYS]:
            s3.put_object(Bucket=BUCKET, Key=key)
        space.destroy()
        expect(not s3.list_buckets()["Buckets"], "the bucket is left")
    finally:
        gateway.shutdown()
        expect(not gateway.faults, "; ".join(gateway.faults))
    unheard = SERVICES - {seen.service for seen in gateway.seen}
    expect(not unheard, f"nothing was signed for {unheard}")
    expect(all(seen.route.tls for seen in gateway.seen), "a call went without TLS")
    return gateway.seen


@scenario
def directly(cloud: Cloud, space: Workspace) -> None:
    calls = run_stack(cloud, space, "127.0.0.1", "eu-west-1")
    routes = {seen.route.via for seen in calls if seen.host.startswith("127.")}
    expect(routes == {"direct"}, f"calls went by {routes}")
    for operation in ("CreateVpc", "DescribeVpcs", "DeleteVpc"):
        agents = {seen.agent for seen in calls if seen.operation == operation}
        expect(agents and all("module/2.0 (a note)" in agent for agent in agents), f"{operation} was sent by {agents}")


@scenario
def through_a_proxy(cloud: Cloud, space: Workspace) -> None:
    calls = run_stack(cloud, space, "aws.localhost", "us-east-1")
    routes = {(seen.route.via, seen.route.user) for seen in calls}
    expect(routes == {("proxy", "me:hush")}, f"calls went by {routes}")
    expect(not any("Proxy-Authorization" in seen.headers for seen in calls), "the proxy's password reached AWS")
    expect(any(seen.host.startswith(f"{BUCKET}.") for seen in calls), "the bucket was never in the host")


@scenario
def in_china(cloud: Cloud, space: Workspace) -> None:
    run_stack(cloud, space, "aws.localhost", "cn-northwest-1", "aws-cn")


@scenario
def in_govcloud(cloud: Cloud, space: Workspace) -> None:
    run_stack(cloud, space, "aws.localhost", "us-gov-west-1", "aws-us-gov")


if __name__ == "__main__":
    sys.exit(SCENARIOS.run(__doc__))
