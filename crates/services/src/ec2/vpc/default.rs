//! `aws_default_vpc`, which takes over the region's default VPC, or makes one.

use engine::{Context, Definition, JsonExt, Result, Unique, call};
use planner::is_set;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::ec2::describe::filtered;
use crate::ec2::takeover::drop_other_tags;

pub fn define() -> Definition {
    super::common()
        .planned_by(super::ipv6_rules())
        .unique(Unique::Upsert(&[]))
        .create(call("CreateDefaultVpc").at("Vpc").via(&[], find_or_make))
        .after_create(&[], drop_other_tags)
        .delete(super::delete().when(is_set("force_destroy")))
        .local(&["force_destroy"])
        .derive("existing_default_vpc", existed)
}

async fn find_or_make(cx: Context, input: Json) -> Result<Json> {
    let mut patience = cx.patience("AWS to show the default VPC");
    let mut existed = true;
    loop {
        let reply = cx.call("DescribeVpcs", filtered(&[("isDefault", "true")])).await?;
        if let Some(vpc) = reply.all("Vpcs").first() {
            return Ok(json!({"Vpc": vpc, "existed": existed}));
        }
        match cx.call("CreateDefaultVpc", input.clone()).await {
            Err(error) if error.has_code("DefaultVpcAlreadyExists") => existed &= !error.follows_lost_reply(),
            made => return made,
        }
        patience.pause().await?;
    }
}

fn existed(cx: &Context) -> Value {
    match &*cx.created {
        Json::Null => cx.prior.get("existing_default_vpc").clone(),
        reply => (reply["existed"] == true).into(),
    }
}
