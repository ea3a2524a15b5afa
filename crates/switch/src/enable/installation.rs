//! Works out what `enable` must do to a folder that it has not touched, and does it.

use std::collections::BTreeSet;

use anyhow::Result;

use super::package::Slot;
use super::record::{self, Record};
use super::{disk, listing};
use crate::project::configuration::Configuration;
use crate::project::lock::{self, Entry, Lock};
use crate::scratch::Scratch;
use crate::{PEER_VERSION, Project, Report, cli};

/// Everything that `enable` will do, worked out before it changes anything.
pub struct Installation {
    record: Record,
    entries: Vec<Entry>,
    unlisted: Vec<Entry>,
}

impl Installation {
    pub fn prepare(
        project: &Project,
        configuration: &Configuration,
        hash: &str,
        report: &mut Report,
    ) -> Result<Self> {
        let (lock_before, name) = (project.lock_text()?, project.cli.name());
        let header = format!(
            "# This file is maintained automatically by \"{name} init\".\n\
             # Manual edits may be lost in future updates.\n"
        );
        let mut lock = Lock::parse(lock_before.clone().unwrap_or(header))?;
        let mut unlisted = Vec::new();
        for entry in &lock.entries {
            let is_installed = Slot::of(&project.data(), entry).peer().is_some();
            if !is_installed && let Err(error) = Scratch::look_up(project, entry) {
                report.warn(unreachable_peer(&error));
                unlisted.push(entry.clone());
            }
        }
        if lock.entries.is_empty() {
            let default = BTreeSet::from([project.cli.host()]);
            for host in if configuration.hosts.is_empty() { &default } else { &configuration.hosts } {
                let mut entry = Entry::new(host, PEER_VERSION, Vec::new());
                // The peer's checksums keep the new entry good for teammates.
                match Scratch::with_peer(project, &entry) {
                    Ok(fetched) => entry = fetched.entry,
                    Err(error) => {
                        report.warn(unreachable_peer(&error));
                        entry.hashes.push(hash.to_owned());
                        unlisted.push(entry.clone());
                    }
                }
                lock = lock.with_entry(&entry)?;
            }
        }
        cli::stop_if_interrupted()?;

        let Lock { text, entries, .. } = lock.with_hash(hash)?;
        entries
            .iter()
            .try_for_each(|entry| Slot::of(&project.data(), entry).refuse_links(&project.data()))?;
        let slots = entries.iter().map(|entry| Slot::of(&project.data_dir, entry).path);
        let needed = slots.chain(unlisted.iter().map(listing::path));
        let made: BTreeSet<_> =
            needed.flat_map(|path| disk::missing_folders(&project.folder, &path)).collect();
        let record = Record {
            format: record::FORMAT,
            data_dir: project.data_dir.clone(),
            hash: hash.to_owned(),
            lock_before,
            lock_after: text,
            made_folders: made.into_iter().collect(),
        };
        Ok(Self { record, entries, unlisted })
    }

    /// The record comes first, so that any part can be undone. The package comes last, so that it proves the rest.
    pub fn carry_out(&self, project: &Project, program: &[u8]) -> Result<()> {
        let Self { record, entries, unlisted } = self;
        record.write(&project.folder)?;
        for entry in unlisted {
            listing::make_ignored(&project.folder.join(listing::path(entry)))?;
        }
        if record.lock_before.as_ref() != Some(&record.lock_after) {
            disk::replace(&project.folder.join(lock::FILE), &record.lock_after)?;
        }
        entries.iter().try_for_each(|entry| Slot::of(&project.data(), entry).install(program))
    }
}

fn unreachable_peer(error: &anyhow::Error) -> String {
    format!(
        "hashicorp/aws is out of reach, so terraform.d/plugins lists it for init. If your CLI configuration \
         has a provider_installation block, that must offer this version itself.\n  {error:#}"
    )
}
