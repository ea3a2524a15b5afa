"""A stand-in for CloudFront, which checks version tags, the counts of lists, and what is still in use."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from .cloudfront_managed import MANAGED
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

SERVICE = "cloudfront"
NO_ENTITY, TAKEN, IN_USE = "EntityNotFound", "EntityAlreadyExists", "CannotDeleteEntityWhileInUse"


def new_id() -> str:
    return f"E{secrets.token_hex(7).upper()[:13]}"


def tags(call: Exchange, arn: str) -> dict[str, str]:
    held: dict[str, str] = call.store("cloudfront tags", regional=False).setdefault(arn, {})
    return held


def add_tags(call: Exchange, arn: str, given: Document) -> None:
    tags(call, arn).update({tag["Key"]: tag.get("Value", "") for tag in given.get("Tags", {}).get("Items", [])})


def check_counts(value: Any) -> None:
    if isinstance(value, dict) and "Quantity" in value and value["Quantity"] != len(value.get("Items", [])):
        raise Refusal("InconsistentQuantities", "The value of Quantity and the size of Items don't match.")
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        check_counts(inner)


def page(items: list[Document]) -> Document:
    return {"Marker": "", "MaxItems": 100, "IsTruncated": False, "Quantity": len(items), "Items": items}


@dataclass
class Kind:
    """Objects with a version tag. Declaring one installs its create, read, update and delete."""

    noun: str
    arn: str
    """The kind's word in an ARN."""
    config: str = ""
    """The member of a write that holds the settings, if it is not the noun and `Config`."""
    errors: tuple[str, str, str] | None = None
    """For one that is missing, whose name is taken, and that is in use."""
    status: str = "Deployed"
    read: str = "Get"
    finish: Callable[[Exchange, Document], None] | None = None
    reply: Callable[[Document], Document] | None = None

    def __post_init__(self) -> None:
        self.config = self.config or f"{self.noun}Config"
        usual = (f"NoSuch{self.noun}", f"{self.noun}AlreadyExists", f"{self.noun}InUse")
        self.missing, self.taken, self.in_use = self.errors or usual
        handles(SERVICE, f"Create{self.noun}")(lambda call: self.create(call, call.input))
        handles(SERVICE, f"{self.read}{self.noun}")(lambda call: self.shown(self.find(call)))
        handles(SERVICE, f"Update{self.noun}")(self.update)
        handles(SERVICE, f"Delete{self.noun}")(self.delete)

    def store(self, call: Exchange) -> dict[str, Document]:
        return call.store(f"cloudfront {self.noun}", regional=False)

    def all(self, call: Exchange) -> list[Document]:
        return [*self.store(call).values(), *MANAGED.get(self.noun, [])]

    def find(self, call: Exchange) -> Document:
        name = next(
            call.input[member] for member in ("Id", "Identifier", "DistributionId", "Name") if member in call.input
        )
        item = next((each for each in self.all(call) if each["Id"] == name), None)
        if item and call.input.get("Stage") == "LIVE":
            item = item.get("live")
        if item is None:
            raise Refusal(self.missing, f"The specified {self.noun} does not exist.", 404)
        return item

    def current(self, call: Exchange) -> Document:
        item = self.find(call)
        if call.input.get("IfMatch") != item["ETag"]:
            raise Refusal("PreconditionFailed", "The request didn't meet the preconditions in a header.", 412)
        return item

    def shown(self, item: Document) -> Document:
        return {"ETag": item["ETag"]} | (self.reply(item) if self.reply else {self.noun: item})

    def flat(self, item: Document) -> Document:
        return dict(item | item.get(self.config, {}))

    def create(self, call: Exchange, given: Document) -> Document:
        name = self.flat(given).get("Name") or self.flat(given)["CallerReference"]
        for other in self.all(call):
            if name == self.flat(other).get("CallerReference") and self.noun != "Distribution":
                return self.shown(other)
            if name in (self.flat(other).get("Name"), self.flat(other).get("CallerReference")):
                raise Refusal(self.taken, f"The name or reference is taken. Already exists: {other['Id']}", 409)
        item = given | {"Id": name if self.noun == "Function" else new_id(), "Status": self.status}
        item["ARN"] = item["Arn"] = f"arn:aws:cloudfront::{ACCOUNT}:{self.arn}/{item['Id']}"
        item["CreatedTime"] = datetime.now(UTC)
        add_tags(call, item["ARN"], given)
        return self.put(call, item)

    def update(self, call: Exchange) -> Document:
        return self.put(call, self.current(call) | call.input)

    def put(self, call: Exchange, item: Document) -> Document:
        check_counts(call.input)
        if self.finish:
            self.finish(call, item)
        self.store(call)[item["Id"]] = item | {"ETag": new_id(), "LastModifiedTime": datetime.now(UTC)}
        return self.shown(self.store(call)[item["Id"]])

    def delete(self, call: Exchange) -> Document:
        item = self.current(call)
        if item.get("DistributionConfig", {}).get("Enabled"):
            raise Refusal("DistributionNotDisabled", "The distribution has not been disabled.", 409)
        if any(f"{item['Id']}'" in str(each["DistributionConfig"]) for each in DISTRIBUTIONS.all(call)):
            raise Refusal(self.in_use, f"The {self.noun} is in use by a distribution.", 409)
        del self.store(call)[item["Id"]]
        return {}


