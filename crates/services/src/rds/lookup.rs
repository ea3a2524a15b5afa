//! The data sources of RDS's instances and clusters.

use engine::{Context, Definition, JsonExt, call};
use tfplugin::Value;

use super::{cluster, instance};

pub fn instance() -> Definition {
    let search = call("DescribeDBInstances").at("DBInstances");
    Definition::new(super::service())
        .search(search)
        .matching_tags()
        // Only to match the peer, which leaves it unset after a search by tags.
        .unreadable(&["db_instance_identifier"])
        .members(&[
            ("address", "Endpoint.Address"),
            ("ca_cert_identifier", "CACertificateIdentifier"),
            ("db_parameter_groups", "DBParameterGroups.DBParameterGroupName"),
            ("db_subnet_group", "DBSubnetGroup.DBSubnetGroupName"),
            ("hosted_zone_id", "Endpoint.HostedZoneId"),
            ("option_group_memberships", "OptionGroupMemberships.OptionGroupName"),
            ("port", "Endpoint.Port"),
            ("replicate_source_db", "ReadReplicaSourceDBInstanceIdentifier"),
            ("resource_id", "DbiResourceId"),
            ("vpc_security_groups", "VpcSecurityGroups.VpcSecurityGroupId"),
        ])
        .derive("endpoint", instance::endpoint)
        .derive("id", |cx| cx.found.text("DBInstanceIdentifier").into())
}

pub fn instances() -> Definition {
    Definition::new(super::service())
        .search_all(call("DescribeDBInstances").at("DBInstances"))
        .matching_tags()
        .collects("instance_arns", "DBInstanceArn")
        .collects("instance_identifiers", "DBInstanceIdentifier")
}

pub fn cluster() -> Definition {
    // A cluster has no such setting: only a delete names a final snapshot.
    let none = |_: &Context| Value::Null;
    cluster::define()
        .as_data_source()
        .derive("engine_version", |cx| cx.found.text("EngineVersion").into())
        .derive("final_snapshot_identifier", none)
}

pub fn clusters() -> Definition {
    Definition::new(super::service())
        .search_all(call("DescribeDBClusters").at("DBClusters"))
        .collects("cluster_arns", "DBClusterArn")
        .collects("cluster_identifiers", "DBClusterIdentifier")
}
