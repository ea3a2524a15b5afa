"""200 subnets, 200 records and 100 roles."""

import json

from cloud import Cloud

STATEMENT = {"Effect": "Allow", "Action": "sts:AssumeRole", "Principal": {"Service": "ec2.amazonaws.com"}}
TRUST = json.dumps({"Version": "2012-10-17", "Statement": [STATEMENT]})


def given(cloud: Cloud) -> dict[str, object]:
    ec2, route53, iam = cloud.client("ec2"), cloud.client("route53"), cloud.client("iam")
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"]
    subnets = [ec2.create_subnet(VpcId=vpc, CidrBlock=f"10.0.{number}.0/24")["Subnet"] for number in range(200)]

    zone = route53.create_hosted_zone(Name="old.example.com", CallerReference="given")["HostedZone"]["Id"]
    values = {"Type": "A", "TTL": 300, "ResourceRecords": [{"Value": "10.1.0.1"}]}
    records = [{"Name": f"host-{number}.old.example.com", **values} for number in range(200)]
    changes = [{"Action": "CREATE", "ResourceRecordSet": record} for record in records]
    route53.change_resource_record_sets(HostedZoneId=zone, ChangeBatch={"Changes": changes})

    for number in range(100):
        iam.create_role(RoleName=f"role-{number}", AssumeRolePolicyDocument=TRUST)
    return {"vpc_id": vpc, "zone_id": zone.rpartition("/")[2], "subnets": [it["SubnetId"] for it in subnets]}
