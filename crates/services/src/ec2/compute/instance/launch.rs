//! The call that launches an instance.

use engine::{Call, Context, JsonExt, Result, call};
use serde_json::{Value as Json, json};

use super::{network, purchase, template, user_data, volume_tags, volumes};

pub fn run_instances() -> Call {
    call("RunInstances")
        .at("Instances")
        .with("MinCount", 1)
        .with("MaxCount", 1)
        .adjust(network::BY_HAND, network::add_to_launch)
        .adjust(user_data::BOTH, user_data::add_to_launch)
        .adjust(&[], trim_metadata_options)
        .via(volumes::BY_HAND, run)
}

async fn run(cx: Context, mut input: Json) -> Result<Json> {
    volumes::add_to_launch(&cx, &mut input).await?;
    volume_tags::add_to_launch(&cx, &mut input);
    purchase::fit_credits(&cx, &mut input).await?;
    if cx.get("launch_template").is_set() {
        override_template(&cx, &mut input).await?;
    } else if input["DisableApiStop"] == false {
        // Spot instances and some regions refuse any mention of it.
        input["DisableApiStop"] = Json::Null;
    }
    cx.call("RunInstances", input).await
}

/// Without an endpoint, the default for its IPv6 twin says nothing, and the peer does not send it.
fn trim_metadata_options(cx: &Context, input: &mut Json) {
    let options = ["metadata_options.http_endpoint", "metadata_options.http_protocol_ipv6"];
    if options.iter().all(|option| cx.text(option) == "disabled") {
        input["MetadataOptions"]["HttpProtocolIpv6"] = Json::Null;
    }
}

/// As with the peer, these flags are off unless the resource sets them, whatever its template says.
async fn override_template(cx: &Context, input: &mut Json) -> Result<()> {
    let mut flags = vec![
        ("DisableApiTermination", json!(false)),
        ("EbsOptimized", json!(false)),
        ("Monitoring", json!({"Enabled": false})),
    ];
    let data = match template::launch_data(cx, input).await {
        // Leave it to the launch to say what is wrong.
        Err(error) if error.refusal().is_some() => Json::Null,
        data => data?,
    };
    let on_interruption = "InstanceMarketOptions.SpotOptions.InstanceInterruptionBehavior";
    if [&*input, &data].iter().all(|launch| launch.text(on_interruption) != "hibernate") {
        flags.push(("HibernationOptions", json!({"Configured": false})));
    }
    for (member, off) in flags {
        if input[member].is_null() {
            input[member] = off;
        }
    }
    Ok(())
}
