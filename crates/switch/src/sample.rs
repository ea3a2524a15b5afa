//! A folder for tests. Its CLI does not exist, so no test runs one.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::Project;

pub struct Sample {
    /// The project is inside it, so that a test can put things beside the project.
    pub root: TempDir,
    pub project: Project,
}

impl Sample {
    pub fn new(cli: &str, files: &[(&str, &str)]) -> Self {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("réseau de prod");
        fs::create_dir(&folder).unwrap();
        let mut project = Project::open(&folder, Some(&root.path().join(cli))).unwrap();
        project.data_dir = ".terraform".into();
        let sample = Self { root, project };
        files.iter().for_each(|(name, text)| sample.write(name, text));
        sample
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.project.folder.join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Each folder, link and file in the project and beside it.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, String> {
        let (mut found, mut pending) = (BTreeMap::new(), vec![self.root.path().to_owned()]);
        while let Some(path) = pending.pop() {
            if path.is_dir() && !path.is_symlink() {
                pending.extend(fs::read_dir(&path).unwrap().map(|entry| entry.unwrap().path()));
            }
            found.insert(path.clone(), describe(&path));
        }
        found
    }
}

fn describe(path: &Path) -> String {
    let mode = path.symlink_metadata().unwrap().permissions().mode();
    format!("{mode:o} {:?} {:?}", fs::read_link(path).ok(), fs::read_to_string(path).ok())
}
