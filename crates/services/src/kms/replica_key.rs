//! `aws_kms_replica_key` and `aws_kms_replica_external_key`. A replica has the id of its primary key.

use engine::{Arn, Context, Definition, Error, JsonExt, Result, Unique};
use serde_json::{Value as Json, json};

use super::{any_key, key, material};

const EXISTS: &str = "AlreadyExistsException";
const PRIMARY: &str = "primary_key_arn";

pub fn define() -> Definition {
    replica(any_key::define(&["enabled"], |key| key))
        .planned_by(any_key::rules())
        .narrow(|_, keys| any_key::only_of_kind(keys, true, false))
        .side_read_with(&["key_rotation_enabled"], |cx| async move {
            let status = key::rotation_status(&cx).await?;
            Ok(json!({"key_rotation_enabled": status["KeyRotationEnabled"] == true}).into())
        })
}

pub fn external() -> Definition {
    replica(any_key::define(&["enabled"], material::declare))
        .planned_by(material::rules())
        .narrow(|_, keys| any_key::only_of_kind(keys, true, true))
}

fn replica(key: Definition) -> Definition {
    let lookup = any_key::describe().adjust(&[PRIMARY], |cx, input| {
        input["KeyId"] = cx.text(PRIMARY).rsplit('/').next().into();
    });
    let create = engine::call("ReplicateKey").at("ReplicaKeyMetadata").via(&[PRIMARY], replicate);
    key.unique(Unique::refused(&[PRIMARY], EXISTS, lookup))
        .holds_data()
        .create(create.adjust(&[], any_key::add_bypass))
        .member(PRIMARY, "MultiRegionConfiguration.PrimaryKey.Arn")
}

/// The call goes to the primary key's region.
async fn replicate(cx: Context, mut input: Json) -> Result<Json> {
    let arn = cx.text(PRIMARY).to_owned();
    let primary = Arn::parse(&arn).filter(|primary| primary.partition == cx.partition().id);
    let primary = primary.ok_or_else(|| Error::failed("primary_key_arn is not an ARN in this partition."))?;
    input["KeyId"] = primary.resource.trim_start_matches("key/").into();
    input["ReplicaRegion"] = (*cx.region).into();
    let mut there = cx.clone();
    there.region = primary.region.into();
    let key = json!({"KeyId": input["KeyId"]});
    match there.send(&any_key::patient("ReplicateKey"), input).await {
        Err(error) if error.has_code(EXISTS) && awaits_deletion(&cx, key).await => {
            Err(Error::Failed(format!(
                "{error}

This region's one replica is scheduled for deletion, and keeps its place until that is done. \
             To use it again, run `aws kms cancel-key-deletion` on it, and import it."
            )))
        }
        result => result,
    }
}

async fn awaits_deletion(cx: &Context, key: Json) -> bool {
    cx.call("DescribeKey", key).await.is_ok_and(|reply| reply.at("KeyMetadata.KeyState") == "PendingDeletion")
}
