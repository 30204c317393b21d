//! Checks that each move in an `expect` line exists, and has arguments of the right number and types.

use super::list::{WrittenMove, compact, written_moves};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span, closest, counted, either};
use crate::language::check::mention::type_in_words;
use crate::language::model::{Dir, Domain, Expr, ExprKind, Level, ReplayClaim, Rules, Turn, Type};

/// The most names that a help lists. More would not fit on a line.
const MOST_LISTED: usize = 8;

/// What may be written for one parameter.
struct Parameter {
    ty: Type,
    /// Whether it is a piece that is written by its name if it has one.
    takes_names: bool,
    /// Whether one may be written as its cell.
    takes_cells: bool,
}

/// The first error in the moves of each of a level's `expect` lines.
pub fn check_expected(level: &Level, sources: &Sources) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for replay in &level.expected.replays {
        let moves = || written_moves(sources.text(replay.moves), replay.moves);
        if let Some(error) = moves().find_map(|written| check_move(level, &written)) {
            errors.push(error);
        } else if matches!(replay.claim, ReplayClaim::Refused)
            && moves().all(|written| written.count == 0)
        {
            let error =
                Diagnostic::error(Code::UnknownMove, replay.span, "there is no move to refuse");
            errors.push(error.help("end the text with the move that must be refused"));
        }
    }
    errors
}

/// The error for a name that no move has.
pub fn no_such_move(rules: &Rules, name: &str, span: Span) -> Diagnostic {
    let names = || rules.moves.iter().map(|rule| rule.name.text.as_str());
    let help = match closest(name, names()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if rules.moves.is_empty() => "declare it with `move`".into(),
        None => format!("write {}", one_of(names())),
    };
    Diagnostic::error(Code::UnknownMove, span, format!("there is no move called `{name}`"))
        .help(help)
}

fn check_move(level: &Level, written: &WrittenMove) -> Option<Diagnostic> {
    let name = written.name();
    let error = |code, message: String| Diagnostic::error(code, written.span, message);
    if let Some(span) = written.count_span.filter(|_| written.count == u64::MAX) {
        let error = Diagnostic::error(Code::TooLarge, span, "this count is too large");
        return Some(error.help("write a smaller one"));
    }
    let Some(arguments) = written.arguments() else {
        let error = error(Code::Unclosed, "the bracket of this move is never closed".into());
        return Some(error.help("end the move with `)`, and each symbol in it with `'`"));
    };
    let is_leave = |dir: &str| Dir::from_name(dir).is_some();
    if let Some(step) = level.leaving.filter(|_| name == "leave") {
        if matches!(arguments[..], [dir] if is_leave(dir)) {
            return None;
        }
        if !level.rules.moves.iter().any(|rule| rule.name.text == name) {
            let error = error(Code::WrongArguments, "`leave` takes one direction".into());
            return Some(error.help(format!("write `leave({})`", step.dir)));
        }
    }
    let Some(rule) = level.rules.moves.iter().find(|rule| rule.name.text == name) else {
        return Some(no_such_move(&level.rules, name, written.span));
    };

    let parameters: Vec<Parameter> = rule.params.iter().map(Parameter::over).collect();
    if arguments.len() != parameters.len() {
        let wanted = counted(parameters.len(), "argument");
        let message = format!("`{name}` takes {wanted}, but here it has {}", arguments.len());
        let help = format!(
            "write it as `maze solve` does, such as `{}`",
            sample(level, name, &parameters)
        );
        return Some(error(Code::WrongArguments, message).help(help));
    }
    let mut pairs = arguments.iter().zip(&parameters);
    let (argument, parameter) = pairs.find(|(text, parameter)| !parameter.accepts(level, text))?;
    let wanted = type_in_words(&parameter.ty, &level.rules.enums);
    let message = match *argument {
        "" => format!("`{name}` needs {wanted} here, but nothing is written"),
        _ => format!("`{name}` needs {wanted} here, but `{argument}` does not stand for one"),
    };
    Some(error(Code::WrongType, message).help(parameter.advice(level)))
}

