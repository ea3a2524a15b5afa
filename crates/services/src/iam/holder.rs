//! Roles, users and groups, which hold policies through operations that differ only in their names.

use engine::{Call, Context, JsonExt, Result, call, minutes};
use serde_json::json;

pub struct Holder {
    /// The member that names one.
    pub member: &'static str,
    /// The operation that lists them all, and where its reply holds them.
    pub listing: (&'static str, &'static str),
    /// The error while a new one is not visible yet.
    pub unseen: &'static str,
    pub attach: &'static str,
    pub detach: &'static str,
    pub list_attached: &'static str,
    pub put_inline: &'static str,
    pub get_inline: &'static str,
    pub delete_inline: &'static str,
    pub list_inline: &'static str,
}

pub static ROLE: Holder = Holder {
    member: "RoleName",
    listing: ("ListRoles", "Roles"),
    unseen: "NoSuchEntity: role with name",
    attach: "AttachRolePolicy",
    detach: "DetachRolePolicy",
    list_attached: "ListAttachedRolePolicies",
    put_inline: "PutRolePolicy",
    get_inline: "GetRolePolicy",
    delete_inline: "DeleteRolePolicy",
    list_inline: "ListRolePolicies",
};

pub static USER: Holder = Holder {
    member: "UserName",
    listing: ("ListUsers", "Users"),
    unseen: "NoSuchEntity: user with name",
    attach: "AttachUserPolicy",
    detach: "DetachUserPolicy",
    list_attached: "ListAttachedUserPolicies",
    put_inline: "PutUserPolicy",
    get_inline: "GetUserPolicy",
    delete_inline: "DeleteUserPolicy",
    list_inline: "ListUserPolicies",
};

pub static GROUP: Holder = Holder {
    member: "GroupName",
    listing: ("ListGroups", "Groups"),
    unseen: "NoSuchEntity: group with name",
    attach: "AttachGroupPolicy",
    detach: "DetachGroupPolicy",
    list_attached: "ListAttachedGroupPolicies",
    put_inline: "PutGroupPolicy",
    get_inline: "GetGroupPolicy",
    delete_inline: "DeleteGroupPolicy",
    list_inline: "ListGroupPolicies",
};

impl Holder {
    /// A call that gives something to one that another process may have just made.
    pub fn patient_call(&self, operation: &'static str) -> Call {
        call(operation).retry_on(self.unseen, minutes(2))
    }

    pub async fn attached(&self, cx: &Context, name: &str) -> Result<Vec<String>> {
        self.list(cx, self.list_attached, name, "AttachedPolicies.PolicyArn").await
    }

    pub async fn inline_names(&self, cx: &Context, name: &str) -> Result<Vec<String>> {
        self.list(cx, self.list_inline, name, "PolicyNames").await
    }

    /// The names of its inline policies and the ARNs of its managed ones.
    pub async fn all_policies(&self, cx: &Context, name: &str) -> Result<Vec<String>> {
        Ok([self.inline_names(cx, name).await?, self.attached(cx, name).await?].concat())
    }

    pub async fn attach(&self, cx: &Context, name: &str, arn: &str) -> Result<()> {
        let input = json!({self.member: name, "PolicyArn": arn});
        cx.send(&self.patient_call(self.attach), input).await.map(drop)
    }

    pub async fn detach(&self, cx: &Context, name: &str, arn: &str) -> Result<()> {
        super::remove(cx, self.detach, json!({self.member: name, "PolicyArn": arn})).await
    }

    pub async fn delete_inline(&self, cx: &Context, name: &str, policy: &str) -> Result<()> {
        super::remove(cx, self.delete_inline, json!({self.member: name, "PolicyName": policy})).await
    }

    pub async fn detach_all(&self, cx: &Context, name: &str) -> Result<()> {
        for arn in self.attached(cx, name).await? {
            self.detach(cx, name, &arn).await?;
        }
        Ok(())
    }

    pub async fn delete_all_inline(&self, cx: &Context, name: &str) -> Result<()> {
        for policy in self.inline_names(cx, name).await? {
            self.delete_inline(cx, name, &policy).await?;
        }
        Ok(())
    }

    async fn list(&self, cx: &Context, operation: &'static str, name: &str, at: &str) -> Result<Vec<String>> {
        let reply = cx.call(operation, json!({self.member: name})).await?;
        Ok(reply.all(at).into_iter().map(|item| item.text("").to_owned()).collect())
    }
}
