"""ELBv2: trust stores and their revocation lists, and a listener's further certificates."""

from __future__ import annotations

from . import kept_tags
from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

STORES = Kept(
    "elbv2",
    key=("TrustStoreArn",),
    create="CreateTrustStore",
    updates=("ModifyTrustStore",),
    delete="DeleteTrustStore",
    missing="TrustStoreNotFound",
    adds={
        "TrustStoreArn": "arn:aws:elasticloadbalancing:{region}:{account}:truststore/{Name}/{hex}",
        "Status": "ACTIVE",
    },
    tagged_by="TrustStoreArn",
)


@handles("elbv2", "CreateTrustStore")
def create_store(call: Exchange) -> Document:
    if any(store["Name"] == call.input["Name"] for store in STORES.all(call)):
        raise Refusal("DuplicateTrustStoreName", "A trust store with this name already exists")
    call.forward()
    return {"TrustStores": STORES.all(call)[-1:]}


@handles("elbv2", "DescribeTrustStores")
def describe_stores(call: Exchange) -> Document:
    named = call.input.get("TrustStoreArns") or call.input.get("Names") or []
    stores = [it for it in STORES.all(call) if not named or {it["TrustStoreArn"], it["Name"]} & set(named)]
    if len(stores) < len(named):
        raise Refusal("TrustStoreNotFound", "One or more trust stores not found")
    return {"TrustStores": stores}


@handles("elbv2", "DescribeTags")
def describe_tags(call: Exchange) -> Document | None:
    if ":truststore/" not in call.input["ResourceArns"][0]:
        return None
    held = {store["TrustStoreArn"]: kept_tags.of(store) for store in STORES.all(call)}
    if set(call.input["ResourceArns"]) - set(held):
        raise Refusal("TrustStoreNotFound", "One or more trust stores not found")
    pairs = {arn: [{"Key": key, "Value": value} for key, value in tags.items()] for arn, tags in held.items()}
    return {"TagDescriptions": [{"ResourceArn": arn, "Tags": pairs[arn]} for arn in call.input["ResourceArns"]]}


@handles("elbv2", "DescribeTrustStoreAssociations")
def describe_associations(call: Exchange) -> Document:
    STORES.find(call)
    return {"TrustStoreAssociations": []}


@handles("elbv2", "AddTrustStoreRevocations", "DescribeTrustStoreRevocations", "RemoveTrustStoreRevocations")
def revocations(call: Exchange) -> Document:
    store = STORES.find(call)
    held: list[int] = store.setdefault("revocations", [])
    ids: list[int] = call.input.get("RevocationIds", held)
    if call.operation.startswith("Add"):
        store["last id"] = store.get("last id", 0) + 1
        held += (ids := [store["last id"]])
    if set(ids) - set(held):
        raise Refusal("RevocationIdNotFound", "The revocation id does not exist")
    if call.operation.startswith("Remove"):
        store["revocations"] = [each for each in held if each not in ids]
    return {"TrustStoreRevocations": [{"TrustStoreArn": store["TrustStoreArn"], "RevocationId": each} for each in ids]}


@handles("elbv2", "AddListenerCertificates", "DescribeListenerCertificates", "RemoveListenerCertificates")
def certificates(call: Exchange) -> Document:
    (listener,) = call.ask("DescribeListeners", ListenerArns=[call.input["ListenerArn"]])["Listeners"]
    held = call.store("listener certificates").setdefault(listener["ListenerArn"], set())
    named = {each["CertificateArn"] for each in call.input.get("Certificates", [])}
    (held.update if call.operation.startswith("Add") else held.difference_update)(named)
    default = [each | {"IsDefault": True} for each in listener.get("Certificates", [])]
    return {"Certificates": default + [{"CertificateArn": arn, "IsDefault": False} for arn in sorted(held)]}
