//! The data source `aws_rds_engine_version`.

use std::cmp::Ordering;

use engine::{Context, Definition, JsonExt, Result, call};
use jiff::Timestamp;
use serde_json::Value as Json;
use tfplugin::Value;

use crate::common::preference::by_preference;
use crate::common::version;

const CHOICES: &[&str] = &[
    "has_major_target",
    "has_minor_target",
    "latest",
    "preferred_major_targets",
    "preferred_upgrade_targets",
    "preferred_versions",
];

pub fn lookup() -> Definition {
    let search = call("DescribeDBEngineVersions")
        .at("DBEngineVersions")
        .with("ListSupportedCharacterSets", true)
        .with("ListSupportedTimezones", true)
        .adjust(&[], default_unless_narrowed);
    Definition::new(super::service())
        .search(search)
        .narrow(choose)
        .local(CHOICES)
        .members(&[
            ("default_character_set", "DefaultCharacterSet.CharacterSetName"),
            ("engine_description", "DBEngineDescription"),
            ("parameter_group_family", "DBParameterGroupFamily"),
            ("supported_character_sets", "SupportedCharacterSets.CharacterSetName"),
            ("supported_modes", "SupportedEngineModes"),
            ("supported_timezones", "SupportedTimezones.TimezoneName"),
            ("supports_log_exports_to_cloudwatch", "SupportsLogExportsToCloudwatchLogs"),
            ("valid_upgrade_targets", "ValidUpgradeTarget.EngineVersion"),
            ("version", "EngineVersion"),
            ("version_actual", "EngineVersion"),
            ("version_description", "DBEngineVersionDescription"),
        ])
        .derive("id", |cx| cx.found.text("EngineVersion").into())
        .derive("valid_major_targets", |cx| targets(&cx.found, true).into_iter().collect())
        .derive("valid_minor_targets", |cx| targets(&cx.found, false).into_iter().collect())
}

fn default_unless_narrowed(cx: &Context, input: &mut Json) {
    let mut criteria = CHOICES.iter().chain(&["filter", "include_all", "version"]);
    if !criteria.any(|path| cx.get(path).is_set()) {
        input["DefaultOnly"] = true.into();
    }
}

fn targets(version: &Json, is_major: bool) -> Vec<&str> {
    let all = version.all("ValidUpgradeTarget").into_iter();
    let of_kind = all.filter(|target| (target["IsMajorVersionUpgrade"] == true) == is_major);
    of_kind.map(|target| target.text("EngineVersion")).collect()
}

fn choose(cx: &Context, mut versions: Vec<Json>) -> Result<Vec<Json>> {
    let preferences = ["preferred_versions", "preferred_upgrade_targets", "preferred_major_targets"];
    let [own, upgrades, majors]: [&Value; 3] = preferences.map(|path| cx.get(path));
    versions = by_preference(versions, own, |held, wanted| held["EngineVersion"] == wanted);
    versions = by_preference(versions, upgrades, |held, wanted| {
        held.all("ValidUpgradeTarget.EngineVersion").into_iter().any(|target| target == wanted)
    });
    versions = by_preference(versions, majors, |held, wanted| targets(held, true).contains(&wanted));
    for (path, is_major) in [("has_major_target", true), ("has_minor_target", false)] {
        versions.retain(|held| !cx.get(path).is_true() || !targets(held, is_major).is_empty());
    }
    if cx.get("latest").is_true() {
        return Ok(versions.into_iter().max_by(by_age).into_iter().collect());
    }
    let has_preferred = CHOICES.iter().any(|path| cx.get(path).is_set());
    if has_preferred {
        versions.truncate(1);
    }
    Ok(versions)
}

/// As with the peer, the day of release counts before the number.
fn by_age(left: &Json, right: &Json) -> Ordering {
    let released = |held: &Json| held.text("CreateTime").parse::<Timestamp>().ok();
    let by_release =
        released(left).zip(released(right)).map_or(Ordering::Equal, |(left, right)| left.cmp(&right));
    by_release.then_with(|| version::compare(left.text("EngineVersion"), right.text("EngineVersion")))
}
