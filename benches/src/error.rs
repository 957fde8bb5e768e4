//! Why a run stopped.

/// The result of anything here that can fail.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a run stopped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The options ask for something that cannot be run.
    #[error("{0}")]
    Options(String),
    /// The library refused a call.
    #[error("{function} failed with status {status}: {message}")]
    Library {
        /// The C function.
        function: &'static str,
        /// What it returned.
        status: presence::PresenceStatus,
        /// The text of `presence_last_error`.
        message: String,
    },
    /// The library's results differ from someone else's.
    #[error("the results of tick {tick} differ from those of {judge}: {difference}")]
    Mismatch {
        /// Brute force, a peer or another world.
        judge: &'static str,
        /// The first tick is 0.
        tick: u64,
        /// The first difference that was found.
        difference: String,
    },
    /// These targets missed a bar.
    #[error("a bar was missed by {}", .0.join(", "))]
    Missed(Vec<&'static str>),
    /// A soak found these things wrong.
    #[error("the soak failed: {}", .0.join("; "))]
    Soak(Vec<String>),
    /// A chart or a picture could not be written.
    #[error("cannot write {}: {error}", path.display())]
    Svg {
        /// Where it was to go.
        path: std::path::PathBuf,
        /// What the system said.
        error: std::io::Error,
    },
    /// The report could not be written.
    #[error("cannot write the report: {0}")]
    Output(#[from] std::io::Error),
}