/// A move of this name with some arguments that fit.
fn sample(level: &Level, name: &str, parameters: &[Parameter]) -> String {
    if parameters.is_empty() {
        return name.to_owned();
    }
    let arguments: Vec<&str> = parameters.iter().map(|parameter| parameter.sample(level)).collect();
    format!("{name}({})", arguments.join(", "))
}

fn one_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    either(names.take(MOST_LISTED).map(|name| format!("`{name}`")))
}

/// Whether a set is written as in `{red, blue}`, and so has no member of a group without a name.
fn lists_named_pieces(set: &Expr) -> bool {
    let ExprKind::SetOf(members) = &set.kind else { return false };
    members.iter().all(|member| matches!(member.kind, ExprKind::Piece(_)))
}

impl Parameter {
    fn over(domain: &Domain) -> Self {
        match domain {
            Domain::Members(_) | Domain::On { .. } => {
                Self { ty: Type::Piece, takes_names: false, takes_cells: true }
            }
            Domain::Values(values) => Self {
                ty: values.ty.member().clone(),
                takes_names: true,
                takes_cells: !lists_named_pieces(values),
            },
            Domain::Toward { domain, .. } => Self { takes_names: false, ..Self::over(domain) },
        }
    }

    /// Whether a text is how some value of its type is written, in its present domain or not.
    fn accepts(&self, level: &Level, text: &str) -> bool {
        let rules = &level.rules;
        match &self.ty {
            Type::Int => is_number(text),
            Type::Bool => text.parse::<bool>().is_ok(),
            Type::Dir => Dir::from_name(text).is_some(),
            Type::Turn => Turn::from_name(text).is_some(),
            Type::Cell => is_cell(text, rules),
            Type::Symbol => text.len() > 2 && text.starts_with('\'') && text.ends_with('\''),
            &Type::Enum(number) => rules.enums[number].values.iter().any(|value| value == text),
            Type::Piece => {
                let is_name = rules.pieces.iter().any(|piece| piece.text == text);
                if is_name { self.takes_names } else { self.takes_cells && is_cell(text, rules) }
            }
            Type::Link => level.links.all.iter().any(|link| compact(&link.text) == text),
            // No parameter is a set or a list, and an empty domain has members of any type.
            Type::Set(_) | Type::List(_) | Type::Never => true,
        }
    }

    /// The text of some value of its type.
    fn sample<'l>(&self, level: &'l Level) -> &'l str {
        let rules = &level.rules;
        match &self.ty {
            Type::Bool => "true",
            Type::Dir => "E",
            Type::Turn => "L",
            Type::Symbol => "'a'",
            Type::Piece if self.takes_names && !rules.pieces.is_empty() => &rules.pieces[0].text,
            Type::Cell | Type::Piece if rules.lattice.has_floors => "(1, 1, 1)",
            Type::Cell | Type::Piece => "(1, 1)",
            &Type::Enum(number) => rules.enums[number].values.first().map_or("", String::as_str),
            Type::Link => level.links.all.first().map_or("(1, 1) -> (1, 2)", |link| &link.text),
            Type::Int | Type::Set(_) | Type::List(_) | Type::Never => "1",
        }
    }

    /// Says how a value of its type is written.
    fn advice(&self, level: &Level) -> String {
        let sample = self.sample(level);
        match &self.ty {
            &Type::Enum(number) => {
                let values = level.rules.enums[number].values.iter();
                format!("write {}", one_of(values.map(String::as_str)))
            }
            Type::Piece if !self.takes_names => {
                format!(
                    "a member of a group is written as the cell that it stands on, such as `{sample}`"
                )
            }
            Type::Link => {
                format!("a link is written with its ends as they are declared, such as `{sample}`")
            }
            _ => format!("write a plain value as `maze solve` does, such as `{sample}`"),
        }
    }
}

/// Whether a text is a number just as it would be printed. Any other could match no move.
fn is_number(text: &str) -> bool {
    text.parse::<i64>().is_ok_and(|number| number.to_string() == text)
}

fn is_cell(text: &str, rules: &Rules) -> bool {
    let Some(inside) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else {
        return false;
    };
    // Even where there are floors, an offset has two numbers.
    let most = if rules.lattice.has_floors { 3 } else { 2 };
    (2..=most).contains(&inside.split(',').count()) && inside.split(',').all(is_number)
}
