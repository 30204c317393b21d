//! Within each folder, the files and folders import each other in one direction only.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::strongly_connected_components;

use crate::source::{Module, Source, child};

/// A line that starts with one of these may name a module without depending on it.
const NOT_IMPORTS: [&str; 3] = ["//", "pub use", "pub(in "];

/// `use a::{b, c};` as `use a::b, a::c};`, so that each path is one word.
fn spelt_out(line: &str) -> String {
    match line.strip_prefix("use ").and_then(|path| path.split_once('{')) {
        Some((stem, names)) => format!("use {stem}{}", names.replace(", ", &format!(", {stem}"))),
        None => line.into(),
    }
}

/// The last module on a path that is written in `from`. A path into another crate gives `from`.
fn resolve(path: &str, from: &Module, source: &Source) -> Module {
    let mut module = from.clone();
    for name in path.split("::") {
        match name {
            "crate" => module.clear(),
            "super" => {
                module.pop();
            }
            _ if source.texts.contains_key(&child(&module, name)) => module.push(name.into()),
            _ => break,
        }
    }
    module
}

/// The other modules that the code of `from` names.
fn imports(from: &Module, code: &str, source: &Source) -> BTreeSet<Module> {
    let ends_path = |char: char| !char.is_alphanumeric() && !"_:".contains(char);
    let mut imported = BTreeSet::new();
    for line in code.lines().map(str::trim_start) {
        if NOT_IMPORTS.iter().any(|start| line.starts_with(start)) {
            continue;
        }
        for path in spelt_out(line).split(ends_path).filter(|word| word.contains("::")) {
            imported.insert(resolve(path, from, source));
        }
    }
    imported.remove(from);
    imported
}

/// The file or folder that holds a module, among those of the folder that is `depth` deep.
fn entry_at(depth: usize, module: &Module) -> String {
    match module.get(..=depth) {
        Some(entry) => entry.join("/"),
        None => format!("{}/mod.rs", module.join("/")),
    }
}

/// Within each folder: the groups of its files and folders, and its `mod.rs`, that import each other.
fn circles(source: &Source) -> Vec<Vec<String>> {
    let mut edges: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (from, code) in source.without_tests() {
        for to in imports(from, code, source) {
            // An import is an edge in the deepest folder that holds both its ends.
            let depth = from.iter().zip(&to).take_while(|(own, other)| own == other).count();
            edges
                .entry(entry_at(depth, from))
                .or_default()
                .insert(entry_at(depth, &to));
        }
    }
    let entries: Vec<String> = edges.keys().cloned().collect();
    let imported = |entry: &String| edges.get(entry).cloned().unwrap_or_default();
    let groups = strongly_connected_components(&entries, imported);
    groups.into_iter().filter(|group| group.len() > 1).collect()
}

#[test]
fn no_modules_import_each_other() {
    let circles = circles(&Source::read());
    assert!(circles.is_empty(), "these import each other: {circles:#?}");
}

#[test]
fn a_circle_would_be_found() {
    let mut source = Source::read();
    source.prepend(
        "language/model/geometry",
        "use super::board::Board;\nuse crate::present::render::Style;\n",
    );
    let found = circles(&source).concat();
    assert!(found.contains(&"language/model/board".into()), "{found:?}");
    assert!(found.contains(&"present".into()), "{found:?}");
}
