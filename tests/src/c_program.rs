//! Compiles C and C++ programs against the libpresence that cargo built for this test, and runs them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::folders::in_project;

/// Which build of the library a program uses.
#[derive(Clone, Copy, Debug)]
pub enum Link {
    /// `libpresence.so`, or the platform's equivalent.
    Shared,
    /// `libpresence.a`.
    Static,
    /// Not linked: the program loads the shared library itself.
    AtRunTime,
}

impl Link {
    /// Both ways of linking.
    pub const BOTH: [Self; 2] = [Self::Shared, Self::Static];
}

/// Cargo puts a dependency's libraries beside the test's executable.
fn library_folder() -> PathBuf {
    let test = std::env::current_exe().expect("the test has a path");
    test.parent().expect("the test is in a folder").to_owned()
}

/// The shared library's path.
pub fn shared_library() -> PathBuf {
    library_folder().join(format!("libpresence{}", std::env::consts::DLL_SUFFIX))
}

/// A folder in the target directory that is removed when dropped, unless the test failed.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// A folder that no other test uses.
    pub fn create() -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{}-{}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        let folder = library_folder().with_file_name("c-programs").join(name);
        std::fs::create_dir_all(&folder).expect("the target directory is writable");
        Self(folder)
    }

    /// Writes a file, and gives its path.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.0.join(name);
        std::fs::write(&path, text).expect("the target directory is writable");
        path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            _ = std::fs::remove_dir_all(&self.0);
        }
    }
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?} did not start: {error}"));
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?} ended with {}:\n{complaints}", output.status);
    String::from_utf8(output.stdout).expect("the output is UTF-8")
}

/// An executable.
#[derive(Debug)]
pub struct Program {
    executable: PathBuf,
    _folder: Scratch,
}

impl Program {
    /// Builds `source` as C99, or as C++11 if its name ends in `.cpp`. Any warning is an error.
    pub fn build(source: &Path, link: Link) -> Self {
        Self::build_with_header(source, link, &in_project("include/presence.h"))
    }

    /// Like [`build`](Self::build), with the macro `HEADER` naming `header`.
    pub fn build_with_header(source: &Path, link: Link, header: &Path) -> Self {
        let is_cpp = source.extension().is_some_and(|extension| extension == "cpp");
        let (variable, default, standard) =
            if is_cpp { ("CXX", "c++", "-std=c++11") } else { ("CC", "cc", "-std=c99") };
        let compiler = std::env::var(variable).unwrap_or_default();
        let mut words = compiler.split_whitespace();
        let mut command = Command::new(words.next().unwrap_or(default));

        let (folder, libraries) = (Scratch::create(), library_folder());
        let executable = folder.0.join("program");
        command.args(words).args([standard, "-O1", "-Wall", "-Wextra", "-Werror", "-pedantic"]);
        command.arg("-I").arg(in_project("include")).arg(format!("-DHEADER=\"{}\"", header.display()));
        command.arg(source).arg("-o").arg(&executable);
        match link {
            Link::Shared => command.arg(shared_library()).arg(format!("-Wl,-rpath,{}", libraries.display())),
            Link::AtRunTime => command.arg("-ldl"),
            Link::Static => command.arg(libraries.join("libpresence.a")).args(["-lpthread", "-ldl"]),
        };
        output_of(command.arg("-lm"));
        Self { executable, _folder: folder }
    }

    /// Runs it, asserts that it succeeds, and gives what it printed.
    pub fn run(&self, arguments: &[&OsStr]) -> String {
        // Cargo's search path has another folder first, where an older build of the library may lie.
        output_of(Command::new(&self.executable).args(arguments).env("LD_LIBRARY_PATH", library_folder()))
    }
}
