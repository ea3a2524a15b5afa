//! CodeBuild.

mod project;

use engine::{Entry, resource};

pub static TYPES: [Entry; 1] = [resource(&["aws_codebuild_project"], project::define)];
