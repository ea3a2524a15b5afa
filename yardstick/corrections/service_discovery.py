"""Cloud Map, in place of moto's: each operation succeeds at once."""

from __future__ import annotations

import secrets

from .kept import Kept
from .modelled import Document, Exchange, Refusal, handles

SERVICE = "servicediscovery"
ARN = "arn:aws:servicediscovery:{region}:{account}:"
KINDS = {"Http": "HTTP", "PrivateDns": "DNS_PRIVATE", "PublicDns": "DNS_PUBLIC"}


def finish_namespace(call: Exchange, namespace: Document) -> None:
    namespace["Type"] = KINDS[call.operation.removeprefix("Create").removesuffix("Namespace")]
    zone = {} if namespace["Type"] == "HTTP" else {"HostedZoneId": f"Z{secrets.token_hex(8).upper()}"}
    namespace["Properties"] = {"HttpProperties": {"HttpName": namespace["Name"]}, "DnsProperties": zone}
    call.input["Id"] = namespace["Id"]


NAMESPACES = Kept(
    SERVICE,
    ("Id",),
    "CreateHttpNamespace",
    "NamespaceNotFound",
    reads=("GetNamespace",),
    lists=("ListNamespaces",),
    delete="DeleteNamespace",
    adds={"Id": "ns-{hex}", "Arn": ARN + "namespace/{Id}"},
    tagged_by="Arn",
    finish=finish_namespace,
)


def finish_service(call: Exchange, service: Document) -> None:
    service.setdefault("NamespaceId", service.get("DnsConfig", {}).get("NamespaceId"))
    call.ask("GetNamespace", Id=service["NamespaceId"])
    service.setdefault("Type", "DNS_HTTP" if "DnsConfig" in service else "HTTP")
    if "HealthCheckCustomConfig" in service:
        service["HealthCheckCustomConfig"] = {"FailureThreshold": 1}


SERVICES = Kept(
    SERVICE,
    ("Id",),
    "CreateService",
    "ServiceNotFound",
    reads=("GetService",),
    lists=("ListServices",),
    delete="DeleteService",
    adds={"Id": "srv-{hex}", "Arn": ARN + "service/{Id}"},
    tagged_by="Arn",
    finish=finish_service,
)
INSTANCES = Kept(
    SERVICE,
    ("ServiceId", "InstanceId"),
    "RegisterInstance",
    "InstanceNotFound",
    reads=("GetInstance",),
    lists=("ListInstances",),
    delete="DeregisterInstance",
    adds={"Id": "{InstanceId}"},
)


def succeeded(call: Exchange, **targets: str) -> Document:
    name = secrets.token_hex(16)
    call.store("cloud map operations")[name] = {"Id": name, "Status": "SUCCESS", "Targets": targets}
    return {"OperationId": name}


@handles(SERVICE, "GetOperation")
def get_operation(call: Exchange) -> Document:
    return {"Operation": call.store("cloud map operations")[call.input["OperationId"]]}


@handles(SERVICE, *(f"Create{kind}Namespace" for kind in KINDS))
def create_namespace(call: Exchange) -> Document:
    NAMESPACES._create(call)
    return succeeded(call, NAMESPACE=call.input["Id"])


@handles(SERVICE, *(f"Update{kind}Namespace" for kind in KINDS))
def update_namespace(call: Exchange) -> Document:
    NAMESPACES.find(call).update(call.input["Namespace"])
    return succeeded(call)


@handles(SERVICE, "UpdateService")
def update_service(call: Exchange) -> Document:
    service, change = SERVICES.find(call), dict(call.input["Service"])
    for member in ("Description", "HealthCheckConfig"):
        service.pop(member, None)
    if "DnsConfig" in change:
        change["DnsConfig"] = service["DnsConfig"] | change["DnsConfig"]
    service |= change
    return succeeded(call)


@handles(SERVICE, "DeleteNamespace", "RegisterInstance", "DeregisterInstance")
def as_operation(call: Exchange) -> Document:
    call.forward()
    return succeeded(call)


@handles(SERVICE, "ListNamespaces")
def list_namespaces(call: Exchange) -> Document:
    def meets(namespace: Document, wanted: Document) -> bool:
        return namespace["Type" if wanted["Name"] == "TYPE" else "Name"] in wanted["Values"]

    filters = call.input.get("Filters", ())
    return {"Namespaces": [it for it in NAMESPACES.all(call) if all(meets(it, each) for each in filters)]}


@handles(SERVICE, "ListServices")
def list_services(call: Exchange) -> Document:
    filters = call.input.get("Filters", ())
    return {
        "Services": [it for it in SERVICES.all(call) if all(it["NamespaceId"] in each["Values"] for each in filters)]
    }


@handles(SERVICE, "DeleteService")
def only_without_instances(call: Exchange) -> None:
    if any(instance["ServiceId"] == call.input["Id"] for instance in INSTANCES.all(call)):
        raise Refusal("ResourceInUse", "Service contains registered instances")
