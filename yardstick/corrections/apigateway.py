"""A stand-in for API Gateway's REST APIs: moto lacks some of their parts, and most patch operations."""

from __future__ import annotations

import json
from copy import deepcopy
from typing import Any

from . import kept_tags
from .apigateway_patches import apply_patches
from .kept import Kept, Parent
from .modelled import Document, Exchange, Refusal, handles

SERVICE, MISSING, TAKEN = "apigateway", "NotFoundException", "ConflictException"
API = Parent("restApiId", "GetRestApi", "DeleteRestApi")
ARN = "its ARN"
"""No model has a member of this name."""
ON_METHOD = ("restApiId", "resourceId", "httpMethod")


def kind(noun: str, key: tuple[str, ...], create: str = "Create", path: str = "", **more: Any) -> Kept:
    """A kind of object with the usual operations. One with a `path` in its ARN has tags."""
    is_made_up = key[-1].endswith("Id") and create != "Put"
    more["adds"] = ({key[-1]: "{hex:.10}", "id": f"{{{key[-1]}}}"} if is_made_up else {}) | more.get("adds", {})
    if path:
        more["adds"][ARN], more["tagged_by"] = f"arn:aws:apigateway:{{region}}::{path}", ARN
    more.setdefault("parent", API if len(key) > 1 and key[0] == "restApiId" else None)
    operations: Document = {"reads": (f"Get{noun}",), "lists": (f"Get{noun}s",), "delete": f"Delete{noun}"}
    kept = Kept(SERVICE, key, f"{create}{noun}", MISSING, **operations, **more)

    @handles(SERVICE, f"Update{noun}")
    def update(call: Exchange) -> Document:
        held = kept.find(call)
        item = deepcopy(held)
        apply_patches(item, call.input.get("patchOperations", []), call.route.model.output_shape)
        kept.remove(call, held)
        return kept._put(call, item)

    return kept


def escape_policy(item: Document) -> None:
    """AWS returns a policy as the inside of a JSON string, with the API's own ARN spelled out."""
    if item.get("policy") and '\\"' not in item["policy"]:
        policy = item["policy"].replace("execute-api:/", f"{item.get('executionArn')}/")
        item["policy"] = json.dumps(json.dumps(json.loads(policy), separators=(",", ":")))[1:-1].replace("/", "\\/")


def finish_api(call: Exchange, api: Document) -> None:
    api["endpointConfiguration"] = {"types": ["EDGE"], "ipAddressType": "ipv4"} | api.get("endpointConfiguration", {})
    escape_policy(api)
    root = {"restApiId": api["id"], "resourceId": api["rootResourceId"], "id": api["rootResourceId"], "path": "/"}
    RESOURCES._put(call, root)


def finish_resource(call: Exchange, resource: Document) -> None:
    if "parentId" not in resource:
        return
    siblings = {each["id"]: each for each in RESOURCES.all(call) if each["restApiId"] == resource["restApiId"]}
    if resource["parentId"] not in siblings:
        raise Refusal(MISSING, "Invalid Resource identifier specified")
    resource["path"] = f"{siblings[resource['parentId']]['path'].rstrip('/')}/{resource['pathPart']}"
    if any(each["path"] == resource["path"] for each in siblings.values()):
        raise Refusal(TAKEN, f"Another resource with the same parent already has this name: {resource['pathPart']}")


def finish_stage(_: Exchange, stage: Document) -> None:
    stage["cacheClusterStatus"] = "AVAILABLE" if stage.get("cacheClusterEnabled") else "NOT_AVAILABLE"
    if canary := stage.get("canarySettings"):
        stage["canarySettings"] = {"percentTraffic": 0.0, "useStageCache": False} | canary


