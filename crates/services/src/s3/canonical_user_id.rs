//! The data source `aws_canonical_user_id`.

use engine::{Definition, call};

pub fn define() -> Definition {
    Definition::new(super::service(None))
        .search(call("ListBuckets").at("Owner").one_page())
        .member("id", "ID")
}
