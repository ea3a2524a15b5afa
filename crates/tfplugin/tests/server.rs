//! The server, in a process of its own, as the client sees it.

use serde_json::json;
use tfplugin::*;

async fn launch(environment: &[(&str, &str)]) -> Client {
    Client::launch(env!("CARGO_BIN_EXE_toy-provider").as_ref(), environment.iter().copied()).await.unwrap()
}

fn toy(id: &str, mood: &str) -> Value {
    json!({"id": id, "mood": mood, "ports": [80, 443]}).into()
}

fn identity() -> Value {
    json!({"id": "a"}).into()
}

fn read(state: Value) -> ReadRequest {
    ReadRequest {
        type_name: "toy".into(),
        state,
        identity: identity(),
        private: vec![7],
        ..Default::default()
    }
}

fn apply(prior: Value, planned: Value) -> ApplyRequest {
    ApplyRequest { type_name: "toy".into(), prior, planned, private: vec![7], ..Default::default() }
}

#[tokio::test]
async fn configurations_arrive_and_diagnostics_return() {
    let client = launch(&[]).await;
    let config = toy("a", "");
    let echo = |call| vec![Diagnostic::warning(call, "a").at("ports.0")];
    assert_eq!(client.validate_provider(config.clone()).await, echo("provider"));
    let configure = ConfigureRequest { cli_version: "1.15.0".into(), config: config.clone() };
    assert_eq!(client.configure(configure).await, echo("1.15.0"));
    let validate = ValidateRequest { type_name: "toy".into(), config, write_only_allowed: true };
    assert_eq!(client.validate_resource(validate.clone()).await, echo("resource"));
    assert_eq!(client.validate_data(validate).await, echo("data"));
}

#[tokio::test]
async fn an_object_survives_plan_apply_and_read() {
    let client = launch(&[]).await;
    let proposed =
        Value::object([("id", Value::Unknown), ("mood", Value::Null), ("ports", Value::List(vec![]))]);
    let request = PlanRequest { type_name: "toy".into(), proposed: proposed.clone(), ..Default::default() };
    let plan = PlanResponse {
        planned: proposed,
        requires_replace: vec!["ports".into()],
        legacy_type_system: true,
        ..Default::default()
    };
    assert_eq!(client.plan(request).await, plan);

    // Over gRPC's default limit on a message.
    let state = toy("a", &"x".repeat(5 << 20));
    assert!(client.apply(apply(Value::Null, state.clone())).await.state == state);

    let state = toy("a", "");
    let unchanged =
        ObjectResponse { state: state.clone(), identity: identity(), private: vec![7], diagnostics: vec![] };
    assert_eq!(client.read(read(state.clone())).await, unchanged);
    let request = ReadDataRequest { type_name: "toy".into(), config: state.clone(), ..Default::default() };
    assert_eq!(client.read_data(request).await.value, state);
}

