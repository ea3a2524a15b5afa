//! One thing that `check` has to say. `--json` prints these as they are.

use serde::Serialize;

use crate::project::configuration::Place;
use crate::report::{BAD, DOUBT, Report};

/// How many of a finding's objects a person is shown.
const OBJECTS_SHOWN: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Problem,
    Warning,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    #[serde(rename = "type")]
    pub ty: Option<String>,
    pub places: Vec<Place>,
    /// Addresses in the state.
    pub objects: Vec<String>,
}

impl Finding {
    pub fn problem(code: &'static str, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Problem, message.into());
        Self { severity, code, message, ty: None, places: Vec::new(), objects: Vec::new() }
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::problem(code, message) }
    }

    pub fn at<'a>(self, places: impl IntoIterator<Item = &'a Place>) -> Self {
        Self { places: places.into_iter().cloned().collect(), ..self }
    }

    pub fn print(&self, report: &mut Report) {
        let (style, label) = match self.severity {
            Severity::Problem => (BAD, "problem"),
            Severity::Warning => (DOUBT, "warning"),
        };
        report.line(format_args!("{style}{label}:{style:#} {}", self.message));
        self.places.iter().for_each(|place| report.line(format_args!("  {place}")));
        for object in self.objects.iter().take(OBJECTS_SHOWN) {
            report.line(format_args!("  {object}"));
        }
        if self.objects.len() > OBJECTS_SHOWN {
            report.line(format_args!("  and {} more", self.objects.len() - OBJECTS_SHOWN));
        }
        report.line("");
    }
}
