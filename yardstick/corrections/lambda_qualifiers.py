"""What a function has for each qualifier: its ARN, and its policy with the statements as AWS writes them."""

from __future__ import annotations

import json

from .modelled import Document, Exchange, Refusal, handles

CONDITIONS = {
    "EventSourceToken": ("StringEquals", "lambda:EventSourceToken"),
    "FunctionUrlAuthType": ("StringEquals", "lambda:FunctionUrlAuthType"),
    "InvokedViaFunctionUrl": ("Bool", "lambda:InvokedViaFunctionUrl"),
    "PrincipalOrgID": ("StringEquals", "aws:PrincipalOrgID"),
    "SourceAccount": ("StringEquals", "AWS:SourceAccount"),
    "SourceArn": ("ArnLike", "AWS:SourceArn"),
}


def name_in(call: Exchange) -> list[str]:
    """The function's name, then any qualifier."""
    name: list[str] = call.input["FunctionName"].rpartition("function:")[2].split(":")
    return [*name, *filter(None, [call.input.get("Qualifier")])][:2]


def policy(call: Exchange) -> tuple[str, dict[str, Document]]:
    """The ARN that the call is about, and its statements by their ids."""
    name, *qualifier = name_in(call)
    call.ask("GetFunction", FunctionName=name)
    arn = call.arn("lambda", ":".join(["function", name, *qualifier]))
    return arn, call.store("function policies").setdefault(name, {}).setdefault(arn, {})


def principal(name: str) -> Document | str:
    if name.isdigit():
        return {"AWS": f"arn:aws:iam::{name}:root"}
    return name if name == "*" else {"AWS" if name.startswith("arn:") else "Service": name}


@handles("lambda", "AddPermission")
def add_permission(call: Exchange) -> Document:
    (arn, statements), sid = policy(call), call.input["StatementId"]
    if sid in statements:
        raise Refusal("ResourceConflictException", f"The statement id ({sid}) provided already exists.")
    statement: Document = {"Sid": sid, "Effect": "Allow", "Principal": principal(call.input["Principal"])}
    statement |= {"Action": call.input["Action"], "Resource": arn}
    for member, (test, key) in CONDITIONS.items():
        if value := call.input.get(member):
            statement.setdefault("Condition", {}).setdefault(test, {})[key] = "true" if value is True else value
    statements[sid] = statement
    return {"Statement": json.dumps(statement)}


@handles("lambda", "GetPolicy")
def get_policy(call: Exchange) -> Document:
    if not (statements := list(policy(call)[1].values())):
        raise Refusal("ResourceNotFoundException", "The resource you requested does not exist.")
    return {"Policy": json.dumps({"Version": "2012-10-17", "Id": "default", "Statement": statements})}


@handles("lambda", "RemovePermission")
def remove_permission(call: Exchange) -> Document:
    if not policy(call)[1].pop(call.input["StatementId"], None):
        raise Refusal("ResourceNotFoundException", "The statement is not found in the resource policy.")
    return {}


@handles("lambda", "DeleteFunction")
def delete_function(call: Exchange) -> None:
    name, *qualifier = name_in(call)
    if not qualifier:
        call.store("function policies").pop(name, None)


@handles("lambda", "GetFunction")
def get_qualified(call: Exchange) -> Document | None:
    """The ARN ends in the qualifier that was asked for, and no reservation is no member."""
    name, *qualifier = name_in(call)
    if not qualifier:
        return None
    reply = call.forward()
    reply["Configuration"]["FunctionArn"] = call.arn("lambda", ":".join(["function", name, *qualifier]))
    return {member: value for member, value in reply.items() if value != {}}
