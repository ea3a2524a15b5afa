//! What the catalog does not know of a pipe's validation and plans.

use planner::Rules;
use planner::checks::{self, Outcome, between, either, length, matches};
use tfplugin::Value;

use crate::common::{json, time};

const SECRET: &str = r"^arn:aws[a-z-]*:secretsmanager:[a-z0-9-]+:\d{12}:secret:.";
const HOST_AND_PORT: &str =
    r"^([a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?\.)*[a-zA-Z0-9]([a-zA-Z0-9-]*[a-zA-Z0-9])?:\d{1,5}$";
const SECRETS: &[&str] = &[
    "activemq_broker_parameters.credentials.basic_auth",
    "managed_streaming_kafka_parameters.credentials.client_certificate_tls_auth",
    "managed_streaming_kafka_parameters.credentials.sasl_scram_512_auth",
    "rabbitmq_broker_parameters.credentials.basic_auth",
    "self_managed_kafka_parameters.credentials.basic_auth",
    "self_managed_kafka_parameters.credentials.client_certificate_tls_auth",
    "self_managed_kafka_parameters.credentials.sasl_scram_256_auth",
    "self_managed_kafka_parameters.credentials.sasl_scram_512_auth",
];

pub fn rules() -> Rules {
    let is_name = || matches(r"^[\w.-]", "hold only letters, digits and . _ -");
    let is_kafka = matches(r"^smk://[a-zA-Z0-9.-]+:\d{1,5}", "be a Kafka broker's smk:// address");
    let rules = Rules::default()
        .check("name", is_name())
        .check("name_prefix", is_name())
        .check("source", either(checks::arn, is_kafka));
    target(source(rules))
}

fn source(mut rules: Rules) -> Rules {
    let at = |path: &str| format!("source_parameters.{path}");
    for secret in SECRETS {
        rules = rules.check(&at(secret), matches(SECRET, "be a secret's ARN"));
    }
    for stream in ["dynamodb_stream_parameters", "kinesis_stream_parameters"] {
        let age = at(&format!("{stream}.maximum_record_age_in_seconds"));
        rules = rules.check(&age, either(between(-1..=-1), between(60..=604_800)));
    }
    for name in ["consumer_group_id", "topic_name"] {
        for kafka in ["managed_streaming_kafka_parameters", "self_managed_kafka_parameters"] {
            rules = rules.check(&at(&format!("{kafka}.{name}")), is_kafka_name());
        }
    }
    let (start, servers) = (
        at("kinesis_stream_parameters.starting_position_timestamp"),
        at("self_managed_kafka_parameters.additional_bootstrap_servers"),
    );
    rules
        .optional_block(&at("filter_criteria"))
        .in_place(&[&at("filter_criteria")])
        .check(&start, checks::rfc3339)
        .same_when(&start, time::same)
        .check(&servers, matches(HOST_AND_PORT, "be a host and a port"))
        .check(&servers, length(1..=300))
        .check(
            &at("rabbitmq_broker_parameters.virtual_host"),
            matches(r"^[\w/*:+=.@-]*$", "be a host's name"),
        )
        .check(&at("self_managed_kafka_parameters.vpc.security_groups"), is_group())
        .check(&at("self_managed_kafka_parameters.vpc.subnets"), is_subnet())
        .same_when(&at("filter_criteria.filter.pattern"), json::same)
}

fn target(rules: Rules) -> Rules {
    let at = |path: &str| format!("target_parameters.{path}");
    let network = "ecs_task_parameters.network_configuration.aws_vpc_configuration";
    let is_path = || matches(r"^\$(\.[\w/-]+(\[(\d+|\*)\])*)*$", "be a JSON path, such as $.detail.time");
    let is_endpoint = matches(r"^[A-Za-z0-9-]+\.[A-Za-z0-9-]+$", "be an endpoint's id");
    let is_parameter = matches(r"^[a-zA-Z0-9](-*[a-zA-Z0-9])*|(\$(\.[\w/-]+(\[(\d+|\*)\])*)*)$", "be a name");
    rules
        .check(&at("cloudwatch_logs_parameters.timestamp"), is_path())
        .check(&at("eventbridge_event_bus_parameters.time"), is_path())
        .check(&at("eventbridge_event_bus_parameters.endpoint_id"), is_endpoint)
        .check(&at(&format!("{network}.security_groups")), is_group())
        .check(&at(&format!("{network}.subnets")), is_subnet())
        .check(&at("sagemaker_pipeline_parameters.pipeline_parameter.name"), is_parameter)
}

fn is_kafka_name() -> impl Fn(&Value) -> Outcome {
    matches(r"^[^.][\w.-]+$", "hold only letters, digits and . _ -, and not start with a dot")
}

fn is_group() -> impl Fn(&Value) -> Outcome {
    matches(r"^sg-[0-9A-Za-z]*$", "be a security group's id")
}

fn is_subnet() -> impl Fn(&Value) -> Outcome {
    matches(r"^subnet-[0-9a-z]*$", "be a subnet's id")
}
