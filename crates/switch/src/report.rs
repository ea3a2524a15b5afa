//! What a command has to say. Its colours are always there; the stream that prints it strips them.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const DOUBT: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();

#[derive(Debug, Default)]
pub struct Report {
    pub text: String,
    /// Whether the command found a problem or a difference.
    pub found_something: bool,
}

impl Report {
    pub(crate) fn line(&mut self, line: impl Display) {
        self.text += &format!("{line}\n");
    }

    pub(crate) fn styled(&mut self, style: Style, line: impl Display) {
        self.line(format_args!("{style}{line}{style:#}"));
    }

    pub(crate) fn warn(&mut self, warning: impl Display) {
        self.line(format_args!("{DOUBT}warning:{DOUBT:#} {warning}"));
    }
}

/// `1 object`, `2 objects`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Says what a command is waiting for.
pub(crate) fn announce(activity: impl Display) {
    anstream::eprintln!("{activity}");
}
