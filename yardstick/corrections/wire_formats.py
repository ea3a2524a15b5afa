"""Turns requests and replies into documents of the API model and back, with moto's and botocore's codecs."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import parse_qs, unquote

import botocore.parsers
import botocore.serialize
import botocore.session
from botocore.awsrequest import HeadersDict, create_request_object, prepare_request_dict
from moto.core.exceptions import ServiceException
from moto.core.parse import PROTOCOL_PARSERS
from moto.core.request import determine_request_protocol
from moto.core.serialize import get_serializer_class
from moto.core.utils import get_service_model
from werkzeug.wrappers import Request, Response

Document = dict[str, Any]


class Refusal(Exception):
    """AWS's error. With no status, it has the one that the model gives its code, or else 400."""

    def __init__(self, code: str, message: str = "", status: int | None = None) -> None:
        super().__init__(f"{code}: {message}")
        self.code, self.message, self.status = code, message or code, status


@dataclass
class Route:
    """The operation that a request calls, and how."""

    service: str
    model: Any
    protocol: str
    labels: dict[str, str]

    def read_input(self, request: Request) -> Document:
        parts = {"method": request.method, "body": request.get_data(), "headers": request.headers}
        parts |= {"values": request.values, "url_path": request.path, "url_params": self.labels}
        parser: Any = PROTOCOL_PARSERS[self.protocol](self.model)
        return dict(parser.parse(parts))

    def read_reply(self, response: Response) -> Document:
        shape = _botocore_model(self.service).operation_model(self.model.name).output_shape
        raw = {"body": response.get_data(), "headers": HeadersDict(response.headers.items())}
        parser = botocore.parsers.create_parser(self.protocol)
        reply: Document = parser.parse(raw | {"status_code": response.status_code}, shape)
        reply.pop("ResponseMetadata", None)
        if response.status_code >= 300:
            error = reply.get("Error", {})
            raise Refusal(error.get("Code") or "EmulatorGap", error.get("Message", ""), response.status_code)
        return reply

    def write_reply(self, reply: object) -> Response:
        written = get_serializer_class(self.service, self.protocol)(self.model).serialize(reply)
        return Response(written["body"], written["status_code"], dict(written["headers"]))

    def write_refusal(self, refusal: Refusal) -> Response:
        response = self.write_reply(ServiceException(refusal.code, refusal.message))
        response.status_code = refusal.status or response.status_code
        return response


def route(services: tuple[str, ...], signing_name: str, request: Request) -> Route | None:
    """None unless the request calls one of these services."""
    # S3 Control signs as S3, and its paths are the narrower.
    for service in sorted(services, reverse=True):
        if service.startswith(_SIGNS_AS.get(signing_name, signing_name)) or service == signing_name:
            found = _route_in(service, signing_name, request)
            if found:
                return found
    return None


_SIGNS_AS = {"elasticloadbalancing": "elb", "monitoring": "cloudwatch", "s3express": "s3", "states": "stepfunctions"}
_SIGNS_AS |= {"aoss": "opensearchserverless", "elasticfilesystem": "efs", "es": "opensearch"}


def _route_in(service: str, signing_name: str, request: Request) -> Route | None:
    model = get_service_model(service)
    if model.signing_name != signing_name.removesuffix("express"):
        return None
    if model.protocol.startswith("rest"):
        return _rest_route(service, request)
    request.get_data()  # Keeps the body, which reading the form would otherwise use up.
    if request.values.get("Version", model.api_version) != model.api_version:
        return None
    named = request.values.get("Action") or request.headers.get("X-Amz-Target") or request.path
    name = re.split("[./]", named)[-1]
    if name not in model.operation_names:
        return None
    return Route(service, model.operation_model(name), determine_request_protocol(model, request), {})  # type: ignore[arg-type]


def _rest_route(service: str, request: Request) -> Route | None:
    if service == "s3" and request.path.startswith("/v20180820/"):
        return None
    given = {*request.args, *(name.lower() for name, _ in request.headers)}
    given |= {f"{name}={value}" for name, value in request.args.items()}
    # As it was sent, since a slash inside an ARN is then still escaped.
    sent = re.sub(r"^https?://[^/]+", "", request.environ["RAW_URI"]).partition("?")[0]
    for operation, path, marks in _rest_operations(service):
        if operation.http["method"] == request.method and marks <= given and (match := path.fullmatch(sent)):
            labels = {name.replace("__", "-"): unquote(value) for name, value in match.groupdict().items()}
            return Route(service, operation, operation.service_model.protocol, labels)
    return None


@cache
def _rest_operations(service: str) -> list[tuple[Any, re.Pattern[str], set[str]]]:
    """Each operation, its path, and the parameters and headers that it requires. The narrowest come first."""
    model, found = get_service_model(service), []
    for operation in map(model.operation_model, model.operation_names):
        path, _, query = str(operation.http["requestUri"]).partition("?")
        # A group's name may hold no hyphen.
        path = re.sub(r"\{[\w-]+\}", lambda label: str(label[0]).replace("-", "__"), path)
        pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", re.sub(r"\{(\w+)\+\}", r"(?P<\1>.+)", path.rstrip("/")))
        marks = {f"{name}={values[0]}".rstrip("=") for name, values in parse_qs(query, keep_blank_values=True).items()}
        shape: Any = operation.input_shape
        for place in (shape.members[name].serialization for name in (shape.required_members if shape else ())):
            if place.get("location") in ("querystring", "header"):
                marks.add(place["name"] if place["location"] == "querystring" else place["name"].lower())
        found.append((operation, re.compile(f"{pattern}/?"), marks))
    return sorted(found, key=lambda each: (each[0].deprecated, -len(each[2]), each[1].groups))


def request_for(service: str, operation: str, region: str, members: Document) -> tuple[Route, Request]:
    """A request as a client would send it. moto reads only the scope of its signature."""
    model = _botocore_model(service)
    serializer = botocore.serialize.create_serializer(model.resolved_protocol, include_validation=False)
    parts = serializer.serialize_to_request(members, model.operation_model(operation))
    prepare_request_dict(parts, "http://127.0.0.1")
    sent = create_request_object(parts).prepare()
    scope = f"AWS4-HMAC-SHA256 Credential=test/20000101/{region}/{model.signing_name}/aws4_request"
    base, _, query = sent.url.partition("?")
    request = Request.from_values(
        base.removeprefix("http://127.0.0.1"),
        "http://127.0.0.1",
        query,
        method=sent.method,
        data=sent.body or b"",
        headers={**sent.headers, "Authorization": scope},
    )
    found = _route_in(service, model.signing_name, request)
    assert found, f"{service} {operation} has no route"
    return found, request


@cache
def _botocore_model(service: str) -> Any:
    return botocore.session.get_session().get_service_model(service)
