//! The grammar and the reader agree, however the text is cut into windows.

use super::source;
use crate::base::diagnostic::Code;
use crate::language::syntax::ast::{BinaryOp, DeclKind, ExprKind};
use crate::language::syntax::grammar::{Rule, matched};
use crate::language::syntax::parse;
use crate::language::syntax::read::Reader;
use crate::tools::import::EXAMPLES;

/// Much here would mean something else if it were cut short.
const AWKWARD: &str = r#"def a = 12 + 345; def b = 1 // c
move m {
    if a { x = 1 }  // d

    else if b { iffy = 2 } else { for x in {1, 2} { break } }
    if a { } else iffy = 3
}
grid """
    at the """ start
    """
grid """ // e
    goal .
    . """ .
    """
tile 'a' { wall; is b } junk
pieces g limit 2 { var a: 0..1 = 0; var b: bool }
var m: map of 1..2 to bool = {1: true, other: false}
after { together { cycle xs by 12 } because "f"; together { } becauses }
expect needs after ""
expect cost 1..23
look g when a { sprite "red" """
    0
    """; label 12 }
"#;

fn codes(text: &str) -> Vec<Code> {
    let (sources, file) = source(text);
    let (_, diagnostics) = parse(&sources, file);
    diagnostics.iter().map(|found| found.code).collect()
}

/// All that is read from a text when its lists are matched `size` bytes at a time.
fn read_in_windows(text: &str, size: usize) -> String {
    let (sources, file) = source(text);
    let mut reader = Reader::new(&sources, file);
    reader.list_bytes = size;
    let parsed = reader.lossless();
    format!("{:?}", (parsed.ast, parsed.diagnostics, parsed.tokens))
}

#[test]
fn the_file_rule_alone_reads_every_example() {
    for example in EXAMPLES {
        let file = matched(Rule::file, example.text).unwrap();
        assert!(file.into_inner().flatten().all(|part| part.as_rule() != Rule::unread));
    }
}

#[test]
fn a_cut_may_fall_anywhere() {
    let whole = read_in_windows(AWKWARD, usize::MAX);
    for size in 0..AWKWARD.len() {
        assert_eq!(read_in_windows(AWKWARD, size), whole, "in windows of {size} bytes");
    }
}

#[test]
#[ignore = "long"]
fn windows_change_nothing_in_a_file_that_lacks_a_line() {
    for example in EXAMPLES {
        let lines: Vec<&str> = example.text.split_inclusive('\n').collect();
        for lost in 0..lines.len() {
            let text = [&lines[..lost], &lines[lost + 1..]].concat().concat();
            assert_eq!(read_in_windows(&text, 20 + 7 * lost), read_in_windows(&text, usize::MAX));
        }
    }
}

#[test]
fn only_the_head_of_an_item_is_limited_in_length() {
    let long = ".".repeat(600_000);
    assert_eq!(codes(&format!("// {long}\ngrid \"\"\"\n{long}\n\"\"\"")), []);
    assert_eq!(codes(&format!("after {{ {} }}", "a = 1; ".repeat(90_000))), []);
    assert_eq!(codes(&format!("maze \"{long}\"")), [Code::TooLarge]);
}

/// A grammar that tried each level twice would never finish these.
#[test]
fn nesting_costs_no_backtracking() {
    for (open, close) in [
        ("(", ")"),
        ("-(", ")"),
        ("{", "}"),
        ("f(", ")"),
        ("count(x in ", ")"),
        ("count(x in s, y in ", ")"),
        ("any(x in s, y in t: ", ")"),
        ("[1 for x in s, y in ", "]"),
        ("region(", ")"),
        ("region(c, ", ")"),
        ("region(c, a -> b: ", ")"),
    ] {
        let opened = format!("var a = {}1", open.repeat(60));
        assert_eq!(codes(&opened), [Code::Unclosed], "{open}");
        assert_eq!(codes(&(opened + &close.repeat(60))), [], "{open}");
    }
}

#[test]
fn deep_nesting_is_one_error() {
    for open in ["if a {\n", "if a { } else "] {
        assert_eq!(codes(&format!("after {{\n{}", open.repeat(50_000))), [Code::TooDeep]);
    }
    let brackets = format!("{}1{}", "(".repeat(50_000), ")".repeat(50_000));
    assert_eq!(codes(&format!("after {{\n    a = {brackets}\n}}")), [Code::TooDeep]);
}

/// Later stages make a loop of each name, within that of the one before.
#[test]
fn each_further_name_counts_as_nesting() {
    let names = |count: usize| vec!["x in s"; count].join(", ");
    for form in ["after { for # { } }", "goal any(#: true)", "goal [1 for #]"] {
        assert_eq!(codes(&(form.replace('#', &names(150)) + "\n").repeat(2)), []);
        assert_eq!(codes(&form.replace('#', &names(5_000))), [Code::TooDeep], "{form}");
    }
}

#[test]
fn a_quantifier_without_a_colon_is_a_call() {
    let (sources, file) = source("goal any(p in exits or done, q in s, 2)");
    let (tree, _) = parse(&sources, file);
    let DeclKind::Goal(goal) = &tree.decls[0].kind else { panic!("{tree:?}") };
    let ExprKind::Call { name, args } = &goal.kind else { panic!("{goal:?}") };
    let written: Vec<&str> = args.iter().map(|arg| sources.text(arg.span)).collect();
    assert_eq!((name.text.as_str(), written), ("any", vec!["p in exits or done", "q in s", "2"]));
    assert!(matches!(&args[0].kind, ExprKind::Binary(op, ..) if op.value == BinaryOp::Or));
}
