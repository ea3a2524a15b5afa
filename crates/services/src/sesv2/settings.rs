//! An identity's forwarding of feedback, its MAIL FROM domain, and its policies.

use engine::{Call, Definition, Unique, call};
use planner::Rules;
use tfplugin::Value;

use crate::common::{json, policy};

pub fn feedback() -> Definition {
    setting("PutEmailIdentityFeedbackAttributes")
        .member("email_forwarding_enabled", "FeedbackForwardingStatus")
}

pub fn mail_from() -> Definition {
    setting("PutEmailIdentityMailFromAttributes")
}

pub fn mail_from_lookup() -> Definition {
    mail_from().as_data_source()
}

/// The operation sets it, and with only the identity's name, unsets it.
fn setting(operation: &'static str) -> Definition {
    super::definition()
        .named_by("email_identity", "EmailIdentity")
        .unlocated()
        .unique(Unique::Upsert(&["email_identity"]))
        .put(|| call(operation))
        .read(call("GetEmailIdentity").under("MailFromAttributes"))
        .delete(call(operation))
}

pub fn policy() -> Definition {
    const KEY: &[&str] = &["email_identity", "policy_name"];
    super::definition()
        .planned_by(policy::rules(Rules::default(), "policy"))
        .joined_key(KEY, "|")
        .unlocated()
        .unique(Unique::refused(KEY, "AlreadyExistsException", policies()))
        .holds_no_data()
        .create(call("CreateEmailIdentityPolicy"))
        .read(policies())
        .update(call("UpdateEmailIdentityPolicy").sends(&["policy"]))
        .delete(call("DeleteEmailIdentityPolicy"))
        .derive("policy", |cx| json::normalise(&Value::from(&cx.found["Policies"][cx.text("policy_name")])))
}

fn policies() -> Call {
    call("GetEmailIdentityPolicies")
        .keeping(|cx, reply| reply["Policies"][cx.text("policy_name")].is_string())
}
