//! The data source `aws_service_principal`.

use engine::{Context, Definition};
use serde_json::json;
use tfplugin::Value;

/// The services whose principals end as their partition's host names do. All others end in `amazonaws.com`.
const OWN_SUFFIX: &[(&str, &[&str])] = &[
    ("aws-cn", &["codedeploy", "elasticmapreduce", "logs"]),
    ("aws-iso", &["cloudhsm", "config", "logs", "workspaces"]),
    ("aws-iso-b", &["dms", "logs"]),
];

pub fn define() -> Definition {
    Definition::default().local(&["service_name"]).derive_several(&["id", "name", "suffix"], names)
}

fn names(cx: &Context) -> Value {
    let (service, partition) = (cx.text("service_name"), cx.partition());
    let has_own = OWN_SUFFIX.iter().any(|(id, services)| *id == partition.id && services.contains(&service));
    let suffix = if has_own { partition.dns_suffix } else { "amazonaws.com" };
    let id = format!("{service}.{}.{suffix}", cx.region);
    json!({"id": id, "name": format!("{service}.{suffix}"), "suffix": suffix}).into()
}
