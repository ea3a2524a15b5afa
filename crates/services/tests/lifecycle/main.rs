//! Drives the engine in this process, against a scripted AWS and a simulated clock.

mod account;
mod alarms;
mod aws;
mod buckets;
mod bulk;
mod containers;
mod creating;
mod databases;
mod edge;
mod estate;
mod fleets;
mod functions;
mod generating;
mod governance;
mod importing;
mod instances;
mod listing;
mod objects;
#[path = "../plans/proposed.rs"]
mod proposed;
mod reading;
mod schedules;
mod settings;
mod terraform;
mod updating;
