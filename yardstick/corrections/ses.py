"""A stand-in for the identities of SES, which its two APIs share. A domain is verified at once."""

from __future__ import annotations

import secrets

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

BEHAVIOURS = {"UseDefaultValue": "USE_DEFAULT_VALUE", "RejectMessage": "REJECT_MESSAGE"}


def sign(identity: Document, given: Document) -> None:
    is_own, length = "DomainSigningPrivateKey" in given, given.get("NextSigningKeyLength", "RSA_2048_BIT")
    tokens = [given["DomainSigningSelector"]] if is_own else [secrets.token_hex(16) for _ in range(3)]
    identity["DkimAttributes"] = {"SigningEnabled": True, "Status": "PENDING", "Tokens": tokens}
    identity["DkimAttributes"] |= {"SigningAttributesOrigin": "EXTERNAL" if is_own else "AWS_SES"}
    if not is_own:
        lengths = {"NextSigningKeyLength": length, "CurrentSigningKeyLength": length}
        identity["DkimAttributes"] |= lengths | {"LastKeyGenerationTimestamp": identity["made"]}


def finish(call: Exchange, identity: Document) -> None:
    is_domain = "@" not in identity["EmailIdentity"]
    identity |= {"IdentityType": "DOMAIN" if is_domain else "EMAIL_ADDRESS", "Policies": {}, "notifications": {}}
    identity |= {"VerifiedForSendingStatus": is_domain, "VerificationStatus": "SUCCESS" if is_domain else "PENDING"}
    identity |= {"MailFromAttributes": {"BehaviorOnMxFailure": "USE_DEFAULT_VALUE"}, "FeedbackForwardingStatus": True}
    sign(identity, call.input.get("DkimSigningAttributes", {}))


IDENTITIES = Kept(
    "sesv2",
    ("EmailIdentity",),
    "CreateEmailIdentity",
    "NotFoundException",
    reads=("GetEmailIdentity", "GetEmailIdentityPolicies"),
    delete="DeleteEmailIdentity",
    exists="AlreadyExistsException",
    adds={"arn": "arn:aws:ses:{region}:{account}:identity/{EmailIdentity}", "made": "{now}", "token": "{hex}"},
    tagged_by="arn",
    finish=finish,
)


def by_name(call: Exchange) -> dict[str, Document]:
    return {identity["EmailIdentity"]: identity for identity in IDENTITIES.all(call)}


def named(call: Exchange) -> Document:
    """The identity that a call of either API names, perhaps by its ARN."""
    if "EmailIdentity" in call.input:
        return IDENTITIES.find(call)
    name = call.input["Identity"].rpartition("identity/")[2]
    if name not in by_name(call):
        raise Refusal("InvalidParameterValue", f"Identity <{name}> does not exist.")
    return by_name(call)[name]


@handles("sesv2", *(f"PutEmailIdentity{kind}Attributes" for kind in ("ConfigurationSet", "DkimSigning", "Feedback")))
def put_attributes(call: Exchange) -> Document:
    if "Dkim" in call.operation:
        sign(named(call), call.input.get("SigningAttributes", {}))
    elif "Feedback" in call.operation:
        named(call)["FeedbackForwardingStatus"] = call.input.get("EmailForwardingEnabled", False)
    else:
        named(call)["ConfigurationSetName"] = call.input.get("ConfigurationSetName")
    return {}


@handles("ses", "SetIdentityMailFromDomain")
@handles("sesv2", "PutEmailIdentityMailFromAttributes")
def set_mail_from(call: Exchange) -> Document:
    behaviour = BEHAVIOURS[call.input.get("BehaviorOnMXFailure", "UseDefaultValue")]
    named(call)["MailFromAttributes"] = {"BehaviorOnMxFailure": behaviour} | call.input
    return {}


@handles("ses", "PutIdentityPolicy", "DeleteIdentityPolicy")
@handles("sesv2", "CreateEmailIdentityPolicy", "UpdateEmailIdentityPolicy", "DeleteEmailIdentityPolicy")
def set_policy(call: Exchange) -> Document:
    policies, name = named(call)["Policies"], call.input["PolicyName"]
    if call.operation.startswith("Create") and name in policies:
        raise Refusal("AlreadyExistsException", f"Policy <{name}> already exists")
    policies.pop(name, None)
    if "Policy" in call.input:
        policies[name] = call.input["Policy"]
    return {}


@handles("ses", "GetIdentityPolicies")
def get_policies(call: Exchange) -> Document:
    held = by_name(call).get(call.input["Identity"].rpartition("identity/")[2], {}).get("Policies", {})
    return {"Policies": {name: held[name] for name in call.input["PolicyNames"] if name in held}}


@handles("ses", "VerifyDomainIdentity", "VerifyDomainDkim", "VerifyEmailIdentity")
def verify(call: Exchange) -> Document:
    name = call.input.get("Domain") or call.input["EmailAddress"]
    if name not in by_name(call):
        call.ask("CreateEmailIdentity", "sesv2", EmailIdentity=name)
    return first_form(by_name(call)[name])


@handles("ses", "DeleteIdentity")
def delete(call: Exchange) -> Document:
    if identity := by_name(call).get(call.input["Identity"]):
        IDENTITIES.remove(call, identity)
    return {}


@handles("ses", "ListIdentities")
def list_identities(call: Exchange) -> Document:
    return {"Identities": list(by_name(call))}


@handles("ses", "SetIdentityNotificationTopic", "SetIdentityHeadersInNotificationsEnabled")
def set_notifications(call: Exchange) -> Document:
    kind = call.input["NotificationType"]
    if "Topic" in call.operation:
        named(call)["notifications"][f"{kind}Topic"] = call.input.get("SnsTopic")
    else:
        named(call)["notifications"][f"HeadersIn{kind}NotificationsEnabled"] = call.input["Enabled"]
    return {}


@handles(
    "ses", *(f"GetIdentity{kind}Attributes" for kind in ("Verification", "Dkim", "MailFromDomain", "Notification"))
)
def get_attributes(call: Exchange) -> Document:
    held = {name: by_name(call).get(name.rpartition("identity/")[2]) for name in call.input["Identities"]}
    return {call.operation.removeprefix("GetIdentity"): {name: first_form(it) for name, it in held.items() if it}}


def first_form(identity: Document) -> Document:
    """The identity in the members of the first API."""
    mail_from = identity["MailFromAttributes"]
    return dict(identity["notifications"]) | {
        "VerificationStatus": identity["VerificationStatus"].title(),
        "VerificationToken": identity["token"] if identity["IdentityType"] == "DOMAIN" else None,
        "DkimEnabled": True,
        "DkimVerificationStatus": "Pending",
        "DkimTokens": identity["DkimAttributes"]["Tokens"],
        "ForwardingEnabled": identity["FeedbackForwardingStatus"],
        "MailFromDomain": mail_from.get("MailFromDomain"),
        "BehaviorOnMXFailure": next(old for old, new in BEHAVIOURS.items() if new == mail_from["BehaviorOnMxFailure"]),
    }
