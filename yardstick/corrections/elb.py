"""Classic load balancers: attributes and listeners are kept whole, and a VPC's balancer names its security group."""

from __future__ import annotations

from .kept import items_at
from .modelled import ACCOUNT, Document, Exchange, Refusal, handles

DEFAULTS = {
    "AccessLog": {"Enabled": False},
    "AdditionalAttributes": [{"Key": "elb.http.desyncmitigationmode", "Value": "defensive"}],
    "ConnectionDraining": {"Enabled": False, "Timeout": 300},
    "ConnectionSettings": {"IdleTimeout": 60},
    "CrossZoneLoadBalancing": {"Enabled": False},
}
DEFAULT_CHECK = {"Target": "TCP:80", "Interval": 30, "Timeout": 5, "HealthyThreshold": 10, "UnhealthyThreshold": 2}


def balancer(call: Exchange) -> Document:
    (found,) = call.ask("DescribeLoadBalancers", LoadBalancerNames=[call.input["LoadBalancerName"]])[
        "LoadBalancerDescriptions"
    ]
    return dict(found)


@handles("elb", "DescribeLoadBalancerAttributes", "ModifyLoadBalancerAttributes")
def attributes(call: Exchange) -> Document:
    held = call.store("elb attributes").setdefault(balancer(call)["LoadBalancerName"], dict(DEFAULTS))
    given = dict(call.input.get("LoadBalancerAttributes", {}))
    if draining := given.pop("ConnectionDraining", None):
        held["ConnectionDraining"] = held["ConnectionDraining"] | (
            draining if draining["Enabled"] else {"Enabled": False}
        )
    held.update(given)
    return {"LoadBalancerAttributes": held}


@handles("elb", "DeleteLoadBalancer")
def forget_attributes(call: Exchange) -> None:
    call.store("elb attributes").pop(call.input["LoadBalancerName"], None)


@handles("elb", "DeregisterInstancesFromLoadBalancer")
def deregister(call: Exchange) -> None:
    if any(instance not in balancer(call).get("Instances", []) for instance in call.input["Instances"]):
        raise Refusal("InvalidInstance", "The instance is not registered with this load balancer")


@handles("elb", "DescribeLoadBalancers")
def with_defaults(call: Exchange) -> Document:
    reply = call.forward()
    for each in reply["LoadBalancerDescriptions"]:
        if not each.get("HealthCheck", {}).get("Target"):
            each["HealthCheck"] = DEFAULT_CHECK
        for group in each.get("SecurityGroups", [])[:1]:
            found = call.ask("DescribeSecurityGroups", "ec2", Filters=[{"Name": "group-id", "Values": [group]}])
            for described in found["SecurityGroups"]:
                each["SourceSecurityGroup"] = {"OwnerAlias": ACCOUNT, "GroupName": described["GroupName"]}
    return reply


@handles("elb", "CreateLoadBalancer", "CreateLoadBalancerListeners")
def keep_instance_protocols(call: Exchange) -> None:
    """moto gives an instance the protocol of its listener."""
    call.forward()
    for listener in call.input["Listeners"]:
        key = (call.input["LoadBalancerName"], listener["LoadBalancerPort"])
        call.store("elb protocols")[key] = listener.get("InstanceProtocol", listener["Protocol"]).upper()


@handles("elb", "DescribeLoadBalancers")
def with_instance_protocols(call: Exchange) -> Document:
    reply = call.forward()
    for each in reply["LoadBalancerDescriptions"]:
        for listener in items_at(each, "ListenerDescriptions.Listener"):
            key = (each["LoadBalancerName"], listener["LoadBalancerPort"])
            listener["InstanceProtocol"] = call.store("elb protocols")[key]
    return reply


@handles("elb", "DeleteLoadBalancerListeners")
def delete_each_listener(call: Exchange) -> Document:
    """Given several ports, moto deletes none."""
    for port in call.input["LoadBalancerPorts"]:
        call.forward(call.input | {"LoadBalancerPorts": [port]})
    return {}
