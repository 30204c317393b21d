//! The last resort: says what the grammar expected, and shows how the item is written.

use super::site::FailureSite;
use crate::base::diagnostic::{Code, Diagnostic, closest, either};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::vocabulary::{
    ANY_LOOK, ANY_PROPERTY, ANY_STATEMENT, DECLARATIONS, LOOKS, MAP_VAR, PIECE_VAR, PROPERTIES,
    STATEMENTS, example, is_reserved, opens, spelling, words,
};

/// Recognises an item that runs out while a bracket is open, and blames the innermost.
pub fn unclosed_bracket(site: &FailureSite) -> Option<Diagnostic> {
    if site.index != site.tokens.len() {
        return None;
    }
    let mut open = Vec::new();
    for (index, token) in site.tokens.iter().enumerate() {
        match token.text {
            "(" | "{" | "[" => open.push(index),
            ")" | "}" | "]" => {
                open.pop();
            }
            _ => {}
        }
    }
    let index = open.pop()?;
    let (opening, closing) = match site.text(index) {
        "(" => ('(', ')'),
        "[" => ('[', ']'),
        _ => ('{', '}'),
    };
    let message = format!("this `{opening}` is never closed");
    Some(
        Diagnostic::error(Code::Unclosed, site.span_of(index), message)
            .help(format!("add a `{closing}`")),
    )
}

/// The error for a mistake that no recogniser knows.
pub fn mismatch(site: &FailureSite) -> Diagnostic {
    let wanted = either(wanted(site.expected));
    let form = form_of(site);
    if site.on_line_end || site.index == site.tokens.len() {
        let last = site.index.saturating_sub(1);
        let message = format!("expected {wanted} after `{}`", site.text(last));
        return site
            .error_at(last, message)
            .label("something is missing after this")
            .help(form);
    }
    let found = site.found();
    let error = site.error(format!("expected {wanted}, found `{found}`"));
    let fitting: Vec<String> = site.expected.iter().flat_map(|rule| words_of(*rule)).collect();
    // A reserved word is no misspelling of another, however like it they are.
    if !is_reserved(found)
        && let Some(word) = closest(found, fitting.iter().map(String::as_str))
    {
        return error.did_you_mean(word);
    }
    // A misspelt keyword that was read as a name: `door E W`, `stepp p d`.
    let openers = match site.item {
        Rule::statement if site.index == 1 => STATEMENTS,
        _ if site.expects(Rule::colon) && site.expects(Rule::assign) && site.in_properties() => {
            PROPERTIES
        }
        _ => return error.help(form),
    };
    if opens(openers, site.before()) {
        return error.help(form);
    }
    site.unknown_opener(openers, form)
}

/// The exact words that a rule starts with.
fn words_of(rule: Rule) -> Vec<String> {
    let words = match rule {
        Rule::declaration => words(DECLARATIONS).collect(),
        Rule::statement => words(STATEMENTS).collect(),
        Rule::property => words(PROPERTIES).collect(),
        Rule::look_property => words(LOOKS).collect(),
        Rule::board_option => vec!["square", "diagonal", "hex", "floors", "wrap", "none"],
        Rule::because => vec!["because"],
        Rule::pushing => vec!["pushing"],
        Rule::toward => vec!["toward"],
        Rule::limit => vec!["limit"],
        Rule::piece_var => vec!["var"],
        Rule::rotation => vec!["clockwise", "counterclockwise", "half"],
        Rule::symbols => vec!["other"],
        Rule::turn_list => vec!["any"],
        Rule::picture => vec!["words", "walls"],
        _ => return spelling(rule).into_iter().collect(),
    };
    words.into_iter().map(str::to_owned).collect()
}

