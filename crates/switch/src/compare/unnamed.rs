//! A file for secrets. It has no name on disk, so it is gone when we are, however we end.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::AsRawFd;

use rustix::io::{FdFlags, fcntl_setfd};

pub struct Unnamed(pub File);

impl Unnamed {
    pub fn new() -> io::Result<Self> {
        let file = tempfile::tempfile()?;
        // The CLI inherits it.
        fcntl_setfd(&file, FdFlags::empty())?;
        Ok(Self(file))
    }

    /// The path by which a child process opens it.
    pub fn path(&self) -> io::Result<String> {
        // On macOS, opening the path shares our position in the file.
        (&self.0).rewind()?;
        Ok(format!("/dev/fd/{}", self.0.as_raw_fd()))
    }
}
