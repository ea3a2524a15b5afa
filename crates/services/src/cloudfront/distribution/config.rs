//! How a distribution's arguments meet its configuration in AWS.

use engine::{Context, Definition, JsonExt};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::input::{edit_each, fill_in};

const BEHAVIOURS: [&str; 2] = ["DefaultCacheBehavior", "CacheBehaviors.Items"];
const LIFETIMES: [&str; 3] = ["MinTTL", "DefaultTTL", "MaxTTL"];
const IN_BEHAVIOUR: &[(&str, &str)] = &[
    ("allowed_methods", "AllowedMethods.Items"),
    ("cached_methods", "AllowedMethods.CachedMethods.Items"),
    ("forwarded_values.cookies.whitelisted_names", "WhitelistedNames.Items"),
    ("forwarded_values.headers", "Headers.Items"),
    ("forwarded_values.query_string_cache_keys", "QueryStringCacheKeys.Items"),
    ("function_association", "FunctionAssociations.Items"),
    ("lambda_function_association", "LambdaFunctionAssociations.Items"),
    ("lambda_function_association.lambda_arn", "LambdaFunctionARN"),
    ("trusted_key_groups", "TrustedKeyGroups.Items"),
    ("trusted_signers", "TrustedSigners.Items"),
];

pub fn members(definition: Definition) -> Definition {
    definition
        .members(&[
            ("aliases", "Aliases.Items"),
            ("custom_error_response", "CustomErrorResponses.Items"),
            ("logging_config", "Logging"),
            ("ordered_cache_behavior", "CacheBehaviors.Items"),
            ("origin", "Origins.Items"),
            ("origin.custom_header", "CustomHeaders.Items"),
            ("origin.custom_header.name", "HeaderName"),
            ("origin.custom_header.value", "HeaderValue"),
            ("origin.custom_origin_config.origin_ssl_protocols", "OriginSslProtocols.Items"),
            ("origin.origin_id", "Id"),
            ("origin_group", "OriginGroups.Items"),
            ("origin_group.failover_criteria.status_codes", "StatusCodes.Items"),
            ("origin_group.member", "Members.Items"),
            ("origin_group.origin_id", "Id"),
            ("restrictions.geo_restriction.locations", "Items"),
        ])
        .members_in("default_cache_behavior", IN_BEHAVIOUR)
        .members_in("ordered_cache_behavior", IN_BEHAVIOUR)
}

/// AWS refuses an update that leaves out a member which it would return.
pub fn complete(config: &mut Json) {
    let mut fill = |path: &str, members: &[&str], zero: Json| {
        members.iter().for_each(|member| fill_in(config, path, member, zero.clone()));
    };
    fill("", &["Aliases", "CacheBehaviors", "CustomErrorResponses", "Logging", "OriginGroups"], json!({}));
    fill("", &["ContinuousDeploymentPolicyId", "DefaultRootObject", "WebACLId"], json!(""));
    fill("Logging", &["Bucket", "Prefix"], json!(""));
    fill("Logging", &["IncludeCookies"], json!(false));
    fill("Origins.Items", &["CustomHeaders"], json!({}));
    fill("Origins.Items", &["OriginPath"], json!(""));
    fill("CustomErrorResponses.Items", &["ResponseCode", "ResponsePagePath"], json!(""));
    fill("CustomErrorResponses.Items", &["ErrorCachingMinTTL"], json!(0));
    config["Logging"]["Enabled"] = (config["Logging"]["Bucket"] != "").into();
    for behaviours in BEHAVIOURS {
        edit_each(config, behaviours, &mut complete_behaviour);
    }
    // An origin of no stated kind is a bucket.
    edit_each(config, "Origins.Items", &mut |origin| {
        if ["CustomOriginConfig", "S3OriginConfig", "VpcOriginConfig"]
            .iter()
            .all(|kind| origin[kind].is_null())
        {
            origin["S3OriginConfig"] = json!({});
        }
    });
    // The plan keeps the countries of a restriction that is lifted.
    edit_each(config, "Restrictions.GeoRestriction", &mut |restriction| {
        if restriction["RestrictionType"] == "none" {
            restriction["Items"] = Json::Null;
        }
    });
    edit_each(config, "ViewerCertificate", &mut choose_certificate);
}

fn complete_behaviour(behaviour: &mut Json) {
    for list in ["FunctionAssociations", "LambdaFunctionAssociations", "TrustedKeyGroups", "TrustedSigners"] {
        fill_in(behaviour, "", list, json!({}));
    }
    fill_in(behaviour, "", "FieldLevelEncryptionId", json!(""));
    fill_in(behaviour, "", "SmoothStreaming", json!(false));
    fill_in(behaviour, "ForwardedValues", "Headers", json!({}));
    fill_in(behaviour, "ForwardedValues", "QueryStringCacheKeys", json!({}));
    fill_in(behaviour, "ForwardedValues.Cookies", "WhitelistedNames", json!({}));
    // A cache policy has lifetimes of its own. Without one, as with the peer, an unset lifetime is 0.
    for lifetime in LIFETIMES {
        if behaviour["CachePolicyId"].is_string() {
            behaviour[lifetime] = Json::Null;
        } else {
            fill_in(behaviour, "", lifetime, json!(0));
        }
    }
}

/// AWS takes just one: IAM's, or else ACM's, or else its own.
fn choose_certificate(certificate: &mut Json) {
    let unused: &[&str] = if certificate["IAMCertificateId"].is_string() {
        &["ACMCertificateArn", "CloudFrontDefaultCertificate"]
    } else if certificate["ACMCertificateArn"].is_string() {
        &["CloudFrontDefaultCertificate"]
    } else {
        &["SSLSupportMethod"]
    };
    unused.iter().for_each(|member| certificate[member] = Json::Null);
}

/// Takes out what AWS reports of settings that are off, unless the state spells them out.
pub fn without_idle_settings(cx: &Context, config: &mut Json) {
    let logs = config.at("Logging.Enabled") == true || config.at("Logging.IncludeCookies") == true;
    let is_idle_in_state = cx.get("logging_config").is_set()
        && !cx.get("logging_config.bucket").is_set()
        && !cx.get("logging_config.include_cookies").is_true();
    if !logs && !is_idle_in_state {
        config["Logging"] = Json::Null;
    }
    edit_each(config, "Origins.Items", &mut |origin| {
        let stored =
            cx.get("origin").items().iter().find(|it| it.get("origin_id").text() == origin.text("Id"));
        let stored = stored.unwrap_or(&Value::Null);
        let is_idle = |block: &str, switch: &str| {
            stored.get(block).is_set() && !stored.get(block).first().get(switch).is_set()
        };
        if origin.text("S3OriginConfig.OriginAccessIdentity").is_empty()
            && !is_idle("s3_origin_config", "origin_access_identity")
        {
            origin["S3OriginConfig"] = Json::Null;
        }
        if origin.at("OriginShield.Enabled") != true {
            let region = stored.at("origin_shield.origin_shield_region").to_json();
            let idle = json!({"Enabled": false, "OriginShieldRegion": region});
            origin["OriginShield"] = if is_idle("origin_shield", "enabled") { idle } else { Json::Null };
        }
    });
    edit_each(config, "CustomErrorResponses.Items", &mut |response| {
        if response["ResponseCode"] == "" {
            response["ResponseCode"] = Json::Null;
        }
    });
    edit_each(config, "ViewerCertificate", &mut |certificate| {
        if certificate["IAMCertificateId"].is_null() && certificate["ACMCertificateArn"].is_null() {
            certificate["SSLSupportMethod"] = Json::Null;
        }
    });
}
