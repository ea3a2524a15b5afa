//! The data source `aws_arn`.

use engine::{Arn, Context, Definition};
use serde_json::json;
use tfplugin::Value;

pub fn define() -> Definition {
    Definition::default()
        .local(&["arn"])
        .derive_several(&["account", "id", "partition", "region", "resource", "service"], parts)
}

fn parts(cx: &Context) -> Value {
    let Some(Arn { partition, service, region, account, resource }) = Arn::parse(cx.text("arn")) else {
        return Value::Null;
    };
    let id = cx.text("arn");
    json!({
        "id": id,
        "partition": partition,
        "service": service,
        "region": region,
        "account": account,
        "resource": resource,
    })
    .into()
}
