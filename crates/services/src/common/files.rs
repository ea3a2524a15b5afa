//! Files that a configuration names.

use std::path::PathBuf;

/// As with the peer, a name may start in the home folder.
pub fn path(name: &str) -> PathBuf {
    match name.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => name.into(),
    }
}
