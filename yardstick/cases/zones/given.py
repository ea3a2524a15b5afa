"""A public zone with records, a private one of the same name, and two VPCs."""

from typing import Any

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, Any]:
    ec2, route53 = cloud.client("ec2"), cloud.client("route53")
    vpcs = [ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"] for _ in range(2)]
    public = route53.create_hosted_zone(Name="example.org", CallerReference="a", HostedZoneConfig={"Comment": "Ours"})
    private = route53.create_hosted_zone(
        Name="example.org", CallerReference="b", VPC={"VPCId": vpcs[0], "VPCRegion": "eu-west-1"}
    )
    zones = [zone["HostedZone"]["Id"].removeprefix("/hostedzone/") for zone in (public, private)]
    route53.change_tags_for_resource(
        ResourceType="hostedzone", ResourceId=zones[0], AddTags=[{"Key": "Team", "Value": "web"}]
    )
    plain = {"Name": "www.example.org", "Type": "A", "TTL": 60, "ResourceRecords": [{"Value": "192.0.2.1"}]}
    alias = {"HostedZoneId": zones[0], "DNSName": "www.example.org", "EvaluateTargetHealth": False}
    weighted = {"Name": "web.example.org", "Type": "A", "SetIdentifier": "a", "Weight": 5, "AliasTarget": alias}
    changes = [{"Action": "CREATE", "ResourceRecordSet": each} for each in (plain, weighted)]
    route53.change_resource_record_sets(HostedZoneId=zones[0], ChangeBatch={"Changes": changes})
    return {"given": {"public": zones[0], "private": zones[1], "vpcs": vpcs}}
