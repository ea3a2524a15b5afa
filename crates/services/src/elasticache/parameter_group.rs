//! `aws_elasticache_parameter_group`.

use engine::{Context, Definition, Result};
use planner::Rules;
use serde_json::json;
use tfplugin::Value;

use crate::common::parameter_group::{ParameterGroup, dropped, name_of};

const NAMES: ParameterGroup = ParameterGroup {
    create: "CreateCacheParameterGroup",
    describe: ("DescribeCacheParameterGroups", "CacheParameterGroups"),
    describe_parameters: "DescribeCacheParameters",
    modify: "ModifyCacheParameterGroup",
    reset: "ResetCacheParameterGroup",
    name: "CacheParameterGroupName",
    family: "CacheParameterGroupFamily",
    parameters: "ParameterNameValues",
    has_apply_method: false,
    exists: "CacheParameterGroupAlreadyExists",
    missing: "CacheParameterGroupNotFound",
    busy: "InvalidCacheParameterGroupState",
};
const IN_BYTES: &str = "reserved-memory";
const IN_PERCENT: &str = "reserved-memory-percent";

pub fn define() -> Definition {
    NAMES
        .declare(Definition::new(super::service()))
        .planned_by(Rules::default().normalise("name", crate::rds::checks::lower_case))
        .update_with(&["parameter"], write)
        .delete(NAMES.patiently("DeleteCacheParameterGroup"))
}

async fn write(cx: Context) -> Result<()> {
    let (in_bytes, mut dropped): (Vec<&Value>, Vec<&Value>) =
        dropped(&cx).into_iter().partition(|parameter| name_of(parameter) == IN_BYTES);
    // AWS cannot reset the reserve in bytes, but drops it when one in percent is set.
    let percent = Value::from(json!({"name": IN_PERCENT, "value": "0"}));
    let has_percent = cx.get("parameter").items().iter().any(|parameter| name_of(parameter) == IN_PERCENT);
    if !in_bytes.is_empty() && !has_percent && !["redis2.6", "redis2.8"].contains(&cx.text("family")) {
        NAMES.send(&cx, NAMES.modify, vec![&percent]).await?;
        dropped.push(&percent);
    }
    NAMES.send(&cx, NAMES.reset, dropped).await?;
    NAMES.send(&cx, NAMES.modify, cx.added("parameter")).await
}
