//! What topics and queues share: their names, and a first-in, first-out kind that has settings of its own.

use planner::Draft;
use tfplugin::Diagnostic;

pub struct Channel {
    pub noun: &'static str,
    /// The attribute that makes it first-in, first-out.
    pub flag: &'static str,
    pub longest_name: usize,
    pub fifo_only: &'static [&'static str],
}

pub fn ending(is_fifo: bool) -> &'static str {
    if is_fifo { ".fifo" } else { "" }
}

impl Channel {
    pub fn check(&self, draft: &Draft) -> Result<(), Diagnostic> {
        let Self { noun, flag, longest_name, fifo_only } = *self;
        let invalid = |path: &str, detail| Err(Diagnostic::error(format!("Invalid {noun}"), detail).at(path));
        let is_fifo = draft.get(flag).is_true();
        let is_word =
            |text: &str| text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        let (name, prefix) = (draft.get("name").text(), draft.get("name_prefix").text());
        let is_well_formed =
            name.len() <= longest_name && name.strip_suffix(ending(is_fifo)).is_some_and(is_word);
        let fits = name.is_empty() || is_well_formed;
        if draft.is_create() && !(fits && is_word(prefix)) {
            let detail = format!(
                "A {noun}'s name is up to {longest_name} letters, digits, hyphens and underscores. \
                 A FIFO {noun}'s ends in .fifo."
            );
            return invalid(if fits { "name_prefix" } else { "name" }, detail);
        }
        let is_set = |path: &&&str| draft.get(path).is_set() || draft.config.get(path).is_set();
        match fifo_only.iter().find(is_set) {
            Some(path) if !is_fifo => invalid(path, format!("{path} needs {flag} = true.")),
            _ => Ok(()),
        }
    }
}
