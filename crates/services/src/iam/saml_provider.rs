//! `aws_iam_saml_provider` and its data source.

use engine::{Definition, Unique, call};

pub fn define() -> Definition {
    let lookup = call("GetSAMLProvider").via(&["name"], |cx, _| async move {
        let resource = format!("saml-provider/{}", cx.text("name"));
        super::get_by_arn(&cx, "GetSAMLProvider", "SAMLProviderArn", &resource).await
    });
    Definition::new(super::service(Some(("TagSAMLProvider", "UntagSAMLProvider"))))
        .identified_by("SAMLProviderArn")
        .located_by("arn")
        .unique(Unique::refused(&["name"], "EntityAlreadyExists", lookup))
        .holds_no_data()
        .gone_on(super::NOT_FOUND)
        .create(call("CreateSAMLProvider"))
        .read(call("GetSAMLProvider"))
        .update(call("UpdateSAMLProvider").sends(&["saml_metadata_document"]))
        .delete(call("DeleteSAMLProvider"))
        .derive("arn", |cx| cx.id().into())
        .derive("name", |cx| cx.id().rsplit('/').next().into())
}

pub fn lookup() -> Definition {
    Definition::new(super::service(None))
        .search(call("GetSAMLProvider").member("arn", "SAMLProviderArn"))
        .derive("id", |cx| cx.text("arn").into())
        .derive("name", |cx| cx.text("arn").rsplit('/').next().into())
}
