"""Scenarios of `run faults` for identities, keys and secrets: what people do by hand, and what must not be lost."""

from __future__ import annotations

import base64
import json

from cryptography.hazmat.primitives import serialization
from werkzeug.wrappers import Response

from calls import Call, Forward, error
from cloud import Cloud
from scenarios import Scenario, write
from self_signed import self_signed
from workspace import Workspace, expect

READ_ONLY = "arn:aws:iam::aws:policy/ReadOnlyAccess"
DOCUMENT = json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "s3:*", "Resource": "*"}]})


def forced_user_goes_with_all_it_holds(cloud: Cloud, space: Workspace) -> None:
    write(space, 'resource "aws_iam_user" "it" {\nname = "it"\nforce_destroy = true\n}')
    space.apply()
    iam, made = cloud.client("iam"), self_signed("example.com")
    iam.create_access_key(UserName="it")
    iam.create_login_profile(UserName="it", Password="a password")
    iam.upload_ssh_public_key(UserName="it", SSHPublicKeyBody=made["ssh_key"])
    iam.upload_signing_certificate(UserName="it", CertificateBody=made["certificate"])
    iam.create_service_specific_credential(UserName="it", ServiceName="codecommit.amazonaws.com")
    serial = iam.create_virtual_mfa_device(VirtualMFADeviceName="phone")["VirtualMFADevice"]["SerialNumber"]
    iam.enable_mfa_device(UserName="it", SerialNumber=serial, AuthenticationCode1="1" * 6, AuthenticationCode2="2" * 6)
    iam.put_user_policy(UserName="it", PolicyName="own", PolicyDocument=DOCUMENT)
    iam.attach_user_policy(UserName="it", PolicyArn=READ_ONLY)
    iam.create_group(GroupName="staff")
    iam.add_user_to_group(UserName="it", GroupName="staff")
    space.destroy()
    expect(not iam.list_users()["Users"] + iam.list_virtual_mfa_devices()["VirtualMFADevices"], "something is left")


def exclusive_policies_remove_others(cloud: Cloud, space: Workspace) -> None:
    iam = cloud.client("iam")
    iam.create_group(GroupName="staff")
    iam.attach_group_policy(GroupName="staff", PolicyArn=READ_ONLY)
    for name in ("kept", "stray"):
        iam.put_group_policy(GroupName="staff", PolicyName=name, PolicyDocument=DOCUMENT)
    write(
        space,
        'resource "aws_iam_group_policies_exclusive" "it" {\ngroup_name = "staff"\npolicy_names = ["kept"]\n}\n',
        'resource "aws_iam_group_policy_attachments_exclusive" "it" {\ngroup_name = "staff"\npolicy_arns = []\n}',
    )
    space.apply()
    space.destroy()
    expect(iam.list_group_policies(GroupName="staff")["PolicyNames"] == ["kept"], "the inline policies are wrong")
    expect(not iam.list_attached_group_policies(GroupName="staff")["AttachedPolicies"], "a policy is still attached")


def membership_moves_between_resources(cloud: Cloud, space: Workspace) -> None:
    """The old resource is destroyed after the new one is made, and they share one group."""
    iam = cloud.client("iam")
    iam.create_user(UserName="it")
    for group in "abc":
        iam.create_group(GroupName=group)
    for name, groups in (("old", '["a", "b"]'), ("new", '["b", "c"]')):
        membership = f'user = "it"\ngroups = {groups}\nlifecycle {{ create_before_destroy = true }}'
        write(
            space,
            f'resource "aws_iam_user_group_membership" "{name}" {{\n{membership}\n}}\n',
            f'resource "terraform_data" "user" {{ input = aws_iam_user_group_membership.{name}.id }}',
        )
        space.apply()
    joined = sorted(group["GroupName"] for group in iam.list_groups_for_user(UserName="it")["Groups"])
    expect(joined == ["b", "c"], f"the user is in {joined}")


