//! The binary: a provider when Terraform or OpenTofu launches it, and a few commands when a person does.

mod commands;
mod connection;
mod provider;
mod tag_settings;

use std::process::ExitCode;

fn main() -> ExitCode {
    // A provisioner's shell inherits the CLI's environment, but gives arguments.
    let is_plugin = tfplugin::launched_by_cli() && std::env::args_os().len() == 1;
    if !is_plugin {
        return commands::run();
    }
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("tfaws: {error}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> Result<(), Box<dyn std::error::Error>> {
    tfplugin::start_logging("aws", &["aws_client", "engine", "services", "tfaws"]);
    // The work is mostly waiting, and each thread costs memory in every one of the provider's processes.
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let served = runtime.block_on(tfplugin::serve(provider::AwsProvider::default()));
    runtime.shutdown_background();
    Ok(served?)
}
