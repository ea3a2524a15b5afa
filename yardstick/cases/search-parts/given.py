"""A domain, which the peer would wait ten minutes for."""

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, str]:
    made = cloud.client("opensearch").create_domain(DomainName="main", AdvancedSecurityOptions={"Enabled": True})
    return {"domain_arn": made["DomainStatus"]["ARN"]}
