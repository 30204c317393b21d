//! Puts a failure of the grammar into the user's words.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::MAX_DEPTH;
use super::grammar::{DECLARATION_WORDS, PROPERTY_WORDS, Rule, STATEMENT_WORDS};
use super::habit::{self, Spot};
use super::lexeme;
use super::reader::{MAX_ITEM_BYTES, Reader};
use crate::diagnostic::{Code, Diagnostic, closest, either};

#[derive(Clone)]
pub struct Failure {
    /// What kind of item was wanted, and where.
    pub item: Rule,
    pub start: usize,
    cause: Cause,
}

#[derive(Clone)]
enum Cause {
    /// The furthest place that the grammar got to, and what would have fitted there.
    Mismatch(usize, Vec<Rule>),
    TooDeep,
    TooLong,
}

impl Failure {
    pub fn new(item: Rule, start: usize, error: &Error<Rule>) -> Self {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        let cause = match &error.variant {
            ErrorVariant::ParsingError { positives, .. } => {
                Cause::Mismatch(start + at, positives.clone())
            }
            // pest stops by itself before its stack runs out.
            ErrorVariant::CustomError { .. } => Cause::TooDeep,
        };
        Self { item, start, cause }
    }

    pub fn too_long(item: Rule, start: usize) -> Self {
        Self { item, start, cause: Cause::TooLong }
    }

    pub fn starting_at(self, start: usize) -> Self {
        Self { start, ..self }
    }
}

impl Reader<'_> {
    /// `end` is where the broken item seems to end.
    pub fn describe(&self, failure: &Failure, end: usize) -> Diagnostic {
        let first = lexeme::at(self.text, failure.start);
        let head = self.span(failure.start..failure.start + first.len());
        let (at, expected) = match &failure.cause {
            Cause::Mismatch(at, expected) => (lexeme::skip_blanks(self.text, *at), expected),
            Cause::TooDeep => {
                return Diagnostic::error(
                    Code::TooDeep,
                    head,
                    format!("this is nested more than {MAX_DEPTH} deep"),
                )
                .help("name a part of it with `def`");
            }
            Cause::TooLong => {
                let message = format!("this goes on for more than {} KiB", MAX_ITEM_BYTES >> 10);
                return Diagnostic::error(Code::TooLarge, head, message)
                    .help("split it into several declarations or statements");
            }
        };
        let written = &self.text[..end.max(failure.start)];
        let lexemes: Vec<_> =
            lexeme::scan(written, failure.start).filter(|(_, l)| *l != "\n").collect();
        let index = lexemes.partition_point(|(start, lexeme)| start + lexeme.len() <= at);
        let rest = &self.text[at..];
        let on_line_end = rest.is_empty() || rest.starts_with('\n') || rest.starts_with("//");
        let spot = Spot {
            file: self.file,
            item: failure.item,
            lexemes: &lexemes,
            index,
            on_line_end,
            expected,
        };
        (habit::recognise(&spot).or_else(|| unclosed_bracket(&spot)))
            .unwrap_or_else(|| mismatch(&spot))
    }
}

fn unclosed_bracket(spot: &Spot) -> Option<Diagnostic> {
    let mut open = Vec::new();
    for (index, (_, lexeme)) in spot.lexemes.iter().enumerate() {
        match *lexeme {
            "(" | "{" => open.push(index),
            ")" | "}" => drop(open.pop()),
            _ => {}
        }
    }
    let index = open.pop().filter(|_| spot.index == spot.lexemes.len())?;
    let (opening, closing) = if spot.lexemes[index].1 == "(" { ('(', ')') } else { ('{', '}') };
    let message = format!("this `{opening}` is never closed");
    Some(
        Diagnostic::error(Code::Unclosed, spot.span_of(index), message)
            .help(format!("add a `{closing}`")),
    )
}

fn mismatch(spot: &Spot) -> Diagnostic {
    let wanted = either(wanted(spot.expected));
    let form = form_of(spot);
    if spot.on_line_end || spot.index == spot.lexemes.len() {
        let last = spot.index.saturating_sub(1);
        let message = format!("expected {wanted} after `{}`", spot.lexeme(last));
        return Diagnostic::error(Code::Syntax, spot.span_of(last), message)
            .label("something is missing after this")
            .help(form);
    }
    let found = spot.found();
    let error =
        Diagnostic::error(Code::Syntax, spot.span(), format!("expected {wanted}, found `{found}`"));
    let words: Vec<String> = spot.expected.iter().flat_map(|rule| words_of(*rule)).collect();
    if let Some(word) = closest(found, words.iter().map(String::as_str)) {
        return error.did_you_mean(word);
    }
    // A misspelt keyword that was read as a name: `door E W`, `stepp p d`.
    let starts: &[&str] = match spot.item {
        Rule::statement if spot.index == 1 => &STATEMENT_WORDS,
        _ if spot.expects(Rule::colon) && spot.expects(Rule::assign) && spot.in_properties() => {
            &PROPERTY_WORDS
        }
        _ => return error.help(form),
    };
    let (word, span) = (spot.before(), spot.span_of(spot.index - 1));
    let what = if spot.item == Rule::statement { "statement" } else { "property" };
    let error =
        Diagnostic::error(Code::Syntax, span, format!("there is no {what} called `{word}`"));
    match closest(word, starts.iter().copied()) {
        Some(meant) => error.did_you_mean(meant),
        None => error.help(form),
    }
}

