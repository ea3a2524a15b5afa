"""Load balancers and what hangs from them: whatever a write was given is kept, and attributes have AWS's defaults.

moto answers from an attribute that is named exactly as the member, before one of its own.
"""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from moto.core.responses import ActionResult, EmptyResult
from moto.elbv2.models import ELBv2Backend, FakeAction, FakeLoadBalancer, FakeTargetGroup
from moto.elbv2.responses import ELBV2Response

from .patching import Method, overrides

HEALTH_CHECK = ("HealthCheckEnabled", "HealthCheckPath", "HealthCheckProtocol", "Matcher")
SESSION = {
    "OnUnauthenticatedRequest": "authenticate",
    "Scope": "openid",
    "SessionCookieName": "AWSELBAuthSessionCookie",
    "SessionTimeout": 604800,
}
ARN_KINDS = {"application": "app", "network": "net", "gateway": "gwy"}
LOGS = {"s3.enabled": "false", "s3.bucket": "", "s3.prefix": ""}
LOG_KINDS = {"application": ("access", "connection", "health_check"), "network": ("access",), "gateway": ()}
GROUP_HEALTH = {
    "target_group_health.dns_failover.minimum_healthy_targets.count": "1",
    "target_group_health.dns_failover.minimum_healthy_targets.percentage": "off",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.count": "1",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.percentage": "off",
}
COOKIES = {
    "stickiness.app_cookie.cookie_name": "",
    "stickiness.app_cookie.duration_seconds": "86400",
    "stickiness.lb_cookie.duration_seconds": "86400",
}

FakeLoadBalancer.VALID_ATTRS |= {"health_check_logs.s3.bucket", "health_check_logs.s3.prefix"}


def keep(request: Any, target: Any, *members: str) -> None:
    for member in members:
        if (value := request._get_param(member)) is not None:
            setattr(target, member, deepcopy(value))


def subject(request: Any, member: str) -> Any:
    return request.elbv2_backend._get_resource_by_arn(request._get_param(member))


def as_described(actions: list[dict[str, Any]]) -> list[FakeAction]:
    """A forward to one group is described in both of its forms, and a client secret never is."""
    for action in (actions := deepcopy(actions)):
        if arn := action.get("TargetGroupArn"):
            action.setdefault("ForwardConfig", {"TargetGroups": [{"TargetGroupArn": arn}]})
        if len(groups := action.get("ForwardConfig", {}).get("TargetGroups", [])) == 1:
            action["TargetGroupArn"] = groups[0]["TargetGroupArn"]
        for member in {"AuthenticateCognitoConfig", "AuthenticateOidcConfig"} & action.keys():
            action[member] = SESSION | action[member]
            action[member].pop("ClientSecret", None)
    return [FakeAction(action) for action in actions]


def keep_addresses(request: Any, balancer: Any) -> None:
    mappings = {mapping["SubnetId"]: mapping for mapping in request._get_param("SubnetMappings") or []}
    balancer.AvailabilityZones = [
        {"SubnetId": subnet.id, "LoadBalancerAddresses": [mappings[subnet.id]] if subnet.id in mappings else []}
        for subnet in balancer.subnets
    ]


@overrides(ELBv2Backend)
def _validate_actions(self: Any, original: Method, actions: list[FakeAction]) -> None:
    original([action for action in actions if action.type != "jwt-validation"])


@overrides(ELBv2Backend)
def _validate_conditions(self: Any, original: Method, conditions: list[dict[str, Any]]) -> None:
    original([condition for condition in conditions if "RegexValues" not in str(condition)])


@overrides(ELBV2Response)
def create_load_balancer(self: Any, original: Method) -> Any:
    (balancer,) = (created := original()).result["LoadBalancers"]
    backend, arn = self.elbv2_backend, balancer.arn
    balancer.arn = arn.replace("/app/", f"/{ARN_KINDS[balancer.type]}/")
    backend.load_balancers[balancer.arn] = backend.load_balancers.pop(arn)
    backend.tagging_service.tags[balancer.arn] = backend.tagging_service.tags.pop(arn, {})
    keep(self, balancer, "CustomerOwnedIpv4Pool", "IpamPools")
    keep_addresses(self, balancer)
    balancer.attrs |= {f"{kind}_logs.{key}": value for kind in LOG_KINDS[balancer.type] for key, value in LOGS.items()}
    return created


@overrides(ELBV2Response)
def set_subnets(self: Any, original: Method) -> Any:
    changed = original()
    keep_addresses(self, subject(self, "LoadBalancerArn"))
    return changed


