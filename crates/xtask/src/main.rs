//! The project's chores: `cargo xtask --help` lists them.

mod catalog;
mod harness;
mod models;
mod retired;
mod types_page;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", about = "The project's chores")]
enum Task {
    /// Apply, re-plan and destroy a stack with real Terraform, against an emulator on loopback
    Demo,
    /// Run the tests
    Test,
    /// Rebuild the catalog by questioning HashiCorp's provider
    Catalog(catalog::Args),
    /// Rebuild the embedded AWS API models from botocore
    Models(models::Args),
    /// Rebuild the list of attributes that only earlier releases of HashiCorp's provider had
    Retired(retired::Args),
    /// Rebuild the page of the docs that lists the types
    Types,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Demo => harness::demo(),
        Task::Test => harness::test(),
        Task::Catalog(args) => catalog::run(&args),
        Task::Models(args) => models::run(&args),
        Task::Retired(args) => retired::run(&args),
        Task::Types => types_page::write(),
    }
}
