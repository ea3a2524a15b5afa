"""Users keep their boundary and their tags, have every kind of credential, and are not deleted while they hold any."""

from __future__ import annotations

import secrets
from typing import Any

from moto.iam.models import IAMBackend

from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles
from .patching import Method, overrides

HELD = {
    "ListAccessKeys": "AccessKeyMetadata",
    "ListGroupsForUser": "Groups",
    "ListMFADevices": "MFADevices",
    "ListServiceSpecificCredentials": "ServiceSpecificCredentials",
    "ListSigningCertificates": "Certificates",
    "ListSSHPublicKeys": "SSHPublicKeys",
}


@overrides(IAMBackend)
def update_user(self: Any, original: Method, user_name: str, new_path: str | None = None, new_name: Any = None) -> None:
    user = self.get_user(user_name)
    earlier = user.arn
    original(user_name, new_path, new_name)
    self.tagger.tags[user.arn] = self.tagger.tags.pop(earlier, {})


@overrides(IAMBackend)
def update_group(self: Any, original: Method, group_name: str, new_name: str | None, new_path: str | None) -> None:
    group = self.get_group(group_name)
    original(group_name, None if new_name == group_name else new_name, new_path)
    group.path = new_path or group.path


@handles("iam", "CreateUser", "PutUserPermissionsBoundary", "DeleteUserPermissionsBoundary")
def keep_boundary(call: Exchange) -> Document:
    reply = call.forward() if call.operation == "CreateUser" else {}
    user = call.ask("GetUser", UserName=call.input["UserName"])["User"]
    call.store("boundaries", regional=False)[user["UserId"]] = call.input.get("PermissionsBoundary")
    return reply


@handles("iam", "GetUser")
def show_boundary(call: Exchange) -> Document:
    reply = call.forward()
    if arn := call.store("boundaries", regional=False).get(reply["User"]["UserId"]):
        reply["User"]["PermissionsBoundary"] = {"PermissionsBoundaryType": "Policy", "PermissionsBoundaryArn": arn}
    return reply


@handles("iam", "DeleteUser")
def refuse_while_it_holds_any(call: Exchange) -> None:
    for operation, member in HELD.items():
        if call.ask(operation, UserName=call.input["UserName"]).get(member):
            raise Refusal("DeleteConflict", f"Cannot delete entity, must remove its {member} first.")


@handles("iam", "CreateLoginProfile")
def keep_reset_flag(call: Exchange) -> None:
    call.forward()
    call.ask("UpdateLoginProfile", **call.input)


@handles("iam", "UploadSSHPublicKey")
def drop_comment(call: Exchange) -> Document:
    body = call.input["SSHPublicKeyBody"]
    return call.forward(call.input | {"SSHPublicKeyBody": " ".join(body.split()[:2]) if body[:4] == "ssh-" else body})


def give_secret(call: Exchange, credential: Document) -> None:
    user = credential["UserName"]
    call.ask("GetUser", UserName=user)
    is_api_key = credential["ServiceName"] == "bedrock.amazonaws.com"
    credential.setdefault("ServiceCredentialAlias" if is_api_key else "ServiceUserName", f"{user}-at-{ACCOUNT}")
    credential.setdefault("ServiceCredentialSecret" if is_api_key else "ServicePassword", secrets.token_urlsafe())


Kept(
    "iam",
    key=("ServiceSpecificCredentialId",),
    create="CreateServiceSpecificCredential",
    missing="NoSuchEntity",
    lists=("ListServiceSpecificCredentials",),
    updates=("UpdateServiceSpecificCredential",),
    delete="DeleteServiceSpecificCredential",
    adds={"ServiceSpecificCredentialId": "ACCA{hex}", "Status": "Active", "CreateDate": "{now}"},
    finish=give_secret,
    regional=False,
)
