//! The data sources `aws_api_gateway_export` and `aws_api_gateway_sdk`.

use engine::{Definition, call, ids};

use crate::common::blob;

pub fn document() -> Definition {
    of_stage("GetExport")
        .derive("id", |cx| ids::joined(&["rest_api_id", "stage_name"], ":")(&cx.object).into())
}

pub fn sdk() -> Definition {
    let id = &["rest_api_id", "stage_name", "sdk_type"];
    of_stage("GetSdk").derive_several(&["id"], move |cx| {
        tfplugin::Value::object([("id", ids::joined(id, ":")(&cx.object).into())])
    })
}

fn of_stage(operation: &'static str) -> Definition {
    blob::text(super::definition().search(call(operation)), "body")
}
