//! Rules about the source itself.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

fn sources(folder: &Path) -> Vec<(String, String)> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![(path.display().to_string(), fs::read_to_string(path).unwrap())]
            }
        })
        .collect()
}

fn words_after<'a>(source: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    source
        .split(prefix)
        .skip(1)
        .map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap())
}

#[test]
fn imports_run_one_way() {
    let allowed: HashMap<_, &[&str]> = HashMap::from([
        ("numeric", &[][..]),
        ("draw", &[]),
        ("expr", &["numeric"]),
        ("physics", &["numeric"]),
        ("lab", &["numeric", "draw"]),
        ("formats", &["lab", "physics", "expr", "numeric", "draw"]),
        ("scenes", &["numeric", "physics", "expr", "draw", "lab", "formats"]),
        ("web", &["scenes", "lab", "formats", "draw"]),
    ]);
    for folder in
        fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
    {
        let layer = folder.file_name().unwrap().to_str().unwrap();
        for (path, source) in sources(&folder) {
            for used in words_after(&source, "crate::") {
                assert!(used == layer || allowed[layer].contains(&used), "{path} uses {used}");
            }
            assert!(!source.contains("super::super"), "{path}");
            assert!(
                layer == "scenes" || words_after(&source, "scenes::").all(|item| item == "SCENES"),
                "{path}"
            );
            assert!(
                layer == "web"
                    || !["wasm_bindgen", "web_sys", "js_sys"]
                        .iter()
                        .any(|name| source.contains(name)),
                "{path}"
            );
            // A file format may word its complaints, but draws nothing.
            let is_only_text = |rest: &str| {
                ["text;", "{Text, text};"].iter().any(|import| rest.starts_with(import))
            };
            assert!(
                layer != "formats" || source.split("crate::draw::").skip(1).all(is_only_text),
                "{path}"
            );
        }
    }
}

/// The standard library's versions come from the platform, and differ in their last bits.
#[test]
fn transcendental_functions_come_from_libm() {
    for (path, source) in sources(Path::new("src")) {
        for call in
            ["sin", "cos", "tan", "exp", "ln", "log10", "powf", "powi", "hypot", "atan2", "acos"]
        {
            assert!(!source.contains(&format!(".{call}(")), "{path} calls {call}");
        }
    }
}

/// A translation replaces a text by its key, and fills the same blanks.
#[test]
fn each_key_has_one_wording_and_each_blank_a_value() {
    let mut wordings = HashMap::new();
    for (path, source) in
        sources(Path::new("src")).iter().filter(|(path, _)| !path.ends_with("text.rs"))
    {
        for call in source.split("text!(").skip(1) {
            let [_, key, _, english, rest] = call.splitn(5, '"').collect::<Vec<_>>()[..] else {
                panic!("{path}")
            };
            assert!(key.contains('.'), "{path}: {key}");
            assert_eq!(
                *wordings.entry(key.to_owned()).or_insert(english.to_owned()),
                english,
                "{key}"
            );
            assert!(
                words_after(english, "{").all(|blank| rest.contains(&format!("{blank} ="))),
                "{key}"
            );
        }
    }
    assert!(wordings.len() > 100);
}
