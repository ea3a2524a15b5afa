//! What guards the data in databases, caches and vaults, and what AWS defers or denies there.

use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::terraform::{Object, Provider, REGION};

const DENIED: (&str, &str) = ("AccessDeniedException", "Insufficient privileges to perform this action.");

async fn refresh_denied_vault(listed: Option<&'static str>) -> Object {
    let aws = Aws::answering(move |operation, _| match (operation, listed) {
        ("ListBackupVaults", Some(name)) => Ok(json!({"BackupVaultList": [{"BackupVaultName": name}]})),
        _ => Err(DENIED),
    });
    let mut vault =
        Object::holding("aws_backup_vault", json!({"id": "main", "name": "main", "region": REGION}));
    Provider::new(&aws).refresh(&mut vault).await;
    vault
}

#[tokio::test(start_paused = true)]
async fn a_denied_vault_is_gone_only_if_the_list_lacks_it() {
    assert!(refresh_denied_vault(Some("other")).await.state.is_null());
    for listed in [Some("main"), None] {
        let vault = refresh_denied_vault(listed).await;
        assert!(vault.errors().contains("Insufficient privileges"), "{}", vault.errors());
        assert_eq!(vault.text("id"), "main");
    }
}

#[tokio::test(start_paused = true)]
async fn a_protected_global_cluster_keeps_its_members() {
    let aws = Aws::answering(|operation, _| match operation {
        "DeleteGlobalCluster" => {
            Err(("InvalidParameterCombination", "Cannot delete protected Global Cluster."))
        }
        _ => {
            let members = json!([{"DBClusterArn": "arn:aws:rds:eu-west-1:123456789012:cluster:a"}]);
            Ok(json!({"GlobalClusters": [{"DeletionProtection": true, "GlobalClusterMembers": members}]}))
        }
    });
    let stored =
        json!({"id": "world", "global_cluster_identifier": "world", "force_destroy": true, "region": REGION});
    let mut global = Object::holding("aws_rds_global_cluster", stored);
    Provider::new(&aws).apply(&mut global, &Json::Null).await;
    assert!(global.errors().contains("protected"), "{}", global.errors());
    assert!(aws.calls("RemoveFromGlobalCluster").is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_warehouse_is_not_deleted_without_a_name_for_its_snapshot() {
    let aws = Aws::answering(|_, _| Err(("ClusterNotFound", "")));
    let stored =
        json!({"id": "sales", "cluster_identifier": "sales", "skip_final_snapshot": false, "region": REGION});
    let (provider, mut cluster) = (Provider::new(&aws), Object::holding("aws_redshift_cluster", stored));
    provider.apply(&mut cluster, &Json::Null).await;
    assert!(cluster.errors().contains("final_snapshot_identifier"), "{}", cluster.errors());
    assert!(aws.calls("DeleteCluster").is_empty());

    cluster.state.insert("final_snapshot_identifier", "last");
    provider.apply(&mut cluster, &Json::Null).await;
    let sent = &aws.inputs("DeleteCluster")[0];
    assert_eq!(
        (&sent["SkipFinalClusterSnapshot"], &sent["FinalClusterSnapshotIdentifier"]),
        (&json!(false), &json!("last"))
    );
}

#[tokio::test(start_paused = true)]
async fn a_parameter_at_its_default_or_with_another_method_is_no_drift() {
    let aws = Aws::answering(|operation, input| {
        let held = |name, value| json!({"ParameterName": name, "ParameterValue": value, "ApplyMethod": "pending-reboot"});
        Ok(match operation {
            "DescribeDBParameters" if input["Source"] == "user" => {
                json!({"Parameters": [held("work_mem", "64")]})
            }
            "DescribeDBParameters" => json!({"Parameters": [held("autovacuum", "1"), held("timeout", "0")]}),
            _ => json!({"DBParameterGroups": [{"DBParameterGroupName": "tuned"}]}),
        })
    });
    let given = |name, value| json!({"name": name, "value": value, "apply_method": "immediate"});
    let parameters = [given("autovacuum", "1"), given("timeout", "5"), given("work_mem", "64")];
    let stored = json!({"id": "tuned", "name": "tuned", "parameter": parameters, "region": REGION});
    let mut group = Object::holding("aws_db_parameter_group", stored);
    Provider::new(&aws).refresh(&mut group).await;
    let mut read: Vec<Json> = group.state.get("parameter").items().iter().map(|it| it.to_json()).collect();
    read.sort_by_key(|parameter| parameter["name"].to_string());
    assert_eq!(read, [given("autovacuum", "1"), given("work_mem", "64")], "{}", group.errors());
}

#[tokio::test(start_paused = true)]
async fn a_cache_change_that_waits_for_the_window_is_not_planned_again() {
    let aws = Aws::answering(|_, _| {
        let cluster = json!({
            "CacheClusterId": "pages", "Engine": "redis", "EngineVersion": "6.2.6", "CacheNodeType": "cache.t4g.small",
            "PendingModifiedValues": {"EngineVersion": "7.1.0", "CacheNodeType": "cache.t4g.medium"},
        });
        Ok(json!({"CacheClusters": [cluster]}))
    });
    let stored = json!({
        "id": "pages", "cluster_id": "pages", "arn": "arn:aws:elasticache:eu-west-1:111111111111:cluster:pages",
        "engine_version": "7.1", "node_type": "cache.t4g.medium", "region": REGION,
    });
    let mut cluster = Object::holding("aws_elasticache_cluster", stored);
    Provider::new(&aws).refresh(&mut cluster).await;
    let read = ["engine_version", "engine_version_actual", "node_type"].map(|path| cluster.text(path));
    assert_eq!(read, ["7.1", "6.2.6", "cache.t4g.medium"], "{}", cluster.errors());
}

#[tokio::test(start_paused = true)]
async fn a_secret_that_kafka_leaves_out_fails_with_its_reason() {
    const SECRET: &str = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:app";
    let aws = Aws::answering(|_, _| {
        Ok(
            json!({"UnprocessedScramSecrets": [{"SecretArn": SECRET, "ErrorMessage": "It needs a key of its own."}]}),
        )
    });
    let cluster = "arn:aws:kafka:eu-west-1:123456789012:cluster/events/1";
    let config = json!({"cluster_arn": cluster, "secret_arn_list": [SECRET]});
    let secrets = Provider::new(&aws).create("aws_msk_scram_secret_association", &config).await;
    assert!(secrets.errors().contains("a key of its own"), "{}", secrets.errors());
}
