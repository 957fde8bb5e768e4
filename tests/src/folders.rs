//! Where the project and the optional shared material are.

use std::io::Write;
use std::path::{Path, PathBuf};

/// A path relative to the project's root.
pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in the project").join(path)
}

/// A path relative to the shared folder. Without that folder, it says that `check` was skipped and gives `None`.
pub fn in_shared(path: &str, check: &str) -> Option<PathBuf> {
    let named = std::env::var_os("PRESENCE_SHARED").filter(|folder| !folder.is_empty());
    // Cargo runs tests in the crate's folder, but a relative path is meant from the root.
    let folder = in_project("").join(named.unwrap_or_else(|| "../shared".into()));
    if folder.is_dir() {
        return Some(folder.join(path));
    }
    // The test harness would swallow `eprintln`.
    _ = writeln!(std::io::stderr(), "skipped {check}: {} does not exist (see PRESENCE_SHARED)", folder.display());
    None
}
