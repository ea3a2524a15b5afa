//! Turns the provider block into a client that is signed in to AWS.

mod account;
mod endpoints;
mod network;
mod options;
mod region;
mod settings;
mod sign_in;
mod tag_policy;
#[cfg(test)]
mod tests;
mod warnings;

use std::sync::Arc;

use aws_client::transport::{Http, Transport};
use aws_client::{Client, Environment, user_agent};
use planner::TagPolicy;
use tfplugin::{Diagnostic, Value};

use options::{Options, texts};
use sign_in::SignIn;

pub struct Connection {
    pub client: Arc<Client>,
    pub region: String,
    /// `None` if the block asks for no call that would tell.
    pub account: Option<String>,
    pub tag_policy: TagPolicy,
    pub warnings: Vec<Diagnostic>,
}

pub async fn connect(config: &Value, cli_version: &str) -> Result<Connection, Diagnostic> {
    let options = Options::gather(config, Environment::of_process())?;
    let transport = Http::new(&network::http(&options)?);
    let transport = transport.map_err(|reason| Diagnostic::error("Invalid network settings", reason))?;
    connect_over(&options, cli_version, Arc::new(transport)).await
}

async fn connect_over(
    options: &Options<'_>,
    cli_version: &str,
    transport: Arc<dyn Transport>,
) -> Result<Connection, Diagnostic> {
    let anonymous = Client::new(settings::client(options, cli_version)?, transport);
    let metadata = network::instance_metadata(options, &anonymous)?;
    let sign_in = SignIn::choose(options)?;
    let region = region::resolve(options, sign_in.starts_at_instance().then_some(&metadata)).await?;

    let instance = sign_in.is_the_instance().then_some(&metadata);
    let client = sign_in.client(options, &anonymous, &region, &metadata).await?;
    let account = account::identify(options, &client, &region, instance).await?;
    account::check_allowed(options, account.as_deref())?;
    let tag_policy = tag_policy::fetch(options, &client, &region).await?;
    let warnings = warnings::about(options);
    Ok(Connection { client: Arc::new(client), region, account, tag_policy, warnings })
}

/// Runs `work` with the user agent that its module's `provider_meta` block adds.
pub fn for_module<Work: Future>(provider_meta: &Value, work: Work) -> impl Future<Output = Work::Output> {
    user_agent::adding(&texts(provider_meta.get("user_agent")), work)
}

fn invalid(argument: &str, detail: impl Into<String>) -> Diagnostic {
    Diagnostic::error(format!("Invalid {argument}"), detail).at(argument)
}
