//! A level's rules in words: the author's, or else what can be said of its moves and its goal.

use std::sync::Arc;

use crate::base::diagnostic::either;
use crate::language::model::{Domain, Expr, ExprKind, Level, MoveRule, Scalar, Type, Value};
use crate::present::scene::{Stage, spaced, value_in_words};

/// A parameter's values are listed if there are no more than the points of the compass.
const MOST_CHOICES_NAMED: usize = 8;

/// What a reader must know to solve a level, but for its own notes.
pub struct RulesInWords {
    /// The file's `about`, with a paragraph to a line.
    pub about: Option<Arc<str>>,
    pub goal: Option<String>,
    /// A sentence for each `move`, unless there is an `about` to tell of them.
    pub moves: Vec<String>,
}

impl RulesInWords {
    pub fn of(stage: &Stage) -> Self {
        let level = stage.level;
        let about = level.words.rules.clone();
        let unexplained = level.rules.moves.iter().filter(|_| about.is_none());
        let moves = unexplained.map(|rule| move_in_words(level, rule)).collect();
        Self { about, goal: stage.goal_in_words(), moves }
    }
}

/// "push: choose one of the boxes, then north or south (costs 2)"
fn move_in_words(level: &Level, rule: &MoveRule) -> String {
    let mut words = spaced(&rule.name.text);
    let choices: Vec<String> = rule.params.iter().map(|domain| choice(level, domain)).collect();
    if !choices.is_empty() {
        words += &format!(": choose {}", choices.join(", then "));
    }
    match rule.cost.as_ref().map(constant) {
        None | Some(Some(Value::Scalar(Scalar::Int(1)))) => words,
        Some(Some(cost)) => format!("{words} (costs {})", value_in_words(level, cost)),
        Some(None) => format!("{words} (its cost varies)"),
    }
}

/// What a player chooses for one parameter.
fn choice(level: &Level, domain: &Domain) -> String {
    let values = match domain {
        Domain::Members(group) | Domain::On { group, .. } => {
            return format!("one of the {}", spaced(&level.rules.groups[*group].text));
        }
        Domain::Toward { domain, .. } => return choice(level, domain),
        Domain::Values(values) => values,
    };
    if let Some(known) = constant(values)
        && known.members().nth(MOST_CHOICES_NAMED).is_none()
    {
        return either(
            known
                .members()
                .map(|member| value_in_words(level, &Value::Scalar(member))),
        );
    }
    let kind = match values.ty.member() {
        Type::Int => "a number",
        Type::Dir => "a direction",
        Type::Turn => "a turn",
        Type::Cell => "a cell",
        Type::Symbol => "a symbol",
        Type::Piece => "a piece",
        Type::Link => "a link",
        Type::Bool | Type::Enum(_) | Type::Set(_) | Type::List(_) | Type::Never => "a value",
    };
    kind.into()
}

fn constant(expr: &Expr) -> Option<&Value> {
    if let ExprKind::Constant(value) = &expr.kind { Some(value) } else { None }
}
