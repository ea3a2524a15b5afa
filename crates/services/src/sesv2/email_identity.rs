//! `aws_sesv2_email_identity`, and its data source.

use engine::{Context, Definition, Unique, call};
use planner::{Rules, checks};
use serde_json::Value as Json;
use tfplugin::Value;

const DKIM: &str = "dkim_signing_attributes";
const KEY: &str = "dkim_signing_attributes.domain_signing_private_key";
const OWN_KEY: &[&str] = &[KEY, "dkim_signing_attributes.domain_signing_selector"];

pub fn define() -> Definition {
    let lookup = call("GetEmailIdentity").sends(&["email_identity"]);
    let set_dkim = call("PutEmailIdentityDkimSigningAttributes").member(DKIM, "SigningAttributes");
    super::definition()
        .planned_by(Rules::default().check(KEY, checks::base64))
        .named_by("email_identity", "EmailIdentity")
        .located_by("arn")
        .unique(Unique::refused(&["email_identity"], "AlreadyExistsException", lookup))
        // A new one must be verified again, and has other keys.
        .holds_data()
        .create(call("CreateEmailIdentity"))
        .read(call("GetEmailIdentity").member(DKIM, "DkimAttributes"))
        .update(call("PutEmailIdentityConfigurationSetAttributes").sends_whole(&["configuration_set_name"]))
        .update(set_dkim.sends_whole(&[DKIM]).adjust(&[], say_whose_key))
        .delete(call("DeleteEmailIdentity"))
        .unreadable(OWN_KEY)
        .derive("arn", |cx| crate::ses::arn(cx, "email_identity"))
}

pub fn lookup() -> Definition {
    define().as_data_source().derive_several(OWN_KEY, |_| Value::Null)
}

/// Only a key that SES makes has a length to choose.
fn say_whose_key(cx: &Context, input: &mut Json) {
    let is_own = cx.get(KEY).is_set();
    input["SigningAttributesOrigin"] = if is_own { "EXTERNAL" } else { "AWS_SES" }.into();
    if is_own {
        input["SigningAttributes"]["NextSigningKeyLength"] = Json::Null;
    }
}
