//! `aws_cognito_user_pool`, and its data sources.

mod rules;
mod schema;

use engine::{Call, Context, Definition, JsonExt, Result, Unique, call};
use serde_json::{Value as Json, json};
use tfplugin::Value;

const SECOND_FACTORS: &[&str] =
    &["email_mfa_configuration", "software_token_mfa_configuration", "web_authn_configuration"];
const MFA: &[&str] = &[
    "email_mfa_configuration",
    "mfa_configuration",
    "sms_authentication_message",
    "sms_configuration",
    "software_token_mfa_configuration",
    "web_authn_configuration",
];
const SETTINGS: &[&str] = &[
    "account_recovery_setting",
    "admin_create_user_config",
    "auto_verified_attributes",
    "deletion_protection",
    "device_configuration",
    "email_configuration",
    "email_verification_message",
    "email_verification_subject",
    "lambda_config",
    "name",
    "password_policy",
    "sign_in_policy",
    "sms_authentication_message",
    "sms_configuration",
    "sms_verification_message",
    "user_attribute_update_settings",
    "user_pool_add_ons",
    "user_pool_tier",
    "verification_message_template",
];
/// Each attribute and member, with the member of the template that AWS keeps equal to it.
const MESSAGES: [(&str, &str, &str); 3] = [
    ("email_verification_message", "EmailVerificationMessage", "EmailMessage"),
    ("email_verification_subject", "EmailVerificationSubject", "EmailSubject"),
    ("sms_verification_message", "SmsVerificationMessage", "SmsMessage"),
];

pub fn define() -> Definition {
    // AWS refuses a new pool with MFA, unless that is by SMS.
    let create = call("CreateUserPool").except(&["mfa_configuration"]).adjust(&[], |cx, input| {
        if cx.wanted_tags().is_set() {
            input["UserPoolTags"] = cx.wanted_tags().to_json();
        }
    });
    let update = call("UpdateUserPool").sends_whole(SETTINGS).along_with(&["mfa_configuration"]);
    both()
        .planned_by(rules::rules())
        .located_by("arn")
        .unique(Unique::Not)
        .create(create.adjust(&[], agree_on_twins).at("UserPool"))
        .read(describe().via(&[], read))
        .side_read(call("GetUserPoolMfaConfig").reads(SECOND_FACTORS))
        .update_with(&["schema"], schema::add_attributes)
        // Some factors need a higher tier or a way to send, and neither can go while they are in use.
        .update(set_mfa().via(&[], set_mfa_early))
        .update(update.via(&[], replace_settings))
        .update(set_mfa())
        .delete(call("DeleteUserPool"))
        .members(&[
            ("email_configuration.from_email_address", "From"),
            ("name", "PoolName"),
            ("password_policy", "Policies.PasswordPolicy"),
            ("sign_in_policy", "Policies.SignInPolicy"),
        ])
        .derive("schema", schema::read)
        .derive("endpoint", |cx| {
            format!("cognito-idp.{}.{}/{}", cx.region, cx.partition().dns_suffix, cx.id()).into()
        })
}

pub fn lookup() -> Definition {
    both()
        .as_data_source()
        .search(describe())
        .local(&["tags"])
        .derive("tags", |cx| cx.found.at("UserPoolTags").into())
}

pub fn plural() -> Definition {
    let search = call("ListUserPools").at("UserPools").with("MaxResults", 60).implies(&["name"]);
    let arn = |cx: &Context, pool: &Json| {
        cx.arn("cognito-idp", cx.account(), &format!("userpool/{}", pool.text("Id")))
    };
    super::definition()
        .search_all(search.keeping(|cx, pool| pool.text("Name") == cx.text("name")))
        .collects("ids", "Id")
        .derive_several(&["arns", "id"], move |cx| {
            let arns = cx.found.all("").into_iter().map(|pool| arn(cx, pool)).collect();
            Value::object([("arns", arns), ("id", cx.get("name").clone())])
        })
}

fn both() -> Definition {
    super::definition().identified_by("Id").member("id", "UserPoolId")
}

fn describe() -> Call {
    call("DescribeUserPool").at("UserPool")
}

/// AWS reports these two blocks as empty when they are unset.
async fn read(cx: Context, input: Json) -> Result<Json> {
    let mut reply = cx.call("DescribeUserPool", input).await?;
    let pool = &mut reply["UserPool"];
    if pool["LambdaConfig"] == json!({}) && !cx.get("lambda_config").is_set() {
        pool["LambdaConfig"] = Json::Null;
    }
    if pool["UserAttributeUpdateSettings"]["AttributesRequireVerificationBeforeUpdate"] == json!([]) {
        pool["UserAttributeUpdateSettings"] = Json::Null;
    }
    Ok(reply)
}

fn set_mfa() -> Call {
    let sms = ["sms_authentication_message", "sms_configuration"];
    call("SetUserPoolMfaConfig")
        .sends_whole(MFA)
        .member(sms[0], "SmsMfaConfiguration.SmsAuthenticationMessage")
        .member(sms[1], "SmsMfaConfiguration.SmsConfiguration")
        .adjust(&[], |cx, input| {
            // AWS refuses SMS as a factor while MFA is off.
            if cx.text("mfa_configuration") == "OFF" || !cx.get("sms_configuration").is_set() {
                input["SmsMfaConfiguration"] = Json::Null;
            }
        })
}

/// What AWS refuses now is tried again, once the pool's other settings have changed.
async fn set_mfa_early(cx: Context, input: Json) -> Result<Json> {
    match cx.call("SetUserPoolMfaConfig", input).await {
        Err(error) if error.has_code("InvalidParameterException") => Ok(Json::Null),
        Err(error) if error.has_code("FeatureUnavailableInTierException") => Ok(Json::Null),
        result => result,
    }
}

/// Whatever this call leaves out goes back to its default, the tags too.
async fn replace_settings(cx: Context, mut input: Json) -> Result<Json> {
    let held = cx.run(&describe()).await?;
    let mut tags = cx.wanted_tags();
    for (key, value) in Value::from(held.at("UserPool.UserPoolTags")).entries() {
        if cx.settings().ignores_tag(key) {
            tags.insert(key, value);
        }
    }
    input["UserPoolTags"] = tags.to_json();
    input["MfaConfiguration"] = held.at("UserPool.MfaConfiguration").clone();
    if !cx.get("user_attribute_update_settings").is_set() {
        input["UserAttributeUpdateSettings"] = json!({"AttributesRequireVerificationBeforeUpdate": []});
    }
    agree_on_twins(&cx, &mut input);
    cx.call("UpdateUserPool", input).await
}

/// Some settings have two members, which must agree. The plan keeps the old value of the one that is not written.
fn agree_on_twins(cx: &Context, input: &mut Json) {
    for (attribute, member, in_template) in MESSAGES {
        if cx.config.get(attribute).is_set() {
            input["VerificationMessageTemplate"][in_template] = input[member].clone();
        } else {
            input[member] = input["VerificationMessageTemplate"][in_template].clone();
        }
    }
    let Some(functions) = input.get_mut("LambdaConfig") else { return };
    if cx.config.at("lambda_config.pre_token_generation_config").is_set() {
        functions["PreTokenGeneration"] = functions["PreTokenGenerationConfig"]["LambdaArn"].clone();
    } else if functions["PreTokenGenerationConfig"].is_object() {
        functions["PreTokenGenerationConfig"]["LambdaArn"] = functions["PreTokenGeneration"].clone();
    }
}
