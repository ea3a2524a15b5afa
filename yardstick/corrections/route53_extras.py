"""Route 53: health checks, DNSSEC, and what ties a private zone to a VPC."""

from __future__ import annotations

import secrets

from .modelled import Document, Exchange, Refusal, handles

CHANGED = {"ChangeInfo": {"Id": "/change/C1", "Status": "INSYNC", "SubmittedAt": "2030-01-02T15:04:05Z"}}
KEY = {
    "DigestAlgorithmMnemonic": "SHA-256",
    "DigestAlgorithmType": 2,
    "DigestValue": "0A1B",
    "DNSKEYRecord": "257 3 13 cHVibGlj",
    "DSRecord": "4711 13 2 0A1B",
    "Flag": 257,
    "KeyTag": 4711,
    "PublicKey": "cHVibGlj",
    "SigningAlgorithmMnemonic": "ECDSAP256SHA256",
    "SigningAlgorithmType": 13,
}


@handles("route53", "CreateHealthCheck")
def create_check(call: Exchange) -> Document:
    held, config = call.store("health checks", regional=False), call.input["HealthCheckConfig"]
    for check in held.values():
        if check["CallerReference"] == call.input["CallerReference"]:
            return {"HealthCheck": check}
    defaults: Document = {"Disabled": False, "Inverted": False}
    if config["Type"].startswith(("HTTP", "TCP")):
        is_secure = config["Type"].startswith("HTTPS")
        defaults |= {"EnableSNI": is_secure, "FailureThreshold": 3, "MeasureLatency": False, "RequestInterval": 30}
    elif {"MeasureLatency", "FailureThreshold", "RequestInterval"} & set(config):
        raise Refusal("InvalidInput", "This type of health check must not have an endpoint's settings")
    check = call.input | {"Id": secrets.token_hex(16), "HealthCheckConfig": defaults | config, "HealthCheckVersion": 1}
    held[check["Id"]] = check
    return {"HealthCheck": check}


@handles("route53", "GetHealthCheck", "UpdateHealthCheck", "DeleteHealthCheck")
def on_check(call: Exchange) -> Document:
    held, given = call.store("health checks", regional=False), dict(call.input)
    if not (check := held.get(given.pop("HealthCheckId"))):
        raise Refusal("NoSuchHealthCheck", "A health check with this id does not exist")
    for member in given.pop("ResetElements", []):
        check["HealthCheckConfig"].pop(member, None)
    check["HealthCheckConfig"] |= given
    if call.operation == "DeleteHealthCheck":
        del held[check["Id"]]
    return {"HealthCheck": check}


@handles("route53", "ListHealthChecks")
def list_checks(call: Exchange) -> Document:
    return {"HealthChecks": list(call.store("health checks", regional=False).values()), "IsTruncated": False}


def beside_zone(call: Exchange) -> Document:
    """What moto does not hold of the zone that the call names."""
    zone = call.ask("GetHostedZone", Id=call.input["HostedZoneId"])["HostedZone"]["Id"]
    fresh = {"signing": "NOT_SIGNING", "keys": {}, "authorized": []}
    beside: Document = call.store("beside zones", regional=False).setdefault(zone, fresh)
    return beside


@handles("route53", "GetDNSSEC")
def get_dnssec(call: Exchange) -> Document:
    zone = beside_zone(call)
    return {"Status": {"ServeSignature": zone["signing"]}, "KeySigningKeys": list(zone["keys"].values())}


@handles("route53", "EnableHostedZoneDNSSEC", "DisableHostedZoneDNSSEC")
def switch_signing(call: Exchange) -> Document:
    zone, is_on = beside_zone(call), call.operation.startswith("Enable")
    if is_on and all(key["Status"] != "ACTIVE" for key in zone["keys"].values()):
        raise Refusal("KeySigningKeyWithActiveStatusNotFound", "No key-signing key is active")
    zone["signing"] = "SIGNING" if is_on else "NOT_SIGNING"
    return CHANGED


@handles("route53", "CreateKeySigningKey")
def create_key(call: Exchange) -> Document:
    keys, name = beside_zone(call)["keys"], call.input["Name"]
    if name in keys:
        raise Refusal("KeySigningKeyAlreadyExists", "A key-signing key with this name already exists")
    keys[name] = KEY | call.input | {"KmsArn": call.input["KeyManagementServiceArn"]}
    return CHANGED | {"KeySigningKey": keys[name]}


@handles("route53", "ActivateKeySigningKey", "DeactivateKeySigningKey", "DeleteKeySigningKey")
def on_key(call: Exchange) -> Document:
    keys, name = beside_zone(call)["keys"], call.input["Name"]
    if name not in keys:
        raise Refusal("NoSuchKeySigningKey", "The key-signing key does not exist")
    if call.operation != "DeleteKeySigningKey":
        keys[name]["Status"] = "ACTIVE" if call.operation.startswith("Activate") else "INACTIVE"
    elif keys[name]["Status"] == "ACTIVE":
        raise Refusal("InvalidKeySigningKeyStatus", "An active key-signing key cannot be deleted")
    else:
        del keys[name]
    return CHANGED


@handles(
    "route53",
    "CreateVPCAssociationAuthorization",
    "ListVPCAssociationAuthorizations",
    "DeleteVPCAssociationAuthorization",
)
def authorizations(call: Exchange) -> Document:
    held, vpc = beside_zone(call)["authorized"], call.input.get("VPC")
    if call.operation.startswith("Create") and vpc not in held:
        held.append(vpc)
    if call.operation.startswith("Delete"):
        if vpc not in held:
            raise Refusal("VPCAssociationAuthorizationNotFound", "The VPC is not authorized")
        held.remove(vpc)
    return call.input | {"VPCs": held}


@handles("route53", "AssociateVPCWithHostedZone", "DisassociateVPCFromHostedZone")
def check_association(call: Exchange) -> None:
    held = [vpc["VPCId"] for vpc in call.ask("GetHostedZone", Id=call.input["HostedZoneId"]).get("VPCs", [])]
    is_associated = call.input["VPC"]["VPCId"] in held
    if call.operation.startswith("Associate") and is_associated:
        raise Refusal("ConflictingDomainExists", "The VPC has already been associated with the hosted zone")
    if call.operation.startswith("Disassociate") and not is_associated:
        raise Refusal("VPCAssociationNotFound", "The VPC is not associated with the hosted zone")


@handles("route53", "CreateReusableDelegationSet")
def use_reference_once(call: Exchange) -> None:
    held = call.ask("ListReusableDelegationSets").get("DelegationSets", [])
    if any(each.get("CallerReference") == call.input["CallerReference"] for each in held):
        raise Refusal("DelegationSetAlreadyCreated", "A delegation set has already been created with this reference")
