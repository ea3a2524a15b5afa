"""A zone of 10,000 records that someone else manages."""

from cloud import Cloud


def given(cloud: Cloud) -> dict[str, object]:
    route53 = cloud.client("route53")
    zone = route53.create_hosted_zone(Name="big.example.com", CallerReference="given")["HostedZone"]["Id"]
    values = {"Type": "A", "TTL": 300, "ResourceRecords": [{"Value": "10.1.0.1"}]}
    for first in range(0, 10_000, 1000):
        records = [{"Name": f"host-{number}.big.example.com", **values} for number in range(first, first + 1000)]
        changes = [{"Action": "CREATE", "ResourceRecordSet": record} for record in records]
        route53.change_resource_record_sets(HostedZoneId=zone, ChangeBatch={"Changes": changes})
    return {"zone_id": zone.rpartition("/")[2]}
