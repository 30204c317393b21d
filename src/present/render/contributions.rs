//! Says what each move, piece and kind of tile contributes to a level.

use super::style::clean;
use crate::base::diagnostic::{counted, grouped};
use crate::language::model::{BodyId, Level};
use crate::tools::ablation::{Contribution, CostRange, Effect, Ingredient, unnamed_members};

/// With more kinds of tile, those that have one effect share a row.
const MOST_TILE_ROWS: usize = 4;
/// Members or symbols are named until they take so many characters, so that a row fits its line.
const ROOM_FOR_NAMES: usize = 34;
const ROOM_IN_LABEL: usize = 8;

/// One row of the table that `analyze` gives.
pub struct Figure {
    pub label: String,
    pub value: String,
}

impl Figure {
    pub(super) fn new(label: &str, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into() }
    }
}

/// The rows on all ingredients of a level whose best cost is `best`.
pub fn rows(level: &Level, contributions: &[Contribution], best: u64) -> Vec<Figure> {
    let members = MemberTally::of_each_group(level, contributions, best);
    let mut rows = Vec::new();
    let mut tiles = Vec::new();
    let mut untried = 0;
    for contribution in contributions {
        match contribution.ingredient {
            Ingredient::Member(_) => {}
            _ if contribution.effect == Effect::Untried => untried += 1,
            Ingredient::Tiles(_) => tiles.push(contribution),
            Ingredient::Group(group) => {
                rows.push(row(level, contribution, best));
                rows.extend(members[group].row(level, group));
            }
            _ => rows.push(row(level, contribution, best)),
        }
    }
    if tiles.iter().any(|tile| tile.effect == Effect::Groundless) {
        rows.push(Figure::new("without the tiles", words(Effect::Groundless, best)));
    } else if tiles.len() <= MOST_TILE_ROWS {
        rows.extend(tiles.iter().map(|tile| row(level, tile, best)));
    } else {
        rows.extend(rows_by_effect(level, tiles, best));
    }
    if untried > 0 {
        rows.push(Figure::new("not tried", format!("{} more: too many", grouped(untried))));
    }
    rows
}

/// What a level costs the same without, each in a word or two.
pub fn idle(level: &Level, contributions: &[Contribution], best: u64) -> Vec<String> {
    let members = MemberTally::of_each_group(level, contributions, best);
    let mut idle = Vec::new();
    for Contribution { ingredient, effect } in contributions {
        match *ingredient {
            Ingredient::Member(_) => {}
            _ if *effect == Effect::Same => idle.push(clean(&ingredient.name(level)).into()),
            Ingredient::Group(group) if !members[group].idle.is_empty() => {
                let count = grouped(members[group].idle.len());
                idle.push(format!("{count} of the {}", clean(&ingredient.name(level))));
            }
            _ => {}
        }
    }
    idle
}

fn row(level: &Level, Contribution { ingredient, effect }: &Contribution, best: u64) -> Figure {
    let name = match ingredient {
        Ingredient::Tiles(_) => first_few(symbols(ingredient), ROOM_IN_LABEL),
        _ => format!("`{}`", clean(&ingredient.name(level))),
    };
    Figure::new(&format!("without {name}"), words(*effect, best))
}

fn rows_by_effect(level: &Level, mut tiles: Vec<&Contribution>, best: u64) -> Vec<Figure> {
    let mut rows = Vec::new();
    while let Some(&first) = tiles.first() {
        let shared = verdict(first.effect, best);
        let is_alike = |tile: &&Contribution| verdict(tile.effect, best) == shared;
        let (alike, others): (Vec<_>, Vec<_>) = tiles.into_iter().partition(is_alike);
        tiles = others;
        rows.push(if alike.len() == 1 {
            row(level, first, best)
        } else {
            let names = alike.iter().flat_map(|tile| symbols(&tile.ingredient));
            Figure::new(
                "without the tiles",
                format!("{shared}, for each of {}", first_few(names, ROOM_FOR_NAMES)),
            )
        });
    }
    rows
}

fn symbols(ingredient: &Ingredient) -> impl Iterator<Item = String> {
    let symbols = if let Ingredient::Tiles(symbols) = ingredient { &symbols[..] } else { &[] };
    symbols.iter().map(|symbol| clean(&symbol.quoted()).into())
}

