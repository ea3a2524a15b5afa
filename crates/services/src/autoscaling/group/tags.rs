//! A group's tags, which are blocks since each says whether instances get it too. Default tags do not apply.

use engine::{Context, Definition, Result};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::input;

pub fn declare(group: Definition) -> Definition {
    group.update_with(&["tag"], change).derive("tag", |cx| {
        // An ignored key in the configuration would otherwise show as a change in every plan.
        let ignored = cx.prior.get("tag").items().iter().filter(|tag| is_ignored(cx, tag));
        cx.get("tag").items().iter().filter(|tag| !is_ignored(cx, tag)).chain(ignored).collect()
    })
}

fn is_ignored(cx: &Context, tag: &Value) -> bool {
    cx.settings().ignores_tag(tag.get("key").text())
}

fn to_aws<'a>(cx: &Context, tags: impl IntoIterator<Item = &'a Value>) -> Vec<Json> {
    let tag = |tag: &Value| {
        json!({
            "Key": tag.get("key").text(),
            "PropagateAtLaunch": tag.get("propagate_at_launch").is_true(),
            "ResourceId": cx.text("name"),
            "ResourceType": "auto-scaling-group",
            "Value": tag.get("value").text(),
        })
    };
    tags.into_iter().filter(|tag| !tag.get("key").text().starts_with("aws:")).map(tag).collect()
}

pub fn add_to_create(cx: &Context, input: &mut Json) {
    input["Tags"] = Some(to_aws(cx, cx.get("tag").items())).filter(|tags| !tags.is_empty()).into();
}

async fn change(cx: Context) -> Result<()> {
    let mut removed = cx.removed("tag");
    removed.retain(|old| cx.get("tag").items().iter().all(|new| new.get("key") != old.get("key")));
    for (operation, tags) in [("DeleteTags", removed), ("CreateOrUpdateTags", cx.added("tag"))] {
        let tags = to_aws(&cx, tags);
        if !tags.is_empty() {
            cx.call(operation, json!({"Tags": tags})).await?;
        }
    }
    Ok(())
}

/// The peer still takes the names that these filters had when it searched the tags themselves.
pub fn rename_filters(_: &Context, input: &mut Json) {
    input::edit_each(input, "Filters", &mut |filter| {
        if let Some(name @ ("key" | "value")) = filter["Name"].as_str() {
            filter["Name"] = format!("tag-{name}").into();
        }
    });
}