@overrides(ELBV2Response)
def set_security_groups(self: Any, original: Method) -> Any:
    keep(self, subject(self, "LoadBalancerArn"), "EnforceSecurityGroupInboundRulesOnPrivateLinkTraffic")
    return original()


@overrides(ELBV2Response)
def modify_ip_pools(self: Any, _: None) -> Any:
    subject(self, "LoadBalancerArn").IpamPools = self._get_param("IpamPools")
    return EmptyResult()


@overrides(ELBV2Response)
def modify_capacity_reservation(self: Any, _: None) -> Any:
    subject(self, "LoadBalancerArn").reserved = self._get_param("MinimumLoadBalancerCapacity")
    return EmptyResult()


@overrides(ELBV2Response)
def describe_capacity_reservation(self: Any, original: Method) -> Any:
    reserved = getattr(subject(self, "LoadBalancerArn"), "reserved", None)
    return ActionResult(original().result | {"MinimumLoadBalancerCapacity": reserved})


@overrides(ELBV2Response)
def create_target_group(self: Any, original: Method) -> Any:
    (group,) = (created := original()).result["TargetGroups"]
    keep(self, group, "TargetControlPort", *HEALTH_CHECK)
    if group.protocol in ("HTTP", "HTTPS"):
        group.attributes |= COOKIES
    if group.protocol not in (None, "GENEVE"):
        group.attributes |= GROUP_HEALTH
    return created


@overrides(ELBV2Response)
def modify_target_group(self: Any, original: Method) -> Any:
    keep(self, subject(self, "TargetGroupArn"), *HEALTH_CHECK)
    return original()


@overrides(ELBV2Response)
def describe_target_groups(self: Any, original: Method) -> Any:
    """A group lists the load balancers that forward to it now."""
    described = original()
    for group in described.result["TargetGroups"]:
        group.load_balancer_arns = [
            balancer.arn
            for balancer in self.elbv2_backend.load_balancers.values()
            if any(forwards_to(listener, group) for listener in balancer.listeners.values())
        ]
    return described


def forwards_to(listener: Any, group: FakeTargetGroup) -> bool:
    return any(group.arn in str(action.data) for rule in listener.rules.values() for action in rule.actions)


def keep_listener(request: Any, listener: Any) -> None:
    keep(request, listener, "AlpnPolicy", "MutualAuthentication")
    if actions := request._get_param("DefaultActions"):
        listener.default_actions = listener._default_rule[0].actions = as_described(actions)
    if listener.protocol not in ("HTTPS", "TLS"):
        listener.ssl_policy, listener.certificates = None, []


@overrides(ELBV2Response)
def create_listener(self: Any, original: Method) -> Any:
    (listener,) = (created := original()).result["Listeners"]
    keep_listener(self, listener)
    return created


@overrides(ELBV2Response)
def modify_listener(self: Any, original: Method) -> Any:
    """moto would check the actions in CloudFormation's form, and knows only some protocols."""
    held_back = {member: self.params.pop(member, None) for member in ("DefaultActions", "Protocol")}
    (listener,) = (modified := original()).result["Listeners"]
    self.params.update(held_back)
    listener.protocol = held_back["Protocol"] or listener.protocol
    if certificates := self._get_param("Certificates"):
        listener.certificates = [certificate["CertificateArn"] for certificate in certificates]
    keep_listener(self, listener)
    return modified


def keep_rule(request: Any, rule: Any) -> None:
    keep(request, rule, "Conditions", "Transforms")
    if request._get_param("ResetTransforms"):
        rule.Transforms = []
    if actions := request._get_param("Actions"):
        rule.actions = as_described(actions)


@overrides(ELBV2Response)
def create_rule(self: Any, original: Method) -> Any:
    (rule,) = (created := original()).result["Rules"]
    keep_rule(self, rule)
    return created


@overrides(ELBV2Response)
def modify_rule(self: Any, _: Method) -> Any:
    keep_rule(self, rule := subject(self, "RuleArn"))
    return ActionResult({"Rules": [rule]})


@overrides(FakeTargetGroup)
def register(self: Any, original: Method, targets: list[dict[str, Any]]) -> None:
    original(targets)
    for target in targets:
        self.targets[target["Id"]] |= target


@overrides(FakeTargetGroup)
def health_for(self: Any, original: Method, target: dict[str, Any], ec2_backend: Any) -> Any:
    """A target is described with the zone and the server id that it was registered with."""
    health = original(target, ec2_backend)
    health.Target = self.targets.get(target["Id"], {}) | health.target
    return health
