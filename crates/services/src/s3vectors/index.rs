//! `aws_s3vectors_index`.

use engine::{Definition, Unique, call};
use planner::Rules;

const NAME: &[&str] = &["index_name", "vector_bucket_name"];

pub fn define() -> Definition {
    let get = || call("GetIndex").at("index");
    super::definition("index_arn")
        .planned_by(Rules::default().replaced_by(&["data_type"]))
        .identified_as("index_arn", "indexArn")
        .unique(Unique::refused(NAME, super::EXISTS, get().sends(NAME)))
        .holds_data()
        .create(call("CreateIndex"))
        .read(get())
        .delete(call("DeleteIndex"))
}
