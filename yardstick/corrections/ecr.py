"""ECR's cache rules, creation templates and scanning settings."""

from __future__ import annotations

from .kept import Kept
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

RULES = Kept(
    "ecr",
    ("ecrRepositoryPrefix",),
    "CreatePullThroughCacheRule",
    "PullThroughCacheRuleNotFoundException",
    updates=("UpdatePullThroughCacheRule",),
    delete="DeletePullThroughCacheRule",
    exists="PullThroughCacheRuleAlreadyExistsException",
    adds={"registryId": "{account}"},
)

TEMPLATES = Kept(
    "ecr",
    ("prefix",),
    "CreateRepositoryCreationTemplate",
    "TemplateNotFoundException",
    updates=("UpdateRepositoryCreationTemplate",),
    delete="DeleteRepositoryCreationTemplate",
    exists="TemplateAlreadyExistsException",
    adds={"registryId": "{account}", "encryptionConfiguration": {"encryptionType": "AES256"}},
)


@handles("ecr", "DescribePullThroughCacheRules")
def describe_rules(call: Exchange) -> Document:
    wanted = call.input.get("ecrRepositoryPrefixes")
    rules = [rule for rule in RULES.all(call) if not wanted or rule["ecrRepositoryPrefix"] in wanted]
    if wanted and len(rules) < len(wanted):
        raise Refusal(RULES.missing, "The pull through cache rule does not exist")
    return {"pullThroughCacheRules": rules}


@handles("ecr", "DescribeRepositoryCreationTemplates")
def describe_templates(call: Exchange) -> Document:
    wanted = call.input.get("prefixes")
    templates = [each for each in TEMPLATES.all(call) if not wanted or each["prefix"] in wanted]
    return {"registryId": ACCOUNT, "repositoryCreationTemplates": templates}


@handles("ecr", "GetRegistryScanningConfiguration", "PutRegistryScanningConfiguration")
def scanning(call: Exchange) -> Document:
    held = call.store("registry scanning")
    if call.operation.startswith("Put"):
        held.update({"scanType": "BASIC", "rules": []} | call.input)
    settings = held or {"scanType": "BASIC", "rules": []}
    return {"registryId": ACCOUNT, "scanningConfiguration": settings, "registryScanningConfiguration": settings}