/// The rules that would have fitted, in the user's words.
fn wanted(expected: &[Rule]) -> Vec<String> {
    use Rule::*;
    let has = |rule| expected.contains(&rule);
    // An operator could go on almost anywhere, so naming it would seldom help.
    let after_value = has(plus);
    let wants_value = has(negate) || has(expr) || has(inner) || has(sum);
    let mut phrases: Vec<String> = Vec::new();
    for &rule in expected {
        let phrase = match rule {
            k_and | k_or | k_in | k_is | k_not | range | dot if after_value => continue,
            // So could these, at the end of many items.
            because | pushing | toward | limit | each | index | open_index | k_list | vertical
            | sharp_turn => continue,
            k_with | k_when | k_map => continue,
            plus | product | comparison | not_in | field | comment | conditional | callee => {
                continue;
            }
            declaration => "a declaration",
            statement => "a statement",
            property | look_property => "a property",
            board_option => "`square`, `diagonal`, `hex`, `floors`, `wrap` or `none`",
            target => "a symbol or a name",
            chain | link_end => "a symbol or a cell",
            arrow => "`->` or `<->`",
            way_arrow => "`->`",
            close_list => "`]`",
            domain | k_set => "a type",
            _ if wants_value && has(k_set) => continue,
            expr | inner | sum | negate | brackets | set | list | open_list | truth
            | quantified | call | quantifier | region | region_name => "a value",
            int | name | symbol | dir | turn | open | open_set | k_not | k_if if wants_value => {
                "a value"
            }
            int => "a number",
            name | param => "a name",
            symbol | symbols => "a symbol in single quotes",
            string => "text in double quotes",
            dir | turn_list => "a direction",
            turn => "a turn",
            rotation => "`clockwise`, `counterclockwise` or `half`",
            picture | fence => "`\"\"\"`",
            end | EOI => "the end of the line",
            open_block | open_set | open_enum => "`{`",
            close_set | close_enum => "`}`",
            open | open_args | params => "`(`",
            close => "`)`",
            comma => "`,`",
            colon => "`:`",
            range => "`..`",
            assign | add_assign | subtract_assign => "`=`",
            _ => match words_of(rule).first() {
                Some(word) => &format!("`{word}`"),
                None => continue,
            },
        };
        if !phrases.iter().any(|known| known == phrase) {
            phrases.push(phrase.to_owned());
        }
    }
    if phrases.is_empty() {
        phrases.push("something else".into());
    }
    phrases
}

/// The help that shows an example of the item that the user was writing.
fn form_of(site: &FailureSite) -> String {
    let first = site.text(0);
    let form = match site.item {
        Rule::end => return "start a new line here, or write `;`".into(),
        Rule::lone_condition => Some("`--keep \"count(boxes) <= 3\"`"),
        Rule::setting => Some("`--set most=10`"),
        Rule::piece_var => Some(PIECE_VAR),
        Rule::block_reason => Some("`together { ... } because \"They would crash.\"`"),
        _ if site.declares("var") && site.text(3) == "map" => Some(MAP_VAR),
        _ if site.declares("look") && site.passed("sprite").is_some() => example(LOOKS, "sprite"),
        _ if site.in_properties() => Some(property_form(site)),
        Rule::look_property => example(LOOKS, first).or(Some(ANY_LOOK)),
        Rule::declaration => example(DECLARATIONS, first),
        _ if first == "else" => example(STATEMENTS, "if"),
        _ => example(STATEMENTS, first).or(Some(ANY_STATEMENT)),
    };
    match form {
        Some(form) => format!("write it like {form}"),
        None => "a line here starts with a word such as `tile`, `piece`, `move`, `grid` or `goal`"
            .into(),
    }
}

/// An example of the last property that was begun, or of the `tile` or `at` if it stopped early.
fn property_form(site: &FailureSite) -> &'static str {
    let begun = site.tokens[..site.index]
        .iter()
        .rfind(|token| opens(PROPERTIES, token.text));
    let form = match begun {
        Some(property) => example(PROPERTIES, property.text),
        None if site.index > 2 => None,
        None if site.item == Rule::declaration => example(DECLARATIONS, site.text(0)),
        None => example(PROPERTIES, site.text(0)),
    };
    form.unwrap_or(ANY_PROPERTY)
}
