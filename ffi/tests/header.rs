//! Generates the header, and checks that the committed one is the same.
//!
//! cbindgen sorts a whole crate by kind of item. Run on one module at a time, it gives a header that reads by topic.

use std::fs::{read_to_string, write};
use std::path::Path;

fn section(root: &Path, module: &str) -> Option<String> {
    let path = root.join(format!("src/{module}.rs"));
    let source = read_to_string(&path).unwrap();
    let mut config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    // By itself it keeps only the types that this module's functions name.
    let structs = source.lines().filter_map(|line| line.strip_prefix("pub struct ")?.strip_suffix(" {"));
    let aliases = source.lines().filter_map(|line| line.strip_prefix("pub type ")?.split(' ').next());
    config.export.include = structs.chain(aliases).map(str::to_owned).collect();
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(&path).generate().unwrap().write(&mut text);
    let text = String::from_utf8(text).unwrap();
    let title = source.lines().next()?.strip_prefix("//! ")?.trim_end_matches('.');
    (!text.trim().is_empty()).then(|| format!("/* ---- {title} ---- */\n\n{}\n\n", text.trim()))
}

fn generate(root: &Path) -> String {
    let library = read_to_string(root.join("src/lib.rs")).unwrap();
    let modules = library.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let sections: String = modules.filter_map(|module| section(root, module)).collect();
    let sections = sections
        .replace("defined(NARROW_POINTERS)", "UINTPTR_MAX == 0xFFFFFFFFu")
        .replace("struct Presence", "Presence")
        .replace("typedef Presence", "typedef struct Presence")
        // cbindgen puts a conditional field's semicolon outside the condition, which ISO C forbids.
        .replace("\n#endif\n    ;", ";\n#endif")
        // It also drops a constant's type, which matters where the value is large.
        .replace(" 268435456\n", " 268435456u\n")
        .replace(" 4294967295\n", " 0xFFFFFFFFu\n");
    read_to_string(root.join("presence.h.in")).unwrap().replace("@SECTIONS@", &format!("{}\n", sections.trim_end()))
}

#[test]
fn the_committed_header_equals_a_fresh_one() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (fresh, path) = (generate(root), root.join("../include/presence.h"));
    if std::env::var_os("PRESENCE_WRITE_HEADER").is_some() {
        write(&path, &fresh).unwrap();
    }
    assert!(
        read_to_string(&path).unwrap().lines().eq(fresh.lines()),
        "include/presence.h is stale: run PRESENCE_WRITE_HEADER=1 cargo test --test header"
    );
}
