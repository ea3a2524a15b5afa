//! `aws_ec2_managed_prefix_list` and its data sources, and the data source `aws_prefix_list`.

use engine::{Call, Context, Definition, JsonExt, Result, Status, Unique, call, minutes};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::describe::Described;

const LISTS: Described = Described {
    operation: "DescribeManagedPrefixLists",
    id: "PrefixLists.PrefixListId",
    filter: "prefix-list-id",
};
const ENTRIES_PER_CALL: usize = 100;

pub fn define() -> Definition {
    LISTS
        .resource()
        .planned_by(rules())
        .located_by_shared("arn")
        .tagged_as("prefix-list")
        .unique(Unique::ByToken)
        .gone_on(&["InvalidPrefixListID.NotFound"])
        .status(Status {
            at: "State",
            ready: &["create-complete", "modify-complete", "restore-complete"],
            failed: &["create-failed", "modify-failed"],
            gone: &["delete-complete"],
            reason_at: "StateMessage",
        })
        .create(call("CreateManagedPrefixList").at("PrefixList").adjust(&[], add_first_entries))
        .update(modify().sends(&["name"]).then_wait())
        .update_with(&["entry", "max_entries"], change_entries)
        .delete(call("DeleteManagedPrefixList").then_wait())
        .side_read(entries().member("entry", "Entries").reads(&["entry"]))
}

pub fn lookup() -> Definition {
    let search = LISTS.call().filter("prefix-list-name", "name");
    define().as_data_source().search(search).side_read(entries().reads(&["entries"]))
}

pub fn plural() -> Definition {
    LISTS.plural(&[])
}

/// One of the lists that AWS keeps of its own services' addresses.
pub fn of_service() -> Definition {
    Definition::new(super::service())
        .search(call("DescribePrefixLists").at("PrefixLists").filter("prefix-list-name", "name"))
        .members(&[("id", "PrefixListId"), ("name", "PrefixListName"), ("cidr_blocks", "Cidrs")])
        .unreadable(&["prefix_list_id"])
}

fn entries() -> Call {
    call("GetManagedPrefixListEntries")
}

fn modify() -> Call {
    call("ModifyManagedPrefixList").retry_on("IncorrectState", minutes(5))
}

fn to_add(entry: &Value) -> Json {
    let description = Some(entry.get("description").text()).filter(|text| !text.is_empty());
    json!({"Cidr": entry.get("cidr").text(), "Description": description})
}

/// The rest follow in updates.
fn add_first_entries(cx: &Context, input: &mut Json) {
    if cx.get("entry").is_set() {
        input["Entries"] = cx.get("entry").items().iter().take(ENTRIES_PER_CALL).map(to_add).collect();
    }
}

/// A call cannot change both the size and the entries, nor remove and add one block.
async fn change_entries(mut cx: Context) -> Result<()> {
    let size = |list: &Value| list.get("max_entries").int();
    let (old_size, new_size) = (size(&cx.prior), size(&cx.object));
    let resize = json!({"MaxEntries": new_size});
    if new_size > old_size {
        write(&mut cx, resize.clone()).await?;
    }
    if cx.changed("entry") {
        let listed = |list: &Value| list.get("entry").items().iter().map(to_add).collect::<Vec<_>>();
        let (old, new) = (listed(&cx.prior), listed(&cx.object));
        let added: Vec<&Json> = new.iter().filter(|entry| !old.contains(entry)).collect();
        let (relabelled, removed): (Vec<Json>, Vec<Json>) = (old.iter())
            .filter(|entry| !new.contains(entry))
            .map(|entry| json!({"Cidr": entry["Cidr"]}))
            .partition(|entry| added.iter().any(|other| other["Cidr"] == entry["Cidr"]));
        for chunk in relabelled.chunks(ENTRIES_PER_CALL) {
            write(&mut cx, json!({"RemoveEntries": chunk})).await?;
        }
        let (mut added, mut removed) = (added.chunks(ENTRIES_PER_CALL), removed.chunks(ENTRIES_PER_CALL));
        while let (add, remove) = (added.next(), removed.next())
            && (add.is_some() || remove.is_some())
        {
            write(&mut cx, json!({"AddEntries": add, "RemoveEntries": remove})).await?;
        }
    }
    if new_size < old_size {
        write(&mut cx, resize).await?;
    }
    Ok(())
}

/// A change of entries must name the version that it starts from, and makes the next.
async fn write(cx: &mut Context, mut input: Json) -> Result<()> {
    input["PrefixListId"] = cx.id().into();
    if input["MaxEntries"].is_null() {
        let version = cx.get("version").int().max(cx.prior.get("version").int());
        input["CurrentVersion"] = version.into();
        cx.send(&modify().repeat_gives("PrefixListVersionMismatch"), input).await?;
        let has_ended =
            |list: &Json| list["Version"].as_i64() > Some(version) || list["State"] == "modify-failed";
        cx.wait_until("the list's next version", |list| Ok(has_ended(list))).await?;
        cx.set("version", cx.found.at("Version").clone());
    } else {
        cx.send(&modify(), input).await?;
    }
    cx.wait_until_ready().await
}

fn rules() -> Rules {
    let is_block =
        |block: &Value| checks::must(checks::parse_cidr(block.text()).is_some(), "be a CIDR block");
    Rules::default().check("entry.cidr", is_block).unknown_after("entry", &["version"])
}
