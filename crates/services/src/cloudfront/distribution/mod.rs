//! `aws_cloudfront_distribution`, and its data source.

mod config;
mod steps;

use engine::{Call, Context, Definition, JsonExt, Unique, call, minutes};
use planner::{Rules, checks};

use super::wire;
use crate::common::time;

const NEW_CONFIG: &str = "DistributionConfigWithTags.DistributionConfig";

pub fn define() -> Definition {
    let create = call("CreateDistributionWithTags")
        .under(NEW_CONFIG)
        .with_token("DistributionConfigWithTags.DistributionConfig.CallerReference")
        .via(&[], steps::create);
    let update = call("UpdateDistribution").under("DistributionConfig").sends_all().via(&[], steps::update);
    let listing = wire::listing("ListDistributions", "DistributionList").at("DistributionList.Items");
    super::definition()
        .planned_by(rules())
        .identified_by("Id")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&["NoSuchDistribution"])
        .allowed(minutes(90))
        .create(create.at("Distribution"))
        .after_create(&[], steps::wait_if_asked)
        .read(get().via(&[], steps::read))
        .listed_by(listing)
        .listed_if(&[], |_, distribution| distribution.text("ConnectionMode") != "tenant-only")
        .update(update)
        .update_when(|cx| !cx.creating && cx.get("wait_for_deployment").is_true(), steps::wait_if_asked)
        .before_delete(steps::disable)
        .delete(call("DeleteDistribution").via(&[], steps::delete))
        .local(&["retain_on_delete", "wait_for_deployment"])
        .imported_with("retain_on_delete", false)
        .imported_with("wait_for_deployment", true)
        .upgrade(0, |state| state.insert("wait_for_deployment", true))
        .with(config::members)
        .members(&[
            ("arn", "Distribution.ARN"),
            ("domain_name", "Distribution.DomainName"),
            ("in_progress_validation_batches", "Distribution.InProgressInvalidationBatches"),
            ("status", "Distribution.Status"),
            ("trusted_key_groups", "Distribution.ActiveTrustedKeyGroups"),
            ("trusted_key_groups.items.key_pair_ids", "KeyPairIds.Items"),
            ("trusted_signers", "Distribution.ActiveTrustedSigners"),
            ("trusted_signers.items.key_pair_ids", "KeyPairIds.Items"),
        ])
        .derive("hosted_zone_id", |cx| hosted_zone_id(cx).into())
        .derive("last_modified_time", |cx| {
            time::as_go_prints_it(cx.found.at("Distribution.LastModifiedTime"))
        })
        .derive("logging_v1_enabled", |cx| {
            (cx.found.at("Distribution.DistributionConfig.Logging.Enabled") == true).into()
        })
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

/// The zone of every distribution, for Route 53's alias records.
pub fn hosted_zone_id(cx: &Context) -> &'static str {
    if cx.partition().id == "aws-cn" { "Z3RFFRIM2A3IF5" } else { "Z2FDTNDATAQYW2" }
}

fn get() -> Call {
    call("GetDistribution").under("Distribution.DistributionConfig")
}

fn rules() -> Rules {
    let names = [
        "origin.domain_name",
        "origin.origin_access_control_id",
        "origin.origin_id",
        "origin_group.origin_id",
    ];
    let rules = Rules::default()
        .defaults_to("origin.origin_path", "")
        .check("origin.origin_shield.origin_shield_region", checks::region);
    names.iter().fold(rules, |rules, name| rules.check(name, checks::not_zero))
}