def finish_distribution(call: Exchange, item: Document) -> None:
    config = item["DistributionConfig"]
    behaviours = [config["DefaultCacheBehavior"], *config.get("CacheBehaviors", {}).get("Items", [])]
    if call.operation == "UpdateDistribution":
        needs: list[tuple[Document, tuple[str, ...]]]
        needs = [(config, ("Aliases", "DefaultRootObject", "CacheBehaviors", "Logging", "WebACLId", "HttpVersion"))]
        needs += [(each, ("SmoothStreaming", "FieldLevelEncryptionId", "Compress")) for each in behaviours]
        needs += [(each, ("OriginPath", "CustomHeaders")) for each in config["Origins"]["Items"]]
        for name in (name for holder, names in needs for name in names if name not in holder):
            raise Refusal("IllegalUpdate", f"The '{name}' field is missing.")
    for name in ("Aliases", "OriginGroups", "CacheBehaviors", "CustomErrorResponses"):
        config.setdefault(name, {"Quantity": 0})
    config.setdefault("Logging", {"Enabled": False, "IncludeCookies": False, "Bucket": "", "Prefix": ""})
    for behaviour in behaviours:
        behaviour.setdefault("GrpcConfig", {"Enabled": False})
        if behaviour.get("CachePolicyId") and "ForwardedValues" in behaviour:
            raise Refusal("InvalidArgument", "ForwardedValues cannot be used when a cache policy is associated.")
    for origin in config["Origins"]["Items"]:
        if not origin.get("OriginShield", {}).get("Enabled"):
            origin["OriginShield"] = {"Enabled": False}
        origin.setdefault("OriginAccessControlId", "")
    if config["ViewerCertificate"].setdefault("CloudFrontDefaultCertificate", False):
        config["ViewerCertificate"] |= {"SSLSupportMethod": "vip", "MinimumProtocolVersion": "TLSv1"}
    item |= {"DomainName": f"d{item['Id'][1:].lower()}.cloudfront.net", "InProgressInvalidationBatches": 0}
    for name, member in (("TrustedSigners", "AwsAccountNumber"), ("TrustedKeyGroups", "KeyGroupId")):
        names = sorted({each for behaviour in behaviours for each in behaviour.get(name, {}).get("Items", [])})
        active = [{member: each, "KeyPairIds": {"Quantity": 1, "Items": ["K2JCJMDEHXQW5F"]}} for each in names]
        item[f"Active{name}"] = {"Enabled": bool(active), "Quantity": len(active), "Items": active}


def function_summary(item: Document) -> Document:
    return {"FunctionSummary": item | {"FunctionMetadata": item | {"FunctionARN": item["ARN"]}}}


def connection_summary(item: Document) -> Document:
    return {"ConnectionFunctionSummary": item | {"ConnectionFunctionArn": item["ARN"]}}


def finish_function(_: Exchange, item: Document) -> None:
    item["Stage"] = "DEVELOPMENT"


