//! The actions that send something: events, an email, a notification.

use engine::{Context, Definition, Error, JsonExt, Result, call};
use planner::{Rules, checks};
use serde_json::{Value as Json, json};
use tfplugin::Value;

use super::of_service;
use crate::common::input::fill_in;

const ENTRIES_PER_CALL: usize = 10;

pub fn put_events() -> Definition {
    of_service("events")
        .planned_by(Rules::default().check("entry.time", checks::rfc3339))
        .performs(call("PutEvents").via(&[], in_batches), every_event_was_taken)
        .member("entry", "Entries")
}

async fn in_batches(cx: Context, input: Json) -> Result<Json> {
    let mut outcomes = Vec::new();
    for batch in input.all("Entries").chunks(ENTRIES_PER_CALL) {
        let reply = cx.call("PutEvents", json!({"Entries": batch})).await?;
        outcomes.extend(reply.all("Entries").into_iter().cloned());
    }
    Ok(outcomes.into())
}

/// AWS refuses an event inside a reply that succeeds.
async fn every_event_was_taken(cx: Context) -> Result<String> {
    let outcomes = cx.created.all("");
    let refused = outcomes.iter().enumerate().filter(|(_, outcome)| !outcome["ErrorCode"].is_null());
    let line = |(index, outcome): (usize, &&Json)| {
        format!("\n  entry[{index}]: {}: {}", outcome.text("ErrorCode"), outcome.text("ErrorMessage"))
    };
    match refused.map(line).collect::<String>() {
        faults if faults.is_empty() => Ok(format!("Put {} events.", outcomes.len())),
        faults => Err(Error::Failed(format!("AWS refused these events, and took any others:{faults}"))),
    }
}

pub fn send_email() -> Definition {
    let send = call("SendEmail").adjust(&[], |_, input| {
        for part in ["Subject", "Body.Html", "Body.Text"] {
            fill_in(&mut input["Message"], part, "Charset", "UTF-8".into());
        }
        fill_in(input, "", "Destination", json!({}));
    });
    of_service("ses")
        .planned_by(Rules::default().at_least_one_of(&["html_body", "text_body"]))
        .performs(send, message_id)
        .members(&[
            ("bcc_addresses", "Destination.BccAddresses"),
            ("cc_addresses", "Destination.CcAddresses"),
            ("to_addresses", "Destination.ToAddresses"),
            ("subject", "Message.Subject.Data"),
            ("html_body", "Message.Body.Html.Data"),
            ("text_body", "Message.Body.Text.Data"),
        ])
}

pub fn publish() -> Definition {
    let publish = call("Publish").adjust(&["message_attributes"], |cx, input| {
        let entry = |attribute: &Value| {
            let [name, kind, text] =
                ["map_block_key", "data_type", "string_value"].map(|it| attribute.get(it).text());
            (name.to_owned(), json!({"DataType": kind, "StringValue": text}))
        };
        if cx.get("message_attributes").is_set() {
            input["MessageAttributes"] = cx.get("message_attributes").items().iter().map(entry).collect();
        }
    });
    of_service("sns").performs(publish, message_id)
}

async fn message_id(cx: Context) -> Result<String> {
    Ok(format!("Sent the message {}.", cx.created.text("MessageId")))
}
