//! `aws_secretsmanager_secret_policy`.

use engine::{Definition, Unique, call};
use planner::Rules;

use crate::common::{json, policy};

pub fn define() -> Definition {
    let put = || call("PutResourcePolicy").sends(&["policy", "block_public_policy"]);
    super::define()
        .planned_by(policy::rules(Rules::default(), "policy"))
        .joined_key(&["secret_arn"], ",")
        .located_by_shared("secret_arn")
        .unique(Unique::Upsert(&["secret_arn"]))
        .create(put())
        .read(call("GetResourcePolicy"))
        .gone_without("ResourcePolicy")
        .update(put())
        .delete(call("DeleteResourcePolicy"))
        .unreadable(&["block_public_policy"])
        .member("secret_arn", "SecretId")
        .member("policy", "ResourcePolicy")
        .with(|it| json::document(it, "policy"))
}