DISTRIBUTIONS = Kind("Distribution", "distribution", finish=finish_distribution)
CONTROLS = Kind("OriginAccessControl", "origin-access-control")
IDENTITIES = Kind(
    "CloudFrontOriginAccessIdentity",
    "origin-access-identity",
    finish=lambda _, item: item.update(S3CanonicalUserId=item["Id"].lower() * 6),
)
ENTITY = (NO_ENTITY, TAKEN, IN_USE)
VPC_ORIGINS = Kind("VpcOrigin", "vpcorigin", "VpcOriginEndpointConfig", ENTITY)
TRUST_STORES = Kind(
    "TrustStore", "trust-store", "", ENTITY, "active", finish=lambda _, item: item.update(NumberOfCaCertificates=1)
)
FUNCTION_ERRORS = ("NoSuchFunctionExists", "FunctionAlreadyExists", "FunctionInUse")
FUNCTIONS = Kind(
    "Function", "function", "", FUNCTION_ERRORS, "UNPUBLISHED", "Describe", finish_function, function_summary
)
CONNECTION_FUNCTIONS = Kind(
    "ConnectionFunction",
    "connection-function",
    "",
    ENTITY,
    "UNPUBLISHED",
    "Describe",
    finish_function,
    connection_summary,
)
POLICIES = {
    "ListCachePolicies": Kind("CachePolicy", "cache-policy"),
    "ListOriginRequestPolicies": Kind("OriginRequestPolicy", "origin-request-policy"),
    "ListResponseHeadersPolicies": Kind("ResponseHeadersPolicy", "response-headers-policy"),
}
LISTED = {
    "ListDistributions": DISTRIBUTIONS,
    "ListOriginAccessControls": CONTROLS,
    "ListCloudFrontOriginAccessIdentities": IDENTITIES,
    "ListVpcOrigins": VPC_ORIGINS,
}


@handles(SERVICE, "CreateDistributionWithTags")
def create_with_tags(call: Exchange) -> Document:
    return DISTRIBUTIONS.create(call, call.input["DistributionConfigWithTags"])


@handles(SERVICE, "GetDistributionConfig")
def distribution_config(call: Exchange) -> Document:
    return DISTRIBUTIONS.find(call)


@handles(SERVICE, *LISTED)
def summaries(call: Exchange) -> Document:
    kind = LISTED[call.operation]
    return {f"{kind.noun}List": page([kind.flat(item) for item in kind.all(call)])}


@handles(SERVICE, *POLICIES)
def policies(call: Exchange) -> Document:
    kind = POLICIES[call.operation]
    items = [{"Type": item.get("Type", "custom"), kind.noun: item} for item in kind.all(call)]
    return {f"{kind.noun}List": page([it for it in items if it["Type"] == call.input.get("Type", it["Type"])])}


@handles(SERVICE, "ListTrustStores")
def trust_stores(call: Exchange) -> Document:
    return {"TrustStoreList": TRUST_STORES.all(call)}


@handles(SERVICE, "ListFunctions")
def functions(call: Exchange) -> Document:
    return {"FunctionList": page([function_summary(item)["FunctionSummary"] for item in FUNCTIONS.all(call)])}


@handles(SERVICE, "ListConnectionFunctions")
def connection_functions(call: Exchange) -> Document:
    return {"ConnectionFunctions": CONNECTION_FUNCTIONS.all(call)}


@handles(SERVICE, "GetFunction", "GetConnectionFunction")
def code(call: Exchange) -> Document:
    kind = CONNECTION_FUNCTIONS if "Connection" in call.operation else FUNCTIONS
    return kind.find(call) | {"ContentType": "application/octet-stream"}


@handles(SERVICE, "PublishFunction", "PublishConnectionFunction")
def publish(call: Exchange) -> Document:
    kind = CONNECTION_FUNCTIONS if "Connection" in call.operation else FUNCTIONS
    item = kind.current(call)
    item["Status"] = "UNASSOCIATED"
    item["live"] = item | {"Stage": "LIVE", "live": None}
    return kind.shown(item["live"])


@handles(SERVICE, "CreateMonitoringSubscription", "GetMonitoringSubscription", "DeleteMonitoringSubscription")
def monitoring(call: Exchange) -> Document:
    distribution = DISTRIBUTIONS.find(call)
    if call.operation.startswith("Create"):
        distribution["MonitoringSubscription"] = call.input["MonitoringSubscription"]
    if "MonitoringSubscription" not in distribution:
        raise Refusal("NoSuchMonitoringSubscription", "The distribution has no monitoring subscription.", 404)
    if call.operation.startswith("Delete"):
        del distribution["MonitoringSubscription"]
    return distribution


@handles(SERVICE, "TagResource", "UntagResource", "ListTagsForResource")
def tagging(call: Exchange) -> Document:
    arn = call.input["Resource"]
    add_tags(call, arn, call.input)
    for key in call.input.get("TagKeys", {}).get("Items", []):
        tags(call, arn).pop(key, None)
    return {"Tags": {"Items": [{"Key": key, "Value": value} for key, value in tags(call, arn).items()]}}
