//! `aws_iam_user` and its data sources.

use engine::{Arn, Context, Definition, JsonExt, Result, Unique, call, minutes};
use planner::Rules;
use serde_json::json;

use super::holder::USER;

/// What `force_destroy` removes: how each kind is listed, where its ids lie in the reply, and how one goes.
const CREDENTIALS: [(&str, &str, &str, &str); 4] = [
    ("ListAccessKeys", "AccessKeyMetadata", "AccessKeyId", "DeleteAccessKey"),
    ("ListSSHPublicKeys", "SSHPublicKeys", "SSHPublicKeyId", "DeleteSSHPublicKey"),
    ("ListSigningCertificates", "Certificates", "CertificateId", "DeleteSigningCertificate"),
    (
        "ListServiceSpecificCredentials",
        "ServiceSpecificCredentials",
        "ServiceSpecificCredentialId",
        "DeleteServiceSpecificCredential",
    ),
];

pub fn define() -> Definition {
    let get = || call("GetUser").at("User");
    Definition::new(super::service(Some(("TagUser", "UntagUser"))))
        .planned_by(Rules::default().check("name", super::filled_name))
        .named_by("name", "UserName")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", get().sends(&["name"])))
        .holds_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateUser"))
        .read(get())
        .listed_by(call("ListUsers").at("Users"))
        .update(super::rename("UpdateUser", "NewUserName"))
        .with(|user| {
            super::with_boundary(user, "PutUserPermissionsBoundary", "DeleteUserPermissionsBoundary")
        })
        .before_delete(leave_groups)
        .before_delete(remove_everything_if_forced)
        .delete(call("DeleteUser").retry_on("DeleteConflict", minutes(2)))
        .blockers(|cx: Context| async move { USER.all_policies(&cx, cx.id()).await })
        .local(&["force_destroy"])
        .member("unique_id", "UserId")
}

pub fn lookup() -> Definition {
    Definition::new(super::service(None))
        .search(call("GetUser").at("User"))
        .member("id", "UserId")
        .member("permissions_boundary", "PermissionsBoundary.PermissionsBoundaryArn")
}

pub fn plural() -> Definition {
    super::names_and_arns(&USER)
        .narrow(|cx, users| crate::common::search::by_name_regex(cx, users, "UserName"))
}

async fn leave_groups(cx: Context) -> Result<()> {
    remove_each(&cx, ("ListGroupsForUser", "Groups", "GroupName", "RemoveUserFromGroup")).await
}

async fn remove_everything_if_forced(cx: Context) -> Result<()> {
    if !cx.get("force_destroy").is_true() {
        return Ok(());
    }
    for kind in CREDENTIALS {
        remove_each(&cx, kind).await?;
    }
    for serial in cx.run(&call("ListMFADevices")).await?.all("MFADevices.SerialNumber") {
        super::remove(&cx, "DeactivateMFADevice", json!({"UserName": cx.id(), "SerialNumber": serial}))
            .await?;
        if Arn::parse(serial.text("")).is_some_and(|arn| arn.resource.starts_with("mfa/")) {
            super::remove(&cx, "DeleteVirtualMFADevice", json!({"SerialNumber": serial})).await?;
        }
    }
    super::remove(&cx, "DeleteLoginProfile", json!({"UserName": cx.id()})).await?;
    USER.delete_all_inline(&cx, cx.id()).await?;
    USER.detach_all(&cx, cx.id()).await
}

async fn remove_each(cx: &Context, kind: (&'static str, &str, &str, &'static str)) -> Result<()> {
    let (list, at, member, remove) = kind;
    for item in cx.run(&call(list)).await?.all(at) {
        super::remove(cx, remove, json!({"UserName": cx.id(), member: item[member]})).await?;
    }
    Ok(())
}
