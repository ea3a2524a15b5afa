"""What moto's Organizations lacks: an account's state, a change of its name, and one account for each email."""

from __future__ import annotations

from moto.organizations.models import organizations_backends

from .kept import items_at
from .modelled import ACCOUNT, Document, Exchange, handles

ACCOUNTS_AT = {"DescribeAccount": "Account", "ListAccounts": "Accounts", "ListAccountsForParent": "Accounts"}


@handles("organizations", *ACCOUNTS_AT)
def with_state(call: Exchange) -> Document:
    reply = call.forward()
    for account in items_at(reply, ACCOUNTS_AT[call.operation]):
        account["State"] = "ACTIVE" if account["Status"] == "ACTIVE" else "CLOSED"
    return reply


@handles("account", "PutAccountName")
def rename(call: Exchange) -> Document:
    account = organizations_backends[ACCOUNT]["aws"].get_account_by_id(call.input["AccountId"])
    account.name = call.input["AccountName"]
    return {}


@handles("organizations", "CreateAccount")
def one_for_each_email(call: Exchange) -> Document | None:
    if all(account["Email"] != call.input["Email"] for account in call.ask("ListAccounts")["Accounts"]):
        return None
    return {"CreateAccountStatus": {"Id": "car-0000000000", "State": "FAILED", "FailureReason": "EMAIL_ALREADY_EXISTS"}}
