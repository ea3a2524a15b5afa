//! The groups of subnets that a database service may place its nodes in.

use engine::{Definition, Unique, call};

/// A service's names for the group's operations, members and errors.
pub struct SubnetGroup {
    pub create: &'static str,
    pub describe: (&'static str, &'static str),
    pub modify: &'static str,
    pub name: &'static str,
    pub exists: &'static str,
}

impl SubnetGroup {
    pub fn declare(&self, definition: Definition) -> Definition {
        let describe = || call(self.describe.0).at(self.describe.1);
        definition
            .named_by("name", self.name)
            .located_by("arn")
            .unique(Unique::refused(&["name"], self.exists, describe().sends(&["name"])))
            .holds_no_data()
            .create(call(self.create))
            .read(describe())
            .update(call(self.modify).sends(&["description", "subnet_ids"]))
            .member("subnet_ids", "Subnets.SubnetIdentifier")
    }
}