def finish_domain(call: Exchange, domain: Document) -> None:
    endpoint = {"types": ["EDGE"], "ipAddressType": "ipv4"} | domain.get("endpointConfiguration", {})
    domain["endpointConfiguration"] = endpoint
    if endpoint["types"] == ["PRIVATE"] and "domainNameId" not in domain:
        domain["domainNameId"] = "abcd1234"
        domain[ARN] += "+abcd1234"
    if endpoint["types"] == ["EDGE"]:
        domain |= {"distributionDomainName": "d1a2b3c4.cloudfront.net", "distributionHostedZoneId": "Z2FDTNDATAQYW2"}
    if endpoint["types"] == ["REGIONAL"]:
        domain["regionalDomainName"] = f"d-1a2b3c4d5e.execute-api.{call.region}.amazonaws.com"
        domain["regionalHostedZoneId"] = "ZLY8HYME6SFDD"
    if not domain.get("mutualTlsAuthentication", {}).get("truststoreUri"):
        domain.pop("mutualTlsAuthentication", None)
    domain["domainNameArn"] = domain[ARN]


def finish_mapping(_: Exchange, mapping: Document) -> None:
    mapping["basePath"] = mapping.get("basePath") or "(none)"


def finish_plan_key(call: Exchange, link: Document) -> None:
    key = call.ask("GetApiKey", apiKey=link["keyId"], includeValue=True)
    link |= {"id": key["id"], "name": key["name"], "value": key["value"], "type": link["keyType"]}


MADE = {"createdDate": "{now}"}
APIS = kind(
    "RestApi",
    ("restApiId",),
    path="/restapis/{id}",
    adds=MADE
    | {"rootResourceId": "r{hex:.9}", "apiKeySource": "HEADER", "disableExecuteApiEndpoint": False}
    | {"executionArn": "arn:aws:execute-api:{region}:{account}:{id}"},
    finish=finish_api,
)
RESOURCES = kind("Resource", ("restApiId", "resourceId"), finish=finish_resource)
METHODS = kind("Method", ON_METHOD, "Put", exists=TAKEN, adds={"apiKeyRequired": False})
METHOD_RESPONSES = kind("MethodResponse", (*ON_METHOD, "statusCode"), "Put", exists=TAKEN)
INTEGRATIONS = kind(
    "Integration",
    ON_METHOD,
    "Put",
    adds={"cacheNamespace": "{resourceId}", "passthroughBehavior": "WHEN_NO_MATCH", "responseTransferMode": "BUFFERED"},
)
INTEGRATION_RESPONSES = kind("IntegrationResponse", (*ON_METHOD, "statusCode"), "Put")
GATEWAY_RESPONSES = kind("GatewayResponse", ("restApiId", "responseType"), "Put", adds={"defaultResponse": False})
STAGES = kind(
    "Stage",
    ("restApiId", "stageName"),
    path="/restapis/{restApiId}/stages/{stageName}",
    exists=TAKEN,
    adds=MADE | {"cacheClusterEnabled": False, "tracingEnabled": False},
    finish=finish_stage,
)
PLANS = kind("UsagePlan", ("usagePlanId",), path="/usageplans/{id}")
KEY = {"apiKey": "{hex:.10}", "id": "{apiKey}", "value": "{hex}{hex}", "lastUpdatedDate": "{now}", "enabled": False}
KEYS = kind("ApiKey", ("apiKey",), path="/apikeys/{id}", adds=MADE | KEY | {"stageKeys": []})
kind("Authorizer", ("restApiId", "authorizerId"))
kind("BasePathMapping", ("domainName", "basePath"), exists=TAKEN, finish=finish_mapping)
CERTIFICATE = MADE | {"expirationDate": "2030-01-01T00:00:00Z", "pemEncodedCertificate": "-----BEGIN CERTIFICATE-----"}
kind("ClientCertificate", ("clientCertificateId",), "Generate", "/clientcertificates/{id}", adds=CERTIFICATE)
kind("Deployment", ("restApiId", "deploymentId"), adds=MADE)
kind("DocumentationPart", ("restApiId", "documentationPartId"))
kind(
    "DocumentationVersion",
    ("restApiId", "documentationVersion"),
    exists=TAKEN,
    adds={"version": "{documentationVersion}"},
)
DOMAIN = {"domainNameStatus": "AVAILABLE", "securityPolicy": "TLS_1_2", "routingMode": "BASE_PATH_MAPPING_ONLY"}
kind(
    "DomainName",
    ("domainName",),
    path="/domainnames/{domainName}",
    exists="BadRequestException",
    adds=DOMAIN | {"certificateUploadDate": "{now}"},
    finish=finish_domain,
)
ASSOCIATION = (
    "arn:aws:apigateway:{region}:{account}:/domainnameaccessassociations/{hex}/vpcesource/{accessAssociationSource}"
)
kind(
    "DomainNameAccessAssociation",
    ("domainNameAccessAssociationArn",),
    adds={"domainNameAccessAssociationArn": ASSOCIATION},
    tagged_by="domainNameAccessAssociationArn",
)
kind("Model", ("restApiId", "modelName"), exists=TAKEN, adds={"modelName": "{name}", "id": "{hex:.6}"})
kind("RequestValidator", ("restApiId", "requestValidatorId"), adds={"validateRequestBody": False})
kind("UsagePlanKey", ("usagePlanId", "keyId"), exists=TAKEN, finish=finish_plan_key)
kind("VpcLink", ("vpcLinkId",), path="/vpclinks/{id}", adds={"status": "AVAILABLE"})


