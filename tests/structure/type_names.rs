//! No two types have one name, so a name means the same wherever a reader meets it.

use std::collections::BTreeMap;

use crate::source::Source;

/// Folders whose types are named for people who never see the inner types. Such a type may share
/// its name with one outside its folder.
const FACADES: [&str; 2] = [
    // The library's public types wrap inner ones.
    "front/api",
    // These names are exported to TypeScript.
    "front/web",
];

/// The three trees of the rules: as written, as checked, and in normal form. They mirror each
/// other, so each may have its own `Expr`, say. No type elsewhere may have such a name.
const TREES: [&str; 3] = ["language/syntax/ast", "language/model", "compile/normal"];

/// The name of the struct, enum, trait or alias that a line declares.
fn declared_type(line: &str) -> Option<&str> {
    let mut words = line
        .split_whitespace()
        .skip_while(|word| word.starts_with("pub") || word.ends_with(')'));
    let is_declaration = match words.next()? {
        "struct" | "enum" | "union" | "trait" => true,
        // An indented `type` is an associated type, whose name its trait has chosen.
        "type" => !line.starts_with(' '),
        _ => false,
    };
    let name = words.next()?.split(|char: char| !char.is_alphanumeric()).next()?;
    // A line of text may start with one of the keywords too.
    let is_type = is_declaration && name.starts_with(char::is_uppercase);
    is_type.then_some(name)
}

/// The one of `places` that is this module, or a folder that holds it.
fn place_among<'p>(places: &[&'p str], module: &str) -> Option<&'p str> {
    let module = format!("{module}/");
    places
        .iter()
        .copied()
        .find(|place| module.starts_with(&format!("{place}/")))
}

/// Whether two modules may each declare a type of one name.
fn may_share_a_name(first: &str, second: &str) -> bool {
    if place_among(&FACADES, first) != place_among(&FACADES, second) {
        return true;
    }
    match (place_among(&TREES, first), place_among(&TREES, second)) {
        (Some(first_tree), Some(second_tree)) => first_tree != second_tree,
        _ => false,
    }
}

/// A line for each pair of types that have one name, and may not.
fn clashes(source: &Source) -> Vec<String> {
    let mut modules_by_name: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    let mut clashes = Vec::new();
    for (module, code) in source.without_tests() {
        let module = module.join("/");
        for name in code.lines().filter_map(declared_type) {
            let earlier = modules_by_name.entry(name).or_default();
            for other in earlier.iter().filter(|other| !may_share_a_name(other, &module)) {
                clashes.push(format!("{name}: {other} and {module}"));
            }
            earlier.push(module.clone());
        }
    }
    clashes
}

#[test]
fn no_two_types_have_one_name() {
    let clashes = clashes(&Source::read());
    assert!(clashes.is_empty(), "rename one of each pair:\n{}", clashes.join("\n"));
}

#[test]
fn a_clash_would_be_found_wherever_no_exception_holds() {
    let is_clash = |first: &str, second: &str| {
        let mut source = Source::read();
        source.prepend(first, "pub(in crate::base) struct Twin<'a>(&'a str);\n");
        source.prepend(second, "type Twin = u8;\n");
        clashes(&source).iter().any(|clash| clash.starts_with("Twin: "))
    };
    assert!(is_clash("solve", "search"));
    assert!(is_clash("solve", "language/model"));
    assert!(is_clash("language/model", "language/model/geometry"));
    assert!(is_clash("front/api", "front/api/level"));
    assert!(!is_clash("solve", "front/api/level"));
    assert!(!is_clash("language/model/geometry", "language/syntax/ast"));
}
