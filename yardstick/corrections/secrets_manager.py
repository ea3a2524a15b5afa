"""Secrets keep their rotation's rules and their replicas' keys, and a version keeps each stage that is not moved.

No function runs here, so a rotation makes no version.
"""

from __future__ import annotations

from typing import Any

from moto.secretsmanager.models import FakeSecret, secretsmanager_backends

from .modelled import ACCOUNT, Document, Exchange, Refusal, handles
from .patching import Method, overrides


def secret_of(call: Exchange) -> Any:
    described = call.ask("DescribeSecret", SecretId=call.input["SecretId"])
    if "DeletedDate" in described:
        raise Refusal("InvalidRequestException", "You can't do this, because it was marked for deletion.")
    return secretsmanager_backends[ACCOUNT][call.region].secrets[described["ARN"]]


@overrides(FakeSecret)
def create_replicas(_: Any, original: Method, replica_regions: list[Document], force_overwrite: bool) -> Any:
    replicas = original(replica_regions, force_overwrite=force_overwrite)
    for replica, asked in zip(replicas, replica_regions, strict=True):
        replica.config["KmsKeyId"] = asked.get("KmsKeyId") or replica.config["KmsKeyId"]
    return replicas


@overrides(FakeSecret)
def reset_default_version(self: Any, original: Method, version: Document, version_id: str) -> None:
    earlier = self.versions.get(self.default_version_id, {"version_stages": []})
    kept = [stage for stage in earlier["version_stages"] if stage not in version["version_stages"]]
    self.remove_version_stages_from_old_versions(version["version_stages"])
    original(version, version_id)
    earlier["version_stages"] = list(dict.fromkeys(kept + earlier["version_stages"]))


@overrides(FakeSecret)
def to_dict(self: Any, original: Method) -> Any:
    return original() | getattr(self, "rotation", {})


@handles("secretsmanager", "RotateSecret", "CancelRotateSecret")
def rotate(call: Exchange) -> Document:
    secret = secret_of(call)
    given = {name: call.input[name] for name in ("RotationLambdaARN", "RotationRules") if name in call.input}
    secret.rotation = getattr(secret, "rotation", {}) | given | {"RotationEnabled": call.operation == "RotateSecret"}
    return {"ARN": secret.arn, "Name": secret.name}


@handles("secretsmanager", "UpdateSecret")
def clear_description(call: Exchange) -> None:
    call.forward()
    if call.input.get("Description") == "":
        secret_of(call).description = None


@handles("secretsmanager", "GetResourcePolicy", "ListSecretVersionIds", "UpdateSecretVersionStage")
def refuse_if_deleted(call: Exchange) -> None:
    secret_of(call)


@handles("secretsmanager", "ListSecretVersionIds")
def list_versions(call: Exchange) -> Document:
    secret = secret_of(call)
    versions = [
        {"VersionId": name, "VersionStages": version["version_stages"], "CreatedDate": version["createdate"]}
        for name, version in secret.versions.items()
        if version["version_stages"] or call.input.get("IncludeDeprecated")
    ]
    return {"ARN": secret.arn, "Name": secret.name, "Versions": versions}


@handles("secretsmanager", "DescribeSecret", "GetSecretValue", "RotateSecret")
def of_database(call: Exchange) -> None:
    """RDS and Redshift make the secret of a password that they manage. Here it is made when it is first named."""
    arn, backend = call.input["SecretId"], secretsmanager_backends[ACCOUNT][call.region]
    name = arn.partition(":secret:")[2]
    if "!" in name and arn not in backend.secrets:
        backend.create_managed_secret(name.partition("!")[0], name, secret_string="{}").arn = arn
