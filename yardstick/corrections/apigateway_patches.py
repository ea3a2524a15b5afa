"""API Gateway's patch operations, applied by the model of the object that they change."""

from __future__ import annotations

import re
from typing import Any

from .modelled import Document, Refusal

METHOD_SETTINGS = {
    "metrics/enabled": ("metricsEnabled", False),
    "logging/loglevel": ("loggingLevel", None),
    "logging/dataTrace": ("dataTraceEnabled", False),
    "throttling/burstLimit": ("throttlingBurstLimit", 5000),
    "throttling/rateLimit": ("throttlingRateLimit", 10000.0),
    "caching/enabled": ("cachingEnabled", False),
    "caching/ttlInSeconds": ("cacheTtlInSeconds", 300),
    "caching/dataEncrypted": ("cacheDataEncrypted", False),
    "caching/requireAuthorizationForCacheControl": ("requireAuthorizationForCacheControl", True),
    "caching/unauthorizedCacheControlHeaderStrategy": (
        "unauthorizedCacheControlHeaderStrategy",
        "SUCCEED_WITH_RESPONSE_HEADER",
    ),
}
"""By the end of its path, each setting's member and default."""


def apply_patches(item: Document, patches: list[Document], shape: Any) -> None:
    for patch in patches:
        path = patch["path"][1:]
        steps = [step.replace("~1", "/").replace("~0", "~") for step in path.split("/")]
        if "methodSettings" in shape.members and steps[0] not in shape.members:
            patch_method_settings(item.setdefault("methodSettings", {}), path, patch, shape.members["methodSettings"])
        elif steps[0] == "apiStages":
            patch_plan_stages(item.setdefault("apiStages", []), path, patch, shape.members["apiStages"].member)
        else:
            edit(item, ["restApiId"] if steps == ["restapiId"] else steps, patch, shape)


def edit(holder: Document, steps: list[str], patch: Document, shape: Any) -> None:
    name, *rest = steps
    if shape.type_name != "map" and name not in getattr(shape, "members", ()):
        raise Refusal("BadRequestException", f"Invalid patch path {patch['path']}")
    inner, value = shape.value if shape.type_name == "map" else shape.members[name], patch.get("value", "")
    if inner.type_name == "list":
        entry, held = rest[0] if rest else value, holder.get(name, [])
        others = [each for each in held if each != entry]
        holder[name] = {"add": [*others, entry], "remove": others, "replace": [value]}[patch["op"]]
    elif rest:
        edit(holder.setdefault(name, {}), rest, patch, inner)
    elif patch["op"] == "remove" or (value == "" and shape.type_name != "map"):
        holder.pop(name, None)
    else:
        parsers: dict[str, Any] = {"boolean": lambda text: text == "true", "integer": int, "double": float}
        holder[name] = parsers.get(inner.type_name, str)(value)


def patch_method_settings(methods: Document, path: str, patch: Document, shape: Any) -> None:
    if patch["op"] == "remove":
        if methods.pop(path, None) is None:
            raise Refusal(
                "BadRequestException", "Cannot remove method setting: there is no method setting for this method"
            )
        return
    method, group, name = path.rsplit("/", 2)
    settings = methods.setdefault(method, dict(METHOD_SETTINGS.values()))
    edit(settings, [METHOD_SETTINGS[f"{group}/{name}"][0]], patch, shape.value)


def patch_plan_stages(stages: list[Document], path: str, patch: Document, shape: Any) -> None:
    match = re.fullmatch(r"apiStages/([^/]+)/throttle/(.+?)(?:/(rateLimit|burstLimit))?", path)
    api, name = (match[1] if match else patch["value"]).split(":")
    held = next((each for each in stages if (each["apiId"], each["stage"]) == (api, name)), None)
    if not match and patch["op"] == "add":
        stages.extend([] if held else [{"apiId": api, "stage": name}])
    elif held is None:
        raise Refusal("NotFoundException", f"Invalid API Stage specified: {api}:{name}")
    elif match:
        edit(held, ["throttle", *filter(None, match.group(2, 3))], patch, shape)
    else:
        stages.remove(held)
