//! What the chart and the picture share: their file, their page and their text.

use std::fs::{self, OpenOptions};
use std::path::Path;

use svg::Document;
use svg::node::element::Text;

use crate::{Error, Result};

/// A middle tone, which reads on a light page and on a dark one.
pub(super) const INK: &str = "#757e88";

/// Fails now if [`save`] would fail later. It leaves an old file as it is, and makes no empty one.
pub(super) fn vet_path(option: &str, path: &Path) -> Result {
    let refusal = |reason: String| Error::Options(format!("{option} {}: {reason}", path.display()));
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return Err(refusal("the file's name must end in .svg".into()));
    }
    let probe = match path.symlink_metadata() {
        Ok(_) => OpenOptions::new().append(true).open(path).map(drop),
        Err(_) => fs::File::create_new(path).map(drop).and_then(|()| fs::remove_file(path)),
    };
    probe.map_err(|error| refusal(format!("it cannot be written: {error}")))
}

pub(super) fn save(path: &Path, document: &Document) -> Result {
    svg::save(path, document).map_err(|error| Error::Svg { path: path.into(), error })
}

/// Without a background.
pub(super) fn page(width: f64, height: f64) -> Document {
    Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "system-ui, Helvetica, Arial, sans-serif")
        .set("font-size", 12)
        .set("fill", INK)
}

/// The crate escapes the text.
pub(super) fn label(text: &str, x: f64, y: f64) -> Text {
    Text::new(text).set("x", x).set("y", y)
}
