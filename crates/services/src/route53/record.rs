//! `aws_route53_record`.

use engine::{Bulk, Call, Context, Definition, Error, JsonExt, Result, Unique, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::{changes, names, record_upgrades};

const KEY: &[&str] = &["zone_id", "name", "type", "set_identifier"];
const POLICIES: [&str; 7] = [
    "cidr_routing_policy",
    "failover_routing_policy",
    "geolocation_routing_policy",
    "geoproximity_routing_policy",
    "latency_routing_policy",
    "multivalue_answer_routing_policy",
    "weighted_routing_policy",
];
const LIST: &str = "ListResourceRecordSets";
const TYPES: &str = "A AAAA CAA CNAME DS HTTPS MX NAPTR NS PTR SOA SPF SRV SSHFP SVCB TLSA TXT";

pub fn define() -> Definition {
    let others = ["alias", "health_check_id", "records", "set_identifier", "ttl"];
    let settings = [&others[..], &POLICIES].concat().leak();
    let name = &["name", "type", "set_identifier", "zone_id"];
    Definition::new(super::service())
        .planned_by(rules())
        .keyed_by(KEY, id, parse_id)
        .unlocated()
        .unique(Unique::refused(name, "InvalidChangeBatch: already exists", find()))
        .holds_no_data()
        .gone_on(&[super::NO_ZONE, "InvalidChangeBatch: it was not found"])
        .create(change())
        .after_create(&[], |cx: Context| async move { changes::wait_for(&cx, &cx.created).await })
        .read(find())
        .listed_by(call("ListResourceRecordSets").at("ResourceRecordSets").member("zone_id", "HostedZoneId"))
        .listed_as(listed_record)
        .upgrade(0, record_upgrades::drop_final_dot)
        .upgrade(1, record_upgrades::gather_routing_policies)
        .in_bulk(Bulk::kept("GetHostedZone"))
        .in_bulk(Bulk::in_parent(LIST, "ResourceRecordSets", in_zone, listed_key).listed("MaxItems", 300))
        .update(change().sends_whole(settings))
        .delete(call("ChangeResourceRecordSets").via(&[], delete))
        .local(&["allow_overwrite"])
        .member("zone_id", "HostedZoneId")
        .unreadable(&["name"])
        .derive("fqdn", |cx| names::plain(cx.found.text("Name")).into())
        .member("records", "ResourceRecords.Value")
        .derive("records", unquoted_records)
        .member("alias", "AliasTarget")
        .members_in("alias", &[("name", "DNSName"), ("zone_id", "HostedZoneId")])
        .convert("alias.name", Value::to_json, |name| names::escaped(name.text("")).into())
        .with(routing_policies)
}

fn routing_policies(record: Definition) -> Definition {
    let places =
        [("continent", "ContinentCode"), ("country", "CountryCode"), ("subdivision", "SubdivisionCode")];
    record
        .member("cidr_routing_policy", "CidrRoutingConfig")
        .inline("failover_routing_policy", "")
        .member("failover_routing_policy.type", "Failover")
        .member("geolocation_routing_policy", "GeoLocation")
        .members_in("geolocation_routing_policy", &places)
        .member("geoproximity_routing_policy", "GeoProximityLocation")
        .inline("latency_routing_policy", "")
        .member("multivalue_answer_routing_policy", "MultiValueAnswer")
        .inline("weighted_routing_policy", "")
}

fn rules() -> Rules {
    let lower_case =
        |name: &Value| name.text().strip_suffix('.').unwrap_or(name.text()).to_lowercase().into();
    Rules::default()
        .check("zone_id", checks::not_zero)
        .normalise("name", lower_case)
        .normalise("alias.name", |name| names::escaped(name.text()).into())
        .same_when("alias.name", names::same)
}

fn id(record: &Value) -> String {
    let [zone, name, kind, set] = [0, 1, 2, 3].map(|part| record.get(KEY[part]).text());
    let id = format!("{}_{}_{kind}", names::bare_id(zone), name.to_lowercase());
    if set.is_empty() { id } else { format!("{id}_{set}") }
}

/// The name and the set identifier may both hold underscores. A name is in lower case, so the type stands out.
fn parse_id(id: &str) -> Result<Value> {
    let parts: Vec<&str> = id.split('_').collect();
    let is_type = |index: &usize| TYPES.split(' ').any(|known| known == parts[*index]);
    let malformed =
        || Error::Failed(format!("{id:?} is not ZONE_ID_NAME_TYPE or ZONE_ID_NAME_TYPE_SET-IDENTIFIER."));
    let at = (2..parts.len()).find(is_type).ok_or_else(malformed)?;
    let set = Some(parts[at + 1..].join("_")).filter(|set| !set.is_empty());
    let name = parts[1..at].join("_").trim_end_matches('.').to_owned();
    Ok(json!({"zone_id": parts[0], "name": name, "type": parts[at], "set_identifier": set}).into())
}

fn listed_record(cx: &Context, record_set: &Json) -> Value {
    Value::from(json!({
        "zone_id": cx.text("zone_id"),
        "name": names::plain(record_set.text("Name")),
        "type": record_set["Type"],
        "set_identifier": record_set["SetIdentifier"],
    }))
}

fn find() -> Call {
    let via = |cx: Context, _| async move { Ok(json!({"ResourceRecordSets": held(&cx, &cx.object).await?})) };
    call(LIST).at("ResourceRecordSets").via(&[], via)
}

fn change() -> Call {
    call("ChangeResourceRecordSets").under("ChangeBatch.Changes.ResourceRecordSet").via(&[], write)
}

async fn zone_name(cx: &Context) -> Result<String> {
    let id = cx.text("zone_id");
    let ask =
        async { Ok(cx.call("GetHostedZone", json!({"Id": id})).await?.text("HostedZone.Name").to_owned()) };
    cx.constant(format!("the name of zone {id}"), ask).await
}

fn in_zone(cx: &Context, input: &Json) -> Option<(Json, String)> {
    let key = record_key(input.text("StartRecordName"), cx.text("type"), cx.text("set_identifier"));
    Some((json!({"HostedZoneId": input["HostedZoneId"]}), key))
}

fn listed_key(listed: &Json) -> String {
    record_key(listed.text("Name"), listed.text("Type"), listed.text("SetIdentifier"))
}

fn record_key(name: &str, kind: &str, set: &str) -> String {
    json!([names::plain(name), kind, set]).to_string()
}

/// The record set that AWS holds for `record`. A listing starts at the next name if there is none of this one.
async fn held(cx: &Context, record: &Value) -> Result<Option<Json>> {
    let (name, kind) =
        (names::qualified(record.get("name").text(), &zone_name(cx).await?), record.get("type").text());
    let is_namesake = |listed: &str, listed_kind: &str| names::plain(listed) == name && listed_kind == kind;
    let set = record.get("set_identifier").text();
    let mut input = json!({
        "HostedZoneId": cx.text("zone_id"),
        "StartRecordName": names::escaped(&name),
        "StartRecordType": kind,
        "MaxItems": if set.is_empty() { "1" } else { "100" },
    });
    loop {
        let page = cx.send(&call(LIST).one_page(), input.clone()).await?;
        let is_it =
            |it: &&Json| is_namesake(it.text("Name"), it.text("Type")) && it.text("SetIdentifier") == set;
        let found = page.all("ResourceRecordSets").into_iter().find(is_it);
        let goes_on =
            !set.is_empty() && is_namesake(page.text("NextRecordName"), page.text("NextRecordType"));
        if found.is_some() || !goes_on || page["NextRecordIdentifier"] == input["StartRecordIdentifier"] {
            return Ok(found.cloned());
        }
        input["StartRecordIdentifier"] = page["NextRecordIdentifier"].clone();
    }
}

fn is_text(cx: &Context) -> bool {
    ["TXT", "SPF"].contains(&cx.text("type"))
}

async fn write(cx: Context, input: Json) -> Result<Json> {
    let mut record_set = input.at("ChangeBatch.Changes.ResourceRecordSet").clone();
    record_set["Name"] = names::qualified(cx.text("name"), &zone_name(&cx).await?).into();
    if cx.get("records").is_set() {
        let quoted = |value: &Value| {
            if is_text(&cx) { format!("\"{}\"", value.text()) } else { value.text().to_owned() }
        };
        record_set["ResourceRecords"] =
            cx.get("records").items().iter().map(|it| json!({"Value": quoted(it)})).collect();
        record_set["TTL"] = cx.get("ttl").int().into();
    }
    // An upsert cannot change a record's set identifier or its kind of routing. One batch is atomic.
    let has_policy = |record: &Value| POLICIES.map(|policy| record.get(policy).is_set());
    let is_another = cx.changed("set_identifier") || has_policy(&cx.prior) != has_policy(&cx.object);
    let replaced = if is_another && !cx.creating { held(&cx, &cx.prior).await? } else { None };
    let may_exist = (!cx.creating && !is_another) || cx.get("allow_overwrite").is_true();
    let written =
        json!({"Action": if may_exist { "UPSERT" } else { "CREATE" }, "ResourceRecordSet": record_set});
    let batch = replaced.iter().map(changes::deletion).chain([written]).collect();
    let reply = changes::send(&cx, cx.text("zone_id"), batch).await?;
    // A create waits only once its id is safe in the state.
    if !cx.creating {
        changes::wait_for(&cx, &reply).await?;
    }
    Ok(reply)
}

/// A deletion must match every value that AWS holds.
async fn delete(cx: Context, _: Json) -> Result<Json> {
    if let Some(record_set) = held(&cx, &cx.object).await?
        && !(["NS", "SOA"].contains(&cx.text("type"))
            && changes::is_zones_own(&record_set, &zone_name(&cx).await?))
    {
        let reply = changes::send(&cx, cx.text("zone_id"), vec![changes::deletion(&record_set)]).await?;
        changes::wait_for(&cx, &reply).await?;
    }
    Ok(Json::Null)
}

fn unquoted_records(cx: &Context) -> Value {
    let unquoted = |value: &'_ Value| -> Value {
        let inner = value.text().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        inner.filter(|_| is_text(cx)).unwrap_or(value.text()).into()
    };
    cx.get("records").items().iter().map(unquoted).collect()
}
