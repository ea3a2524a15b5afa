//! The data source `aws_eks_cluster_versions`.

use engine::{Context, Definition, JsonExt, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

pub fn define() -> Definition {
    let search = call("DescribeClusterVersions")
        .at("clusterVersions")
        .member("cluster_versions_only", "clusterVersions");
    Definition::new(super::service()).search_all(search).derive("cluster_versions", versions)
}

fn versions(cx: &Context) -> Value {
    let time = |time: &Json| time.text("").parse::<jiff::Timestamp>().ok().map(|time| format!("{time:.0}"));
    let version = |it: &Json| {
        json!({
            "cluster_type": it["clusterType"],
            "cluster_version": it["clusterVersion"],
            "default_platform_version": it["defaultPlatformVersion"],
            "default_version": it["defaultVersion"] == true,
            "end_of_extended_support_date": time(&it["endOfExtendedSupportDate"]),
            "end_of_standard_support_date": time(&it["endOfStandardSupportDate"]),
            "kubernetes_patch_version": it["kubernetesPatchVersion"],
            "release_date": time(&it["releaseDate"]),
            "version_status": it["versionStatus"],
        })
    };
    cx.found.all("").into_iter().map(version).collect()
}
