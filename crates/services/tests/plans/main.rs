//! Holds our validation and plans against the peer's, on generated configurations and prior states.
//!
//! The quick tests replay `snapshots/`. The live comparison needs the peer's binary:
//!
//! ```text
//! TFAWS_PEER=path cargo test -p services --test plans -- --ignored --nocapture
//! ```
//!
//! | Variable | Meaning | Default |
//! |---|---|---|
//! | `TFAWS_SEED` | Chooses the cases | 1 |
//! | `TFAWS_CASES` | Cases for each type | 300 |
//! | `TFAWS_TYPES` | Any of the catalog's types, as in `aws_vpc,data.aws_ami` | all that are implemented |
//! | `TFAWS_RECORD` | If set, rewrites the snapshots of the types that agree | |
//!
//! A new type needs no code here. Give it values in a file in `samples/` where generic ones would be refused.

mod answer;
mod case;
mod differences;
mod generate;
mod peer;
mod proposed;
mod report;
mod snapshot;
mod subject;
mod values;

use std::env;

use catalog::Kind;
use planner::{Planner, Rules};
use tfplugin::Value;

use answer::Answer;
use case::Case;
use generate::Generator;
use peer::Peer;
use report::Report;
use subject::Subject;

#[test]
fn snapshots_of_the_peer_agree() {
    let mut failures = Vec::new();
    for subject in Subject::all() {
        let mut report = Report::new(&subject);
        for (case, theirs) in snapshot::load(&subject) {
            report.add(&case, &theirs);
        }
        failures.extend(report.failure());
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[tokio::test]
#[ignore = "needs the peer's binary, named by TFAWS_PEER"]
async fn the_running_peer_agrees() {
    let number = |name, default| env::var(name).map_or(default, |text| text.parse().expect(name));
    let (seed, count) = (number("TFAWS_SEED", 1), number("TFAWS_CASES", 300));
    let subjects = match env::var("TFAWS_TYPES") {
        Ok(names) => names.split(',').map(Subject::named).collect(),
        Err(_) => Subject::all(),
    };
    let mut peer = Peer::launch(env::var("TFAWS_PEER").expect("TFAWS_PEER").as_ref()).await;
    let mut failures = Vec::new();
    for subject in &subjects {
        let mut generator = Generator::new(subject, seed);
        let mut cases: Vec<Case> = (0..count).map(|_| generator.case()).collect();
        // Each change of settings configures the peer anew.
        cases.sort_by_key(|case| case.settings);

        let (mut report, mut answered) = (Report::new(subject), Vec::new());
        for case in cases {
            let Some(theirs) = closest_answer(&mut peer, subject, &case).await else {
                report.add_crash();
                continue;
            };
            report.add(&case, &theirs);
            answered.push((case, theirs));
        }
        println!("{report}");
        match report.failure() {
            Some(failure) => failures.push(failure),
            None if env::var_os("TFAWS_RECORD").is_some() => snapshot::store(subject, &answered),
            None => {}
        }
    }
    peer.shut_down().await;
    assert!(failures.is_empty(), "seed {seed}:\n{}", failures.join("\n"));
}

/// The peer walks its maps in random order, so it may answer one case in several ways. We must give one of them.
async fn closest_answer(peer: &mut Peer, subject: &Subject, case: &Case) -> Option<Answer> {
    for _ in 0..4 {
        let theirs = peer.answer(subject, case).await?;
        if Report::agrees(subject, case, &theirs) {
            return Some(theirs);
        }
    }
    peer.answer(subject, case).await
}

#[test]
fn rules_name_real_fields_and_state_every_unlearned_fact() {
    let mut faults = Vec::new();
    for subject in Subject::all().iter().filter(|subject| subject.is_implemented) {
        let Planner { schema, rules } = subject.planner;
        faults.extend(rules.faults(schema).iter().map(|fault| format!("{subject}.{fault}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// If AWS stores what was planned, the engine sees that each write has taken effect, and the plans die out.
#[test]
fn applies_converge() {
    let mut failures = Vec::new();
    'types: for subject in Subject::resources() {
        let (planner, mut generator) = (subject.planner, Generator::new(&subject, 1));
        for _ in 0..25 {
            let mut case = Case { config: generator.valid_config(), ..Case::default() };
            // A value that AWS chooses in the first apply can switch on an argument that was
            // ignored until then.
            for _ in 0..2 {
                let plan = case.plan(planner);
                if !plan.replace.is_empty() {
                    failures.push(format!("{subject} is replaced by {:?}: {case}", plan.replace));
                    continue 'types;
                }
                case.prior =
                    applied_and_refreshed(planner, &plan.state, generator.as_aws_reports(&plan.state));
            }
            let planned = case.plan(planner).state;
            if planned != case.prior {
                failures.push(format!("{subject}: {case}\nplans {}", snapshot::compact(&planned)));
                continue 'types;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn applied_and_refreshed(planner: Planner, planned: &Value, fresh: Value) -> Value {
    for field in &planner.schema.fields {
        let has_landed = !planner.changed(&fresh, planned, &field.name);
        assert!(has_landed, "{}.{}: {}", planner.schema.name, field.name, snapshot::compact(planned));
    }
    let applied = planner.settle_apply(planned, fresh.clone());
    let refreshed = planner.settle_read(&applied, fresh);
    assert!(applied.is_wholly_known() && refreshed.is_wholly_known());
    refreshed
}

/// Any unknown value may turn out to be right, so only a missing companion or choice can be at fault.
#[test]
fn every_type_in_the_catalog_accepts_unknown_required_arguments() {
    let schemas = [Kind::Resource, Kind::Data, Kind::Ephemeral]
        .into_iter()
        .flat_map(|kind| catalog::names(kind).filter_map(move |name| catalog::schema(kind, name)));
    for schema in schemas.chain([catalog::provider()]) {
        let required = schema.fields.iter().filter(|field| field.required || field.min_items > 0);
        let config = schema.ty.conform(Value::object(required.map(|field| (&field.name, Value::Unknown))));
        let mut found = Planner { schema, rules: &Rules::default() }.validate(&config);
        found.retain(|found| found.is_error() && found.summary != "Invalid combination of arguments");
        assert_eq!(found, [], "{}", schema.name);
    }
}
