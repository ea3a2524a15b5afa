//! The launch template that an instance came from, which AWS records only in tags.

use engine::{Bulk, Context, Definition, JsonExt, Result, call, pairs_to_map};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn declare(instance: Definition) -> Definition {
    instance
        .member("launch_template.id", "LaunchTemplateId")
        .member("launch_template.name", "LaunchTemplateName")
        .only_when(planner::is_set("launch_template.id").not(), &["launch_template.name"])
        .side_read_with(&["launch_template"], read)
        .in_bulk(Bulk::kept("DescribeLaunchTemplates"))
        .replace_after_lookup("launch_template.version", names_another_version)
}

/// What the template that a launch names would give the instance.
pub async fn launch_data(cx: &Context, launch: &Json) -> Result<Json> {
    let template = &launch["LaunchTemplate"];
    let input = json!({
        "LaunchTemplateId": template["LaunchTemplateId"],
        "LaunchTemplateName": template["LaunchTemplateName"],
        "Versions": [template["Version"].as_str().unwrap_or("$Default")],
    });
    let reply = cx.call("DescribeLaunchTemplateVersions", input).await?;
    Ok(reply.at("LaunchTemplateVersions.LaunchTemplateData").clone())
}

/// The template and the version that the instance was launched from.
async fn origin(cx: &Context) -> Result<Option<(Json, String)>> {
    let tags = pairs_to_map(cx.found.all("Tags"));
    let id = tags.get("aws:ec2launchtemplate:id").text();
    if id.is_empty() {
        return Ok(None);
    }
    let describe = call("DescribeLaunchTemplates")
        .tolerate("InvalidLaunchTemplateId.NotFound")
        .tolerate("InvalidLaunchTemplateId.Malformed");
    let reply = cx.send(&describe, json!({"LaunchTemplateIds": [id]})).await?;
    let version = tags.get("aws:ec2launchtemplate:version").text().to_owned();
    Ok(reply.all("LaunchTemplates").first().map(|template| (Json::clone(template), version)))
}

fn resolved(template: &Json, version: &str) -> String {
    match version {
        "$Default" | "" => template["DefaultVersionNumber"].to_string(),
        "$Latest" => template["LatestVersionNumber"].to_string(),
        number => number.to_owned(),
    }
}

/// `$Latest` and `$Default` stay as written while they still mean the instance's version.
async fn read(cx: Context) -> Result<Value> {
    let written = cx.text("launch_template.version");
    let block = origin(&cx).await?.map(|(template, version)| {
        let still_holds = !written.is_empty() && resolved(&template, written) == version;
        json!({
            "id": template["LaunchTemplateId"],
            "name": template["LaunchTemplateName"],
            "version": if still_holds { written } else { &version },
        })
    });
    Ok(Value::object([("launch_template", block.into_iter().collect())]))
}

async fn names_another_version(mut cx: Context) -> Result<bool> {
    let wanted = cx.get("launch_template.version").clone();
    if wanted.is_unknown() {
        return Ok(true);
    }
    cx.look().await?;
    let origin = origin(&cx).await?;
    Ok(origin.is_none_or(|(template, version)| resolved(&template, wanted.text()) != version))
}
