//! `aws_ecrpublic_repository` and `aws_ecrpublic_repository_policy`.

use engine::{Call, Context, Definition, Unique, call, minutes};
use planner::{Rules, checks};
use tfplugin::Value;

use crate::common::{json, policy};

const CATALOG: &str = "catalog_data";
const NAME: &[&str] = &["repository_name"];
const NO_REPOSITORY: &str = "RepositoryNotFoundException";

pub fn define() -> Definition {
    let describe = || call("DescribeRepositories").at("repositories");
    let delete = in_its_registry("DeleteRepository")
        .adjust(&[], |cx, input| input["force"] = cx.get("force_destroy").is_true().into());
    let name = checks::matches(r"[0-9a-z]", "hold lower-case letters or digits");
    super::definition()
        .planned_by(Rules::default().check("repository_name", name).optional_block(CATALOG))
        .named_by("repository_name", "repositoryName")
        .located_by("arn")
        .unique(Unique::refused(NAME, "RepositoryAlreadyExistsException", describe().sends(NAME)))
        .holds_data()
        .gone_on(&[NO_REPOSITORY])
        .create(call("CreateRepository"))
        .read(describe())
        .side_read(call("GetRepositoryCatalogData").reads(&[CATALOG]))
        .update(in_its_registry("PutRepositoryCatalogData").sends(&[CATALOG]))
        .delete(delete.then_wait())
        .derive(CATALOG, unless_blank)
        .unreadable(&["catalog_data.logo_image_blob"])
        .local(&["force_destroy"])
        .imported_with("force_destroy", false)
}

fn in_its_registry(operation: &'static str) -> Call {
    call(operation).along_with(&["registry_id"]).member("registry_id", "registryId")
}

/// AWS returns a catalog entry for every repository.
fn unless_blank(cx: &Context) -> Value {
    let is_blank = !cx.get(CATALOG).first().entries().values().any(Value::is_set);
    if is_blank && !cx.prior.get(CATALOG).is_set() {
        Value::List(Vec::new())
    } else {
        cx.get(CATALOG).clone()
    }
}

pub fn policy() -> Definition {
    // So it answers while a principal is not visible yet.
    let put = || {
        call("SetRepositoryPolicy")
            .retry_on("InvalidParameterException: Invalid repository policy", minutes(2))
    };
    super::definition()
        .planned_by(policy::rules(Rules::default(), "policy"))
        .named_by("repository_name", "repositoryName")
        .unlocated()
        .unique(Unique::Upsert(NAME))
        .gone_on(&[NO_REPOSITORY, "RepositoryPolicyNotFoundException"])
        .put(put)
        .read(call("GetRepositoryPolicy"))
        .delete(in_its_registry("DeleteRepositoryPolicy"))
        .member("policy", "policyText")
        .with(|it| json::document(it, "policy"))
}
