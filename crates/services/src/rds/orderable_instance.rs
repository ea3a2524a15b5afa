//! The data source `aws_rds_orderable_db_instance`.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::Value as Json;

use crate::common::preference::by_preference;
use crate::common::version;

const CHOICES: &[&str] =
    &["engine_latest_version", "preferred_engine_versions", "preferred_instance_classes"];
/// The arguments that AWS cannot search by.
const TRAITS: [(&str, &str); 14] = [
    ("read_replica_capable", "ReadReplicaCapable"),
    ("storage_type", "StorageType"),
    ("supported_engine_modes", "SupportedEngineModes"),
    ("supported_network_types", "SupportedNetworkTypes"),
    ("supports_clusters", "SupportsClusters"),
    ("supports_enhanced_monitoring", "SupportsEnhancedMonitoring"),
    ("supports_global_databases", "SupportsGlobalDatabases"),
    ("supports_iam_database_authentication", "SupportsIAMDatabaseAuthentication"),
    ("supports_iops", "SupportsIops"),
    ("supports_kerberos_authentication", "SupportsKerberosAuthentication"),
    ("supports_multi_az", "MultiAZCapable"),
    ("supports_performance_insights", "SupportsPerformanceInsights"),
    ("supports_storage_autoscaling", "SupportsStorageAutoscaling"),
    ("supports_storage_encryption", "SupportsStorageEncryption"),
];

pub fn lookup() -> Definition {
    let search = call("DescribeOrderableDBInstanceOptions")
        .at("OrderableDBInstanceOptions")
        .with("MaxRecords", 1000)
        .implies(TRAITS.map(|(attribute, _)| attribute).to_vec().leak());
    Definition::new(super::service())
        .search(search)
        .narrow(choose)
        .local(CHOICES)
        .members(&TRAITS)
        .member("availability_zones", "AvailabilityZones.Name")
        .member("instance_class", "DBInstanceClass")
        .derive("id", |cx| cx.found.text("DBInstanceClass").into())
}

/// As with the peer, `false` asks for nothing, and a list for any of its values.
fn has_trait(cx: &Context, offer: &Json, (attribute, member): (&str, &str)) -> bool {
    let wanted = cx.get(attribute).to_json();
    !cx.get(attribute).is_set() || wanted.all("").iter().any(|value| offer.all(member).contains(value))
}

fn choose(cx: &Context, mut offers: Vec<Json>) -> Result<Vec<Json>> {
    offers.retain(|offer| TRAITS.into_iter().all(|named| has_trait(cx, offer, named)));
    let (versions, classes) = (cx.get("preferred_engine_versions"), cx.get("preferred_instance_classes"));
    offers = by_preference(offers, versions, |offer, wanted| offer["EngineVersion"] == wanted);
    offers = by_preference(offers, classes, |offer, wanted| offer["DBInstanceClass"] == wanted);
    if let Some(class) =
        offers.first().filter(|_| classes.is_set()).map(|best| best["DBInstanceClass"].clone())
    {
        offers.retain(|offer| offer["DBInstanceClass"] == class);
    }
    if cx.get("engine_latest_version").is_true() {
        offers
            .sort_by(|left, right| version::compare(left.text("EngineVersion"), right.text("EngineVersion")));
        offers.reverse();
    }
    if CHOICES.iter().any(|path| cx.get(path).is_set()) {
        offers.truncate(1);
    }
    Ok(offers)
}
