"""A stand-in for Cognito's user pools, in which an update resets whatever it leaves out, as AWS documents."""

from __future__ import annotations

from . import kept_tags
from .kept import Kept, Parent
from .modelled import Document, Exchange, Refusal, handles

SERVICE, MISSING, INVALID = "cognito-idp", "ResourceNotFoundException", "InvalidParameterException"
POOL = Parent("UserPoolId", "DescribeUserPool", "DeleteUserPool")
RECOVERY = [{"Priority": 1, "Name": "verified_email"}, {"Priority": 2, "Name": "verified_phone_number"}]
PASSWORDS = {"MinimumLength": 8} | {f"Require{kind}": True for kind in ("Uppercase", "Lowercase", "Numbers", "Symbols")}
POOL_DEFAULTS: Document = {
    "AccountRecoverySetting": {"RecoveryMechanisms": RECOVERY},
    "AdminCreateUserConfig": {},
    "DeletionProtection": "INACTIVE",
    "EmailConfiguration": {"EmailSendingAccount": "COGNITO_DEFAULT"},
    "LambdaConfig": {},
    "MfaConfiguration": "OFF",
    "Policies": {},
    "UserAttributeUpdateSettings": {"AttributesRequireVerificationBeforeUpdate": []},
    "UserPoolTier": "ESSENTIALS",
    "VerificationMessageTemplate": {"DefaultEmailOption": "CONFIRM_WITH_CODE"},
}
CLIENT_DEFAULTS: Document = {
    "AllowedOAuthFlowsUserPoolClient": False,
    "AuthSessionValidity": 3,
    "EnablePropagateAdditionalUserContextData": False,
    "EnableTokenRevocation": True,
    "RefreshTokenValidity": 30,
}
TWINS = {
    "EmailVerificationMessage": "EmailMessage",
    "EmailVerificationSubject": "EmailSubject",
    "SmsVerificationMessage": "SmsMessage",
}
FACTORS = ("SmsMfaConfiguration", "SoftwareTokenMfaConfiguration", "EmailMfaConfiguration", "WebAuthnConfiguration")
TEXTS = "name given_name family_name middle_name nickname preferred_username profile picture website email gender"
TEXTS += " zoneinfo locale phone_number address"


def standard(name: str, kind: str = "String", least: str = "0", most: str = "2048") -> Document:
    limits: dict[str, Document] = {
        "String": {"StringAttributeConstraints": {"MinLength": least, "MaxLength": most}},
        "Number": {"NumberAttributeConstraints": {"MinValue": least}},
    }
    flags = {"DeveloperOnlyAttribute": False, "Mutable": name != "sub", "Required": name == "sub"}
    return {"Name": name, "AttributeDataType": kind} | flags | limits.get(kind, {})


STANDARD = [standard("sub", least="1"), standard("birthdate", least="10", most="10"), standard("updated_at", "Number")]
STANDARD += [
    *map(standard, TEXTS.split()),
    *(standard(f"{to}_verified", "Boolean") for to in ("email", "phone_number")),
]


def add_attributes(pool: Document, given: list[Document]) -> None:
    held = {each["Name"]: each for each in pool.get("SchemaAttributes", STANDARD)}
    for each in given:
        attribute: Document = {"DeveloperOnlyAttribute": False, "Mutable": False, "Required": False} | each
        if each["Name"] not in held:
            attribute["Name"] = f"{'dev:' if each.get('DeveloperOnlyAttribute') else ''}custom:{each['Name']}"
            if each["AttributeDataType"] == "String":
                attribute.setdefault("StringAttributeConstraints", {})
        held[attribute["Name"]] = held.get(attribute["Name"], {}) | attribute
    pool["SchemaAttributes"] = list(held.values())


def reset_omitted(call: Exchange, item: Document, spared: tuple[str, ...], defaults: Document) -> None:
    for name in set(call.route.model.input_shape.members) - set(call.input) - set(spared):
        item.pop(name, None)
    item.update({name: value for name, value in defaults.items() if name not in item})


