//! `tag_policy_compliance`: asks AWS which tags the organization requires of each type.

use aws_client::{Call, Client, all_pages};
use engine::JsonExt;
use planner::TagPolicy;
use serde_json::{Value as Json, json};
use tfplugin::Diagnostic;

use super::{Options, invalid};

const ARGUMENT: &str = "tag_policy_compliance";

/// Each type with tags, and what a tag policy calls it.
fn types() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("tag_policy.txt").lines().skip(1).filter_map(|line| line.split_once(' '))
}

/// Makes no call unless the provider is told to comply.
pub async fn fetch(options: &Options<'_>, client: &Client, region: &str) -> Result<TagPolicy, Diagnostic> {
    let level = options.argument(ARGUMENT).or(options.environment.get("TF_AWS_TAG_POLICY_COMPLIANCE"));
    let is_enforced = match level {
        None | Some("disabled") => return Ok(TagPolicy::default()),
        Some("warning") => false,
        Some("error") => true,
        Some(other) => {
            let levels = r#""error", "warning" or "disabled""#;
            return Err(invalid(
                ARGUMENT,
                format!("It and TF_AWS_TAG_POLICY_COMPLIANCE take {levels}, not {other:?}."),
            ));
        }
    };
    let service = "resourcegroupstaggingapi";
    let call = Call { service, region: region.to_owned(), operation: "ListRequiredTags", input: json!({}) };
    let listing = all_pages(client, &call).await.map_err(|error| {
        let detail = format!("{error}\n\n`{ARGUMENT}` needs the permission tag:ListRequiredTags.");
        Diagnostic::error("Cannot list the required tags", detail)
    })?;

    let mut policy = TagPolicy { is_enforced, ..TagPolicy::default() };
    for rule in listing.all("RequiredTags") {
        for (name, _) in types().filter(|(_, in_policy)| rule["ResourceType"] == *in_policy) {
            let keys = rule.all("ReportingTagKeys").into_iter().filter_map(Json::as_str).map(str::to_owned);
            policy.required.entry(name.to_owned()).or_default().extend(keys);
        }
    }
    Ok(policy)
}

#[cfg(test)]
mod tests {
    use catalog::Kind;
    use planner::{Request, Settings};
    use tfplugin::Value;

    use super::*;

    #[test]
    fn an_existing_object_is_checked_only_when_its_tags_change() {
        let required = [("aws_vpc".to_owned(), ["Owner".to_owned()].into())].into();
        let tag_policy = TagPolicy { required, is_enforced: true };
        let settings = &Settings { region: "eu-west-1".to_owned(), tag_policy, ..Settings::default() };
        let ty = services::find(Kind::Resource, "aws_vpc").unwrap();
        let vpc = |tags, has_names| {
            let vpc = json!({ "id": "vpc-1", "tags": tags, "enable_dns_hostnames": has_names });
            ty.schema.ty.conform(Value::from(vpc))
        };
        let prior = &vpc(json!({ "A": "a" }), false);
        for (tags, errors) in
            [(json!({ "A": "a" }), 0), (json!({ "A": "b" }), 1), (json!({ "Owner": "" }), 0)]
        {
            let config = &vpc(tags, true);
            let plan =
                ty.planner().plan(Request { prior, config, proposed: config, prior_private: &[], settings });
            assert_eq!(plan.diagnostics.len(), errors, "{config:?}");
        }
    }

    /// The peer's guide "Tag Policy Compliance" has the name for a new type.
    #[test]
    fn each_type_with_tags_is_listed() {
        let has_tags =
            |name: &&str| catalog::schema(Kind::Resource, name).unwrap().field("tags_all").is_some();
        let is_missing = |name: &&str| !types().any(|(listed, _)| listed == *name);
        let missing: Vec<_> = services::names(Kind::Resource).filter(has_tags).filter(is_missing).collect();
        assert!(missing.is_empty(), "add to tag_policy.txt: {missing:?}");
    }
}
