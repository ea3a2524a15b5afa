//! `aws_ecs_task_definition`, its data source, and the data source `aws_ecs_container_definition`.

use engine::{Context, Definition, Error, JsonExt, Result, Status, Unique, call};
use planner::{Change, Rules, checks, is_set};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::containers;
use crate::common::input::edit_each;

const CONTAINERS: &str = "container_definitions";
const NOT_FOUND: &[&str] = &[
    "ClientException: Unable to describe task definition",
    "ClientException: The specified task definition does not exist",
];

pub fn define() -> Definition {
    let describe = super::with_tags("DescribeTaskDefinition").under("taskDefinition");
    let deregister = call("DeregisterTaskDefinition")
        .adjust(&["family"], |cx, input| input["taskDefinition"] = revision(cx).into())
        .tolerate("ClientException: in the process of being deleted");
    members()
        .planned_by(rules())
        .keyed_by(&["family", "revision"], |task| task.get("family").text().to_owned(), parse_arn)
        .located_by("arn")
        .unique(Unique::Not)
        .gone_on(NOT_FOUND)
        .status(Status {
            at: "taskDefinition.status",
            gone: &["INACTIVE", "DELETE_IN_PROGRESS"],
            ..Status::default()
        })
        .create(call("RegisterTaskDefinition").adjust(&[CONTAINERS], as_written))
        .read(describe.adjust(&["family"], this_or_latest))
        .listed_by(call("ListTaskDefinitions").at("taskDefinitionArns"))
        .listed_as(|_, arn| parse_arn(arn.text("")).unwrap_or_default())
        .delete(deregister.when(is_set("skip_destroy").not()))
        .local(&["skip_destroy", "track_latest"])
        .imported_with("track_latest", false)
        // The first version held a hash of the containers, which the next read replaces.
        .upgrade(0, |_| ())
}

pub fn lookup() -> Definition {
    members().search(call("DescribeTaskDefinition").at("taskDefinition")).member("id", "taskDefinitionArn")
}

pub fn container() -> Definition {
    let search = call("DescribeTaskDefinition")
        .at("taskDefinition.containerDefinitions")
        .implies(&["container_name"])
        .keeping(|cx, container| container["name"] == cx.text("container_name"))
        .via(&[], describe_containers);
    super::definition()
        .search(search)
        .convert("environment", Value::to_json, named_values)
        .derive("id", |cx| format!("{}/{}", cx.found.text("taskDefinitionArn"), cx.found.text("name")).into())
        .derive("image_digest", |cx| cx.text("image").split(':').nth(1).into())
}

/// Tells each container which task definition it is of.
async fn describe_containers(cx: Context, input: Json) -> Result<Json> {
    let mut reply = cx.call("DescribeTaskDefinition", input).await?;
    let arn = reply.at("taskDefinition.taskDefinitionArn").clone();
    edit_each(&mut reply, "taskDefinition.containerDefinitions", &mut |it| {
        it["taskDefinitionArn"] = arn.clone()
    });
    Ok(reply)
}

fn members() -> Definition {
    let pairs = |map: &Value| {
        map.entries().iter().map(|(name, value)| json!({"name": name, "value": value.text()})).collect()
    };
    super::definition()
        .member("arn", "taskDefinitionArn")
        .members_in(
            "volume",
            &[("host_path", "host.sourcePath"), ("configure_at_launch", "configuredAtLaunch")],
        )
        .convert("proxy_configuration.properties", pairs, named_values)
        .convert(CONTAINERS, Value::to_json, containers::from_aws)
        .derive("arn_without_revision", |cx| cx.text("arn").rsplit_once(':').map(|(arn, _)| arn).into())
}

fn named_values(pairs: &Json) -> Value {
    Value::object(pairs.all("").into_iter().map(|pair| (pair.text("name"), pair.text("value").into())))
}

fn parse_arn(arn: &str) -> Result<Value> {
    let parts = super::short_name(arn).split_once(':').filter(|_| arn.starts_with("arn:"));
    match parts.and_then(|(family, revision)| Some((family, revision.parse::<i64>().ok()?))) {
        Some((family, revision)) => Ok(json!({"arn": arn, "family": family, "revision": revision}).into()),
        None => {
            Err(Error::Failed(format!("{arn:?} is not the ARN of a task definition, with its revision.")))
        }
    }
}

fn revision(cx: &Context) -> String {
    match cx.text("arn") {
        "" => format!("{}:{}", cx.text("family"), cx.get("revision").int()),
        arn => arn.to_owned(),
    }
}

fn this_or_latest(cx: &Context, input: &mut Json) {
    let is_refresh = cx.config.is_null();
    let is_latest = is_refresh && cx.get("track_latest").is_true();
    input["taskDefinition"] = if is_latest { cx.text("family").into() } else { revision(cx).into() };
}

/// The plan holds the containers sorted, and a volume's defaults even where AWS refuses them.
fn as_written(cx: &Context, input: &mut Json) {
    input["containerDefinitions"] = containers::parse(cx.config.get(CONTAINERS).text()).unwrap_or_default();
    edit_each(input, "volumes.dockerVolumeConfiguration", &mut |volume| {
        if volume["scope"] != "shared" && volume["autoprovision"] == false {
            volume["autoprovision"] = Json::Null;
        }
    });
    for path in ["volumes.efsVolumeConfiguration", "volumes.s3filesVolumeConfiguration"] {
        edit_each(input, path, &mut |volume| {
            if volume["transitEncryptionPort"] == 0 {
                volume["transitEncryptionPort"] = Json::Null;
            }
        });
    }
}

fn with_dockers_defaults(volume: &Value) -> Value {
    const DOCKER: &str = "docker_volume_configuration";
    let mut volume = volume.clone();
    if let [docker] = volume.get(DOCKER).items() {
        let mut settings = docker.entries().clone();
        let defaults = [("driver", Value::from("local")), ("scope", Value::from("task"))];
        settings.retain(|name, value| value.is_set() && !defaults.contains(&(name, value.clone())));
        volume.insert(DOCKER, Value::List(vec![Value::Map(settings)]));
    }
    volume
}

fn rules() -> Rules {
    let is_same =
        |change: &Change| containers::same(change.old, change.new, change.get("network_mode").text());
    Rules::default()
        .check("family", super::name())
        .check(CONTAINERS, containers::check)
        .check("volume.efs_volume_configuration.transit_encryption_port", checks::between(0..=65535))
        .check("volume.s3files_volume_configuration.transit_encryption_port", checks::between(0..=65535))
        .set_key_with("volume", with_dockers_defaults)
        .normalise(CONTAINERS, containers::normalise)
        .ignore_if(CONTAINERS, is_same)
        .replaced_by(&[CONTAINERS, "volume.efs_volume_configuration.authorization_config"])
}
