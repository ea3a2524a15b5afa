//! `aws_lb_listener`.

mod plan;

use engine::{Bag, Bulk, Call, Context, Definition, Unique, call};
use planner::{When, is};
use serde_json::{Value as Json, json};

use super::actions;
use plan::{HTTP_OR_HTTPS, HTTPS, REQUEST_HEADERS, RESPONSE_HEADERS};

const SECURE: When = is("protocol", &["HTTPS", "TLS"]);
/// A gateway load balancer's listener has no protocol of its own.
const IDLES: When = is("protocol", &["TCP", "GENEVE", ""]);
const SETTINGS: &[&str] = &[
    "alpn_policy",
    "certificate_arn",
    "default_action",
    "mutual_authentication",
    "port",
    "protocol",
    "ssl_policy",
];

pub fn define() -> Definition {
    let verifies = is("mutual_authentication.mode", &["verify"]);
    super::identified_by("ListenerArn")
        .planned_by(plan::rules())
        .unique(Unique::adopted(
            &["port", "load_balancer_arn"],
            "DuplicateListener",
            describe().sends(&["load_balancer_arn"]),
        ))
        .holds_no_data()
        .gone_on(&["ListenerNotFound"])
        .create(write("CreateListener").at("Listeners").refuses_tags_with(super::NO_TAGS_IN_CREATE))
        .read(describe())
        .in_bulk(Bulk::by_ids("DescribeListeners", "Listeners.ListenerArn"))
        .update(write("ModifyListener").sends(SETTINGS))
        .delete(call("DeleteListener"))
        .member("certificate_arn", "Certificates.CertificateArn")
        .only_when(
            verifies,
            &[
                "mutual_authentication.advertise_trust_store_ca_names",
                "mutual_authentication.ignore_client_certificate_expiry",
                "mutual_authentication.trust_store_arn",
            ],
        )
        .with(|listener| actions::declare(listener, &["default_action"]))
        .bag(attributes())
        .only_when(IDLES, &["tcp_idle_timeout_seconds"])
        .only_when(HTTPS, REQUEST_HEADERS)
        .only_when(HTTP_OR_HTTPS, RESPONSE_HEADERS)
}

pub fn lookup() -> Definition {
    define().as_data_source().search(describe().implies(&["port"])).narrow(|cx, mut listeners| {
        listeners.retain(|listener| cx.get("port").is_null() || listener["Port"] == cx.get("port").int());
        Ok(listeners)
    })
}

fn describe() -> Call {
    call("DescribeListeners").at("Listeners")
}

fn write(operation: &'static str) -> Call {
    call(operation).adjust(&[], actions::tidy).adjust(&[], fit_protocol)
}

fn fit_protocol(cx: &Context, input: &mut Json) {
    if input["Protocol"].is_null() && cx.text("load_balancer_arn").contains(":loadbalancer/app/") {
        input["Protocol"] = if cx.get("certificate_arn").is_set() { "HTTPS" } else { "HTTP" }.into();
    }
    if input["AlpnPolicy"] == json!([]) {
        input["AlpnPolicy"] =
            SECURE.holds(&cx.object).then_some(["None"]).map_or(Json::Null, |none| json!(none));
    }
    // Computed values outlive a change to a protocol that cannot have them.
    if !cx.creating && cx.changed("protocol") && !SECURE.holds(&cx.object) {
        input["SslPolicy"] = Json::Null;
        input["MutualAuthentication"] = Json::Null;
        input["Certificates"] = Json::Null;
    }
}

fn attributes() -> Bag {
    let read = call("DescribeListenerAttributes").when(HTTP_OR_HTTPS.or(IDLES));
    Bag::new(call("ModifyListenerAttributes"), read)
        .key("tcp_idle_timeout_seconds", "tcp.idle_timeout.seconds")
        .with_keys(REQUEST_HEADERS, header_key)
        .with_keys(RESPONSE_HEADERS, header_key)
}

/// `routing_http_response_x_frame_options_header_value` is `routing.http.response.x_frame_options.header_value`.
fn header_key(attribute: &str) -> String {
    attribute.replacen('_', ".", 3).replace("_header_", ".header_").replace("_enabled", ".enabled")
}
