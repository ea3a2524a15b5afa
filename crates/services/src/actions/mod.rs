//! The actions, which do something once and keep nothing in the state.

mod messages;
mod runs;
mod upkeep;

use std::time::Duration;

use engine::{Context, Definition, Entry, Service, action};

pub static TYPES: [Entry; 9] = [
    action(&["aws_cloudfront_create_invalidation"], upkeep::invalidate),
    action(&["aws_codebuild_start_build"], runs::start_build),
    action(&["aws_dynamodb_create_backup"], upkeep::back_up),
    action(&["aws_ec2_stop_instance"], upkeep::stop_instance),
    action(&["aws_events_put_events"], messages::put_events),
    action(&["aws_lambda_invoke"], runs::invoke),
    action(&["aws_ses_send_email"], messages::send_email),
    action(&["aws_sfn_start_execution"], runs::start_execution),
    action(&["aws_sns_publish"], messages::publish),
];

const SECOND: Duration = Duration::from_secs(1);

fn of_service(name: &'static str) -> Definition {
    Definition::new(Service { name, ..Service::default() })
}

/// Lets the wait last for the argument `timeout`, which counts in `unit`, or else for `default` of them.
fn allow_timeout(cx: &mut Context, unit: Duration, default: u32) {
    let given = u32::try_from(cx.get("timeout").int()).ok().filter(|count| *count > 0);
    cx.allow(unit * given.unwrap_or(default));
}
