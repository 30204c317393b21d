//! Finds the columns of a picture of walls, in each of the styles that people draw one in.

use super::cells::marks;

/// The widest cell, with one of its walls, that is believed without more evidence.
const WIDEST: usize = 4;

/// How a picture shows its walls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style<'t> {
    /// `+--+--+`, or with any other mark for the posts.
    Posts(&'t str),
    /// `┌──┬──┐`, which has a post only where walls meet or end.
    Boxes,
    /// `|_ _|`, where each line after the first holds cells and the walls below them.
    Underscores,
}

fn is_box(char: char) -> bool {
    ('─'..='╿').contains(&char)
}

/// Whether a mark is a stretch of wall from west to east, and nothing else.
pub fn is_level(mark: &str) -> bool {
    "-─━═┄┅┈┉╌╍".contains(mark)
}

/// Whether a line of a collection belongs to a picture, and not to the prose around it.
pub fn is_line_of_walls(line: &str) -> bool {
    let line = line.trim();
    let is_upright = |char| "+|".contains(char) || is_box(char);
    let has_word = || {
        line.split(|char: char| !char.is_alphanumeric())
            .any(|word| word.len() > 1)
    };
    line.starts_with(is_upright)
        || line.ends_with(is_upright)
        || line.contains(['-', '_']) && !has_word()
}

impl<'t> Style<'t> {
    /// The first line tells.
    pub fn of(first: &'t str) -> Self {
        let is_underlined =
            first.contains('_') && first.chars().all(|char| "_ .,\t".contains(char));
        match marks(first, &[]).next() {
            _ if first.contains('+') => Self::Posts("+"),
            _ if first.contains(is_box) => Self::Boxes,
            _ if is_underlined => Self::Underscores,
            mark => Self::Posts(mark.map_or("+", |(_, mark)| mark)),
        }
    }

    /// The columns that part the cells, those at both ends included. `None` if they cannot be told.
    pub fn posts(self, lines: &[&str]) -> Option<Vec<usize>> {
        let posts = match self {
            Self::Posts(post) => columns(&lines[..1], |mark| mark == post),
            Self::Boxes => {
                let drawn = columns(lines, |mark| mark.starts_with(is_box) && !is_level(mark));
                let pitch = pitch(&drawn).filter(|&pitch| pitch <= WIDEST || drawn.len() > 2)?;
                spread(&drawn, pitch)
            }
            Self::Underscores => {
                let drawn = columns(lines, |mark| mark == "|");
                let common = pitch(&drawn)?;
                // Two walls may be several cells apart, but a cell's own floor is never broken.
                let is_whole = |&pitch: &usize| {
                    common.is_multiple_of(pitch) && has_whole_floors(lines, &spread(&drawn, pitch))
                };
                spread(&drawn, [common.min(WIDEST), 3, 2].into_iter().find(is_whole)?)
            }
        };
        (posts.len() > 1 && posts.windows(2).all(|pair| pair[1] > pair[0] + 1)).then_some(posts)
    }
}

/// The columns in which some line has such a mark, in order.
fn columns(lines: &[&str], is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
    let wanted = lines
        .iter()
        .flat_map(|line| marks(line, &[]))
        .filter(|(_, mark)| is_wanted(mark));
    wanted
        .map(|(column, _)| column)
        .collect::<std::collections::BTreeSet<_>>()
        .into_iter()
        .collect()
}

/// The longest step that leads from the first column to each of the others.
fn pitch(columns: &[usize]) -> Option<usize> {
    let steps = || columns.windows(2).map(|pair| pair[1] - pair[0]);
    (1..=steps().min()?)
        .rev()
        .find(|&pitch| steps().all(|step| step.is_multiple_of(pitch)))
}

fn spread(columns: &[usize], pitch: usize) -> Vec<usize> {
    (columns[0]..=columns[columns.len() - 1]).step_by(pitch).collect()
}

fn has_whole_floors(lines: &[&str], posts: &[usize]) -> bool {
    let is_whole = |line: &&str| {
        let inside = |pair: &[usize]| line.get(pair[0] + 1..pair[1]).unwrap_or("");
        posts
            .windows(2)
            .map(inside)
            .all(|inside| !(inside.contains('_') && inside.contains(' ')))
    };
    lines.iter().all(is_whole)
}
