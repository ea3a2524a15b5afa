"""Keys take imported material, have replicas of their own, keep a rotation period, and may lie in a custom store."""

from __future__ import annotations

import base64
from copy import deepcopy
from functools import cache
from typing import Any

from cryptography.hazmat.primitives import hashes, keywrap, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from moto.kms.models import Key, kms_backends
from moto.kms.responses import KmsResponse

from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles
from .patching import Method, overrides

OAEP = padding.OAEP(padding.MGF1(hashes.SHA256()), hashes.SHA256(), None)
PROXY = {
    "Connectivity": "XksProxyConnectivity",
    "UriEndpoint": "XksProxyUriEndpoint",
    "UriPath": "XksProxyUriPath",
    "VpcEndpointServiceName": "XksProxyVpcEndpointServiceName",
}


def key_of(call: Exchange, key_id: str | None = None) -> Any:
    described = call.ask("DescribeKey", KeyId=key_id or call.input["KeyId"])
    return kms_backends[ACCOUNT][call.region].keys[described["KeyMetadata"]["KeyId"]]


@overrides(Key)
def __init__(self: Any, original: Method, *args: Any, **kwargs: Any) -> None:
    """A multi-region key's id has no hyphens but the first."""
    original(*args, **kwargs)
    if self.multi_region:
        earlier, self.id = self.id, "mrk-" + self.id[4:].replace("-", "")
        self.arn = self.multi_region_configuration["PrimaryKey"]["Arn"] = self.arn.replace(earlier, self.id)


@overrides(KmsResponse)
def _validate_cmk_id(self: Any, original: Method, key_id: str) -> None:
    if self.kms_backend.get_key_id(key_id) not in self.kms_backend.keys:
        original(key_id)


@overrides(Key)
def to_dict(self: Any, original: Method) -> Any:
    described = original()
    described["KeyMetadata"] |= getattr(self, "more", {})
    described["KeyMetadata"]["MultiRegion"] = bool(self.multi_region)
    described["KeyMetadata"]["KeyUsage"] = self.key_usage or "ENCRYPT_DECRYPT"
    return described


def start_afresh(key: Any) -> None:
    key.more = {}
    if key.origin == "EXTERNAL":
        key.key_state, key.enabled = "PendingImport", False


@handles("kms", "CreateKey")
def create_key(call: Exchange) -> Document:
    key = key_of(call, call.forward()["KeyMetadata"]["KeyId"])
    start_afresh(key)
    key.more["CustomKeyStoreId"] = call.input.get("CustomKeyStoreId")
    if "XksKeyId" in call.input:
        key.more["XksKeyConfiguration"] = {"Id": call.input["XksKeyId"]}
    return call.ask("DescribeKey", KeyId=key.id)


@handles("kms", "ReplicateKey")
def replicate_key(call: Exchange) -> Document:
    """A replica shares only its primary's id, kind and material."""
    region, primary = call.input["ReplicaRegion"], key_of(call)
    backend = kms_backends[ACCOUNT][region]
    if primary.id in backend.keys:
        raise Refusal("AlreadyExistsException", f"{primary.id} already exists in {region}")
    call.forward()
    replica = backend.keys[primary.id]
    replica.multi_region_configuration = deepcopy(primary.multi_region_configuration)
    replica.grants, replica.aliases = {}, {}
    replica.description = call.input.get("Description", "")
    replica.policy = call.input.get("Policy") or replica.generate_default_policy()
    backend.tagger.tag_resource(replica.id, call.input.get("Tags", []))
    start_afresh(replica)
    return {"ReplicaKeyMetadata": call.ask("DescribeKey", region=region, KeyId=replica.id)["KeyMetadata"]}


