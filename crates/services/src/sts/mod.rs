//! The Security Token Service.

use engine::{Definition, Entry, Service, call, data, ephemeral};

pub static TYPES: [Entry; 2] = [
    data(&["aws_caller_identity"], caller_identity),
    ephemeral(&["aws_sts_web_identity_token"], web_identity_token),
];

fn define() -> Definition {
    Definition::new(Service { name: "sts", ..Service::default() })
}

fn caller_identity() -> Definition {
    define().search(call("GetCallerIdentity")).member("id", "Account").member("account_id", "Account")
}

fn web_identity_token() -> Definition {
    define().search(call("GetWebIdentityToken").member("tags", "Tags"))
}
