//! `aws_mq_configuration`.

use engine::{Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::{Rules, is_set};
use roxmltree::{Document, Node};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::base64_text;

pub fn define() -> Definition {
    let rules = Rules::default()
        .same_when("data", is_same_xml)
        .unknown_after("data", &["latest_revision"])
        .unknown_after("description", &["latest_revision"]);
    let delete = call("DeleteConfiguration")
        .when(is_set("skip_destroy").not())
        .retry_on("ConflictException", minutes(2));
    Definition::new(super::service())
        .planned_by(rules)
        .identified_by("Id")
        .located_by("arn")
        .unique(Unique::Not)
        .gone_on(&["NotFoundException"])
        .create(call("CreateConfiguration"))
        .read(call("DescribeConfiguration").member("description", "LatestRevision.Description"))
        .side_read_with(&["data"], read_revision)
        .update(call("UpdateConfiguration").sends(&["data", "description"]))
        .delete(delete)
        .local(&["skip_destroy"])
        .unchangeable(&["authentication_strategy"])
        .convert("data", base64_text::to_aws, base64_text::from_aws)
        .member("id", "ConfigurationId")
        .member("latest_revision", "LatestRevision.Revision")
        .derive_several(&[], super::as_spelled)
        .derive("engine_version", |cx| {
            let (stored, held) = (cx.prior.get("engine_version").text(), cx.found.text("EngineVersion"));
            if super::is_version(stored, held) { stored } else { held }.into()
        })
}

async fn read_revision(cx: Context) -> Result<Value> {
    let revision = cx.get("latest_revision").int().to_string();
    let input = json!({"ConfigurationId": cx.id(), "ConfigurationRevision": revision});
    let reply = cx.call("DescribeConfigurationRevision", input).await?;
    Ok(Value::object([("data", base64_text::from_aws(&reply["Data"]))]))
}

/// AWS lays ActiveMQ's XML out anew. RabbitMQ's settings are not XML, and are compared as text.
fn is_same_xml(old: &Value, new: &Value) -> bool {
    let meaning =
        |data: &Value| Document::parse(data.text().trim()).ok().map(|xml| outline(xml.root_element()));
    old == new || meaning(old).is_some_and(|old| Some(old) == meaning(new))
}

fn outline(element: Node) -> Json {
    let attributes: Json =
        element.attributes().map(|attribute| (attribute.name(), attribute.value())).collect();
    let content = element.children().filter_map(|child| match child.text().map(str::trim) {
        _ if child.is_element() => Some(outline(child)),
        Some(text) if child.is_text() && !text.is_empty() => Some(text.into()),
        _ => None,
    });
    json!([element.tag_name().namespace(), element.tag_name().name(), attributes, content.collect::<Json>()])
}

#[cfg(test)]
mod tests {
    use super::is_same_xml;

    #[test]
    fn layout_is_no_change() {
        let same = |old: &str, new: &str| is_same_xml(&old.into(), &new.into());
        assert!(same(r#"<a x="1" y="2"><b/></a>"#, "<a y='2' x='1'>\n  <!-- b -->\n  <b></b>\n</a>\n"));
        assert!(!same("<a><b/><c/></a>", "<a><c/><b/></a>"));
        assert!(!same("heartbeat = 60", "heartbeat = 30"));
    }
}
