//! Turns the provider block into a client that is signed in to AWS.

mod account;
mod endpoints;
mod network;
mod options;
mod region;
mod settings;
mod sign_in;
#[cfg(test)]
mod tests;
mod warnings;

use std::sync::Arc;

use aws_client::transport::{Http, Transport};
use aws_client::{Client, Environment};
use tfplugin::{Diagnostic, Value};

use options::Options;
use sign_in::SignIn;

pub struct Connection {
    pub client: Arc<Client>,
    pub region: String,
    /// `None` if the block asks for no call that would tell.
    pub account: Option<String>,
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
    Ok(Connection { client: Arc::new(client), region, account, warnings: warnings::about(options) })
}

fn invalid(argument: &str, detail: impl Into<String>) -> Diagnostic {
    Diagnostic::error(format!("Invalid {argument}"), detail).at(argument)
}
