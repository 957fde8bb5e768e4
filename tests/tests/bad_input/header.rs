//! The functions and structs that `include/presence.h` declares, so that the tests miss none of them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// A parameter or a field.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub name: &'static str,
    /// Its type, without `const` and stars.
    pub kind: &'static str,
    pub is_const: bool,
    is_pointer: bool,
    /// 1, unless it is an array.
    pub items: usize,
}

impl Declaration {
    fn parse(text: &'static str) -> Self {
        let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let mut next = || words.find(|word| !word.is_empty() && *word != "const");
        let (kind, name) = (next().expect(text), next().expect(text));
        let items = next().map_or(1, |items| items.parse().expect(text));
        Self { name, kind, is_const: text.contains("const "), is_pointer: text.contains('*'), items }
    }

    /// The bytes of one item, if it is a number.
    pub fn width(&self) -> Option<usize> {
        match self.kind {
            _ if self.is_pointer => None,
            "uint32_t" | "int32_t" => Some(4),
            "uint64_t" | "int64_t" | "double" => Some(8),
            "size_t" => Some(size_of::<usize>()),
            _ => None,
        }
    }

    /// What is neither a number nor a struct is a pointer, perhaps to a function.
    pub fn size(&self) -> usize {
        let nested = || STRUCTS.contains_key(self.kind).then(|| size_of_struct(self.kind)).filter(|_| !self.is_pointer);
        self.items * self.width().or_else(nested).unwrap_or(size_of::<usize>())
    }
}

/// The header without comments and directives, as this target sees it.
static CODE: LazyLock<String> = LazyLock::new(|| {
    let (mut code, mut is_skipped) = (String::new(), false);
    for line in include_str!("../../../include/presence.h").lines().map(str::trim) {
        if line.starts_with("#if UINTPTR_MAX") || line == "#endif" {
            is_skipped = line != "#endif" && usize::BITS != 32;
        } else if !is_skipped && !line.starts_with(['#', '/', '*']) {
            code.extend([line, " "]);
        }
    }
    code
});

fn declarations(list: &'static str, separator: char) -> Vec<Declaration> {
    list.split(separator).filter(|text| !["", "void"].contains(&text.trim())).map(Declaration::parse).collect()
}

pub static FUNCTIONS: LazyLock<BTreeMap<&str, Vec<Declaration>>> = LazyLock::new(|| {
    let function = |statement: &'static str| {
        let (name, parameters) = statement[statement.find("presence_")?..].split_once('(')?;
        Some((name, declarations(parameters.trim_end_matches(')'), ',')))
    };
    CODE.split(';').filter_map(function).collect()
});

static STRUCTS: LazyLock<BTreeMap<&str, Vec<Declaration>>> = LazyLock::new(|| {
    let definition = |rest: &'static str| {
        let (name, body) = rest.split_once(' ')?;
        Some((name, declarations(body.strip_prefix('{')?.split_once('}')?.0, ';')))
    };
    CODE.split("typedef struct ").skip(1).filter_map(definition).collect()
});

/// Whether it is a struct that starts with `struct_size`.
pub fn is_sized(name: &str) -> bool {
    STRUCTS.get(name).is_some_and(|fields| fields[0].name == "struct_size")
}

pub fn is_struct(name: &str) -> bool {
    STRUCTS.contains_key(name)
}

/// The header's structs have no padding.
pub fn size_of_struct(name: &str) -> usize {
    STRUCTS[name].iter().map(Declaration::size).sum()
}

/// Each with its offset.
pub fn fields_of(name: &str) -> impl Iterator<Item = (usize, Declaration)> {
    STRUCTS[name].iter().scan(0, |end, &field| Some((std::mem::replace(end, *end + field.size()), field)))
}
