//! `aws_eks_cluster_auth`, as a data source and as an ephemeral resource. A token is a signed request, which the
//! cluster makes to learn who asks.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use engine::{Context, Definition, Result, call, minutes};
use planner::{Rules, checks};
use tfplugin::Value;

pub fn define() -> Definition {
    Definition::new(super::service()).local(&["name"]).side_read_with(&["token"], token)
}

pub fn lookup() -> Definition {
    define()
        .planned_by(Rules::default().check("name", checks::not_zero))
        .derive("id", |cx| cx.get("name").clone())
}

async fn token(cx: Context) -> Result<Value> {
    let cluster = [("x-k8s-aws-id", cx.text("name"))];
    // A token lasts 15 minutes whatever this says, and old clusters refuse a longer time.
    let url = cx.presign(&call("GetCallerIdentity").of("sts"), &cluster, minutes(1)).await?;
    Ok(Value::object([("token", format!("k8s-aws-v1.{}", BASE64_URL_SAFE_NO_PAD.encode(url)).into())]))
}
