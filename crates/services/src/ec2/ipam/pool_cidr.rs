//! `aws_vpc_ipam_pool_cidr`.

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call, ids};
use planner::{Draft, Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::NO_POOL;
use crate::ec2::cidr;

const IN_ID: &[&str] = &["cidr", "ipam_pool_id"];

pub fn define() -> Definition {
    Definition::new(crate::ec2::service())
        .planned_by(Rules::default().check("cidr", checks::cidr).rule(keep_chosen_block))
        .keyed_by(&["ipam_pool_id", "cidr"], ids::joined(IN_ID, "_"), ids::split(IN_ID, "_"))
        .unlocated()
        .unique(Unique::ByToken)
        .gone_on(&[NO_POOL])
        .status(Status {
            at: "State",
            ready: &["provisioned"],
            failed: &["failed-provision", "failed-import"],
            gone: &["deprovisioned"],
            reason_at: "FailureReason.Message",
        })
        .create(call("ProvisionIpamPoolCidr").at("IpamPoolCidr").via(&[], provision))
        .read(call("GetIpamPoolCidrs").at("IpamPoolCidrs").keeping(is_it))
        .delete(call("DeprovisionIpamPoolCidr").tolerate("IncorrectState").then_wait())
        .unreadable(&["cidr_authorization_context"])
        .derive("netmask_length", netmask_length)
}

/// Given only a length, AWS chooses the block some time after it has answered.
async fn provision(cx: Context, input: Json) -> Result<Json> {
    let mut reply = cx.call("ProvisionIpamPoolCidr", input).await?;
    let (id, mut patience) =
        (reply["IpamPoolCidr"]["IpamPoolCidrId"].clone(), cx.patience("AWS to choose a block"));
    while reply.text("IpamPoolCidr.Cidr").is_empty() && !cx.get("cidr").is_set() {
        let listed = cx.call("GetIpamPoolCidrs", json!({"IpamPoolId": cx.text("ipam_pool_id")})).await?;
        match listed.all("IpamPoolCidrs").into_iter().find(|block| block["IpamPoolCidrId"] == id) {
            Some(block) if block["State"] == "failed-provision" => {
                return Err(Error::Failed(format!(
                    "AWS chose no block: {}",
                    block.text("FailureReason.Message")
                )));
            }
            Some(block) if !block.text("Cidr").is_empty() => reply["IpamPoolCidr"] = block.clone(),
            _ => patience.pause().await.map_err(|error| {
                Error::Failed(format!(
                    "{error}\n\nAWS may yet provision {id}. Look for it before applying again."
                ))
            })?,
        }
    }
    Ok(reply)
}

fn is_it(cx: &Context, block: &Json) -> bool {
    cidr::canonical(block.text("Cidr")) == cidr::canonical(cx.text("cidr"))
}

/// AWS need not repeat the length that a block was asked for by.
fn netmask_length(cx: &Context) -> Value {
    cx.found["NetmaskLength"].as_i64().unwrap_or(cx.prior.get("netmask_length").int()).into()
}

fn keep_chosen_block(draft: &mut Draft) -> Result<(), Diagnostic> {
    if draft.prior.get("cidr").is_set() && draft.config.get("netmask_length").is_set() {
        draft.keep("cidr");
    }
    Ok(())
}