def finish_pool(call: Exchange, pool: Document) -> None:
    reset_omitted(call, pool, ("UserPoolId", "UserPoolTier"), POOL_DEFAULTS)
    pool[kept_tags.HELD] = pool["UserPoolTags"] = dict(call.input.get("UserPoolTags", {}))
    add_attributes(pool, call.input.get("Schema", []))
    passwords = {"TemporaryPasswordValidityDays": 7} | pool["Policies"].get("PasswordPolicy", PASSWORDS)
    signing_in = {"SignInPolicy": {"AllowedFirstAuthFactors": ["PASSWORD"]}}
    pool["Policies"] = signing_in | pool["Policies"] | {"PasswordPolicy": passwords}
    days = passwords["TemporaryPasswordValidityDays"]
    by_admins = {"AllowAdminCreateUserOnly": False, "UnusedAccountValidityDays": days}
    pool["AdminCreateUserConfig"] = by_admins | pool["AdminCreateUserConfig"]
    template = pool["VerificationMessageTemplate"] = dict(pool["VerificationMessageTemplate"])
    for outer, inner in TWINS.items():
        if text := template.get(inner) or pool.get(outer):
            pool[outer] = template[inner] = text
    if functions := pool["LambdaConfig"]:
        if "PreTokenGeneration" in functions:
            first = {"LambdaArn": functions["PreTokenGeneration"], "LambdaVersion": "V1_0"}
            functions.setdefault("PreTokenGenerationConfig", first)
        arn = functions.get("PreTokenGenerationConfig", {}).get("LambdaArn")
        if arn and functions.setdefault("PreTokenGeneration", arn) != arn:
            raise Refusal(INVALID, "Cannot use PreTokenGenerationLambda and its config with different ARNs")


def finish_client(call: Exchange, client: Document) -> None:
    reset_omitted(call, client, ("ClientId", "ClientSecret", "TokenValidityUnits"), CLIENT_DEFAULTS)
    client.setdefault("TokenValidityUnits", {})
    if client.pop("GenerateSecret", False):
        client["ClientSecret"] = client["ClientId"] * 3
    if analytics := client.get("AnalyticsConfiguration"):
        analytics.setdefault("UserDataShared", False)
        analytics.setdefault("RoleArn", "arn:aws:iam::123456789012:role/aws-service-role/cognito-idp.amazonaws.com/a")


POOLS = Kept(
    SERVICE,
    ("UserPoolId",),
    "CreateUserPool",
    MISSING,
    reads=("DescribeUserPool",),
    lists=("ListUserPools",),
    updates=("UpdateUserPool",),
    delete="DeleteUserPool",
    adds={
        "UserPoolId": "{region}_{hex:.9}",
        "Id": "{UserPoolId}",
        "Arn": "arn:aws:cognito-idp:{region}:{account}:userpool/{Id}",
        "CreationDate": "{now}",
        "LastModifiedDate": "{now}",
        "EstimatedNumberOfUsers": 0,
    },
    renames={"PoolName": "Name"},
    tagged_by="Arn",
    finish=finish_pool,
)
Kept(
    SERVICE,
    ("UserPoolId", "ClientId"),
    "CreateUserPoolClient",
    MISSING,
    reads=("DescribeUserPoolClient",),
    lists=("ListUserPoolClients",),
    updates=("UpdateUserPoolClient",),
    delete="DeleteUserPoolClient",
    adds={"ClientId": "{hex}"},
    finish=finish_client,
    parent=POOL,
)
DOMAINS = Kept(
    SERVICE,
    ("Domain",),
    "CreateUserPoolDomain",
    INVALID,
    updates=("UpdateUserPoolDomain",),
    exists=INVALID,
    adds={
        "AWSAccountId": "{account}",
        "CloudFrontDistribution": "d{hex:.13}.cloudfront.net",
        "ManagedLoginVersion": 1,
        "S3Bucket": "aws-cognito-prod-assets",
        "Status": "ACTIVE",
        "Version": "20260101000000",
    },
)


@handles(SERVICE, "DescribeUserPoolDomain", "DeleteUserPoolDomain")
def domain(call: Exchange) -> Document:
    held = next((each for each in DOMAINS.all(call) if each["Domain"] == call.input["Domain"]), {})
    if call.operation.startswith("Delete"):
        if not held:
            raise Refusal(INVALID, "No such domain or user pool exists.")
        DOMAINS.remove(call, held)
    return {"DomainDescription": held}


@handles(SERVICE, "DeleteUserPool")
def protected(call: Exchange) -> None:
    if POOLS.find(call)["DeletionProtection"] == "ACTIVE":
        raise Refusal(INVALID, "The user pool cannot be deleted because deletion protection is activated.")


@handles(SERVICE, "AddCustomAttributes")
def add_custom_attributes(call: Exchange) -> Document:
    add_attributes(POOLS.find(call), call.input["CustomAttributes"])
    return {}


@handles(SERVICE, "SetUserPoolMfaConfig", "GetUserPoolMfaConfig")
def second_factors(call: Exchange) -> Document:
    pool = POOLS.find(call)
    if call.operation.startswith("Set"):
        pool["its factors"] = {name: call.input[name] for name in FACTORS if name in call.input}
        pool["MfaConfiguration"] = call.input.get("MfaConfiguration", "OFF")
    return {"MfaConfiguration": pool["MfaConfiguration"]} | dict(pool.get("its factors", {}))
