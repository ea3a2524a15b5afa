"""Actions. The emulator runs no code, sends no mail and has no caches, so these scenarios play those parts."""

from __future__ import annotations

from collections import Counter

from werkzeug.wrappers import Response

from calls import Call, Forward, reply
from cloud import Cloud
from scenarios import write
from workspace import Workspace, expect

from . import PROVIDER, errors_of, expect_equal, needs, scenario

OBJECTS = """
resource "aws_dynamodb_table" "orders" {
  name         = "orders"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  attribute {
    name = "id"
    type = "S"
  }
}
resource "aws_instance" "web" {
  ami           = "ami-12c6146b"
  instance_type = "t3.micro"
}
resource "aws_sfn_state_machine" "orders" {
  name       = "orders"
  role_arn   = "arn:aws:iam::123456789012:role/orders"
  definition = jsonencode({ StartAt = "Done", States = { Done = { Type = "Succeed" } } })
}
resource "aws_sns_topic" "news" { name = "news" }
"""
CONFIGS = {
    "aws_cloudfront_create_invalidation": """
        distribution_id = "E1GHKQ2EXAMPLE"
        paths = ["/a&b", "/c/*"]
        caller_reference = "release-7"
        timeout = 60""",
    "aws_codebuild_start_build": """
        project_name = "shop"
        source_version = "main"
        environment_variables_override {
          name = "STAGE"
          value = "live"
          type = "PLAINTEXT"
        }""",
    "aws_dynamodb_create_backup": """
        table_name = aws_dynamodb_table.orders.name
        backup_name = "before-release"
        timeout = 1""",
    "aws_ec2_stop_instance": """
        instance_id = aws_instance.web.id
        force = true""",
    "aws_events_put_events": """
        entry {
          source = "shop"
          detail_type = "released"
          detail = jsonencode({ release = 7 })
          resources = ["web"]
        }""",
    "aws_lambda_invoke": """
        function_name = "warm"
        qualifier = "live"
        log_type = "Tail"
        payload = jsonencode({ pages = 3 })""",
    "aws_ses_send_email": """
        source = "shop@example.com"
        to_addresses = ["team@example.com"]
        cc_addresses = ["lead@example.com"]
        subject = "Released"
        text_body = "Seven & counting"
        """,
    "aws_sfn_start_execution": """
        state_machine_arn = aws_sfn_state_machine.orders.arn
        name = "release-7"
        input = jsonencode({ release = 7 })""",
    "aws_sns_publish": """
        topic_arn = aws_sns_topic.news.arn
        subject = "Released"
        message = "Seven"
        message_attributes {
          map_block_key = "stage"
          data_type = "String"
          string_value = "live"
        }""",
}
SENT = {
    "cloudfront": ["<Path>/a&amp;b</Path>", "<Quantity>2</Quantity>", "release-7"],
    "codebuild": ['"projectName":"shop"', '"sourceVersion":"main"', '"value":"live"'],
    "dynamodb": ['"BackupName":"before-release"'],
    "ec2": ["Action=StopInstances", "Force=true"],
    "events": ['"DetailType":"released"', '"Resources":["web"]'],
    "lambda": ["/warm/invocations?Qualifier=live", '{"pages":3}'],
    "ses": ["ToAddresses.member.1=team@example.com", "CcAddresses.member.1=lead@example.com", "Seven & counting"],
    "states": ['"name":"release-7"', r'"input":"{\"release\":7}"'],
    "sns": ["Message=Seven", "entry.1.Name=stage", "Value.StringValue=live"],
}


def triggering(*names: str) -> str:
    blocks = "".join(f'action "{name}" "it" {{\n config {{{CONFIGS[name]}\n}}\n}}\n' for name in names)
    actions = ", ".join(f"action.{name}.it" for name in names)
    trigger = f"action_trigger {{\n events = [after_create]\n actions = [{actions}]\n}}"
    return f'{blocks}resource "terraform_data" "release" {{\n lifecycle {{\n{trigger}\n}}\n}}\n'


class Player:
    """Slow work is still going on when it is first asked about."""

    def __init__(self, build_status: str = "SUCCEEDED") -> None:
        self.build_status, self.asked = build_status, Counter[str]()

    def __call__(self, call: Call, forward: Forward) -> Response:
        self.asked[call.service] += 1
        is_done = self.asked[call.service] > 2
        if call.service == "cloudfront":
            status = "Completed" if is_done else "InProgress"
            return Response(f"<Invalidation><Id>I1</Id><Status>{status}</Status></Invalidation>")
        if call.service == "codebuild":
            status = self.build_status if is_done else "IN_PROGRESS"
            build = {"id": "shop:1", "buildStatus": status, "phases": [{"contexts": [{"message": "exit status 2"}]}]}
            return reply({"build": build, "builds": [build]})
        if call.service == "lambda":
            return Response("{}", headers={"X-Amz-Log-Result": "d2FybWVk"})
        if call.service == "ses":
            result = "<SendEmailResult><MessageId>1</MessageId></SendEmailResult>"
            return Response(f"<SendEmailResponse>{result}</SendEmailResponse>")
        return forward()


@scenario
def each_action_sends_its_arguments_and_waits(cloud: Cloud, space: Workspace) -> None:
    needs(space, terraform=(1, 14))
    cloud.fault = player = Player()
    write(space, PROVIDER, OBJECTS, triggering(*CONFIGS))
    output = space.apply().flat
    for service, parts in SENT.items():
        sent = " ".join(call.text for call in cloud.calls if call.service == service).replace("+", " ")
        expect_equal([part for part in parts if part not in sent], [], f"what {service} was not sent")
    expect(min(player.asked["cloudfront"], player.asked["codebuild"]) > 2, f"work was left going on: {player.asked}")
    expect("warmed" in output, "the function's log was not shown")
    instance = cloud.client("ec2").describe_instances()["Reservations"][0]["Instances"][0]
    expect_equal(instance["State"]["Name"], "stopped", "the instance")


@scenario
def an_action_fails_with_the_reason(cloud: Cloud, space: Workspace) -> None:
    needs(space, terraform=(1, 14))
    cloud.fault = Player(build_status="FAILED")
    write(space, PROVIDER, triggering("aws_codebuild_start_build"))
    errors = errors_of(space, "apply", "-auto-approve")
    expect("FAILED" in errors and "exit status 2" in errors, f"a failed build gives: {errors}")

    refusal = {"FailedEntryCount": 1, "Entries": [{"ErrorCode": "MalformedDetail", "ErrorMessage": "It is no object"}]}
    cloud.fault = lambda call, forward: reply(refusal) if call.service == "events" else forward()
    write(space, PROVIDER, triggering("aws_events_put_events"))
    errors = errors_of(space, "apply", "-auto-approve", "-invoke=action.aws_events_put_events.it")
    expect("MalformedDetail" in errors, f"a refused event gives: {errors}")


@scenario
def an_action_that_is_not_implemented_stops_the_plan(cloud: Cloud, space: Workspace) -> None:
    needs(space, terraform=(1, 14))
    name = "aws_transcribe_start_transcription_job"
    lines = 'media_file_uri = "s3://a/b"\ntranscription_job_name = "a"'
    write(space, PROVIDER, f'action "{name}" "it" {{\n config {{\n{lines}\n}}\n}}\n')
    space.run("validate")
    errors = errors_of(space, "plan", f"-invoke=action.{name}.it")
    expect(f"does not implement the action {name}" in errors, f"its plan gives: {errors}")