#[tokio::test]
async fn stored_objects_are_upgraded_moved_and_imported() {
    let client = launch(&[]).await;
    let bare = Value::from(json!({"id": "a", "mood": null, "ports": null}));
    let json = RawState::Json(br#"{"id": "a", "removed": 1}"#.to_vec());
    let upgrade = |raw| UpgradeRequest { type_name: "toy".into(), version: 0, raw };
    for raw in [json.clone(), RawState::Flatmap([("id".into(), "a".into())].into())] {
        assert_eq!(client.upgrade_state(upgrade(raw)).await.value, bare);
    }
    assert_eq!(client.upgrade_identity(upgrade(json.clone())).await.value, identity());

    let request = MoveRequest {
        type_name: "toy".into(),
        source_provider: "example/old".into(),
        source_type_name: "old".into(),
        source_version: 0,
        source_state: json,
        source_identity: None,
        source_identity_version: 0,
        source_private: vec![7],
    };
    let moved = ObjectResponse { state: bare.clone(), private: vec![7], ..Default::default() };
    assert_eq!(client.move_state(request).await, moved);

    for (id, identity) in [("a", Value::Null), ("", identity())] {
        let imported =
            client.import(ImportRequest { type_name: "toy".into(), id: id.into(), identity }).await;
        assert_eq!(imported.objects[0].state, bare);
    }
}

#[tokio::test]
async fn functions_ephemerals_and_generated_configurations_return() {
    let client = launch(&[]).await;
    assert_eq!(client.call_function("shout", vec!["hey".into()]).await, Ok("HEY".into()));
    assert_eq!(client.call_function("shout", vec!["".into()]).await, Err("nothing to shout".into()));
    assert!(client.call_function("shout", vec![]).await.unwrap_err().contains("panicked"));
    assert_eq!(client.open_ephemeral("toy", toy("a", "")).await.value, toy("a", ""));
    let generated = client.generate_config("toy", toy("a", "calm")).await.value;
    assert_eq!(generated, json!({"id": null, "mood": "calm", "ports": [80, 443]}).into());
}

#[tokio::test]
async fn a_list_streams_its_objects_and_never_loses_a_diagnostic() {
    let client = launch(&[]).await;
    let list = |mood, limit, include_state| {
        client.list(ListRequest { type_name: "toy".into(), config: toy("a", mood), include_state, limit })
    };
    let three = list("", 3, true).await;
    let last = ListedObject {
        identity: json!({"id": "2"}).into(),
        display_name: "toy 2".into(),
        state: toy("a", ""),
    };
    assert_eq!((three.objects.len(), &three.objects[2], three.diagnostics.len()), (3, &last, 1));
    assert!(list("", 1, false).await.objects[0].state.is_null());
    assert_eq!(list("", 0, false).await, ListResponse { objects: vec![], ..three });
    assert!(list("panic", 3, false).await.diagnostics[0].is_error());
}

#[tokio::test]
async fn a_panic_fails_one_call_while_another_waits_for_stop() {
    let client = launch(&[]).await;
    let panic_then_stop = async {
        let failed = client.read(read(toy("hunter2", "panic"))).await;
        client.stop().await;
        failed
    };
    let (waited, failed) = tokio::join!(client.read(read(toy("a", "wait"))), panic_then_stop);
    assert_eq!(waited.state, toy("a", "wait"));
    let [error] = &failed.diagnostics[..] else { panic!("{failed:?}") };
    assert!(error.is_error() && error.detail.contains("provider.rs:"), "{error:?}");
    assert!(!error.detail.contains("hunter2"));
}

#[tokio::test]
async fn a_broken_apply_does_not_lose_the_object() {
    let client = launch(&[]).await;
    let panicked = client.apply(apply(toy("a", ""), toy("a", "panic"))).await;
    assert_eq!((panicked.state, panicked.private), (toy("a", ""), vec![7]));
    assert!(panicked.diagnostics[0].is_error());

    let misfit = client.apply(apply(Value::Null, toy("a", "misfit"))).await;
    assert_eq!(misfit.state, json!({"id": "a", "mood": "misfit", "ports": null}).into());
    let detail = "It does not fit the schema: `ports` is not a set.";
    assert_eq!(misfit.diagnostics, [Diagnostic::error("Cannot encode the resource toy", detail).at("ports")]);
}

#[tokio::test]
async fn metadata_comes_from_the_schema_and_strangers_are_refused() {
    let client = launch(&[]).await;
    let metadata: proto::MetadataReply = client.call("GetMetadata", proto::Empty {}).await.unwrap();
    assert_eq!(metadata.resources, [proto::Named { name: "toy".into() }]);

    let config = Some(proto::Encoded { msgpack: vec![], json: b"{}".to_vec() });
    let request = proto::ValidateRequest { type_name: "other".into(), config, capabilities: None };
    let reply: proto::DiagnosticsReply = client.call("ValidateResourceTypeConfig", request).await.unwrap();
    assert_eq!(reply.diagnostics[0].detail, "The provider has no schema for the resource other.");
    assert!(client.call::<proto::Empty>("Dance", proto::Empty {}).await.is_err());
}

#[cfg(unix)]
#[tokio::test]
async fn ctrl_c_is_ignored_and_shutdown_removes_the_socket() {
    let folder = tempfile::tempdir().unwrap();
    let client = launch(&[("PLUGIN_UNIX_SOCKET_DIR", folder.path().to_str().unwrap())]).await;
    let interrupt = format!("kill -INT {}", client.process_id().unwrap());
    assert!(std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_eq!(client.read(read(toy("a", ""))).await.diagnostics, []);

    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    assert!(client.shut_down().await.unwrap().success());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
