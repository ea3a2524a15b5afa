//! Holds our reading of old states and identities against the peer's.
//!
//! The quick test replays `snapshots/`. The live comparison fills in the schemas of earlier releases:
//!
//! ```text
//! TFAWS_PEER=$(yardstick/run peer) TFAWS_RELEASES=$(yardstick/run releases) TFAWS_RECORD=1 \
//!   cargo test -p services --test upgrades -- --ignored --nocapture
//! ```
//!
//! `TFAWS_TYPES` narrows it to some types, as in `aws_vpc,aws_subnet`.
//!
//! Without `TFAWS_RELEASES` it asks about the recorded cases again. Write a state in `written.json` for a schema
//! version that is older than all of those releases, or where made-up values say too little.

mod case;
mod differences;
mod newer;
mod releases;
mod snapshot;
mod unaided;

use std::collections::BTreeMap;
use std::env;

use catalog::Kind;
use tfplugin::Client;

use case::Case;

/// It is never configured, so it calls no one.
async fn launch(binary: &str) -> Client {
    Client::launch(binary.as_ref(), [("AWS_EC2_METADATA_DISABLED", "true")])
        .await
        .expect("the provider starts")
}

#[test]
fn snapshots_of_the_peer_agree() {
    let mut failures = Vec::new();
    for name in services::names(Kind::Resource) {
        let recorded = snapshot::load(name);
        let is_recorded =
            |version: &i64| recorded.iter().any(|(case, _)| !case.is_identity && case.version == *version);
        let needs_snapshot = |version: &i64| !is_recorded(version) && !unaided::TYPES.contains(&name);
        let missing = (0..case::schema(name).version).filter(needs_snapshot);
        failures.extend(missing.map(|version| format!("{name} has no snapshot of version {version}")));
        failures.extend(recorded.iter().flat_map(|(case, theirs)| case.differences(theirs)));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[tokio::test]
#[ignore = "needs the peer's binary, named by TFAWS_PEER"]
async fn the_running_peer_agrees() {
    let mut cases = releases::written();
    match env::var("TFAWS_RELEASES") {
        Ok(binaries) => {
            for binary in binaries.lines() {
                cases.extend(releases::cases(binary).await);
            }
        }
        Err(_) => {
            cases.extend(services::names(Kind::Resource).flat_map(snapshot::load).map(|(case, _)| case))
        }
    }
    if let Ok(names) = env::var("TFAWS_TYPES") {
        cases.retain(|case| names.split(',').any(|name| name == case.type_name));
    }
    let binary = env::var("TFAWS_PEER").expect("TFAWS_PEER");
    let mut peer = launch(&binary).await;
    println!("{} cases", cases.len());
    let (mut failures, mut answered) = (Vec::new(), BTreeMap::<String, Vec<(Case, _)>>::new());
    for case in cases {
        match case.ask(&peer).await {
            Ok(theirs) => {
                failures.extend(case.differences(&theirs));
                answered.entry(case.type_name.clone()).or_default().push((case, theirs));
            }
            // With nothing to compare, it is enough that we can read it.
            Err(refusal) => {
                println!("{case}: the peer refuses: {refusal}");
                if refusal.starts_with(Client::NO_REPLY) {
                    peer = launch(&binary).await;
                }
                failures.extend(case.ours().err().map(|error| format!("{case}: {}", error.detail)));
            }
        }
    }
    peer.shut_down().await.expect("the peer exits");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    if env::var_os("TFAWS_RECORD").is_some() {
        answered.iter().for_each(|(name, answers)| snapshot::store(name, answers));
    }
}
