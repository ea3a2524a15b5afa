//! A role's `inline_policy` blocks. One empty block means "none at all", where no block means "not managed here".

use engine::{Context, Error, Result};
use futures::future::try_join_all;
use planner::Draft;
use serde_json::json;
use tfplugin::{Diagnostic, Value};

use super::holder::ROLE;
use crate::common::policy;

pub async fn read(cx: Context) -> Result<Value> {
    let get = async |name: String| {
        let reply = cx.call("GetRolePolicy", json!({"RoleName": cx.id(), "PolicyName": name})).await?;
        Ok::<_, Error>(Value::object([
            ("name", name.into()),
            ("policy", policy::version_first(&super::decode_policy(&reply["PolicyDocument"]))),
        ]))
    };
    let held = Value::List(try_join_all(ROLE.inline_names(&cx, cx.id()).await?.into_iter().map(get)).await?);
    let earlier = cx.get("inline_policy");
    Ok(Value::object([(
        "inline_policy",
        if earlier.is_set() && same(earlier, &held) { earlier.clone() } else { held },
    )]))
}

pub async fn write(cx: Context) -> Result<()> {
    let (old, new) = (cx.prior.get("inline_policy"), cx.get("inline_policy"));
    for block in real(new).filter(|block| !is_among(block, old)) {
        let (name, document) = (block.get("name").text(), block.get("policy").text());
        if name.is_empty() || document.is_empty() {
            return Err(Error::failed("An inline_policy needs both a name and a policy, or neither."));
        }
        cx.call(
            "PutRolePolicy",
            json!({"RoleName": cx.id(), "PolicyName": name, "PolicyDocument": document}),
        )
        .await?;
    }
    for block in real(old).filter(|old| real(new).all(|new| new.get("name") != old.get("name"))) {
        ROLE.delete_inline(&cx, cx.id(), block.get("name").text()).await?;
    }
    Ok(())
}

pub fn keep_if_same(draft: &mut Draft) -> Result<(), Diagnostic> {
    let planned = draft.get("inline_policy");
    if !draft.is_create() && planned.is_wholly_known() && same(draft.prior.get("inline_policy"), planned) {
        draft.keep("inline_policy");
    }
    Ok(())
}

fn real(blocks: &Value) -> impl Iterator<Item = &Value> {
    blocks.items().iter().filter(|block| block.get("name").is_set() || block.get("policy").is_set())
}

fn is_among(block: &Value, blocks: &Value) -> bool {
    real(blocks).any(|other| {
        other.get("name") == block.get("name") && policy::same(other.get("policy"), block.get("policy"))
    })
}

fn same(left: &Value, right: &Value) -> bool {
    real(left).all(|block| is_among(block, right)) && real(right).all(|block| is_among(block, left))
}
