//! `aws_ecr_repository`, and its data sources.

use engine::{Bulk, Call, Context, Definition, JsonExt, Result, Unique, call};
use planner::checks::{self, matches};
use planner::{Draft, Rules};
use tfplugin::{Diagnostic, Value};

const MUTABILITY: &str = "image_tag_mutability";
const EXCLUSIONS: &str = "image_tag_mutability_exclusion_filter";
const SCANNING: &str = "image_scanning_configuration";

pub fn define() -> Definition {
    let delete = super::in_its_registry("DeleteRepository")
        .adjust(&[], |cx, input| input["force"] = cx.get("force_delete").is_true().into());
    let rules = Rules::default().optional_block("encryption_configuration").optional_block(SCANNING);
    super::definition()
        .planned_by(with_exclusions(rules))
        .named_by("name", "repositoryName")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "RepositoryAlreadyExistsException", describe().sends(&["name"])))
        .holds_data()
        .gone_on(&[super::NO_REPOSITORY])
        .create(call("CreateRepository"))
        .read(describe())
        .in_bulk(
            Bulk::by_ids("DescribeRepositories", "repositories.repositoryName").listed("maxResults", 400),
        )
        .update(call("PutImageTagMutability").sends_whole(&[MUTABILITY, EXCLUSIONS]))
        .update(call("PutImageScanningConfiguration").sends(&[SCANNING]))
        .delete(delete.then_wait())
        .local(&["force_delete"])
        .member("repository_url", "repositoryUri")
}

pub fn lookup() -> Definition {
    define().as_data_source().side_read_with(&["most_recent_image_tags"], latest_tags)
}

pub fn plural() -> Definition {
    super::definition().search_all(describe()).collects("names", "repositoryName")
}

fn describe() -> Call {
    call("DescribeRepositories").at("repositories")
}

async fn latest_tags(cx: Context) -> Result<Value> {
    let reply = cx.run(&call("DescribeImages").sends(&["registry_id"])).await?;
    let images = reply.all("imageDetails").into_iter();
    let latest = images.max_by_key(|image| image.text("imagePushedAt").parse::<jiff::Timestamp>().ok());
    let tags = latest.map(|image| image.all("imageTags").into_iter().collect::<Value>());
    Ok(Value::object([("most_recent_image_tags", tags.unwrap_or_default())]))
}

pub fn with_exclusions(rules: Rules) -> Rules {
    let is_filter = matches(r"^[\w.-]*(\*[\w.-]*){0,2}$", "hold only letters, digits, . _ - and up to two *");
    rules.check(&format!("{EXCLUSIONS}.filter"), is_filter).rule(check_exclusions)
}

fn check_exclusions(draft: &mut Draft) -> std::result::Result<(), Diagnostic> {
    let mutability = draft.get(MUTABILITY);
    if draft.get(EXCLUSIONS).is_set()
        && !mutability.is_unknown()
        && !mutability.text().ends_with("_WITH_EXCLUSION")
    {
        return Err(checks::invalid(
            EXCLUSIONS,
            format!("Exclusions need an {MUTABILITY} that ends in _WITH_EXCLUSION."),
        ));
    }
    Ok(())
}
