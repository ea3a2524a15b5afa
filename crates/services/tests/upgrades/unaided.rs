//! The upgrades that the peer gives no answer for: it refuses a job queue's, and asks AWS for a task definition's.

use serde_json::{Value as Json, json};
use tfplugin::Value;

use crate::case::Case;

pub const TYPES: [&str; 2] = ["aws_batch_job_queue", "aws_ecs_task_definition"];

fn upgraded(type_name: &str, version: i64, stored: Json) -> Value {
    Case { type_name: type_name.to_owned(), version, stored, ..Case::default() }.ours().unwrap()
}

#[test]
fn a_job_queue_keeps_its_environments_in_order() {
    for version in [0, 1] {
        let stored = json!({"id": "arn:queue", "name": "jobs", "compute_environments": ["arn:b", "arn:a"]});
        let queue = upgraded(TYPES[0], version, stored).to_json();
        let environments = queue["compute_environment_order"].as_array().unwrap();
        assert_eq!(
            environments.iter().map(|it| &it["compute_environment"]).collect::<Vec<_>>(),
            ["arn:b", "arn:a"]
        );
        assert!(environments[0]["order"].as_i64() < environments[1]["order"].as_i64());
        assert_eq!(queue["id"], "arn:queue");
    }
}

#[test]
fn a_task_definition_keeps_what_finds_it() {
    let arn = "arn:aws:ecs:eu-west-1:1:task-definition/web:3";
    let task = upgraded(TYPES[1], 0, json!({"id": "web", "family": "web", "arn": arn}));
    assert_eq!((task.get("id").text(), task.get("arn").text()), ("web", arn));
}