def policy_with_five_versions_takes_another(cloud: Cloud, space: Workspace) -> None:
    write(space, f'resource "aws_iam_policy" "it" {{ policy = jsonencode({DOCUMENT}) }}')
    space.apply()
    iam, arn = cloud.client("iam"), space.stored()["aws_iam_policy.it"]["arn"]
    for _ in range(4):
        iam.create_policy_version(PolicyArn=arn, PolicyDocument=DOCUMENT.replace("s3", "sqs"), SetAsDefault=True)
    space.apply()
    versions = [version["VersionId"] for version in iam.list_policy_versions(PolicyArn=arn)["Versions"]]
    expect(sorted(versions) == ["v2", "v3", "v4", "v5", "v6"], f"it has {versions}")
    space.destroy()


def lost_password_is_replaced(cloud: Cloud, space: Workspace) -> None:
    def lose_reply(call: Call, forward: Forward) -> Response:
        reply = forward()
        is_lost = call.operation == "CreateLoginProfile" and reply.status_code < 300
        return error(call, "ServiceUnavailable", "injected", 503) if is_lost else reply

    cloud.client("iam").create_user(UserName="it")
    write(space, 'resource "aws_iam_user_login_profile" "it" { user = "it" }')
    cloud.fault = lose_reply
    expect("reply was lost" in space.attempt("apply", "-auto-approve").flat, "the loss is not reported")
    cloud.fault = None
    space.apply()
    expect(space.stored()["aws_iam_user_login_profile.it"]["password"], "the state has no password")


def bad_pgp_key_makes_no_access_key(cloud: Cloud, space: Workspace) -> None:
    cloud.client("iam").create_user(UserName="it")
    write(space, 'resource "aws_iam_access_key" "it" {\nuser = "it"\npgp_key = base64encode("no key")\n}')
    expect("pgp_key" in space.attempt("apply", "-auto-approve").first_error, "the error does not name pgp_key")
    expect(not cloud.client("iam").list_access_keys(UserName="it")["AccessKeyMetadata"], "an access key was made")


def rsa_material_is_imported(_: Cloud, space: Workspace) -> None:
    key = serialization.load_pem_private_key(self_signed("example.com")["private_key"].encode(), None)
    form = serialization.Encoding.DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    material = f'key_material_base64 = "{base64.b64encode(key.private_bytes(*form)).decode()}"'
    write(space, f'resource "aws_kms_external_key" "it" {{\nkey_spec = "RSA_2048"\n{material}\n}}')
    space.apply()
    expect(space.stored()["aws_kms_external_key.it"]["key_state"] == "Enabled", "the key is not enabled")


def secret_becomes_write_only(cloud: Cloud, space: Workspace) -> None:
    """The same text keeps its version and leaves the state. Another text is written."""
    secrets = cloud.client("secretsmanager")
    secrets.create_secret(Name="it")

    def version_after(arguments: str, text: str) -> str:
        write(space, f'resource "aws_secretsmanager_secret_version" "it" {{\nsecret_id = "it"\n{arguments}\n}}')
        space.apply()
        held = secrets.get_secret_value(SecretId="it")
        expect(held["SecretString"] == text and not space.plan().changes, f"it has not settled on {text}")
        return str(held["VersionId"])

    first = version_after('secret_string = "hunter2"', "hunter2")
    same = version_after('secret_string_wo = "hunter2"\nsecret_string_wo_version = 1', "hunter2")
    expect(same == first, "the version was replaced")
    expect("hunter2" not in (space.folder / "terraform.tfstate").read_text(), "the state still holds the text")
    version_after('secret_string = "swordfish"', "swordfish")
    version_after('secret_string_wo = "rosebud"\nsecret_string_wo_version = 0', "rosebud")


SCENARIOS: list[Scenario] = [
    forced_user_goes_with_all_it_holds,
    exclusive_policies_remove_others,
    membership_moves_between_resources,
    policy_with_five_versions_takes_another,
    lost_password_is_replaced,
    bad_pgp_key_makes_no_access_key,
    rsa_material_is_imported,
    secret_becomes_write_only,
]
