"""What surrounds a function, and moto lacks or has only in part: sources of events, URLs and other settings."""

from __future__ import annotations

import uuid

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

MISSING = "ResourceNotFoundException"
TAKEN = "ResourceConflictException"
STAMP = "2027-01-02T15:04:05.000+0000"


def function_arn(call: Exchange, name: str) -> str:
    """Of a function that must exist, with any qualifier that the name has."""
    ending = name.rpartition(":function:")[2]
    call.ask("GetFunction", FunctionName=ending.partition(":")[0])
    return call.arn("lambda", f"function:{ending}")


def of_function(call: Exchange, item: Document) -> None:
    name = ":".join(filter(None, (item["FunctionName"], item.get("Qualifier"))))
    item["FunctionArn"] = function_arn(call, name)


def map_source(call: Exchange, item: Document) -> None:
    item.setdefault("UUID", str(uuid.uuid4()))
    item.setdefault("BatchSize", 10 if ":sqs:" in item.get("EventSourceArn", "") else 100)
    item["EventSourceMappingArn"] = call.arn("lambda", f"event-source-mapping:{item['UUID']}")
    item["State"] = "Enabled" if item.get("Enabled", True) else "Disabled"
    of_function(call, item)
    for name in ("FilterCriteria", "MetricsConfig", "ProvisionedPollerConfig", "ScalingConfig"):
        if not any(item.get(name, {}).values()):
            item.pop(name, None)
    for other in MAPPINGS.all(call) if call.operation.startswith("Create") else ():
        if all(other.get(name) == item.get(name) for name in ("EventSourceArn", "FunctionArn", "Topics")):
            raise Refusal(TAKEN, f"An event source mapping already exists, with the UUID {other['UUID']}")


MAPPINGS = Kept(
    "lambda",
    ("UUID",),
    "CreateEventSourceMapping",
    MISSING,
    reads=("GetEventSourceMapping",),
    updates=("UpdateEventSourceMapping",),
    delete="DeleteEventSourceMapping",
    adds={"LastModified": "{now}", "StateTransitionReason": "USER_INITIATED"},
    tagged_by="EventSourceMappingArn",
    finish=map_source,
)


@handles("lambda", "ListEventSourceMappings")
def list_mappings(call: Exchange) -> Document:
    wanted = {"EventSourceArn": call.input.get("EventSourceArn")}
    if name := call.input.get("FunctionName"):
        wanted["FunctionArn"] = function_arn(call, name)
    listed = [it for it in MAPPINGS.all(call) if all(value in (None, it.get(key)) for key, value in wanted.items())]
    return {"EventSourceMappings": listed}


Kept(
    "lambda",
    ("CodeSigningConfigArn",),
    "CreateCodeSigningConfig",
    MISSING,
    reads=("GetCodeSigningConfig",),
    lists=("ListCodeSigningConfigs",),
    updates=("UpdateCodeSigningConfig",),
    delete="DeleteCodeSigningConfig",
    adds={
        "CodeSigningConfigId": "csc-{hex}",
        "CodeSigningConfigArn": "arn:aws:lambda:{region}:{account}:code-signing-config:{CodeSigningConfigId}",
        "CodeSigningPolicies": {"UntrustedArtifactOnDeployment": "Warn"},
        "LastModified": STAMP,
    },
    tagged_by="CodeSigningConfigArn",
)

Kept(
    "lambda",
    ("FunctionName", "Qualifier"),
    "PutFunctionEventInvokeConfig",
    MISSING,
    reads=("GetFunctionEventInvokeConfig",),
    delete="DeleteFunctionEventInvokeConfig",
    adds={"DestinationConfig": {}},
    finish=of_function,
)


def give_url(call: Exchange, item: Document) -> None:
    of_function(call, item)
    if not any(item.get("Cors", {}).values()):
        item.pop("Cors", None)


Kept(
    "lambda",
    ("FunctionName", "Qualifier"),
    "CreateFunctionUrlConfig",
    MISSING,
    reads=("GetFunctionUrlConfig",),
    updates=("UpdateFunctionUrlConfig",),
    delete="DeleteFunctionUrlConfig",
    exists=TAKEN,
    adds={
        "FunctionUrl": "https://{hex}.lambda-url.{region}.on.aws/",
        "InvokeMode": "BUFFERED",
        "CreationTime": STAMP,
        "LastModifiedTime": STAMP,
    },
    finish=give_url,
)


def allocate(call: Exchange, item: Document) -> None:
    of_function(call, item)
    count = item["ProvisionedConcurrentExecutions"]
    item |= {f"{kind}ProvisionedConcurrentExecutions": count for kind in ("Allocated", "Available", "Requested")}


Kept(
    "lambda",
    ("FunctionName", "Qualifier"),
    "PutProvisionedConcurrencyConfig",
    "ProvisionedConcurrencyConfigNotFoundException",
    reads=("GetProvisionedConcurrencyConfig",),
    delete="DeleteProvisionedConcurrencyConfig",
    adds={"Status": "READY"},
    finish=allocate,
)


@handles("lambda", "GetAlias")
def without_empty_routing(call: Exchange) -> Document:
    alias = call.forward()
    if not alias.get("RoutingConfig", {}).get("AdditionalVersionWeights"):
        alias.pop("RoutingConfig", None)
    return alias


@handles("lambda", "GetFunctionRecursionConfig", "PutFunctionRecursionConfig")
def recursion(call: Exchange) -> Document:
    held, arn = call.store("recursive loops"), function_arn(call, call.input["FunctionName"])
    held[arn] = call.input.get("RecursiveLoop", held.get(arn, "Terminate"))
    return {"RecursiveLoop": held[arn]}
