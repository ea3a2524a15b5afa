//! CIDR blocks, which AWS returns in one spelling however they were written.

use planner::checks::parse_cidr;
use tfplugin::Value;

/// Anything but a CIDR block stays as it is.
pub fn canonical(text: &str) -> String {
    parse_cidr(text).map_or_else(|| text.to_owned(), |(address, prefix)| format!("{address}/{prefix}"))
}

pub fn same(left: &Value, right: &Value) -> bool {
    canonical(left.text()) == canonical(right.text())
}
