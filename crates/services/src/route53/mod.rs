//! Route 53.

mod changes;
mod names;
mod record;
mod record_upgrades;
mod zone;

use engine::{Context, Entry, JsonExt, Result, Service, Tagging, call, resource};
use serde_json::Value as Json;

pub static TYPES: [Entry; 2] =
    [resource(&["aws_route53_record"], record::define), resource(&["aws_route53_zone"], zone::define)];

const NO_ZONE: &str = "NoSuchHostedZone";
const TAGS_PER_CALL: usize = 10;

fn service() -> Service {
    let on_zone = |operation| call(operation).with("ResourceType", "hostedzone").member("id", "ResourceId");
    let tagging = Tagging {
        add: on_zone("ChangeTagsForResource").via(&[], |cx, input| change_tags(cx, input, "AddTags")),
        remove: on_zone("ChangeTagsForResource")
            .via(&[], |cx, input| change_tags(cx, input, "RemoveTagKeys")),
        list: Some(on_zone("ListTagsForResource").at("ResourceTagSet.Tags")),
    };
    Service { name: "route53", tagging: Some(tagging), unseen: &[] }
}

async fn change_tags(cx: Context, input: Json, list: &str) -> Result<Json> {
    for some in input.all(list).chunks(TAGS_PER_CALL) {
        let mut input = input.clone();
        input[list] = some.iter().copied().cloned().collect();
        cx.call("ChangeTagsForResource", input).await?;
    }
    Ok(Json::Null)
}
