//! An instance's earlier schema versions.

use tfplugin::Value;

const ROOT: &str = "root_block_device";
const EPHEMERAL: &str = "ephemeral_block_device";

/// Version 0 had one block for every kind of device.
pub fn sort_block_devices(state: &mut Value) {
    let kind_of = |device: &Value| match (device.get("virtual_name").text(), device.get("device_name").text())
    {
        (name, _) if name.starts_with("ephemeral") => EPHEMERAL,
        (_, "/dev/sda1") => ROOT,
        _ => "ebs_block_device",
    };
    for device in state.get("block_device").items().to_vec() {
        let kind = kind_of(&device);
        state.insert(kind, state.get(kind).items().iter().chain([&device]).collect::<Value>());
    }
}

/// Version 1 could hold the options outside their block.
pub fn gather_cpu_options(state: &mut Value) {
    if state.get("cpu_options").is_zero() {
        let options = [("core_count", "cpu_core_count"), ("threads_per_core", "cpu_threads_per_core")];
        let options = Value::object(options.map(|(now, then)| (now, state.get(then).clone())));
        state.insert("cpu_options", Value::List(vec![options]));
    }
}
