"""Identity providers, server certificates and MFA devices keep their tags, and take every update."""

from __future__ import annotations

import hashlib
from typing import Any

from cryptography import x509
from moto.iam.models import iam_backends

from .kept import items_at
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles


def backend() -> Any:
    return iam_backends[ACCOUNT]["global"]


def keep_tags(noun: str, create: str, reads: dict[str, str], find: Any) -> None:
    """`find` gives moto's object for an input or a reply. `reads` gives the path to where each reply has tags."""

    def held(document: Document) -> dict[str, str]:
        tags: dict[str, str] = vars(find(document)).setdefault("kept_tags", {})
        return tags

    @handles("iam", create, f"Tag{noun}", f"Untag{noun}")
    def change(call: Exchange) -> Document:
        reply = call.forward() if call.operation == create else {}
        tags = held(call.input | reply | reply.get("VirtualMFADevice", {}))
        tags.update({tag["Key"]: tag["Value"] for tag in call.input.get("Tags", ())})
        for key in call.input.get("TagKeys", ()):
            tags.pop(key, None)
        return reply

    @handles("iam", f"List{noun}Tags", *reads)
    def show(call: Exchange) -> Document:
        reply = call.forward() if call.operation in reads else {"IsTruncated": False}
        for item in items_at(reply, reads.get(call.operation, "")):
            item["Tags"] = [{"Key": key, "Value": value} for key, value in held(call.input).items()]
        return reply


def existing(objects: Any, attribute: str, value: str) -> Any:
    found = next((each for each in objects.values() if getattr(each, attribute) == value), None)
    if found is None:
        raise Refusal("NoSuchEntity", f"{value} cannot be found.")
    return found


def certificate(document: Document) -> Any:
    return existing(backend().certificates, "cert_name", document["ServerCertificateName"])


keep_tags("ServerCertificate", "UploadServerCertificate", {"GetServerCertificate": "ServerCertificate"}, certificate)
keep_tags(
    "SAMLProvider",
    "CreateSAMLProvider",
    {"GetSAMLProvider": ""},
    lambda document: existing(backend().saml_providers, "arn", document["SAMLProviderArn"]),
)
keep_tags(
    "MFADevice",
    "CreateVirtualMFADevice",
    {},
    lambda document: existing(backend().virtual_mfa_devices, "serial_number", document["SerialNumber"]),
)


@handles("iam", "UpdateServerCertificate")
def rename_certificate(call: Exchange) -> Document:
    held = certificate(call.input)
    held.cert_name = call.input.get("NewServerCertificateName", held.cert_name)
    held.path = call.input.get("NewPath", held.path)
    return {}


@handles("iam", "UploadServerCertificate", "GetServerCertificate", "ListServerCertificates")
def with_own_id_and_expiry(call: Exchange) -> Document:
    reply = call.forward()
    places = (
        "ServerCertificateMetadata",
        "ServerCertificate.ServerCertificateMetadata",
        "ServerCertificateMetadataList",
    )
    for metadata in (item for place in places for item in items_at(reply, place)):
        held = certificate(metadata)
        held.cert_chain = held.cert_chain and held.cert_chain.rstrip()
        metadata["ServerCertificateId"] = "ASCA" + hashlib.sha256(str(id(held)).encode()).hexdigest()[:17].upper()
        metadata["Expiration"] = x509.load_pem_x509_certificate(held.cert_body.encode()).not_valid_after_utc
    return reply


@handles("iam", "AddClientIDToOpenIDConnectProvider", "RemoveClientIDFromOpenIDConnectProvider")
def change_clients(call: Exchange) -> Document:
    provider = existing(backend().open_id_providers, "arn", call.input["OpenIDConnectProviderArn"])
    others = [client for client in provider.client_id_list if client != call.input["ClientID"]]
    provider.client_id_list = [*others, call.input["ClientID"]] if call.operation.startswith("Add") else others
    return {}
