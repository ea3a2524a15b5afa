//! `aws_s3_account_public_access_block`, and its data source.

use engine::{Call, Context, Definition, Service, call};
use planner::Rules;

use planner::checks;

const HOLDER: &str = "PublicAccessBlockConfiguration";

pub fn define() -> Definition {
    Definition::new(Service { name: "s3control", ..Service::default() })
        .planned_by(rules())
        .singleton(account)
        .unlocated()
        .gone_on(&["NoSuchPublicAccessBlockConfiguration"])
        .put(|| in_account("PutPublicAccessBlock").under(HOLDER))
        .read(in_account("GetPublicAccessBlock").at(HOLDER))
        .delete(in_account("DeletePublicAccessBlock").then_wait())
        .derive("account_id", |cx| account(cx).into())
}

pub fn lookup() -> Definition {
    let as_written = |cx: &Context| cx.prior.get("account_id").clone();
    define()
        .as_data_source()
        .planned_by(rules())
        .derive("id", |cx| account(cx).into())
        .derive("account_id", as_written)
}

fn rules() -> Rules {
    Rules::default().check("account_id", checks::account_id)
}

fn in_account(operation: &'static str) -> Call {
    call(operation).adjust(&["account_id"], |cx, input| input["AccountId"] = account(cx).into())
}

fn account(cx: &Context) -> String {
    [cx.text("account_id"), cx.id(), cx.account()]
        .into_iter()
        .find(|it| !it.is_empty())
        .unwrap_or_default()
        .into()
}
