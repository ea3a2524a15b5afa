//! `aws_iam_group` and its data source.

use engine::{Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::Rules;

use super::holder::GROUP;

pub fn define() -> Definition {
    // Its users come in pages, which only the data source needs.
    let get = || call("GetGroup").at("Group").one_page();
    let rules = Rules::default()
        .check("name", super::filled_name)
        .unknown_after("name", &["arn"])
        .unknown_after("path", &["arn"]);
    Definition::new(super::service(None))
        .planned_by(rules)
        .named_by("name", "GroupName")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", get().sends(&["name"])))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateGroup"))
        .read(get())
        .update(super::rename("UpdateGroup", "NewGroupName"))
        .delete(call("DeleteGroup").retry_on("DeleteConflict", minutes(2)))
        .blockers(members_and_policies)
        .member("unique_id", "GroupId")
}

pub fn lookup() -> Definition {
    Definition::new(super::service(None))
        .search(call("GetGroup"))
        .member("id", "Group.GroupId")
        .member("arn", "Group.Arn")
        .member("group_id", "Group.GroupId")
        .member("path", "Group.Path")
}

async fn members_and_policies(cx: Context) -> Result<Vec<String>> {
    let group = cx.run(&call("GetGroup")).await?;
    let users = group.all("Users.Arn").into_iter().map(|user| user.text("").to_owned());
    Ok(users.chain(GROUP.all_policies(&cx, cx.id()).await?).collect())
}
