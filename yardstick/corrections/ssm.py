"""Systems Manager's activations and associations, which moto lacks."""

from __future__ import annotations

from . import kept_tags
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


def _replace_association(call: Exchange, association: Document) -> None:
    """An update clears whatever it leaves out."""
    own = {name: association[name] for name in ("AssociationId", "Name", "Overview", kept_tags.HELD)}
    association.clear()
    association.update({"DocumentVersion": "$DEFAULT"} | call.input | own)


ASSOCIATIONS = Kept(
    "ssm",
    ("AssociationId",),
    "CreateAssociation",
    "AssociationDoesNotExist",
    reads=("DescribeAssociation",),
    lists=("ListAssociations",),
    updates=("UpdateAssociation",),
    delete="DeleteAssociation",
    adds={"AssociationId": "{hex}", "Overview": {"Status": "Success"}},
    tagged_by="AssociationId",
    finish=_replace_association,
)
