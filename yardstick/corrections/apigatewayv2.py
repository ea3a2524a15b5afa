"""A stand-in for API Gateway's HTTP and WebSocket APIs: moto lacks some of their parts, and most updates."""

from __future__ import annotations

import json
from typing import Any

from .kept import Kept, Parent
from .modelled import Document, Exchange, Refusal, handles

SERVICE, MISSING = "apigatewayv2", "NotFoundException"
API = Parent("ApiId", "GetApi", "DeleteApi")
ARN = "its ARN"
"""No model has a member of this name."""
MERGED = ("RequestParameters", "ResponseParameters", "StageVariables", "RouteSettings", "DefaultRouteSettings")
"""An update adds to these, where it replaces any other member."""


def without_blanks(value: Any) -> Any:
    """An empty text unsets a member, and a structure that is left with none goes too."""
    if not isinstance(value, dict):
        return value
    cleaned = {name: without_blanks(inner) for name, inner in value.items()}
    return {name: inner for name, inner in cleaned.items() if inner not in ("", {})}


def merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {name: merged(old.get(name), inner) if inner != {} else {} for name, inner in new.items()}
    return new


def kind(noun: str, key: tuple[str, ...], unique: str = "", listing: str = "", **more: Any) -> Kept:
    """A kind of object with the usual five operations. No two siblings have the same `unique` member."""
    finish = more.pop("finish", None)

    def tidy(call: Exchange, item: Document) -> None:
        siblings = [each for each in kept.all(call) if all(each[name] == item[name] for name in key[:-1])]
        for other in siblings:
            if other[key[-1]] == item[key[-1]]:
                item.update({name: merged(other.get(name), item[name]) for name in MERGED if name in item})
            elif unique and other.get(unique, "") == item.get(unique, ""):
                raise Refusal("ConflictException", f"{noun} with key {item.get(unique)} already exists for this API")
        for name in [name for name in item if name != "its tags"]:
            item[name] = without_blanks(item[name])
            if item[name] in ("", {}):
                del item[name]
        if finish:
            finish(call, item)

    more["adds"] = {key[-1]: "{hex:.10}"} | more.get("adds", {})
    more.setdefault("parent", API if len(key) > 1 else None)
    operations: Document = {
        "reads": (f"Get{noun}",),
        "lists": (listing or f"Get{noun}s",),
        "updates": (f"Update{noun}",),
    }
    kept = Kept(SERVICE, key, f"Create{noun}", MISSING, delete=f"Delete{noun}", finish=tidy, **operations, **more)
    return kept


def is_http(call: Exchange) -> bool:
    return bool(APIS.find(call)["ProtocolType"] == "HTTP")


def finish_api(call: Exchange, api: Document) -> None:
    scheme = "https" if api["ProtocolType"] == "HTTP" else "wss"
    api["ApiEndpoint"] = f"{scheme}://{api['ApiId']}.execute-api.{call.region}.amazonaws.com"
    if headers := api.get("CorsConfiguration", {}).get("AllowHeaders"):
        api["CorsConfiguration"]["AllowHeaders"] = [header.lower() for header in headers]


def finish_integration(call: Exchange, integration: Document) -> None:
    integration.setdefault("TimeoutInMillis", 30000 if is_http(call) else 29000)
    if is_http(call):
        integration.pop("PassthroughBehavior", None)
    if integration["IntegrationType"] == "AWS_PROXY" and "IntegrationSubtype" not in integration:
        integration.setdefault("IntegrationMethod", "POST")


def finish_stage(call: Exchange, stage: Document) -> None:
    for settings in (stage.setdefault("DefaultRouteSettings", {}), *stage.get("RouteSettings", {}).values()):
        settings.setdefault("DetailedMetricsEnabled", False)
        if not is_http(call):
            settings.setdefault("DataTraceEnabled", False)
            settings.setdefault("LoggingLevel", "OFF")
        elif "LoggingLevel" in settings or "DataTraceEnabled" in settings:
            raise Refusal("BadRequestException", "Execution logs are not supported on protocolType HTTP")


def finish_domain(call: Exchange, domain: Document) -> None:
    added = {"ApiGatewayDomainName": f"d-1a2b3c4d5e.execute-api.{call.region}.amazonaws.com", "IpAddressType": "ipv4"}
    added |= {"DomainNameStatus": "AVAILABLE", "HostedZoneId": "ZLY8HYME6SFDD"}
    domain["DomainNameConfigurations"] = [added | each for each in domain["DomainNameConfigurations"]]