fn first_few(mut names: impl Iterator<Item = String>, room: usize) -> String {
    let mut text = names.next().unwrap_or_default();
    for name in names {
        if text.chars().count() >= room {
            return text + " ...";
        }
        text = text + " " + &name;
    }
    text
}

/// An effect in a word or two.
fn verdict(effect: Effect, best: u64) -> &'static str {
    match effect {
        Effect::Same => "the same cost",
        Effect::Dearer(_) => "dearer",
        Effect::Cheaper(_) => "cheaper",
        Effect::WonAtStart => "won at the start",
        Effect::Unsolvable => "unsolvable",
        Effect::Faulty | Effect::Meaningless | Effect::Groundless => "cannot be told",
        Effect::Unsettled(range) if range.is_below(best) => "cheaper",
        Effect::Unsettled(range) if range.is_above(best) => "dearer or unsolvable",
        Effect::Unsettled(range) if range.most == Some(best) => "no dearer",
        Effect::Unsettled(_) | Effect::Untried => "not known",
    }
}

fn words(effect: Effect, best: u64) -> String {
    let verdict = verdict(effect, best);
    match effect {
        Effect::Same => format!("{verdict}: not needed"),
        Effect::Dearer(cost) | Effect::Cheaper(cost) => {
            format!("{verdict}: cost {}", grouped(cost))
        }
        Effect::Faulty => format!("{verdict}: the rules then meet an error"),
        Effect::Meaningless => format!("{verdict}: the rules rely on it"),
        Effect::Groundless => format!("{verdict}: no tile is plain ground"),
        Effect::Unsettled(CostRange { stopped, .. }) => {
            format!("{verdict}; the search stopped at {}", counted(stopped.states, "state"))
        }
        Effect::WonAtStart | Effect::Unsolvable | Effect::Untried => verdict.into(),
    }
}

/// What came of taking away each member of one group by itself.
#[derive(Clone, Default)]
struct MemberTally {
    all: Vec<BodyId>,
    idle: Vec<BodyId>,
    /// How many may or may not be idle.
    open: usize,
}

impl MemberTally {
    fn of_each_group(level: &Level, contributions: &[Contribution], best: u64) -> Vec<Self> {
        let mut tallies = vec![Self::default(); level.rules.groups.len()];
        for contribution in contributions {
            if let Ingredient::Member(member) = contribution.ingredient
                && let Some(group) = level.bodies[member].group
            {
                let tally = &mut tallies[group];
                tally.all.push(member);
                tally
                    .idle
                    .extend((contribution.effect == Effect::Same).then_some(member));
                tally.open += usize::from(contribution.effect.is_open(best));
            }
        }
        tallies
    }

    fn row(&self, level: &Level, group: usize) -> Option<Figure> {
        if self.all.is_empty() {
            return None;
        }
        let label = format!("idle `{}`", clean(&level.rules.groups[group].text));
        let members = unnamed_members(level, group).count();
        // The work may have been stopped before it came to them all.
        let open = self.open + members - self.all.len();
        let total = grouped(members);
        let mut value = match self.idle.len() {
            0 if open == members => return Some(Figure::new(&label, "not known")),
            0 => format!("none of {total}"),
            1 => format!("1 of {total}: {}", self.idle_names(level)),
            count => {
                format!("{} of {total}, each by itself: {}", grouped(count), self.idle_names(level))
            }
        };
        if open > 0 {
            value += &format!("; {} not known", grouped(open));
        }
        Some(Figure { label, value })
    }

    /// A member is known by its symbol if no other has that, and else by its cell.
    fn idle_names(&self, level: &Level) -> String {
        let name = |&member: &BodyId| {
            let body = &level.bodies[member];
            let mut namesakes = self.all.iter().filter(|&&id| level.bodies[id].name == body.name);
            match (namesakes.nth(1), body.start) {
                (Some(_), Some(start)) => start.cell.to_string(),
                _ => clean(&body.name.quoted()).into(),
            }
        };
        first_few(self.idle.iter().map(name), ROOM_FOR_NAMES)
    }
}
