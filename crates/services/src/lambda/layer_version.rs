//! `aws_lambda_layer_version`, and its data source.

use engine::{Arn, Context, Definition, Error, JsonExt, Result, Unique, call, ids};
use planner::{EXISTS, Rules, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::function::code;

const SOURCE: &[&str] = &["filename", "s3_bucket", "s3_key", "s3_object_version"];
const SEARCHED_BY: &[&str] = &["compatible_architecture", "compatible_runtime", "layer_version_arn"];

pub fn define() -> Definition {
    // An import cannot tell where the code came from, and that is no reason to publish it again.
    let ignore_if_imported = |rules: Rules, path: &&str| {
        rules.ignore_if(path, |change| change.meets(&EXISTS) && change.old.is_zero())
    };
    super::definition()
        .planned_by(SOURCE.iter().fold(Rules::default(), ignore_if_imported))
        .keyed_by(&["layer_name", "version"], ids::held_or("layer_name"), parse_arn)
        .located_by_shared("arn")
        .unique(Unique::Not)
        .create(call("PublishLayerVersion").via(SOURCE, publish))
        .read(call("GetLayerVersion"))
        .listed_by(call("ListLayers").at("Layers").via(&[], every_version))
        .listed_as(|_, version| parse_arn(version.text("LayerVersionArn")).unwrap_or_default())
        .delete(call("DeleteLayerVersion").when(is_set("skip_destroy").not()))
        .local(&["skip_destroy", "source_code_hash"])
        .unreadable(SOURCE)
        .members(&[
            ("arn", "LayerVersionArn"),
            ("code_sha256", "Content.CodeSha256"),
            ("id", "LayerVersionArn"),
            ("signing_job_arn", "Content.SigningJobArn"),
            ("signing_profile_version_arn", "Content.SigningProfileVersionArn"),
            ("source_code_size", "Content.CodeSize"),
            ("version", "Version"),
            ("version", "VersionNumber"),
        ])
        .derive("source_code_hash", |cx| cx.text("source_code_hash").into())
}

pub fn lookup() -> Definition {
    define()
        .as_data_source()
        .search(call("GetLayerVersion").via(SEARCHED_BY, choose))
        .derive("layer_name", |cx| name_of(cx).into())
        .derive("layer_version_arn", |cx| cx.get("arn").clone())
        .derive("source_code_hash", |cx| cx.get("code_sha256").clone())
}

fn parse_arn(id: &str) -> Result<Value> {
    let resource = Arn::parse(id).and_then(|arn| arn.resource.strip_prefix("layer:")?.split_once(':'));
    let (name, version) =
        resource.ok_or_else(|| Error::Failed(format!("{id:?} is not a layer version's ARN.")))?;
    Ok(json!({"id": id, "layer_name": name, "version": version}).into())
}

fn name_of(cx: &Context) -> &str {
    match cx.text("layer_name") {
        "" => cx.text("layer_arn").rsplit(':').next().unwrap_or_default(),
        name => name,
    }
}

async fn publish(cx: Context, input: Json) -> Result<Json> {
    let is_in_bucket = cx.get("s3_bucket").is_set() && cx.get("s3_key").is_set();
    if !is_in_bucket && !cx.get("filename").is_set() {
        return Err(Error::failed("A layer needs filename, or s3_bucket and s3_key."));
    }
    code::send(&cx, &call("PublishLayerVersion"), input, "Content").await
}

/// Each layer gives way to its versions.
async fn every_version(cx: Context, input: Json) -> Result<Json> {
    let mut versions = Vec::new();
    for name in cx.call("ListLayers", input).await?.all("Layers.LayerName") {
        let listed = cx.call("ListLayerVersions", json!({"LayerName": name})).await?;
        versions.extend(listed.all("LayerVersions").into_iter().cloned());
    }
    Ok(json!({"Layers": versions}))
}

/// Unless a version is named, the latest that is compatible counts.
async fn choose(cx: Context, mut input: Json) -> Result<Json> {
    if cx.get("layer_version_arn").is_set() {
        let arn = cx.text("layer_version_arn");
        match arn.rsplit_once(':').and_then(|(layer, version)| Some((layer, version.parse::<i64>().ok()?))) {
            Some((layer, version)) => input = json!({"LayerName": layer, "VersionNumber": version}),
            None => input = json!({"LayerName": arn}),
        }
    }
    if input["LayerName"].is_null() {
        return Err(Error::failed("Set layer_name or layer_version_arn."));
    }
    if input["VersionNumber"].is_null() {
        let search = json!({
            "LayerName": input["LayerName"],
            "CompatibleArchitecture": cx.get("compatible_architecture").to_json(),
            "CompatibleRuntime": cx.get("compatible_runtime").to_json(),
        });
        let listed = cx.call("ListLayerVersions", search).await?;
        let versions = listed.all("LayerVersions.Version").into_iter().filter_map(Json::as_i64);
        let Some(latest) = versions.max() else { return Ok(Json::Null) };
        input["VersionNumber"] = latest.into();
    }
    cx.call("GetLayerVersion", input).await
}