@handles("kms", "EnableKey", "DisableKey", "PutKeyPolicy", "ScheduleKeyDeletion", "CreateGrant")
def refuse_in_the_wrong_state(call: Exchange) -> None:
    key = key_of(call)
    if key.key_state == "PendingDeletion" and call.operation != "PutKeyPolicy":
        raise Refusal("KMSInvalidStateException", f"{key.arn} is pending deletion.")
    if key.key_state == "PendingImport" and call.operation in ("EnableKey", "DisableKey", "CreateGrant"):
        raise Refusal("KMSInvalidStateException", f"{key.arn} is pending import.")


@cache
def wrapping_key() -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(65537, 2048)


@handles("kms", "GetParametersForImport")
def parameters_for_import(call: Exchange) -> Document:
    public = wrapping_key().public_key()
    return {
        "KeyId": key_of(call).arn,
        "ImportToken": base64.b16encode(call.input["WrappingAlgorithm"].encode()),
        "PublicKey": public.public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo),
    }


@handles("kms", "ImportKeyMaterial")
def import_material(call: Exchange) -> Document:
    key, wrapped = key_of(call), call.input["EncryptedKeyMaterial"]
    try:
        material = wrapping_key().decrypt(wrapped[:256], OAEP)
        if base64.b16decode(call.input["ImportToken"]).startswith(b"RSA_AES"):
            material = keywrap.aes_key_unwrap_with_padding(material, wrapped[256:])
        if key.key_spec.startswith(("RSA", "ECC")):
            serialization.load_der_private_key(material, None)
    except (ValueError, keywrap.InvalidUnwrap):
        raise Refusal("InvalidCiphertextException") from None
    if vars(key).setdefault("imported", material) != material:
        raise Refusal("IncorrectKeyMaterialException")
    key.more |= {"ExpirationModel": call.input.get("ExpirationModel"), "ValidTo": call.input.get("ValidTo")}
    if key.key_state == "PendingImport":
        key.key_state, key.enabled = "Enabled", True
    return {"KeyId": key.arn}


@handles("kms", "EnableKeyRotation")
def keep_period(call: Exchange) -> None:
    call.forward()
    key_of(call).period = call.input.get("RotationPeriodInDays", 365)


@handles("kms", "GetKeyRotationStatus")
def show_period(call: Exchange) -> Document:
    reply = call.forward()
    return reply | {"RotationPeriodInDays": key_of(call).period} if reply["KeyRotationEnabled"] else reply


@handles("kms", "ListGrants", "GetPublicKey")
def name_the_key_by_its_arn(call: Exchange) -> Document:
    reply = call.forward()
    for item in reply.get("Grants", [reply]):
        item |= {"KeyId": key_of(call).arn, "KeySpec": key_of(call).key_spec}
    return reply


def describe_proxy(_: Exchange, store: Document) -> None:
    if store["CustomKeyStoreType"] == "EXTERNAL_KEY_STORE":
        store["XksProxyConfiguration"] = {name: store[member] for name, member in PROXY.items() if member in store}
        store["XksProxyConfiguration"]["AccessKeyId"] = store["XksProxyAuthenticationCredential"]["AccessKeyId"]


Kept(
    "kms",
    key=("CustomKeyStoreId",),
    create="CreateCustomKeyStore",
    missing="CustomKeyStoreNotFoundException",
    lists=("DescribeCustomKeyStores",),
    updates=("UpdateCustomKeyStore",),
    delete="DeleteCustomKeyStore",
    adds={
        "CustomKeyStoreId": "cks-{hex}",
        "CustomKeyStoreType": "AWS_CLOUDHSM",
        "ConnectionState": "DISCONNECTED",
        "CreationDate": "{now}",
    },
    renames={"NewCustomKeyStoreName": "CustomKeyStoreName"},
    finish=describe_proxy,
)


@handles("kms", "CreateCustomKeyStore")
def refuse_a_namesake(call: Exchange) -> None:
    if call.ask("DescribeCustomKeyStores", CustomKeyStoreName=call.input["CustomKeyStoreName"])["CustomKeyStores"]:
        raise Refusal("CustomKeyStoreNameInUseException")
