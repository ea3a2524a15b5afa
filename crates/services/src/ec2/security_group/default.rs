//! `aws_default_security_group`, which takes over a VPC's own group.

use engine::{Context, Definition, Unique};
use serde_json::{Value as Json, json};

use super::{GROUPS, plan};
use crate::ec2::describe::filtered;
use crate::ec2::takeover::{drop_other_tags, must_find};

pub fn define() -> Definition {
    super::common()
        .planned_by(plan::inline_rules())
        .unique(Unique::Upsert(&["vpc_id"]))
        .create(must_find(GROUPS, "default security group").adjust(&["vpc_id"], ask_for_default))
        .after_create(&[], drop_other_tags)
        .only_forgotten()
        .derive("name_prefix", |_| "".into())
}

/// AWS looks a bare name up in the default VPC.
fn ask_for_default(cx: &Context, input: &mut Json) {
    *input = match cx.text("vpc_id") {
        "" => json!({"GroupNames": ["default"]}),
        vpc => filtered(&[("group-name", "default"), ("vpc-id", vpc)]),
    };
}
