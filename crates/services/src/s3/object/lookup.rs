//! The data sources `aws_s3_object` and `aws_s3_objects`.

use engine::{Context, Definition, JsonExt, Result, call};
use planner::encodings::decode_base64;
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{keyed, tags};

/// With `text/*`, the kinds of content that are shown as `body` without being asked for.
const READABLE: [&str; 10] = [
    "application/atom+xml",
    "application/json",
    "application/ld+json",
    "application/x-csh",
    "application/x-httpd-php",
    "application/x-sh",
    "application/x-sql",
    "application/xhtml+xml",
    "application/xml",
    "application/yaml",
];
const FLAGS: &[&str] = &["", "false", "true"];

pub fn one() -> Definition {
    Definition::new(crate::s3::service(Some(tags::tagging())))
        .planned_by(Rules::default().check("download_body", checks::one_of(FLAGS)))
        .keyed_by(super::KEY, id, super::parse_id)
        .search(keyed("HeadObject"))
        .local(&["download_body"])
        .side_read_with(&["body", "body_base64"], body)
        .with(super::described)
        .derive("id", |cx| id(&cx.prior).into())
        .derive("expires", |cx| http_date(&cx.found["Expires"]))
        .derive("last_modified", |cx| http_date(&cx.found["LastModified"]))
}

pub fn plural() -> Definition {
    let text_of_each = |cx: &Context, path| cx.found.all(path).into_iter().map(Value::from).collect();
    Definition::new(crate::s3::service(None))
        .planned_by(Rules::default().defaults_to("max_keys", 1000))
        .search(call("ListObjectsV2").via(&[], list_up_to_max_keys))
        .member("id", "Name")
        .unreadable(&["delimiter", "encoding_type", "max_keys", "prefix", "start_after"])
        .derive_several(&["common_prefixes", "keys", "owners"], move |cx| {
            let lists = [
                ("common_prefixes", "CommonPrefixes.Prefix"),
                ("keys", "Contents.Key"),
                ("owners", "Contents.Owner.ID"),
            ];
            Value::object(lists.map(|(attribute, path)| (attribute, text_of_each(cx, path))))
        })
}

fn id(object: &Value) -> String {
    let version = Some(object.get("version_id").text()).filter(|it| !it.is_empty());
    let name = format!("{}/{}", object.get("bucket").text(), object.get("key").text());
    version.map_or_else(|| name.clone(), |version| format!("{name}@{version}"))
}

fn http_date(time: &Json) -> Value {
    match time.text("").parse::<jiff::Timestamp>() {
        Ok(time) => time.strftime("%a, %d %b %Y %H:%M:%S UTC").to_string().into(),
        Err(_) => time.text("").into(),
    }
}

async fn body(cx: Context) -> Result<Value> {
    let kind = cx.text("content_type");
    let is_readable = kind.starts_with("text/") || READABLE.contains(&kind);
    let (is_asked_for, is_refused) =
        (cx.text("download_body") == "true", cx.text("download_body") == "false");
    if is_refused || !(is_asked_for || is_readable) {
        return Ok(Value::Null);
    }
    let reply =
        cx.run(&keyed("GetObject").sends(&["range", "version_id"]).adjust(&[], only_as_asked)).await?;
    let text = is_readable.then(|| decode_base64(reply.text("Body"))).flatten();
    let text = text.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ok(json!({"body": text, "body_base64": is_asked_for.then(|| reply.text("Body"))}).into())
}

/// To name the version that was found would take another permission.
fn only_as_asked(cx: &Context, input: &mut Json) {
    input["VersionId"] = cx.prior.get("version_id").to_json();
}

/// The listing as one reply. `max_keys` counts over all pages, where S3 would count in each.
async fn list_up_to_max_keys(cx: Context, mut input: Json) -> Result<Json> {
    let (mut objects, mut prefixes) = (Vec::new(), Vec::new());
    loop {
        let left = cx.get("max_keys").int() - (objects.len() + prefixes.len()) as i64;
        input["MaxKeys"] = left.clamp(0, 1000).into();
        let page = cx.send(&call("ListObjectsV2").one_page(), input.clone()).await?;
        objects.extend(page.all("Contents").into_iter().cloned());
        prefixes.extend(page.all("CommonPrefixes").into_iter().cloned());
        let is_full = (objects.len() + prefixes.len()) as i64 >= cx.get("max_keys").int();
        let next = &page["NextContinuationToken"];
        if is_full || next.is_null() || *next == input["ContinuationToken"] {
            let (name, charged) = (cx.text("bucket"), &page["RequestCharged"]);
            return Ok(
                json!({"Name": name, "Contents": objects, "CommonPrefixes": prefixes, "RequestCharged": charged}),
            );
        }
        input["ContinuationToken"] = next.clone();
    }
}
