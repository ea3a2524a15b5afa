//! What is odd about a user pool's plans.

use planner::Rules;
use planner::checks::{self, length, matches};

const TEMPLATE: &str = "verification_message_template";
const INVITATION: &str = "admin_create_user_config.invite_message_template";

pub fn rules() -> Rules {
    let is_address = matches(r"^[^@\s]+@[^@\s]+$", "be an email address");
    let mut rules = Rules::default()
        .optional_block("account_recovery_setting")
        .optional_block("email_configuration")
        .optional_block("software_token_mfa_configuration")
        .optional_block("user_pool_add_ons.advanced_security_additional_flows")
        .check("name", matches(r"[\w\s+=,.@-]", "hold letters, digits, spaces or _+=,.@-"))
        .check("schema.name", length(1..=20))
        .check("sms_configuration.sns_region", checks::region)
        .check("email_configuration.reply_to_email_address", checks::empty_or(is_address));

    let with_code = [
        ("email_mfa_configuration.message", 20000),
        ("email_verification_message", 20000),
        ("sms_authentication_message", 140),
        ("sms_verification_message", 140),
        (&format!("{INVITATION}.email_message"), 20000),
        (&format!("{INVITATION}.sms_message"), 140),
        (&format!("{TEMPLATE}.email_message"), 20000),
        (&format!("{TEMPLATE}.sms_message"), 140),
    ];
    for (path, most) in with_code {
        rules = rules.check(path, characters(6, most)).check(path, matches(r"\{####\}", "hold {####}"));
    }
    for message in ["email_message", "sms_message"] {
        rules = rules.check(&format!("{INVITATION}.{message}"), matches(r"\{username\}", "hold {username}"));
    }
    let subjects = [
        "email_mfa_configuration.subject",
        "email_verification_subject",
        &format!("{INVITATION}.email_subject"),
        &format!("{TEMPLATE}.email_subject"),
        &format!("{TEMPLATE}.email_subject_by_link"),
    ];
    let by_link = format!("{TEMPLATE}.email_message_by_link");
    subjects
        .iter()
        .fold(rules, |rules, path| rules.check(path, characters(1, 140)))
        .check(&by_link, characters(1, 20000))
        .check(&by_link, matches(r"(?s)\{##.*##\}", "hold a link's text between {## and ##}"))
}

/// AWS counts characters, and not bytes.
fn characters(least: usize, most: usize) -> impl Fn(&tfplugin::Value) -> checks::Outcome {
    move |text| {
        let fits = (least..=most).contains(&text.text().chars().count());
        checks::must(fits, &format!("be from {least} to {most} characters long"))
    }
}
