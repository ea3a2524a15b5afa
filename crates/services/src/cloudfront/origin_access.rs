//! Origin access controls, the older origin access identities, and their data sources.

use engine::{Call, Context, Definition, JsonExt, Unique, call};
use planner::Rules;
use tfplugin::Value;

use super::wire;

const IDENTITY_CONFIG: &str = "CloudFrontOriginAccessIdentityConfig";

pub fn control() -> Definition {
    const CONFIG: &str = "OriginAccessControlConfig";
    let namesakes = wire::listing("ListOriginAccessControls", "OriginAccessControlList")
        .at("OriginAccessControlList.Items")
        .keeping(|cx, control| control.text("Name") == cx.text("name"));
    super::definition()
        .identified_by("Id")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "OriginAccessControlAlreadyExists", namesakes))
        .holds_no_data()
        .gone_on(&["NoSuchOriginAccessControl"])
        .create(wire::write("CreateOriginAccessControl").under(CONFIG).at("OriginAccessControl"))
        .read(get_control())
        .update(wire::versioned("UpdateOriginAccessControl", get_control).under(CONFIG).sends_all())
        .delete(wire::delete("DeleteOriginAccessControl", get_control, "OriginAccessControlInUse"))
        .derive("arn", |cx| super::arn(cx, "origin-access-control"))
}

pub fn control_lookup() -> Definition {
    control().as_data_source()
}

fn get_control() -> Call {
    call("GetOriginAccessControl").under("OriginAccessControl.OriginAccessControlConfig")
}

pub fn identity() -> Definition {
    let create = wire::write("CreateCloudFrontOriginAccessIdentity")
        .under(IDENTITY_CONFIG)
        .with_token("CloudFrontOriginAccessIdentityConfig.CallerReference");
    let update = wire::versioned("UpdateCloudFrontOriginAccessIdentity", get_identity)
        .under(IDENTITY_CONFIG)
        .sends(&["comment"])
        .adjust(&[], |cx, input| {
            input[IDENTITY_CONFIG]["CallerReference"] = cx.text("caller_reference").into()
        });
    let in_use = "CloudFrontOriginAccessIdentityInUse";
    super::definition()
        .planned_by(Rules::default().defaults_to("comment", ""))
        .identified_by("Id")
        .located_by("arn")
        .unique(Unique::ByToken)
        .gone_on(&["NoSuchCloudFrontOriginAccessIdentity"])
        .create(create.at("CloudFrontOriginAccessIdentity"))
        .read(get_identity())
        .update(update)
        .delete(wire::delete("DeleteCloudFrontOriginAccessIdentity", get_identity, in_use))
        .member("s3_canonical_user_id", "CloudFrontOriginAccessIdentity.S3CanonicalUserId")
        .derive("arn", |cx| super::arn(cx, "origin-access-identity"))
        .derive("iam_arn", |cx| iam_arn(cx, cx.id()))
        .derive("cloudfront_access_identity_path", |cx| {
            format!("origin-access-identity/cloudfront/{}", cx.id()).into()
        })
}

pub fn identity_lookup() -> Definition {
    identity().as_data_source()
}

pub fn identities() -> Definition {
    let search = wire::listing("ListCloudFrontOriginAccessIdentities", "CloudFrontOriginAccessIdentityList")
        .at("CloudFrontOriginAccessIdentityList.Items")
        .implies(&["comments"])
        .keeping(|cx, identity| {
            let comments = cx.get("comments").items();
            comments.is_empty() || comments.contains(&identity.text("Comment").into())
        });
    super::definition()
        .search_all(search)
        .collects("ids", "Id")
        .collects("s3_canonical_user_ids", "S3CanonicalUserId")
        .derive("iam_arns", |cx| cx.found.all("").iter().map(|it| iam_arn(cx, it.text("Id"))).collect())
        .derive("id", |cx| cx.account().into())
}

fn get_identity() -> Call {
    call("GetCloudFrontOriginAccessIdentity")
        .under("CloudFrontOriginAccessIdentity.CloudFrontOriginAccessIdentityConfig")
}

fn iam_arn(cx: &Context, id: &str) -> Value {
    format!("arn:{}:iam::cloudfront:user/CloudFront Origin Access Identity {id}", cx.partition().id).into()
}
