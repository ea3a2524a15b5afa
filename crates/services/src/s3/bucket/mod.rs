//! `aws_s3_bucket`.

pub mod addresses;
mod creation;
mod grants;
mod lifecycle_rules;
mod replication;
mod settings;
mod tags;
mod website;

use engine::{Definition, Unique, call};
use planner::{Rules, checks};

use crate::common::{json, policy};

pub fn define() -> Definition {
    let lookup = call("HeadBucket").sends(&["bucket"]).via(&[], creation::look_for_namesake);
    Definition::new(super::service(Some(tags::tagging())))
        .planned_by(rules())
        .named_by("bucket", "Bucket")
        .located_by("arn")
        .generated_name("bucket", "terraform-")
        .name_ends_with(addresses::name_ending)
        // In us-east-1 a repeated create succeeds, and resets the bucket's ACL.
        .unique(Unique::adopted(&["bucket"], "BucketAlreadyOwnedByYou", lookup))
        .holds_data()
        // A reply to HEAD has only a status. `Forbidden` and `MovedPermanently` say nothing of being gone.
        .gone_on(&["NotFound", "NoSuchBucket"])
        .create(
            call("CreateBucket")
                .member("object_lock_enabled", "ObjectLockEnabledForBucket")
                .via(&["object_lock_configuration.object_lock_enabled"], creation::create),
        )
        .read(call("HeadBucket"))
        .listed_by(super::list_buckets())
        .delete(call("DeleteBucket").via(&[], super::emptying::delete_bucket).then_wait())
        .local(&["force_destroy"])
        .imported_with("force_destroy", false)
        .with(settings::declare)
        .derive_several(addresses::ATTRIBUTES, addresses::work_out)
}

pub fn lookup() -> Definition {
    define().as_data_source()
}

fn rules() -> Rules {
    policy::rules(Rules::default(), "policy")
        .check("bucket", |name| {
            checks::must(
                !super::is_directory_bucket(name),
                "not end in --x-s3, as only a directory bucket's does",
            )
        })
        .ignore_if("lifecycle_rule.expiration", lifecycle_rules::is_only_the_stand_in)
        .normalise("website.routing_rules", json::normalise)
        .check("lifecycle_rule.expiration.date", lifecycle_rules::check_date)
        .check("lifecycle_rule.transition.date", lifecycle_rules::check_date)
        .check("replication_configuration.rules.destination.account_id", checks::account_id)
        .in_place(&["replication_configuration.rules.destination.replication_time.minutes"])
        .ignore_if("replication_configuration.rules", replication::differ_only_in_generated_ids)
}
