//! A text as a probe's tag, which must never pass for a pair or start another line.

use std::ffi::CStr;

use unicode_normalization::UnicodeNormalization;

use super::*;

/// A probe's first line. A refusal must name the tag.
fn line(typed: &[u8]) -> Option<String> {
    let (tag, mut probe) = (c(typed), std::ptr::null_mut());
    let struct_size = size_of::<PresenceProbeDef>() as u32;
    let def = PresenceProbeDef { struct_size, tag: tag.as_ptr(), ..Default::default() };
    let mut report = PresenceProbeReport { struct_size: size_of::<PresenceProbeReport>() as u32, ..Default::default() };
    // SAFETY: the structs are as long as they say, and the line is copied while the probe lives.
    unsafe {
        if let Err(failure) = checked(presence_probe_create(&def, &mut probe)) {
            let is_refusal = [PRESENCE_INVALID_ARGUMENT, PRESENCE_LIMIT_EXCEEDED].contains(&failure.status);
            assert!(is_refusal && failure.message.starts_with("def.tag has ") && probe.is_null(), "{failure:?}");
            return None;
        }
        checked(presence_probe_tick(probe, 1.0, std::ptr::null_mut())).unwrap();
        checked(presence_probe_get_report(probe, &mut report)).unwrap();
        let line = CStr::from_ptr(report.line).to_str().expect("a line is UTF-8").to_owned();
        presence_probe_destroy(probe);
        Some(line)
    }
}

pub fn refuses(typed: &[u8]) {
    assert_eq!(line(typed), None, "bytes that are not UTF-8 were accepted");
}

pub fn check(text: &str) {
    let Some(printed) = line(text.as_bytes()) else { return };
    let (tag, pairs) = printed.strip_prefix('[').and_then(|rest| rest.split_once("] ")).expect("a tag comes first");
    assert_eq!(line(b""), Some(format!("[presence-probe] {pairs}")), "{text:?} changed the pairs");
    let is_harmless = |it: char| match it {
        _ if it.is_ascii() => it.is_alphanumeric() || "_-.':/#@+()".contains(it),
        _ => !it.is_whitespace() && !it.is_control(),
    };
    let fits = (1..=PRESENCE_PROBE_MAX_TAG as usize).contains(&tag.len());
    assert!(fits && tag.chars().chain(tag.nfkd()).all(is_harmless), "{text:?} is printed as {tag:?}");
    let again = format!("\u{FEFF} [{tag}]\r\n");
    assert_eq!(line(again.as_bytes()).as_ref(), Some(&printed), "{text:?} is printed as another tag");
}
