//! `aws_wafv2_ip_set`, and its data source.

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call, ids, minutes};
use planner::Rules;
use planner::checks::{matches, parse_cidr};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn define() -> Definition {
    let is_name = || matches(r"^[\w-]+$", "hold only letters, digits, hyphens and underscores");
    let rules = Rules::default()
        .check("name", is_name())
        .check("name_prefix", is_name())
        .same_when("addresses", same_networks)
        // As with the peer, only `[]` empties the set. Left out, its addresses may be kept up by something else.
        .ignore_if("addresses", |it| it.new.is_null());
    let namesakes = call("ListIPSets")
        .at("IPSets")
        .via(&[], |cx, _| async move { Ok(json!({"IPSets": find_by_name(&cx).await?})) });
    super::definition()
        .planned_by(rules)
        .identified_by("Id")
        .within(&["name", "scope"])
        .imported_by(ids::split(&["id", "name", "scope"], "/"))
        .located_by("arn")
        .generated_name("name", "terraform-")
        .unique(Unique::refused(&["name", "scope"], "WAFDuplicateItemException", namesakes))
        .holds_no_data()
        .create(call("CreateIPSet").at("Summary").adjust(&[], with_addresses))
        .read(get())
        .update(locked("UpdateIPSet").sends_whole(&["addresses", "description"]).adjust(&[], with_addresses))
        .delete(locked("DeleteIPSet"))
}

pub fn lookup() -> Definition {
    let search = get().via(&[], |cx, mut input| async move {
        let Some(set) = find_by_name(&cx).await? else { return Ok(Json::Null) };
        input["Id"] = set["Id"].clone();
        cx.call("GetIPSet", input).await
    });
    define().as_data_source().search(search)
}

fn get() -> Call {
    call("GetIPSet").under("IPSet")
}

/// A write that must carry the token of the set as it is now.
fn locked(operation: &'static str) -> Call {
    call(operation).via(&[], move |cx, mut input| async move {
        input["LockToken"] = cx.run(&get()).await?.text("LockToken").into();
        cx.send(&call(operation).retry_on("WAFAssociatedItemException", minutes(5)), input).await
    })
}

fn with_addresses(cx: &Context, input: &mut Json) {
    input["Addresses"] = cx.get("addresses").items().iter().map(Value::to_json).collect();
}

/// The listing has no paginator in the model.
async fn find_by_name(cx: &Context) -> Result<Option<Json>> {
    let mut input = json!({"Scope": cx.text("scope"), "Limit": 100});
    loop {
        let page = cx.call("ListIPSets", input.clone()).await?;
        let sets = page.all("IPSets");
        if let Some(set) = sets.iter().find(|set| set.text("Name") == cx.text("name")) {
            return Ok(Some(Json::clone(set)));
        }
        if sets.is_empty() || page.text("NextMarker").is_empty() || page["NextMarker"] == input["NextMarker"]
        {
            return Ok(None);
        }
        input["NextMarker"] = page["NextMarker"].clone();
    }
}

/// AWS spells out each IPv6 address in full.
fn same_networks(old: &Value, new: &Value) -> bool {
    let networks = |set: &Value| {
        let parsed: Option<std::collections::BTreeSet<_>> =
            set.items().iter().map(|it| parse_cidr(it.text())).collect();
        parsed
    };
    networks(old).is_some() && networks(old) == networks(new)
}