/// The exact words that a rule starts with.
fn words_of(rule: Rule) -> Vec<String> {
    let words: &[&str] = match rule {
        Rule::declaration => {
            return DECLARATION_WORDS.iter().map(|(word, _)| word.to_string()).collect();
        }
        Rule::statement => &STATEMENT_WORDS,
        Rule::property => &PROPERTY_WORDS,
        Rule::rotation => &["clockwise", "counterclockwise", "half"],
        Rule::symbols => &["other"],
        Rule::turn_list => &["any"],
        Rule::picture => &["words", "walls"],
        _ => {
            return format!("{rule:?}").strip_prefix("k_").map(str::to_owned).into_iter().collect();
        }
    };
    words.iter().map(|word| word.to_string()).collect()
}

fn wanted(expected: &[Rule]) -> Vec<String> {
    use Rule::*;
    let has = |rule| expected.contains(&rule);
    // An operator could go on almost anywhere, so naming it would seldom help.
    let (after_value, wants_value) =
        (has(plus), has(negate) || has(expr) || has(inner) || has(sum));
    let mut phrases: Vec<String> = Vec::new();
    for &rule in expected {
        let phrase = match rule {
            k_and | k_or | k_in | k_is | k_not | range | dot if after_value => continue,
            plus | product | comparison | not_in | field | comment | conditional | callee => {
                continue;
            }
            declaration => "a declaration",
            statement => "a statement",
            property => "a property",
            domain | k_set => "a type",
            _ if wants_value && has(k_set) => continue,
            expr | inner | sum | negate | brackets | set | truth | quantified | call
            | quantifier => "a value",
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
            block | open_set | open_enum => "`{`",
            close_set | close_enum => "`}`",
            open | open_args | params => "`(`",
            close => "`)`",
            comma => "`,`",
            colon => "`:`",
            range => "`..`",
            assign | add_assign | subtract_assign => "`=`",
            _ => &words_of(rule).first().map_or(String::new(), |word| format!("`{word}`")),
        };
        if !phrase.is_empty() && !phrases.iter().any(|known| known == phrase) {
            phrases.push(phrase.to_owned());
        }
    }
    if phrases.is_empty() {
        phrases.push("something else".into());
    }
    phrases
}

/// A model of the item that the user was writing.
fn form_of(spot: &Spot) -> String {
    let last_property =
        spot.lexemes[..spot.index].iter().rev().find(|(_, l)| PROPERTY_WORDS.contains(l));
    let keyword = match last_property {
        Some((_, property)) if spot.in_properties() => property,
        _ if spot.in_properties() && spot.index > 2 => "",
        _ => spot.lexeme(0),
    };
    let model = match (spot.item, keyword) {
        (Rule::end, _) => return "start a new line here, or write `;`".into(),
        (Rule::setting, _) => "--set most=10",
        (Rule::declaration, "maze") => "maze \"Title\"",
        (Rule::declaration, "use") => "use \"rules.maze\"",
        (Rule::declaration, "level") => "level \"Name\" { ... }",
        (Rule::declaration, "tile") => "tile '#' wall` or `tile 'a', 'b' { is key; doors N S }",
        (Rule::declaration, "at") => "at (1, 2) doors N S",
        (Rule::declaration, "piece") => "piece hero` or `piece red in cars solid facing N",
        (Rule::declaration, "pieces") => "pieces boxes solid",
        (Rule::declaration, "var") => "var fuel: 0..9 = 9",
        (Rule::declaration, "enum") => "enum colour { red, green }",
        (Rule::declaration, "def") => "def double(n: int) = n * 2",
        (Rule::declaration, "action") => "action burn(n: int) { fuel -= n }",
        (Rule::declaration, "move") => "move walk(d: dir) { step hero d }",
        (Rule::declaration, "after") => "after { ticks += 1 }",
        (Rule::declaration, "goal") => "goal (3, 3)` or `goal hero in exit",
        (Rule::declaration, "lose") => "lose hero in pit",
        (Rule::declaration, "start") => "start (1, 1)` or `start hero at (1, 1) facing N",
        (Rule::declaration, "grid") => {
            "grid 3 x 4 of '.'`, or draw the rows between two lines of `\"\"\""
        }
        (Rule::declaration, "expect") => {
            "expect cost 12`, `expect solutions 1` or `expect unsolvable"
        }
        (_, "doors") if spot.in_properties() => "doors N E` or `doors none",
        (_, "turns") if spot.in_properties() => "turns N: L F, E: R` or `turns any: F",
        (_, "is") if spot.in_properties() => "is ice, slow",
        (_, "holds") if spot.in_properties() => "holds hero facing N",
        _ if spot.in_properties() => {
            "wall`, `doors N S`, `turns any: F`, `is ice`, `holds hero` or `depth = 3"
        }
        (Rule::declaration, _) => {
            return "a line here starts with a word such as `tile`, `piece`, `move`, `grid` or `goal`".into();
        }
        (_, "step") => "step hero N",
        (_, "rotate") => "rotate all clockwise",
        (_, "require") => "require fuel > 0",
        (_, "let") => "let was = hero.cell",
        (_, "if" | "else") => "if fuel > 0 { ... } else { ... }",
        (_, "for") => "for d in dir where can_step(hero, d) { ... }",
        (_, "repeat") => "repeat 2 { ... }",
        (_, "while") => "while can_step(hero, d) { ... }",
        _ => "step hero N`, `require fuel > 0`, `fuel -= 1` or `burn()",
    };
    format!("write it like `{model}`")
}
