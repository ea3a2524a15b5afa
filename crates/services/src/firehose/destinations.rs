//! The kinds of destination of a delivery stream. AWS spells each in three ways: to create, to update and to describe.

use engine::{Context, Definition, JsonExt};
use planner::is;
use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::common::input::{edit_each, fill_in};

/// Each value of `destination`, and AWS's name for it. A description of any kind may come with one of a bucket, so
/// that is last.
pub const KINDS: &[(&str, &str)] = &[
    ("elasticsearch", "Elasticsearch"),
    ("http_endpoint", "HttpEndpoint"),
    ("iceberg", "Iceberg"),
    ("opensearch", "Amazonopensearchservice"),
    ("opensearchserverless", "AmazonOpenSearchServerless"),
    ("redshift", "Redshift"),
    ("snowflake", "Snowflake"),
    ("splunk", "Splunk"),
    ("extended_s3", "ExtendedS3"),
];
/// In the order of [`KINDS`].
pub const BLOCKS: &[&str] = &[
    "elasticsearch_configuration",
    "http_endpoint_configuration",
    "iceberg_configuration",
    "opensearch_configuration",
    "opensearchserverless_configuration",
    "redshift_configuration",
    "snowflake_configuration",
    "splunk_configuration",
    "extended_s3_configuration",
];
const BUFFER: &[(&str, &str)] = &[
    ("buffering_interval", "BufferingHints.IntervalInSeconds"),
    ("buffering_size", "BufferingHints.SizeInMBs"),
];
const KEY: (&str, &str) = ("kms_key_arn", "EncryptionConfiguration.KMSEncryptionConfig.AWSKMSKeyARN");
const RETRY: (&str, &str) = ("retry_duration", "RetryOptions.DurationInSeconds");
const BUCKET_MEMBERS: [&str; 4] = ["S3Configuration", "S3Update", "S3BackupConfiguration", "S3BackupUpdate"];

pub fn members(mut stream: Definition) -> Definition {
    for ((kind, stem), block) in KINDS.iter().zip(BLOCKS) {
        for form in
            ["{}DestinationConfiguration", "{}DestinationUpdate", "Destinations.{}DestinationDescription"]
        {
            stream = stream.member(block, form.replace("{}", stem).leak());
        }
        stream = stream.only_when(is("destination", std::slice::from_ref(kind)), std::slice::from_ref(block));
        stream = members_of_kind(stream, kind, block);
    }
    stream.derive_several(&["destination"], destination).derive_several(BLOCKS, as_written)
}

fn members_of_kind(mut stream: Definition, kind: &str, block: &str) -> Definition {
    if kind != "redshift" {
        stream = stream.members_in(block, BUFFER);
    }
    if kind != "extended_s3" {
        let update = if kind == "iceberg" { "S3Configuration" } else { "S3Update" };
        let forms = ["S3Configuration", update, "S3DestinationDescription"];
        stream = bucket(stream.members_in(block, &[RETRY]), block, "s3_configuration", forms);
    }
    if ["extended_s3", "redshift"].contains(&kind) {
        let forms = ["S3BackupConfiguration", "S3BackupUpdate", "S3BackupDescription"];
        stream = bucket(stream, block, "s3_backup_configuration", forms);
    }
    let (members, secrets): (&[_], &[_]) = match kind {
        "elasticsearch" | "opensearch" | "opensearchserverless" => {
            (&[("vpc_config", "VpcConfiguration"), ("vpc_config", "VpcConfigurationDescription")], &[])
        }
        "extended_s3" => (&[KEY, ("dynamic_partitioning_configuration.retry_duration", RETRY.1)], &[]),
        "http_endpoint" => (
            &[
                ("access_key", "EndpointConfiguration.AccessKey"),
                ("name", "EndpointConfiguration.Name"),
                ("url", "EndpointConfiguration.Url"),
                ("request_configuration.common_attributes.name", "AttributeName"),
                ("request_configuration.common_attributes.value", "AttributeValue"),
            ],
            &["access_key"],
        ),
        "iceberg" => (
            &[
                ("catalog_arn", "CatalogConfiguration.CatalogARN"),
                ("destination_table_configuration.database_name", "DestinationDatabaseName"),
                ("destination_table_configuration.table_name", "DestinationTableName"),
            ],
            &[],
        ),
        "redshift" => (
            &[
                ("copy_options", "CopyCommand.CopyOptions"),
                ("data_table_columns", "CopyCommand.DataTableColumns"),
                ("data_table_name", "CopyCommand.DataTableName"),
            ],
            &["password"],
        ),
        "snowflake" => (&[], &["key_passphrase", "private_key"]),
        _ => (&[("hec_acknowledgment_timeout", "HECAcknowledgmentTimeoutInSeconds")], &[]),
    };
    let stream = stream.members_in(block, members);
    secrets.iter().fold(stream, |stream, secret| stream.unreadable(Definition::path(block, secret)))
}

