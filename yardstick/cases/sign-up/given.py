"""Two web ACLs, a type that tfaws does not serve."""

from __future__ import annotations

from typing import Any

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, Any]:
    waf = cloud.client("wafv2", "eu-west-1")
    held = {acl["Name"]: acl["ARN"] for acl in waf.list_web_acls(Scope="REGIONAL")["WebACLs"]}
    for name in {"first", "second"} - set(held):
        metrics = {"SampledRequestsEnabled": False, "CloudWatchMetricsEnabled": False, "MetricName": name}
        made = waf.create_web_acl(Name=name, Scope="REGIONAL", DefaultAction={"Allow": {}}, VisibilityConfig=metrics)
        held[name] = made["Summary"]["ARN"]
    return {"web_acls": held}
