//! For each setting, a value, and a mark: what shows in the provider's behaviour only when it has that value.

use serde_json::{Value as Json, json};

use super::{SIGNED_IN, Variables};

/// The path of an argument, its value as JSON, and its mark.
pub const ARGUMENTS: &[(&str, &str, &str)] = &[
    ("access_key", r#""BLOCK""#, "Credential=BLOCK"),
    ("secret_key", r#""secret""#, "Credential=BLOCK"),
    ("token", r#""mark""#, r#"security-token": "#),
    ("profile", r#""work""#, "Credential=WORK"),
    ("shared_config_files", r#"["~/config"]"#, "ec2-fips."),
    ("shared_credentials_files", r#"["~/credentials"]"#, "Credential=FILE"),
    ("region", r#""eu-north-1""#, "ec2.eu-north-1."),
    ("sts_region", r#""eu-north-1""#, "sts.eu-north-1."),
    ("allowed_account_ids", r#"["2"]"#, "not allowed"),
    ("forbidden_account_ids", r#"["111111111111"]"#, "not allowed"),
    ("assume_role.role_arn", r#""mark""#, "RoleArn=mark"),
    ("assume_role.duration", r#""1h1s""#, "DurationSeconds=3601"),
    ("assume_role.external_id", r#""mark""#, "ExternalId=mark"),
    ("assume_role.policy", r#""mark""#, "Policy=mark"),
    ("assume_role.policy_arns", r#"["mark"]"#, "PolicyArns.member.1.arn=mark"),
    ("assume_role.session_name", r#""mark""#, "RoleSessionName=mark"),
    ("assume_role.source_identity", r#""mark""#, "SourceIdentity=mark"),
    ("assume_role.tags", r#"{"a": "mark"}"#, "Tags.member.1.Value=mark"),
    ("assume_role.transitive_tag_keys", r#"["mark"]"#, "TransitiveTagKeys.member.1=mark"),
    ("assume_role_with_web_identity.role_arn", r#""mark""#, "RoleArn=mark"),
    ("assume_role_with_web_identity.duration", r#""1h1s""#, "DurationSeconds=3601"),
    ("assume_role_with_web_identity.policy", r#""mark""#, "Policy=mark"),
    ("assume_role_with_web_identity.policy_arns", r#"["mark"]"#, "PolicyArns.member.1.arn=mark"),
    ("assume_role_with_web_identity.session_name", r#""mark""#, "RoleSessionName=mark"),
    ("assume_role_with_web_identity.web_identity_token", r#""mark""#, "WebIdentityToken=mark"),
    ("assume_role_with_web_identity.web_identity_token_file", r#""~/token""#, "WebIdentityToken=from-file"),
    ("ec2_metadata_service_endpoint", r#""http://mark""#, "http://mark/latest"),
    ("ec2_metadata_service_endpoint_mode", r#""IPv6""#, "[fd00:ec2::254]/latest"),
    ("skip_metadata_api_check", r#""true""#, "turned off"),
    ("skip_credentials_validation", "true", "account: None"),
    ("skip_requesting_account_id", "true", "account: None"),
    ("skip_region_validation", "true", "ec2.home."),
    ("use_dualstack_endpoint", "true", "ec2.us-east-1.api.aws"),
    ("use_fips_endpoint", "true", "ec2-fips."),
    ("s3_use_path_style", "true", ".com/pail"),
    ("s3_us_east_1_regional_endpoint", r#""regional""#, "pail.s3.us-east-1."),
    ("http_proxy", r#""mark""#, r#"http_proxy: Some("mark")"#),
    ("https_proxy", r#""mark""#, r#"https_proxy: Some("mark")"#),
    ("no_proxy", r#""mark""#, r#"no_proxy: Some("mark")"#),
    ("custom_ca_bundle", r#""~/bundle""#, "ca_bundle: Some"),
    ("insecure", "true", "insecure: true"),
    ("max_retries", "2", "attempts: 3."),
    ("retry_mode", r#""adaptive""#, "Adaptive"),
    ("token_bucket_rate_limiter_capacity", "5", "retry quota exceeded"),
    ("user_agent", r#"["mark/1"]"#, " mark/1"),
    ("default_tags.tags", r#"{"mark": ""}"#, r#""mark""#),
    ("ignore_tags.keys", r#"["mark"]"#, r#"keys: ["mark"]"#),
    ("ignore_tags.key_prefixes", r#"["mark"]"#, r#"prefixes: ["mark"]"#),
    ("tag_policy_compliance", r#""error""#, "ListRequiredTags"),
];

/// The name of a variable, its value, and its mark.
pub const VARIABLES: &[(&str, &str, &str)] = &[
    ("AWS_ACCESS_KEY_ID", "MARK", "Credential=MARK"),
    ("AWS_SECRET_ACCESS_KEY", "secret", "Credential=ENV"),
    ("AWS_SESSION_TOKEN", "mark", r#"security-token": "#),
    ("AWS_PROFILE", "work", "Credential=WORK"),
    ("AWS_DEFAULT_PROFILE", "work", "Credential=WORK"),
    ("AWS_CONFIG_FILE", "$DIR/config", "ec2-fips."),
    ("AWS_SHARED_CREDENTIALS_FILE", "$DIR/credentials", "Credential=FILE"),
    ("AWS_REGION", "eu-north-1", "ec2.eu-north-1."),
    ("AWS_DEFAULT_REGION", "eu-north-1", "ec2.eu-north-1."),
    ("AWS_ROLE_ARN", "mark", "RoleArn=mark"),
    ("AWS_ROLE_SESSION_NAME", "mark", "RoleSessionName=mark"),
    ("AWS_WEB_IDENTITY_TOKEN_FILE", "$DIR/token", "WebIdentityToken=from-file"),
    ("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI", "/mark", "http://169.254.170.2/mark"),
    ("AWS_CONTAINER_CREDENTIALS_FULL_URI", "https://mark/", "https://mark/"),
    ("AWS_EC2_METADATA_SERVICE_ENDPOINT", "http://mark", "http://mark/latest"),
    ("AWS_METADATA_URL", "http://mark", "http://mark/latest"),
    ("AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE", "IPv6", "[fd00:ec2::254]/latest"),
    ("AWS_EC2_METADATA_DISABLED", "true", "turned off"),
    ("AWS_ENDPOINT_URL", "http://mark", "http://mark/"),
    ("AWS_ENDPOINT_URL_EC2", "http://mark", "http://mark/"),
    ("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "true", "sts.us-east-1."),
    ("TF_AWS_DYNAMODB_ENDPOINT", "http://mark", "http://mark/"),
    ("TF_AWS_IAM_ENDPOINT", "http://mark", "http://mark/"),
    ("TF_AWS_S3_ENDPOINT", "http://mark", "http://pail.mark/"),
    ("TF_AWS_STS_ENDPOINT", "http://mark", "http://mark/"),
    ("AWS_DYNAMODB_ENDPOINT", "http://mark", "http://mark/"),
    ("AWS_IAM_ENDPOINT", "http://mark", "http://mark/"),
    ("AWS_S3_ENDPOINT", "http://mark", "http://pail.mark/"),
    ("AWS_STS_ENDPOINT", "http://mark", "http://mark/"),
    ("AWS_USE_DUALSTACK_ENDPOINT", "true", "ec2.us-east-1.api.aws"),
    ("AWS_USE_FIPS_ENDPOINT", "TRUE", "ec2-fips."),
    ("AWS_S3_US_EAST_1_REGIONAL_ENDPOINT", "regional", "pail.s3.us-east-1."),
    ("HTTP_PROXY", "mark", r#"http_proxy: Some("mark")"#),
    ("http_proxy", "mark", r#"http_proxy: Some("mark")"#),
    ("HTTPS_PROXY", "mark", r#"https_proxy: Some("mark")"#),
    ("https_proxy", "mark", r#"https_proxy: Some("mark")"#),
    ("NO_PROXY", "mark", r#"no_proxy: Some("mark")"#),
    ("no_proxy", "mark", r#"no_proxy: Some("mark")"#),
    ("AWS_CA_BUNDLE", "$DIR/bundle", "ca_bundle: Some"),
    ("AWS_MAX_ATTEMPTS", "3", "attempts: 3."),
    ("AWS_RETRY_MODE", "adaptive", "Adaptive"),
    ("TF_APPEND_USER_AGENT", "mark/1", " mark/1"),
    ("TF_AWS_DEFAULT_TAGS_Team", "mark", r#""mark""#),
    ("TF_AWS_IGNORE_TAGS_KEYS", "mark", r#"keys: ["mark"]"#),
    ("TF_AWS_IGNORE_TAGS_KEY_PREFIXES", "mark", r#"prefixes: ["mark"]"#),
    ("TF_AWS_TAG_POLICY_COMPLIANCE", "warning", "ListRequiredTags"),
];

/// What else a setting needs before it can matter. Without these, the provider signs in as an instance.
pub fn context(setting: &str) -> (Json, Variables<'static>) {
    let web_identity = |terms| json!({ "assume_role_with_web_identity": [terms] });
    match setting {
        "access_key" | "secret_key" | "token" => {
            (json!({ "access_key": "BLOCK", "secret_key": "secret" }), &[])
        }
        "skip_credentials_validation" => (json!({ "skip_requesting_account_id": true }), &[]),
        "skip_requesting_account_id" => (json!({ "skip_credentials_validation": true }), &[]),
        "skip_region_validation" => (json!({ "region": "home" }), &[]),
        "assume_role_with_web_identity.web_identity_token_file" => {
            (web_identity(json!({ "role_arn": "a" })), &[])
        }
        _ if setting.contains("web_identity.") => {
            (web_identity(json!({ "role_arn": "a", "web_identity_token": "a" })), &[])
        }
        _ if setting.starts_with("assume_role.") => (json!({ "assume_role": [{ "role_arn": "a" }] }), &[]),
        "AWS_ACCESS_KEY_ID" | "AWS_SECRET_ACCESS_KEY" | "AWS_SESSION_TOKEN" => (json!({}), SIGNED_IN),
        "AWS_ROLE_ARN" | "AWS_ROLE_SESSION_NAME" | "AWS_WEB_IDENTITY_TOKEN_FILE" => {
            (json!({}), &[("AWS_ROLE_ARN", "a"), ("AWS_WEB_IDENTITY_TOKEN_FILE", "$DIR/token")])
        }
        "AWS_IGNORE_CONFIGURED_ENDPOINT_URLS" => (json!({}), &[("AWS_ENDPOINT_URL", "http://other")]),
        _ => (json!({}), &[]),
    }
}
