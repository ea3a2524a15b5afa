//! `aws_batch_job_definition`, and its data source. Each update registers a new revision.

use catalog::{Field, Kind};
use engine::{Call, Context, Definition, Error, JsonExt, Result, Status, Unique, call};
use planner::{Draft, Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::{Diagnostic, Value};

use super::job_properties;

const REVISED: &[&str] = &[
    "container_properties",
    "ecs_properties",
    "eks_properties",
    "name",
    "node_properties",
    "parameters",
    "platform_capabilities",
    "propagate_tags",
    "retry_strategy",
    "scheduling_priority",
    "timeout",
    "type",
];
const ACTION: &str = "retry_strategy.evaluate_on_exit.action";

pub fn define() -> Definition {
    let revise = call("RegisterJobDefinition")
        .sends_whole(REVISED)
        .adjust(&["id"], |cx, input| input["tags"] = cx.wanted_tags().to_json())
        .via(&[], revise)
        .renames("jobDefinitionArn");
    members()
        .planned_by(rules())
        .unique(Unique::Not)
        .status(Status { at: "status", gone: &["INACTIVE"], ..Status::default() })
        .create(call("RegisterJobDefinition"))
        .read(describe())
        .listed_by(describe().with("status", "ACTIVE"))
        .update(revise)
        .before_delete(deregister_earlier)
        .delete(call("DeregisterJobDefinition"))
        .member("id", "jobDefinition")
        .with(job_properties::members)
        .convert(ACTION, Value::to_json, |action| action.text("").to_lowercase().into())
        .local(&["deregister_on_new_revision"])
        .imported_with("deregister_on_new_revision", true)
}

pub fn lookup() -> Definition {
    const PUBLIC: &str =
        "node_properties.node_range_properties.container.network_configuration.assign_public_ip";
    let search =
        describe().member("arn", "jobDefinitions").implies(&["revision"]).adjust(&[], |cx, input| {
            if !cx.get("arn").is_set() && !cx.get("status").is_set() {
                input["status"] = "ACTIVE".into();
            }
        });
    members()
        .search(search)
        .narrow(wanted_or_latest)
        // Only to match the peer, which leaves it empty.
        .derive("id", |_| Value::Null)
        .convert(PUBLIC, Value::to_json, |held| (held == "ENABLED").into())
}

fn members() -> Definition {
    super::definition()
        .identified_by("jobDefinitionArn")
        .derive("arn_prefix", |cx| cx.text("arn").rsplit_once(':').map(|(prefix, _)| prefix).into())
}

fn describe() -> Call {
    call("DescribeJobDefinitions").at("jobDefinitions")
}

fn wanted_or_latest(cx: &Context, revisions: Vec<Json>) -> Result<Vec<Json>> {
    if cx.get("arn").is_set() == cx.get("name").is_set() {
        return Err(Error::failed("Set exactly one of arn and name."));
    }
    let wanted = cx.get("revision");
    let candidates = revisions.into_iter().filter(|it| !wanted.is_set() || it["revision"] == wanted.int());
    Ok(candidates.max_by_key(|it| it["revision"].as_i64()).into_iter().collect())
}

async fn revise(cx: Context, input: Json) -> Result<Json> {
    let reply = cx.call("RegisterJobDefinition", input).await?;
    cx.warn_if_twin();
    // The new revision must reach the state, whatever becomes of the old.
    if cx.get("deregister_on_new_revision").is_true()
        && let Err(error) = cx.even_if_interrupted().run(&call("DeregisterJobDefinition")).await
    {
        cx.warn(format!("The revision {} is still registered", cx.id()), error.to_string());
    }
    Ok(reply)
}

/// A later revision is a replacement's, or someone else's.
async fn deregister_earlier(cx: Context) -> Result<()> {
    let active = json!({"jobDefinitionName": cx.text("name"), "status": "ACTIVE"});
    for earlier in cx.call("DescribeJobDefinitions", active).await?.all("jobDefinitions") {
        if earlier["revision"].as_i64() < Some(cx.get("revision").int()) {
            cx.call("DeregisterJobDefinition", json!({"jobDefinition": earlier["jobDefinitionArn"]})).await?;
        }
    }
    Ok(())
}

fn rules() -> Rules {
    let reason = || {
        checks::matches(
            r"^[0-9A-Za-z.:\s]*\*?$",
            "hold letters, digits, spaces, . and :, and * only at its end",
        )
    };
    let fields =
        catalog::schema(Kind::Resource, "aws_batch_job_definition").map_or(&[][..], |schema| &schema.fields);
    let revised =
        fields.iter().filter(|field| field.name == "tags" || REVISED.contains(&field.name.as_str()));
    job_properties::rules(
        revised.fold(Rules::default(), |rules, field| all_in_place(rules, field, &field.name)),
    )
    .check("name", super::name())
    .check(
        "retry_strategy.evaluate_on_exit.on_exit_code",
        checks::matches(r"^\d*\*?$", "be digits, and * only at its end"),
    )
    .check("retry_strategy.evaluate_on_exit.on_reason", reason())
    .check("retry_strategy.evaluate_on_exit.on_status_reason", reason())
    .normalise(ACTION, |action| action.text().to_lowercase().into())
    .replaced_by(&["name", "retry_strategy.evaluate_on_exit"])
    .defaults_to("eks_properties.pod_properties.volumes.name", "Default")
    .rule(plan_revision)
}

fn all_in_place(rules: Rules, field: &Field, path: &str) -> Rules {
    let inner = |rules, inner: &Field| all_in_place(rules, inner, &format!("{path}.{}", inner.name));
    field.fields.iter().fold(rules.replaces(path, false), inner)
}

fn plan_revision(draft: &mut Draft) -> std::result::Result<(), Diagnostic> {
    if !draft.is_create() && REVISED.iter().any(|path| draft.changed(path)) {
        for attribute in ["arn", "revision"] {
            draft.set(attribute, Value::Unknown);
        }
    }
    Ok(())
}