fn bucket(stream: Definition, block: &str, name: &'static str, forms: [&'static str; 3]) -> Definition {
    let path = format!("{block}.{name}");
    stream
        .members_in(block, &forms.map(|form| (name, form)))
        .members_in(&path, BUFFER)
        .members_in(&path, &[KEY])
}

/// An update keeps whatever it leaves out, so each thing that is unset is sent as off or empty.
pub fn complete(cx: &Context, input: &mut Json) {
    let is_named = |(name, _): &(&String, &mut Json)| {
        name.ends_with("DestinationConfiguration") || name.ends_with("DestinationUpdate")
    };
    let Some((_, destination)) = input.as_object_mut().and_then(|input| input.iter_mut().find(is_named))
    else {
        return;
    };
    let kind = cx.text("destination");
    for member in BUCKET_MEMBERS {
        edit_each(destination, member, &mut |bucket| complete_bucket(cx, bucket));
    }
    fill_in(destination, "", "ProcessingConfiguration", json!({}));
    fill_in(destination, "ProcessingConfiguration", "Enabled", false.into());
    fill_in(destination, "ProcessingConfiguration", "Processors", json!([]));
    edit_each(destination, "ProcessingConfiguration.Processors", &mut |it| add_default_parameters(cx, it));
    fill_in(destination, "RequestConfiguration", "CommonAttributes", json!([]));
    fill_in(destination, "SecretsManagerConfiguration", "Enabled", false.into());
    if kind == "extended_s3" {
        complete_bucket(cx, destination);
        fill_in(destination, "", "DataFormatConversionConfiguration", json!({"Enabled": false}));
        fill_in(destination, "", "FileExtension", "".into());
    }
}

fn complete_bucket(cx: &Context, bucket: &mut Json) {
    fill_in(bucket, "", "EncryptionConfiguration", json!({"NoEncryptionConfig": "NoEncryption"}));
    if !cx.creating {
        fill_in(bucket, "", "Prefix", "".into());
    }
    // AWS refuses it for Redshift, even if it is empty.
    if !cx.creating && cx.text("destination") != "redshift" {
        fill_in(bucket, "", "ErrorOutputPrefix", "".into());
    }
}

fn described(cx: &Context) -> Option<usize> {
    let held = cx.found.at("Destinations");
    KINDS.iter().position(|(_, stem)| !held[format!("{stem}DestinationDescription")].is_null())
}

fn destination(cx: &Context) -> Value {
    Value::object(described(cx).map(|index| ("destination", KINDS[index].0.into())))
}

/// Takes out what AWS adds to the destination unasked.
fn as_written(cx: &Context) -> Value {
    let mut blocks = Value::object(BLOCKS.iter().map(|block| (*block, Value::List(Vec::new()))));
    if let Some(block) = described(cx).map(|index| BLOCKS[index]) {
        let mut held = cx.get(block).first().to_json();
        drop_default_parameters(cx, block, &mut held);
        edit_each(&mut held, "", &mut drop_unused_conversion);
        blocks.insert(block, json!([held]));
    }
    blocks
}

/// What a Lambda processor has unless it is told otherwise.
fn default_parameters<'a>(cx: &'a Context, block: &str) -> [(&'static str, &'a str); 4] {
    let role = cx.get(block).first().get("role_arn").text();
    let size = if block == "splunk_configuration" { "0.25" } else { "1" };
    [
        ("NumberOfRetries", "3"),
        ("RoleArn", role),
        ("BufferSizeInMBs", size),
        ("BufferIntervalInSeconds", "60"),
    ]
}

fn add_default_parameters(cx: &Context, processor: &mut Json) {
    let mut parameters: Vec<Json> = processor.all("Parameters").into_iter().cloned().collect();
    for (name, value) in default_parameters(cx, &format!("{}_configuration", cx.text("destination"))) {
        if !value.is_empty() && parameters.iter().all(|given| given["ParameterName"] != name) {
            parameters.push(json!({"ParameterName": name, "ParameterValue": value}));
        }
    }
    if processor["Type"] == "Lambda" {
        processor["Parameters"] = parameters.into();
    }
}

fn drop_default_parameters(cx: &Context, block: &str, held: &mut Json) {
    let defaults = default_parameters(cx, block)
        .map(|(name, value)| json!({"parameter_name": name, "parameter_value": value}));
    let earlier = cx.prior.get(block).to_json();
    let written = earlier.all("processing_configuration.processors.parameters");
    edit_each(held, "processing_configuration.processors", &mut |processor| {
        if processor["type"] == "Lambda"
            && let Some(parameters) = processor["parameters"].as_array_mut()
        {
            parameters.retain(|parameter| !defaults.contains(parameter) || written.contains(&parameter));
        }
    });
}

fn drop_unused_conversion(held: &mut Json) {
    const CONVERSION: &str = "data_format_conversion_configuration";
    let conversion = held.at(CONVERSION);
    if conversion["enabled"] == false && conversion.at("schema_configuration").is_null() {
        held[CONVERSION] = json!([]);
    }
}
