//! A refresh in bulk equals a refresh one by one, and a merged write equals its parts.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use aws_client::{Error, Reply};
use engine::ImportKey;
use fastrand::Rng;
use futures::{StreamExt, stream};
use serde_json::{Value as Json, json};

use crate::aws::Aws;
use crate::estate::{self, Estate, PARENTS};
use crate::terraform::{GROUP, Object, Provider};

const SEEDS: u64 = 16;
const RECORD: &str = "aws_route53_record";
const CHANGE: &str = "ChangeResourceRecordSets";
/// Terraform's default.
const PARALLELISM: usize = 10;

fn serve(estate: Estate, seed: u64) -> (Arc<Aws>, Arc<Mutex<Estate>>) {
    let (aws, estate) = (Aws::with_latency(seed), Arc::new(Mutex::new(estate)));
    let held = Arc::clone(&estate);
    aws.script(move |call, _| {
        Ok(Reply { output: held.lock().unwrap().answer(call)?, after_lost_reply: false })
    });
    (aws, estate)
}

fn imported(provider: &Provider, type_name: &str, id: &str) -> Object {
    let mut object = Object::new(type_name);
    object.take(provider.session.import(object.ty, ImportKey::Id(id)));
    assert_eq!(object.errors(), "");
    object
}

fn record(provider: &Provider, number: usize) -> Object {
    let (zone, name) = estate::record_key(number);
    imported(provider, RECORD, &format!("{zone}_{name}_A"))
}

fn one_of_each(provider: &Provider, number: usize) -> [Object; 5] {
    let (target, parent) = (estate::target(number), number % PARENTS);
    let attachment =
        format!("{},{},{}", estate::group(parent), target["Id"].as_str().unwrap(), target["Port"]);
    [
        imported(provider, "aws_subnet", &estate::subnet(number)),
        imported(provider, GROUP, &estate::group(number)),
        imported(provider, "aws_lb_target_group_attachment", &attachment),
        imported(
            provider,
            "aws_iam_role_policy_attachment",
            &format!("r{parent}/{}", estate::policy(number)),
        ),
        record(provider, number),
    ]
}

/// About one object in ten is already gone, and a few are denied.
fn troubled_estate(chance: &mut Rng, count: usize) -> Estate {
    let mut most = || (0..count).filter(|_| chance.u8(..10) > 0).collect::<BTreeSet<_>>();
    let (subnets, groups, targets, attachments) = (most(), most(), most(), most());
    let records = most().into_iter().map(estate::record).collect();
    let denied = [estate::subnet(chance.usize(..count * 2)), estate::group(chance.usize(..count * 2))].into();
    let (denies_listings, short_pages) = (chance.u8(..5) == 0, chance.bool().then(|| chance.fork()));
    Estate { subnets, groups, targets, attachments, records, denied, denies_listings, short_pages, listed: 0 }
}

async fn in_parallel<T, R>(items: impl IntoIterator<Item = T>, work: impl AsyncFn(T) -> R) -> Vec<R> {
    stream::iter(items).map(|item| work(item)).buffer_unordered(PARALLELISM).collect().await
}

async fn refreshed(provider: &Provider, object: &Object) -> Object {
    let mut object = object.clone();
    provider.refresh(&mut object).await;
    object
}

#[tokio::test(start_paused = true)]
async fn a_refresh_in_bulk_equals_one_by_one() {
    let (mut calls_in_bulk, mut calls_alone, mut gone, mut denied) = (0, 0, 0, 0);
    for seed in 0..SEEDS {
        let mut chance = Rng::with_seed(seed);
        let count = chance.usize(5..60);
        let (aws, _) = serve(troubled_estate(&mut chance, count), seed);
        let provider = Provider::new(&aws);
        // With every other seed, some objects are deleted between two of their refreshes.
        let objects = (0..count).flat_map(|number| one_of_each(&provider, number));
        let mut steps: Vec<_> =
            objects.map(|object| (object, seed % 2 == 0 && chance.u8(..25) == 0)).collect();
        chance.shuffle(&mut steps);

        let outcomes = in_parallel(steps, async |(object, is_deleted)| {
            if is_deleted {
                refreshed(&provider, &object).await;
                provider.apply(&mut object.clone(), &Json::Null).await;
            }
            (refreshed(&provider, &object).await, object)
        })
        .await;
        let made = aws.call_count();
        for (in_bulk, object) in outcomes {
            // A process that refreshes one object has nothing to share.
            let alone = refreshed(&Provider::new(&aws), &object).await;
            assert_eq!((&in_bulk.state, in_bulk.errors()), (&alone.state, alone.errors()), "seed {seed}");
            gone += usize::from(alone.state.is_null());
            denied += usize::from(alone.errors().contains("AccessDenied"));
        }
        (calls_in_bulk, calls_alone) = (calls_in_bulk + made, calls_alone + aws.call_count() - made);
    }
    assert!(gone > 100 && denied > 5, "{gone} gone and {denied} denied");
    assert!(calls_in_bulk < calls_alone, "{calls_in_bulk} calls in bulk and {calls_alone} alone");
}

