//! Changes a cluster. AWS takes a resize, a move, and each change of its network or encryption only alone.

use engine::{Context, Definition, JsonExt, Result, call};
use serde_json::{Value as Json, json};

use crate::redshift::{iam_roles, patiently};

const SETTINGS: &[&str] = &[
    "allow_version_upgrade",
    "automated_snapshot_retention_period",
    "cluster_parameter_group_name",
    "cluster_version",
    "maintenance_track_name",
    "manual_snapshot_retention_period",
    "preferred_maintenance_window",
    "vpc_security_group_ids",
];
const PASSWORD: &[&str] = &[
    "manage_master_password",
    "master_password",
    "master_password_secret_kms_key_id",
    "master_password_wo",
    "master_password_wo_version",
];
const SIZE: &[&str] = &["cluster_type", "node_type", "number_of_nodes"];

pub fn calls(cluster: Definition) -> Definition {
    let modify = || patiently(call("ModifyCluster")).then_wait();
    let resize = modify().sends(SIZE).adjust(&["cluster_type", "number_of_nodes"], super::add_size);
    cluster
        .after_create(&[], finish_create)
        .update(modify().sends_changed(SETTINGS))
        .update_with(PASSWORD, change_password)
        .update_with(&["default_iam_role_arn", "iam_roles"], |cx| iam_roles::change(cx, "iam_roles"))
        .update(modify().sends_each(&["port", "enhanced_vpc_routing"]))
        .update_with(&["elastic_ip", "publicly_accessible"], change_access)
        .update_with(&["encrypted", "kms_key_id"], change_encryption)
        // Two zones rule out relocation and a single node, so they are left first and entered last.
        .update(modify().sends(&["multi_az"]).when(planner::is_set("multi_az").not()))
        .update(resize)
        .update(modify().sends_each(&["availability_zone_relocation_enabled", "availability_zone"]))
        .update(modify().sends(&["multi_az"]).when(planner::is_set("multi_az")))
        .update_when(|cx| cx.changed("database_name"), warn_of_database)
        .read_only(&["aqua_configuration_status", "database_name"])
}

async fn modify(mut cx: Context, mut input: Json) -> Result<()> {
    input["ClusterIdentifier"] = cx.id().into();
    cx.send(&patiently(call("ModifyCluster")), input).await?;
    cx.wait_until_ready().await
}

/// AWS may encrypt a new cluster whatever it is told, and a restored one has its snapshot's password.
async fn finish_create(cx: Context) -> Result<()> {
    if cx.found["Encrypted"] == true && !super::is_encrypted(&cx) {
        change_encryption(cx.clone()).await?;
    }
    let is_restored = cx.get("snapshot_identifier").is_set() || cx.get("snapshot_arn").is_set();
    match password(&cx).filter(|_| is_restored) {
        Some(password) => modify(cx.clone(), json!({"MasterUserPassword": password})).await,
        None => Ok(()),
    }
}

fn password(cx: &Context) -> Option<&str> {
    ["master_password", "master_password_wo"]
        .into_iter()
        .map(|path| cx.text(path))
        .find(|text| !text.is_empty())
}

/// A password that is taken out of the configuration stays as it is in AWS.
async fn change_password(cx: Context) -> Result<()> {
    let is_managed = cx.get("manage_master_password").is_true();
    let key = Some(cx.text("master_password_secret_kms_key_id")).filter(|key| is_managed && !key.is_empty());
    let switch = cx.changed("manage_master_password").then_some(is_managed);
    if cx.creating || (password(&cx).is_none() && key.is_none() && switch.is_none()) {
        return Ok(());
    }
    let input = json!({
        "ManageMasterPassword": switch.or(key.map(|_| true)),
        "MasterPasswordSecretKmsKeyId": key,
        "MasterUserPassword": password(&cx),
    });
    modify(cx, input).await
}

async fn change_access(cx: Context) -> Result<()> {
    let address = Some(cx.text("elastic_ip")).filter(|address| !address.is_empty());
    if !cx.changed("publicly_accessible") && address.is_none() {
        return Ok(());
    }
    let input = json!({"PubliclyAccessible": cx.get("publicly_accessible").is_true(), "ElasticIp": address});
    modify(cx, input).await
}

/// AWS moves the data to a new cluster, and stays `available` for a while before it begins.
async fn change_encryption(mut cx: Context) -> Result<()> {
    let is_encrypted = super::is_encrypted(&cx);
    let key = (is_encrypted && cx.is_configured("kms_key_id")).then(|| cx.text("kms_key_id"));
    modify(cx.clone(), json!({"Encrypted": is_encrypted, "KmsKeyId": key})).await?;
    let is_done = |cluster: &Json| {
        Ok((cluster["Encrypted"] == true) == is_encrypted
            && cluster.at("PendingModifiedValues.EncryptionType").is_null())
    };
    cx.wait_until("the change of encryption", is_done).await?;
    cx.wait_until_ready().await
}

/// As with the peer, a new name is planned in place and changes nothing.
async fn warn_of_database(cx: Context) -> Result<()> {
    let held = cx.prior.get("database_name").text();
    let detail = format!("AWS cannot rename a cluster's first database, so it is still {held:?}.");
    cx.warn(format!("The database_name of {} cannot be changed", cx.id()), detail);
    Ok(())
}
