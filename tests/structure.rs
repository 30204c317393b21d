//! Holds the source to two promises of `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use pathfinding::prelude::strongly_connected_components;

/// A module's path from the crate's root.
type Module = Vec<String>;

/// Each module under `folder`, and its text.
fn modules(folder: &Path, within: &[String]) -> BTreeMap<Module, String> {
    let mut found = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = [within, &[name.to_owned()]].concat();
        if path.is_dir() {
            found.extend(modules(&path, &module));
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            let module = if name == "mod" { within.to_vec() } else { module };
            found.insert(module, fs::read_to_string(&path).unwrap());
        }
    }
    found
}

fn source() -> BTreeMap<Module, String> {
    modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[])
}

/// `use a::{b, c};` as `use a::b, a::c};`.
fn spelt_out(line: &str) -> String {
    match line.strip_prefix("use ").and_then(|path| path.split_once('{')) {
        Some((stem, names)) => format!("use {stem}{}", names.replace(", ", &format!(", {stem}"))),
        None => line.into(),
    }
}

/// The modules that one names, outside its tests and its `pub use` lines.
fn imports(from: &Module, all: &BTreeMap<Module, String>) -> Vec<Module> {
    let code = all[from].split("\nmod tests {").next().unwrap();
    let is_import = |line: &&str| {
        !["//", "pub use", "pub(in "]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let lines: Vec<_> = code
        .lines()
        .map(str::trim_start)
        .filter(is_import)
        .map(spelt_out)
        .collect();
    let words = (lines.iter())
        .flat_map(|line| line.split(|char: char| !char.is_alphanumeric() && !"_:".contains(char)));
    let resolve = |path: &str| {
        let mut at = from.clone();
        for step in path.split("::") {
            match step {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                _ if all.contains_key(&[&at[..], &[step.into()]].concat()) => at.push(step.into()),
                _ => break,
            }
        }
        at
    };
    words
        .filter(|word| word.contains("::"))
        .map(resolve)
        .filter(|to| to != from)
        .collect()
}

/// Within each folder: the groups of its files and folders, and its `mod.rs`, that import each other.
fn circles(all: &BTreeMap<Module, String>) -> Vec<Vec<String>> {
    let mut edges: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for from in all.keys().filter(|module| !module.contains(&"tests".into())) {
        for to in imports(from, all) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let name = |module: &Module| match module.get(..=shared) {
                Some(sibling) => sibling.join("/"),
                None => format!("{}/mod.rs", module.join("/")),
            };
            edges.entry(name(from)).or_default().insert(name(&to));
        }
    }
    let names: Vec<String> = edges.keys().cloned().collect();
    let imported = |name: &String| edges.get(name).cloned().unwrap_or_default();
    let groups = strongly_connected_components(&names, imported);
    groups.into_iter().filter(|group| group.len() > 1).collect()
}

#[test]
fn no_modules_import_each_other() {
    assert_eq!(circles(&source()), [[""; 0]; 0]);
}

#[test]
fn a_circle_would_be_found() {
    let mut all = source();
    all.get_mut(&vec!["language".into(), "model".into(), "geometry".into()])
        .unwrap()
        .insert_str(0, "use super::board::Board;\nuse crate::present::render::Style;\n");
    let found = circles(&all).concat();
    assert!(
        found.contains(&"language/model/board".into()) && found.contains(&"present".into()),
        "{found:?}"
    );
}

#[test]
fn every_module_opens_by_saying_what_it_is_for() {
    for (module, text) in source() {
        assert!(text.starts_with("//! "), "{module:?}");
    }
}