#[tokio::test(start_paused = true)]
async fn what_a_shared_reply_lacks_is_asked_for_alone() {
    let (aws, estate) = serve(Estate::default(), 0);
    let provider = Provider::new(&aws);
    in_parallel((0..60).flat_map(|number| one_of_each(&provider, number)), async |object| {
        assert!(refreshed(&provider, &object).await.state.is_null());
    })
    .await;

    // Someone else makes them, after the listings were taken.
    let (all, records) = (|| (0..60).collect(), (0..60).map(estate::record).collect());
    *estate.lock().unwrap() = Estate {
        subnets: all(),
        groups: all(),
        targets: all(),
        attachments: all(),
        records,
        ..Estate::default()
    };
    for object in one_of_each(&provider, 7) {
        assert!(!refreshed(&provider, &object).await.state.is_null(), "{}", object.ty.name());
    }
}

/// How many calls it takes to refresh `managed` records of one zone, and how many records they return.
async fn cost_of_records(managed: impl Iterator<Item = usize>, held: usize) -> (usize, usize) {
    let records = (0..held).map(|number| estate::record(number * PARENTS)).collect();
    let (aws, estate) = serve(Estate { records, ..Estate::default() }, 0);
    let provider = Provider::new(&aws);
    in_parallel(managed, async |number| {
        assert!(!refreshed(&provider, &record(&provider, number * PARENTS)).await.state.is_null());
    })
    .await;
    (aws.call_count(), estate.lock().unwrap().listed)
}

#[tokio::test(start_paused = true)]
async fn a_zone_is_listed_only_as_far_as_its_refreshes_pay() {
    let (calls, listed) = cost_of_records((0..10).map(|number| number * 1000), 10_000).await;
    assert!(calls <= 12 && listed <= 400, "{calls} calls listed {listed}");

    let mut all: Vec<usize> = (0..2000).collect();
    Rng::with_seed(0).shuffle(&mut all);
    let (calls, _) = cost_of_records(all.into_iter(), 2000).await;
    assert!(calls < 100, "{calls} calls");
}

async fn create_records(provider: &Provider, count: usize) -> Vec<Object> {
    in_parallel(0..count, async |number| {
        let (zone, name) = estate::record_key(number * PARENTS);
        let config = json!({"zone_id": zone, "name": name, "type": "A", "ttl": 60, "records": ["10.0.0.2"]});
        provider.create(RECORD, &config).await
    })
    .await
}

#[tokio::test(start_paused = true)]
async fn one_bad_change_fails_alone() {
    let (key, theirs) = estate::record(7 * PARENTS);
    let (aws, estate) =
        serve(Estate { records: [(key.clone(), theirs.clone())].into(), ..Estate::default() }, 0);
    let made = create_records(&Provider::new(&aws), 100).await;

    let failed: Vec<String> = made.iter().map(Object::errors).filter(|errors| !errors.is_empty()).collect();
    assert!(matches!(&failed[..], [only] if only.contains(&key.1)), "{failed:?}");
    let estate = estate.lock().unwrap();
    assert_eq!((estate.records.len(), &estate.records[&key]), (100, &theirs));
    assert!(aws.calls(CHANGE).len() < 70);
}

#[tokio::test(start_paused = true)]
async fn a_merged_write_whose_reply_is_lost_loses_no_object() {
    let (aws, estate) = serve(Estate::default(), 0);
    let (held, mut lost) = (Arc::clone(&estate), 0);
    aws.script(move |call, _| {
        let mut estate = held.lock().unwrap();
        let output = estate.answer(call)?;
        if call.input["ChangeBatch"]["Changes"][1].is_null() || lost == 3 {
            return Ok(Reply { output, after_lost_reply: false });
        }
        lost += 1;
        Err(Error { after_lost_reply: true, ..estate.answer(call).unwrap_err() })
    });
    let made = create_records(&Provider::new(&aws), 40).await;

    assert!(aws.inputs(CHANGE).iter().any(|input| !input["ChangeBatch"]["Changes"][1].is_null()));
    assert!(made.iter().all(|record| record.errors().is_empty() && !record.state.is_null()));
    assert_eq!(estate.lock().unwrap().records.len(), 40);
}
