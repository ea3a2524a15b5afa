"""Resource Access Manager. The emulator has one account, so a share with that account stands for one from another."""

from __future__ import annotations

from . import kept_tags
from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

MISSING = "UnknownResourceException"
OTHER_ACCOUNT = "444455556666"
ENTITIES = {"principals": "PRINCIPAL", "resourceArns": "RESOURCE"}

SHARES = Kept(
    "ram",
    key=("resourceShareArn",),
    create="CreateResourceShare",
    updates=("UpdateResourceShare",),
    delete="DeleteResourceShare",
    missing=MISSING,
    adds={
        "allowExternalPrincipals": True,
        "owningAccountId": "{account}",
        "resourceShareArn": "arn:aws:ram:{region}:{account}:resource-share/{hex}",
        "status": "ACTIVE",
    },
    ended={"status": "DELETED"},
    tagged_by="resourceShareArn",
)


def named_shares(call: Exchange) -> list[Document]:
    arns = call.input.get("resourceShareArns")
    shares = [share for share in SHARES.all(call) if not arns or share["resourceShareArn"] in arns]
    if arns and not shares:
        raise Refusal(MISSING, f"ResourceShare {arns[0]} could not be found.")
    if call.input.get("resourceOwner") == "OTHER-ACCOUNTS":
        return [share for share in shares if share.get("invitation") == "ACCEPTED"]
    if call.input.get("resourceOwner") == "SELF":
        return [share for share in shares if "invitation" not in share]
    return shares


def associations(shares: list[Document], kind: str) -> list[Document]:
    held = [(share, each) for share in shares for each in share.get("associations", {}).values()]
    ended = {"status": "DISASSOCIATED"}
    return [
        each | (ended if share["status"] == "DELETED" else {})
        for share, each in held
        if each["associationType"] == kind
    ]


@handles("ram", "GetResourceShares")
def get_shares(call: Exchange) -> Document:
    shares = named_shares(call)
    for member, held in {"name": "name", "resourceShareStatus": "status"}.items():
        shares = [share for share in shares if call.input.get(member, share[held]) == share[held]]
    for each in call.input.get("tagFilters", []):
        shares = [share for share in shares if kept_tags.of(share).get(each["tagKey"]) in each["tagValues"]]
    shape = call.route.model.output_shape.members["resourceShares"].member
    return {"resourceShares": [kept_tags.shown(share, shape) for share in shares]}


@handles("ram", "ListResourceSharePermissions")
def list_permissions(call: Exchange) -> Document:
    return {"permissions": [{"arn": arn} for arn in SHARES.find(call).get("permissionArns", [])]}


@handles("ram", "AssociateResourceShare", "DisassociateResourceShare")
def associate(call: Exchange) -> Document:
    share, changed = SHARES.find(call), []
    for member, kind in ENTITIES.items():
        for entity in call.input.get(member, []):
            status = "ASSOCIATING" if entity.isdigit() else "ASSOCIATED"
            changed.append({"resourceShareArn": share["resourceShareArn"], "associatedEntity": entity})
            changed[-1] |= {"associationType": kind, "status": status if call.operation[0] == "A" else "DISASSOCIATED"}
            share.setdefault("associations", {})[entity] = changed[-1]
            # Whoever leaves is invited again at once.
            if entity == ACCOUNT:
                share |= {"invitation": "PENDING", "owningAccountId": OTHER_ACCOUNT}
    return {"resourceShareAssociations": changed}


@handles("ram", "GetResourceShareAssociations")
def get_associations(call: Exchange) -> Document:
    entity = call.input.get("principal") or call.input.get("resourceArn")
    held = associations(named_shares(call), call.input["associationType"])
    return {"resourceShareAssociations": [each for each in held if entity in (None, each["associatedEntity"])]}


@handles("ram", "ListResources")
def list_resources(call: Exchange) -> Document:
    held = associations(named_shares(call), "RESOURCE")
    return {"resources": [{"arn": each["associatedEntity"]} for each in held if each["status"] == "ASSOCIATED"]}


def invitation(share: Document) -> Document:
    return {
        "receiverAccountId": ACCOUNT,
        "resourceShareArn": share["resourceShareArn"],
        "resourceShareInvitationArn": share["resourceShareArn"].replace("share/", "share-invitation/"),
        "resourceShareName": share["name"],
        "senderAccountId": OTHER_ACCOUNT,
        "status": share["invitation"],
    }


@handles("ram", "GetResourceShareInvitations")
def get_invitations(call: Exchange) -> Document:
    held = [invitation(share) for share in named_shares(call) if "invitation" in share]
    arns = call.input.get("resourceShareInvitationArns")
    return {
        "resourceShareInvitations": [each for each in held if not arns or each["resourceShareInvitationArn"] in arns]
    }


@handles("ram", "AcceptResourceShareInvitation")
def accept(call: Exchange) -> Document:
    arn = call.input["resourceShareInvitationArn"].replace("share-invitation/", "share/")
    share = next(share for share in SHARES.all(call) if share["resourceShareArn"] == arn)
    if share["invitation"] == "ACCEPTED":
        raise Refusal("ResourceShareInvitationAlreadyAcceptedException")
    share["invitation"], share["associations"][ACCOUNT]["status"] = "ACCEPTED", "ASSOCIATED"
    return {"resourceShareInvitation": invitation(share)}
