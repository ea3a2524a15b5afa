"""The account's own settings, and a simulator that knows only plain Allow and Deny statements."""

from __future__ import annotations

import json
from fnmatch import fnmatchcase
from typing import Any

from .modelled import Document, Exchange, Refusal, handles

FEATURES = ("RootCredentialsManagement", "RootSessions")
ISSUER = {"IssuerIdentifier": "https://a1b2c3.tokens.sts.global.api.aws"}


def settings(call: Exchange) -> Document:
    return call.store("iam settings", regional=False)


@handles("iam", "SetSecurityTokenServicePreferences")
def keep_token_version(call: Exchange) -> Document:
    settings(call)["token version"] = int(call.input["GlobalEndpointTokenVersion"][1])
    return {}


@handles("iam", "GetAccountSummary")
def show_token_version(call: Exchange) -> Document:
    reply = call.forward()
    reply["SummaryMap"]["GlobalEndpointTokenVersion"] = settings(call).get("token version", 1)
    return reply


@handles("iam", "DeleteAccountAlias")
def delete_only_that_alias(call: Exchange) -> None:
    if call.input["AccountAlias"] not in call.ask("ListAccountAliases")["AccountAliases"]:
        raise Refusal("NoSuchEntity", "The account alias cannot be found.")


@handles("iam", *(f"{verb}Organizations{name}" for verb in ("Enable", "Disable") for name in FEATURES))
@handles("iam", "ListOrganizationsFeatures")
def organizations_features(call: Exchange) -> Document:
    verb, _, feature = call.operation.partition("Organizations")
    settings(call)[feature] = verb == "Enable"
    return {"OrganizationId": "o-a1b2c3d4e5", "EnabledFeatures": list(filter(settings(call).get, FEATURES))}


@handles("iam", "EnableOutboundWebIdentityFederation")
def enable_federation(call: Exchange) -> Document:
    if settings(call).get("federation"):
        raise Refusal("FeatureEnabled")
    settings(call)["federation"] = True
    return ISSUER


@handles("iam", "DisableOutboundWebIdentityFederation", "GetOutboundWebIdentityFederationInfo")
def use_federation(call: Exchange) -> Document:
    if not settings(call).get("federation"):
        raise Refusal("FeatureDisabled")
    settings(call)["federation"] = call.operation.startswith("Get")
    return ISSUER | {"JwtVendingEnabled": True}


@handles("iam", "SimulatePrincipalPolicy")
def simulate(call: Exchange) -> Document:
    """Judges by the policies in the input alone."""
    policies = [json.loads(policy) for policy in call.input.get("PolicyInputList", ())]
    statements = [statement for policy in policies for statement in listed(policy["Statement"])]
    resources = call.input.get("ResourceArns") or ["*"]
    results = [judge(statements, action, arn) for action in call.input["ActionNames"] for arn in resources]
    return {"EvaluationResults": results, "IsTruncated": False}


def judge(statements: list[Document], action: str, resource: str) -> Document:
    def covers(statement: Document) -> bool:
        asked = {"Action": action, "Resource": resource}
        return all(any(fnmatchcase(asked[name], each) for each in listed(statement[name])) for name in asked)

    effects = {statement["Effect"] for statement in statements if covers(statement)}
    source = {"SourcePolicyId": "PolicyInputList.1", "SourcePolicyType": "none"}
    return {
        "EvalActionName": action,
        "EvalResourceName": resource,
        "EvalDecision": "explicitDeny" if "Deny" in effects else "allowed" if effects else "implicitDeny",
        "MatchedStatements": [source] if effects else [],
    }


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
