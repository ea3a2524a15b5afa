"""Systems Manager's activations, which moto lacks."""

from __future__ import annotations

from .kept import Kept
from .modelled import Document, Exchange, handles

ACTIVATIONS = Kept(
    "ssm",
    ("ActivationId",),
    "CreateActivation",
    "InvalidActivation",
    delete="DeleteActivation",
    adds={
        "ActivationId": "{hex}",
        "ActivationCode": "code-{hex}",
        "ExpirationDate": "2099-01-01T00:00:00Z",
        "Expired": False,
        "RegistrationLimit": 1,
        "RegistrationsCount": 0,
    },
)


@handles("ssm", "DescribeActivations")
def describe_activations(call: Exchange) -> Document:
    wanted = [name for each in call.input.get("Filters", ()) for name in each["FilterValues"]]
    return {"ActivationList": [it for it in ACTIVATIONS.all(call) if not wanted or it["ActivationId"] in wanted]}
