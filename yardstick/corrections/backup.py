"""AWS Backup's vaults, plans and selections. moto lacks updates, selections and a vault's settings."""

from __future__ import annotations

import secrets

from . import kept_tags
from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

ARN = "arn:aws:backup:{region}:{account}"
MISSING = "ResourceNotFoundException"
LOCK = ("Locked", "MaxRetentionDays", "MinRetentionDays")

VAULTS = Kept(
    "backup",
    ("BackupVaultName",),
    "CreateBackupVault",
    # AWS does not say whether a vault exists.
    "AccessDeniedException",
    reads=("DescribeBackupVault", "ListRecoveryPointsByBackupVault"),
    lists=("ListBackupVaults",),
    updates=("PutBackupVaultAccessPolicy", "PutBackupVaultLockConfiguration", "PutBackupVaultNotifications"),
    delete="DeleteBackupVault",
    exists="AlreadyExistsException",
    adds={
        "BackupVaultArn": ARN + ":backup-vault:{BackupVaultName}",
        "EncryptionKeyArn": "arn:aws:kms:{region}:{account}:key/backup",
        "NumberOfRecoveryPoints": 0,
        "VaultType": "BACKUP_VAULT",
    },
    renames={"BackupVaultTags": "Tags"},
    tagged_by="BackupVaultArn",
    finish=lambda call, vault: vault.update({"Locked": True} if "Lock" in call.operation else {}),
)


def serve_setting(noun: str, members: tuple[str, ...], has_read: bool) -> None:
    @handles("backup", f"DeleteBackupVault{noun}", *[f"GetBackupVault{noun}"] * has_read)
    def setting(call: Exchange) -> Document:
        vault = VAULTS.find(call)
        if members[0] not in vault:
            raise Refusal(MISSING, f"The vault has no {noun}")
        for member in members if call.operation.startswith("Delete") else ():
            vault.pop(member, None)
        return vault


serve_setting("AccessPolicy", ("Policy",), has_read=True)
serve_setting("Notifications", ("SNSTopicArn", "BackupVaultEvents"), has_read=True)
serve_setting("LockConfiguration", LOCK, has_read=False)


def settle_plan(_: Exchange, plan: Document) -> None:
    plan["VersionId"] = secrets.token_hex(8)
    plan["AdvancedBackupSettings"] = plan["BackupPlan"].get("AdvancedBackupSettings")
    for rule in plan["BackupPlan"]["Rules"]:
        rule.setdefault("ScheduleExpression", "cron(0 5 ? * * *)")


PLANS = Kept(
    "backup",
    ("BackupPlanId",),
    "CreateBackupPlan",
    MISSING,
    reads=("GetBackupPlan",),
    lists=("ListBackupPlans",),
    updates=("UpdateBackupPlan",),
    delete="DeleteBackupPlan",
    adds={"BackupPlanId": "{hex}", "BackupPlanArn": ARN + ":backup-plan:{hex}"},
    renames={"BackupPlanTags": "Tags"},
    tagged_by="BackupPlanArn",
    finish=settle_plan,
)


def settle_selection(call: Exchange, selection: Document) -> None:
    PLANS.find(call)
    kinds = ("StringEquals", "StringLike", "StringNotEquals", "StringNotLike")
    chosen = selection["BackupSelection"]
    chosen["Conditions"] = {kind: [] for kind in kinds} | chosen.get("Conditions", {})


SELECTIONS = Kept(
    "backup",
    ("BackupPlanId", "SelectionId"),
    "CreateBackupSelection",
    MISSING,
    reads=("GetBackupSelection",),
    lists=("ListBackupSelections",),
    delete="DeleteBackupSelection",
    adds={"SelectionId": "{hex}"},
    finish=settle_selection,
)


@handles("backup", "DeleteBackupPlan")
def guard_plan(call: Exchange) -> None:
    if SELECTIONS.matching(call):
        raise Refusal("InvalidRequestException", "Related backup plan selections must be deleted prior to backup plan")


@handles("backup", "UntagResource")
def untag(call: Exchange) -> Document:
    for item in VAULTS.all(call) + PLANS.all(call):
        if call.input["ResourceArn"] in item.values():
            for key in call.input["TagKeyList"]:
                kept_tags.of(item).pop(key, None)
    return {}