APIS = kind(
    "Api",
    ("ApiId",),
    adds={
        ARN: "arn:aws:apigateway:{region}::/apis/{ApiId}",
        "ApiKeySelectionExpression": "$request.header.x-api-key",
        "DisableExecuteApiEndpoint": False,
        "IpAddressType": "ipv4",
    },
    tagged_by=ARN,
    finish=finish_api,
)
DOMAINS = kind(
    "DomainName",
    ("DomainName",),
    exists="BadRequestException",
    adds={
        ARN: "arn:aws:apigateway:{region}::/domainnames/{DomainName}",
        "ApiMappingSelectionExpression": "$request.basepath",
        "RoutingMode": "API_MAPPING_ONLY",
    },
    tagged_by=ARN,
    finish=finish_domain,
)
STAGES = kind(
    "Stage",
    ("ApiId", "StageName"),
    exists="ConflictException",
    adds={ARN: "arn:aws:apigateway:{region}::/apis/{ApiId}/stages/{StageName}"},
    tagged_by=ARN,
    finish=finish_stage,
)
ROUTES = kind("Route", ("ApiId", "RouteId"), "RouteKey", adds={"ApiKeyRequired": False, "AuthorizationType": "NONE"})
kind("ApiMapping", ("DomainName", "ApiMappingId"), "ApiMappingKey", parent=None)
kind("Authorizer", ("ApiId", "AuthorizerId"), "Name")
kind("Deployment", ("ApiId", "DeploymentId"), adds={"DeploymentStatus": "DEPLOYED", "AutoDeployed": False})
kind("Integration", ("ApiId", "IntegrationId"), adds={"ConnectionType": "INTERNET"}, finish=finish_integration)
kind("IntegrationResponse", ("ApiId", "IntegrationId", "IntegrationResponseId"), "IntegrationResponseKey")
kind("Model", ("ApiId", "ModelId"), "Name")
kind("RouteResponse", ("ApiId", "RouteId", "RouteResponseId"), "RouteResponseKey")
kind(
    "VpcLink",
    ("VpcLinkId",),
    adds={ARN: "arn:aws:apigateway:{region}::/vpclinks/{VpcLinkId}", "VpcLinkStatus": "AVAILABLE"},
    tagged_by=ARN,
)


@handles(SERVICE, "UpdateDomainName")
def change_truststore(call: Exchange) -> Document:
    held, given = (each.get("MutualTlsAuthentication", {}) for each in (DOMAINS.find(call), call.input))
    truststore = {"TruststoreUri": ""} if given.get("TruststoreUri") == "" else held | given
    return call.forward(call.input | {"MutualTlsAuthentication": truststore})


@handles(SERVICE, "DeleteCorsConfiguration", "DeleteAccessLogSettings")
def delete_setting(call: Exchange) -> Document:
    holder = STAGES if "StageName" in call.input else APIS
    holder.find(call).pop(call.operation.removeprefix("Delete"), None)
    return {}


@handles(SERVICE, "DeleteRouteSettings")
def delete_route_settings(call: Exchange) -> Document:
    if STAGES.find(call).get("RouteSettings", {}).pop(call.input["RouteKey"], None) is None:
        raise Refusal(MISSING, "Unable to find the route's settings")
    return {}


@handles(SERVICE, "DeleteRouteRequestParameter")
def delete_parameter(call: Exchange) -> Document:
    if ROUTES.find(call).get("RequestParameters", {}).pop(call.input["RequestParameterKey"], None) is None:
        raise Refusal(MISSING, "Unable to find the parameter")
    return {}


@handles(SERVICE, "ReimportApi")
def reimport(call: Exchange) -> Document:
    """The document's own details take the place of the API's. Its paths make no routes here."""
    api, body = APIS.find(call), call.input["Body"]
    info = json.loads(body).get("info", {}) if body.lstrip().startswith("{") else {}
    members = {"title": "Name", "version": "Version", "description": "Description"}
    api.update({member: info[name] for name, member in members.items() if name in info})
    return api


@handles(SERVICE, "ExportApi")
def export(call: Exchange) -> Document:
    return {"body": json.dumps({"openapi": "3.0.1", "info": {"title": APIS.find(call)["Name"]}}).encode()}
