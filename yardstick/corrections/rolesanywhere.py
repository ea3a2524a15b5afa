"""IAM Roles Anywhere, which moto lacks."""

from __future__ import annotations

from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange

EVENTS = ("CA_CERTIFICATE_EXPIRY", "END_ENTITY_CERTIFICATE_EXPIRY")


def _switch(call: Exchange, item: Document) -> None:
    if call.operation.startswith(("Enable", "Disable")):
        item["enabled"] = call.operation.startswith("Enable")


def _finish_anchor(call: Exchange, anchor: Document) -> None:
    _switch(call, anchor)
    if call.operation == "CreateTrustAnchor":
        default = {"channel": "ALL", "configuredBy": "rolesanywhere.amazonaws.com", "enabled": True, "threshold": 45}
        given = {each["event"]: each | {"configuredBy": ACCOUNT} for each in anchor.get("notificationSettings", ())}
        anchor["notificationSettings"] = [default | {"event": event} | given.get(event, {}) for event in EVENTS]


for noun, stem, path, defaults, finish in (
    ("Profile", "profile", "profile", {"durationSeconds": 3600}, _switch),
    ("TrustAnchor", "trustAnchor", "trust-anchor", {}, _finish_anchor),
):
    Kept(
        "rolesanywhere",
        (f"{stem}Id",),
        f"Create{noun}",
        "ResourceNotFoundException",
        reads=(f"Get{noun}",),
        lists=(f"List{noun}s",),
        updates=(f"Update{noun}", f"Enable{noun}", f"Disable{noun}"),
        delete=f"Delete{noun}",
        adds={f"{stem}Id": "{hex}", f"{stem}Arn": f"arn:aws:rolesanywhere:{{region}}:{{account}}:{path}/{{hex}}"}
        | {"enabled": False}
        | defaults,
        tagged_by=f"{stem}Arn",
        finish=finish,
    )
