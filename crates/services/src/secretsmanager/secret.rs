//! `aws_secretsmanager_secret` and its data sources.

use engine::{Context, Definition, Result, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::{json, policy};

const WINDOW: &str = "recovery_window_in_days";
const OVERWRITE: &str = "force_overwrite_replica_secret";
const DEFAULT_KEY: &str = "alias/aws/secretsmanager";

pub fn define() -> Definition {
    let lookup = super::describe().adjust(&["name"], |cx, input| input["SecretId"] = cx.text("name").into());
    // A secret that was deleted with no recovery keeps its name for a moment.
    let create = call("CreateSecret")
        .member("replica", "AddReplicaRegions")
        .adjust(&[], |cx, input| input["ForceOverwriteReplicaSecret"] = cx.get(OVERWRITE).is_true().into())
        .retry_on("InvalidRequestException: scheduled for deletion", minutes(2))
        .retry_on("InvalidRequestException: was deleted", minutes(2));
    super::define()
        .planned_by(rules())
        .identified_by("ARN")
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name"], "ResourceExistsException", lookup))
        .holds_data()
        .create(create)
        .read(super::describe().member("replica", "ReplicationStatus"))
        .listed_by(call("ListSecrets").at("SecretList"))
        .with(read_policy)
        .update_with(&["replica"], change_replicas)
        .update(call("UpdateSecret").sends_changed(&["description", "kms_key_id"]))
        .update_with(&["policy"], change_policy)
        .before_delete(
            |cx: Context| async move { remove_replicas(&cx, cx.get("replica").items().iter()).await },
        )
        .delete(
            call("DeleteSecret").adjust(&[], add_window).retry_on(STILL_REPLICATED, minutes(2)).then_wait(),
        )
        .local(&[OVERWRITE, WINDOW])
        .member("id", "SecretId")
}

const STILL_REPLICATED: &str = "InvalidParameterException: still has replica";

pub fn lookup() -> Definition {
    let describe = super::describe().adjust(&["arn", "name"], |cx, input| {
        input["SecretId"] = [cx.text("arn"), cx.text("name")].concat().into();
    });
    super::define().identified_by("ARN").search(describe).with(read_policy).member("id", "SecretId")
}

pub fn plural() -> Definition {
    super::define()
        .search_all(call("ListSecrets").at("SecretList"))
        .member("filter.name", "Key")
        .collects("arns", "ARN")
        .collects("names", "Name")
}

fn read_policy(secret: Definition) -> Definition {
    let get = call("GetResourcePolicy").reads(&["policy"]).member("policy", "ResourcePolicy");
    json::document(secret.side_read(get), "policy")
}

fn rules() -> Rules {
    let name = |longest| {
        move |name: &Value| {
            checks::length(1..=longest)(name)?;
            checks::matches(r"^[\w/+=.@-]+$", "hold only letters, digits and /_+=.@-")(name)
        }
    };
    policy::rules(Rules::default(), "policy")
        .check("name", name(512))
        .check("name_prefix", name(486))
        .check(WINDOW, checks::either(checks::between(7..=30), checks::between(0..=0)))
        .set_key_with("replica", place)
}

/// What tells replicas apart.
fn place(replica: &Value) -> Value {
    let key = Some(replica.get("kms_key_id").text()).filter(|key| ![DEFAULT_KEY, ""].contains(key));
    json!({"Region": replica.get("region").to_json(), "KmsKeyId": key}).into()
}

/// A replica's key changes only by making it again.
async fn change_replicas(cx: Context) -> Result<()> {
    let (old, new) = (cx.prior.get("replica").items(), cx.get("replica").items());
    let is_among =
        |replica: &Value, others: &[Value]| others.iter().any(|other| place(other) == place(replica));
    remove_replicas(&cx, old.iter().filter(|replica| !is_among(replica, new))).await?;
    let added: Value = new.iter().filter(|replica| !is_among(replica, old)).map(place).collect();
    if added.is_set() {
        let input = json!({
            "SecretId": cx.id(),
            "AddReplicaRegions": added.to_json(),
            "ForceOverwriteReplicaSecret": cx.get(OVERWRITE).is_true(),
        });
        cx.send(&call("ReplicateSecretToRegions").repeat_gives("InvalidParameterException"), input).await?;
    }
    Ok(())
}

async fn remove_replicas(cx: &Context, replicas: impl Iterator<Item = &Value>) -> Result<()> {
    let regions: Vec<&str> = replicas.map(|replica| replica.get("region").text()).collect();
    if !regions.is_empty() {
        let remove = call("RemoveRegionsFromReplication").repeat_gives("InvalidParameterException");
        cx.send(&remove, json!({"SecretId": cx.id(), "RemoveReplicaRegions": regions})).await?;
    }
    Ok(())
}

/// An empty document removes the policy.
async fn change_policy(cx: Context) -> Result<()> {
    if policy::same(cx.get("policy"), &Value::Null) {
        return cx.run(&call("DeleteResourcePolicy")).await.map(drop);
    }
    cx.call("PutResourcePolicy", json!({"SecretId": cx.id(), "ResourcePolicy": cx.text("policy")}))
        .await
        .map(drop)
}

/// Only a written 0 forces the delete. An imported secret's state has no window at all, and takes AWS's.
fn add_window(cx: &Context, input: &mut Json) {
    match cx.get(WINDOW) {
        Value::Null => {}
        days if days.is_zero() => input["ForceDeleteWithoutRecovery"] = true.into(),
        days => input["RecoveryWindowInDays"] = days.to_json(),
    }
}
