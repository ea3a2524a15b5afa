use serde_json::json;

use super::{in_configuration, types};
use crate::project::configuration::Configuration;
use crate::project::state::State;
use crate::sample::Sample;

/// Types that are too obscure to be implemented soon.
const MAIN: &str = r#"# resource "aws_commented_out" "a" {}
terraform {
  required_providers {
    cloud = { source = "HashiCorp/AWS", version = "~> 5.0" }
    aws   = { "source" = "someone/aws", version = "1.0" }
  }
}
resource "aws_glacier_vault" "theirs" {}
resource "aws_glacier_vault" "ours" {
  provider = cloud.east # an alias
  policy   = <<-EOT
    resource "aws_in_text" "é" {}
  EOT
}
module "inner" {
  source = "./mes modules/été"
  count  = 1
}
"#;
const INNER: &str = r#"{
  "//": "A comment.",
  "resource": [
    {"aws_vpc": {"main": {}}},
    {"aws_swf_domain": {
      "old": {}
    }},
    {"aws_wafv2_web_acl": {"giant": {}}}
  ],
  "check": {"up": {"data": {"aws_no_such": {"it": {}}}}}
}"#;

fn findings(sample: &Sample) -> Vec<String> {
    let configuration = Configuration::read(&sample.project).unwrap();
    let states: Vec<State> = State::from_file(&sample.path("state"), "state").into_iter().collect();
    let found = in_configuration(&sample.project, &configuration).into_iter();
    let line = |finding: super::Finding| {
        let places = finding.places.iter().map(ToString::to_string);
        let details: Vec<String> = finding.ty.into_iter().chain(places).chain(finding.objects).collect();
        format!("{:?} {}: {}", finding.severity, finding.code, details.join(", "))
    };
    found.chain(types::findings(&configuration, &states)).map(line).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_findings() {
    let ways: [fn(&str) -> String; 5] = [
        str::to_owned,
        |text| text.replace('\n', "\r\n"),
        |text| format!("\u{feff}{text}"),
        |text| text.replace("  ", "\t").replace(" = ", "=").replace("{\n", "{  \n").trim_end().to_owned(),
        |text| text.replace("resource \"aws_glacier_vault\"", "resource /* old */ aws_glacier_vault"),
    ];
    for save in ways {
        let files = [("main.tf", &*save(MAIN)), ("mes modules/été/main.tf.json", &*save(INNER))];
        let expected = [
            "Problem version-constraint: main.tf:4",
            "Problem unknown-type: aws_no_such, mes modules/été/main.tf.json:10",
            "Problem unimplemented-type: aws_glacier_vault, main.tf:9",
            "Warning unimplemented-type: aws_swf_domain, mes modules/été/main.tf.json:6",
            "Problem unimplemented-type: aws_wafv2_web_acl, mes modules/été/main.tf.json:8",
        ];
        assert_eq!(findings(&Sample::new("terraform", &files)), expected);
    }
}

#[test]
fn each_cli_reads_its_own_files() {
    let files = [
        ("a.tf", "resource \"aws_glacier_vault\" \"a\" {}"),
        ("a.tofu", "resource \"aws_swf_domain\" \"a\" {}"),
        (".hidden.tf", "{"),
        ("0_override.tf", "terraform {\n required_providers {\n aws = \">= 6\"\n }\n}"),
        ("versions.tf", "terraform {\n required_providers {\n aws = \"< 6\"\n }\n}"),
    ];
    let terraform =
        ["Warning ignored-file: a.tofu:1", "Problem unimplemented-type: aws_glacier_vault, a.tf:1"];
    assert_eq!(findings(&Sample::new("terraform", &files)), terraform);
    assert_eq!(
        findings(&Sample::new("tofu", &files)),
        ["Problem unimplemented-type: aws_swf_domain, a.tofu:1"]
    );
}

#[test]
fn an_object_in_the_state_turns_a_doubt_into_a_problem() {
    let stored = |mode, ty| {
        let provider = "provider[\"registry.terraform.io/hashicorp/aws\"].east";
        json!({ "mode": mode, "type": ty, "name": "a", "provider": provider, "instances": [{ "index_key": 0 }] })
    };
    let resources = [
        stored("managed", "aws_swf_domain"),
        stored("managed", "aws_glacier_vault"),
        stored("data", "aws_gone"),
    ];
    let state = json!({ "version": 4, "resources": resources }).to_string();
    let files = [("a.tf", "resource \"aws_swf_domain\" \"a\" { count = var.n }"), ("state", &state)];
    let expected = [
        "Problem unimplemented-type: aws_glacier_vault, aws_glacier_vault.a[0] in state",
        "Problem unimplemented-type: aws_swf_domain, a.tf:1, aws_swf_domain.a[0] in state",
    ];
    assert_eq!(findings(&Sample::new("terraform", &files)), expected);
}

#[test]
fn what_cannot_be_read_is_a_problem() {
    let calls = "module \"loop\" { source = \"./\" }\nmodule \"far\" { source = \"a/b/aws\" }";
    let sample = Sample::new("tofu", &[("a.tf", calls), ("b.tf", "\n\n}"), ("c.tf.json", "{\n\"a\": }")]);
    sample.write("d.tf", b"\xff\xfea\0");
    let unreadable =
        ["a.tf:1", "b.tf:3", "c.tf.json:2", "d.tf:1"].map(|at| format!("Problem unreadable-file: {at}"));
    assert_eq!(findings(&sample), [&unreadable[..], &["Problem missing-module: a.tf:2".to_owned()]].concat());
}
