//! The identity store of IAM Identity Center, of which there is only the data source `aws_identitystore_group`.

use engine::{Context, Definition, Entry, Result, Service, call, data};
use planner::Rules;
use planner::checks::matches;
use serde_json::{Value as Json, json};

pub static TYPES: [Entry; 1] = [data(&["aws_identitystore_group"], group)];

const GROUP_ID: &str = r"^([0-9a-f]{10}-)?[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$";

fn group() -> Definition {
    let rules = Rules::default()
        .check("group_id", matches(GROUP_ID, "be a group's id"))
        .check("identity_store_id", matches(r"^[0-9A-Za-z-]*$", "hold only letters, digits and hyphens"));
    Definition::new(Service { name: "identitystore", ..Service::default() })
        .planned_by(rules)
        .search(call("DescribeGroup").via(&["alternate_identifier"], describe))
        .member("id", "GroupId")
}

async fn describe(cx: Context, mut input: Json) -> Result<Json> {
    let alternate = cx.get("alternate_identifier").first();
    if alternate.is_set() {
        let identifier =
            match (alternate.get("external_id").first(), alternate.get("unique_attribute").first()) {
                (id, _) if id.is_set() => {
                    json!({"ExternalId": {"Id": id.get("id").text(), "Issuer": id.get("issuer").text()}})
                }
                (_, attribute) => json!({"UniqueAttribute": {
                    "AttributePath": attribute.get("attribute_path").text(),
                    "AttributeValue": attribute.get("attribute_value").text(),
                }}),
            };
        let search = json!({"IdentityStoreId": input["IdentityStoreId"], "AlternateIdentifier": identifier});
        input["GroupId"] = cx.call("GetGroupId", search).await?["GroupId"].take();
    }
    cx.call("DescribeGroup", input).await
}
