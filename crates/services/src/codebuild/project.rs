//! `aws_codebuild_project`.

use std::time::Duration;

use engine::{Bulk, Context, Definition, JsonExt, Result, Service, Tagging, Unique, call, minutes};
use planner::{Change, Draft, Rules, checks, is};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use crate::common::changes::{self, Carried};
use crate::common::input::{edit_each, fill_in};

const CARRIED: &[Carried] = &[
    ("artifacts", "/artifacts", "null"),
    ("auto_retry_limit", "/autoRetryLimit", "0"),
    ("badge_enabled", "/badgeEnabled", "false"),
    ("build_batch_config", "/buildBatchConfig", "{}"),
    ("build_timeout", "/timeoutInMinutes", "null"),
    ("cache", "/cache", r#"{"type":"NO_CACHE"}"#),
    ("concurrent_build_limit", "/concurrentBuildLimit", "-1"),
    ("description", "/description", r#""""#),
    ("encryption_key", "/encryptionKey", "null"),
    ("environment", "/environment", "null"),
    ("file_system_locations", "/fileSystemLocations", "[]"),
    ("logs_config", "/logsConfig", "{}"),
    ("queued_timeout", "/queuedTimeoutInMinutes", "null"),
    ("secondary_artifacts", "/secondaryArtifacts", "[]"),
    ("secondary_source_version", "/secondarySourceVersions", "[]"),
    ("secondary_sources", "/secondarySources", "[]"),
    ("service_role", "/serviceRole", "null"),
    ("source", "/source", "null"),
    ("source_version", "/sourceVersion", r#""""#),
    ("vpc_config", "/vpcConfig", "{}"),
];
const UNSEEN: &[(&str, Duration)] = &[("InvalidInputException: ot authorized to perform", minutes(2))];
const LAMBDAS: &[&str] = &["ARM_LAMBDA_CONTAINER", "LINUX_LAMBDA_CONTAINER"];

pub fn define() -> Definition {
    let get = || call("BatchGetProjects").at("projects");
    let retag = || call("UpdateProject").member("id", "name").via(&[], replace_tags);
    let tagging = Tagging { add: retag(), remove: retag(), list: None };
    let update =
        call("UpdateProject").sends_whole(changes::attributes(CARRIED, &[])).adjust(&["id"], keep_changes);
    let visibility = call("UpdateProjectVisibility")
        .sends_whole(&["project_visibility", "resource_access_role"])
        .member("id", "projectArn");
    Definition::new(Service { name: "codebuild", tagging: Some(tagging), unseen: UNSEEN })
        .planned_by(rules())
        .identified_by("arn")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "ResourceAlreadyExistsException", get().sends(&["name"])))
        .holds_no_data()
        .gone_on(&["ResourceNotFoundException"])
        .create(call("CreateProject").at("project").adjust(&[], drop_inapplicable))
        .read(get().member("id", "names"))
        .in_bulk(Bulk::by_ids("BatchGetProjects", "projects.arn").asked_in("names"))
        .listed_by(call("ListProjects").at("projects"))
        .listed_as(|cx, name| {
            let arn = cx.arn("codebuild", cx.account(), &format!("project/{}", name.text("")));
            json!({"arn": arn, "id": arn}).into()
        })
        .update(update)
        .update(visibility)
        .delete(call("DeleteProject").member("id", "name"))
        .members(&[
            ("badge_enabled", "badge.badgeEnabled"),
            ("badge_url", "badge.badgeRequestUrl"),
            ("build_timeout", "timeoutInMinutes"),
            ("queued_timeout", "queuedTimeoutInMinutes"),
        ])
}

fn keep_changes(cx: &Context, input: &mut Json) {
    *input = changes::only_changed(cx, input, CARRIED);
    input["name"] = cx.text("name").into();
    fill_in(input, "logsConfig", "cloudWatchLogs", json!({"status": "ENABLED"}));
    fill_in(input, "logsConfig", "s3Logs", json!({"status": "DISABLED"}));
    drop_inapplicable(cx, input);
}

/// The plan holds defaults that AWS refuses for some kinds of project.
fn drop_inapplicable(cx: &Context, input: &mut Json) {
    if LAMBDAS.contains(&cx.text("environment.type")) {
        input["queuedTimeoutInMinutes"] = Json::Null;
    }
    for path in ["artifacts", "secondaryArtifacts"] {
        edit_each(input, path, &mut |artifacts| {
            if artifacts["type"] == "NO_ARTIFACTS" {
                artifacts["encryptionDisabled"] = Json::Null;
            }
        });
    }
}

/// AWS takes only the whole set of tags, so those that the provider ignores are sent again.
async fn replace_tags(cx: Context, _: Json) -> Result<Json> {
    let held = cx.call("BatchGetProjects", json!({"names": [cx.id()]})).await?;
    let ignored = held.all("projects.tags").into_iter().filter(|tag| {
        let key = tag.text("key");
        cx.settings().ignores_tag(key) && !key.starts_with("aws:")
    });
    let wanted = cx.wanted_tags();
    let wanted = wanted.entries().iter().map(|(key, value)| json!({"key": key, "value": value.text()}));
    let tags: Json = ignored.cloned().chain(wanted).collect();
    cx.call("UpdateProject", json!({"name": cx.text("name"), "tags": tags})).await
}

fn rules() -> Rules {
    let name = checks::matches(
        r"^[0-9A-Za-z][\w-]{0,149}$",
        "be up to 150 letters, digits, hyphens and underscores",
    );
    let location = checks::matches(
        r"^arn:.+|^[a-z0-9][a-z0-9.-]{0,61}[a-z0-9]/.*$",
        "be a bucket and a path, or their ARN",
    );
    let is_projects_name = |change: &Change| change.new.is_zero() && *change.old == *change.get("name");
    Rules::default()
        .check("name", name)
        .check("environment.certificate", checks::matches(r"\.(pem|zip)$", "end in .pem or .zip"))
        .check("logs_config.s3_logs.location", location)
        .in_place(&["secondary_artifacts.name"])
        .optional_block("cache")
        .optional_block("logs_config")
        .optional_block("logs_config.cloudwatch_logs")
        .optional_block("logs_config.s3_logs")
        .ignore_if("artifacts.name", is_projects_name)
        .ignore_if("artifacts.namespace_type", |change| is_default_of(change, "S3", "NONE"))
        .ignore_if("artifacts.packaging", |change| {
            is_default_of(change, "S3", "NONE") || is_default_of(change, "CODEPIPELINE", change.old.text())
        })
        .ignore_when(is("environment.type", LAMBDAS), &["build_timeout", "queued_timeout"])
        .rule(check_cache)
}

fn is_default_of(change: &Change, kind: &str, default: &str) -> bool {
    change.get(".type").text() == kind && change.old.text() == default && change.new.is_zero()
}

fn check_cache(draft: &mut Draft) -> std::result::Result<(), Diagnostic> {
    let location: &Value = draft.get("cache.location");
    if draft.get("cache.type").text() == "S3" && location.is_zero() {
        return Err(checks::invalid("cache", "A cache of the type S3 needs a location."));
    }
    Ok(())
}