def children(call: Exchange, kept: Kept, name: str) -> Document:
    return {each[name]: each for each in kept.matching(call)}


@handles(SERVICE, "GetResource")
def resource_with_methods(call: Exchange) -> Document:
    return RESOURCES.find(call) | {"resourceMethods": children(call, METHODS, "httpMethod")}


@handles(SERVICE, "GetMethod")
def method_with_responses(call: Exchange) -> Document:
    return METHODS.find(call) | {"methodResponses": children(call, METHOD_RESPONSES, "statusCode")}


@handles(SERVICE, "GetIntegration")
def integration_with_responses(call: Exchange) -> Document:
    """Here `httpMethod` is the one by which the backend is called."""
    held = INTEGRATIONS.find(call)
    responses = children(call, INTEGRATION_RESPONSES, "statusCode")
    return held | {"httpMethod": held.get("integrationHttpMethod"), "integrationResponses": responses}


@handles(SERVICE, "GetApiKeys")
def keys_without_values(call: Exchange) -> Document:
    hidden = {} if call.input.get("includeValues") else {"value": None}
    shape = call.route.model.output_shape.members["items"].member
    return {"items": [kept_tags.shown(key, shape) | hidden for key in KEYS.matching(call)]}


@handles(SERVICE, "PutRestApi")
def put_api(call: Exchange) -> Document:
    """Overwriting drops the settings that the document lacks. Its paths make no resources here."""
    api, body = APIS.find(call), call.input["body"]
    info = json.loads(body).get("info", {}) if body.lstrip().startswith(b"{") else {}
    if call.input.get("mode") == "overwrite":
        for name in ("binaryMediaTypes", "description", "minimumCompressionSize", "policy"):
            api.pop(name, None)
        api |= {"apiKeySource": "HEADER", "disableExecuteApiEndpoint": False}
        api["endpointConfiguration"].pop("vpcEndpointIds", None)
    api.update({member: info[name] for name, member in (("title", "name"), ("description",) * 2) if name in info})
    return api


@handles(SERVICE, "DeleteUsagePlan")
def plan_in_use(call: Exchange) -> None:
    if PLANS.find(call).get("apiStages"):
        raise Refusal("BadRequestException", "Cannot delete Usage Plan because there are API Stages associated with it")


@handles(SERVICE, "GetAccount", "UpdateAccount")
def account(call: Exchange) -> Document:
    held = call.store("apigateway account")
    apply_patches(held, call.input.get("patchOperations", []), call.route.model.output_shape)
    limits = {"burstLimit": 5000, "rateLimit": 10000.0}
    return held | {"throttleSettings": limits, "features": ["UsagePlans"], "apiKeyVersion": "4"}


@handles(SERVICE, "GetExport", "GetSdk")
def export(call: Exchange) -> Document:
    body = json.dumps({"stage": STAGES.find(call)["stageName"]}).encode()
    return {"body": body, "contentType": "application/octet-stream", "contentDisposition": "attachment"}
