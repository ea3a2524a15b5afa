//! `aws_lambda_function_recursion_config`.

use engine::{Definition, Unique, call};
use planner::Rules;

use super::names;

const KEY: &[&str] = &["function_name"];

pub fn define() -> Definition {
    let put = || super::patient("PutFunctionRecursionConfig");
    super::definition()
        .planned_by(Rules::default().check("function_name", names::is_function()))
        .joined_key(KEY, ",")
        .located_by_shared("function_name")
        .unique(Unique::Upsert(KEY))
        .put(put)
        .read(call("GetFunctionRecursionConfig"))
        .delete(put().with("RecursiveLoop", "Terminate"))
}
