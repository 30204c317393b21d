//! Finds the columns of a picture of walls, in each of the styles that people draw one in.
//!
//! A *post* is a column of the text on which walls between cells stand. The *pitch* is the distance
//! from one post to the next.

use std::collections::BTreeSet;

use super::cells::marks;

/// The widest pitch that is believed without more evidence, which is that of `+---+`. Two posts
/// that are further apart may as well have several cells between them.
const MAX_LIKELY_PITCH: usize = 4;

/// How a picture shows its walls.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WallStyle<'t> {
    /// `+--+--+`, or with any other mark for the posts.
    Posts(&'t str),
    /// `┌──┬──┐`, which has a post only where walls meet or end.
    Boxes,
    /// `|_ _|`, where each line after the first holds cells and the walls below them.
    Underscores,
}

/// Whether a character is in Unicode's block of box-drawing characters.
fn is_box(char: char) -> bool {
    ('─'..='╿').contains(&char)
}

/// Whether a mark is a stretch of wall from west to east, and nothing else.
pub fn is_horizontal(mark: &str) -> bool {
    "-─━═┄┅┈┉╌╍".contains(mark)
}

/// Whether a line of a collection belongs to a picture, and not to the prose around it.
/// `is_edge_mark` says which characters an `edge` names.
pub fn is_line_of_walls(line: &str, is_edge_mark: impl Fn(char) -> bool) -> bool {
    let line = line.trim();
    let is_upright = |char| "+|".contains(char) || is_box(char);
    let has_word = || {
        line.split(|char: char| !char.is_alphanumeric())
            .any(|word| word.len() > 1)
    };
    line.starts_with(is_upright)
        || line.ends_with(is_upright)
        || line.contains(['-', '_']) && !has_word()
        || line.contains(|char: char| !char.is_alphanumeric() && is_edge_mark(char)) && !has_word()
}

impl<'t> WallStyle<'t> {
    /// Tells a picture's style from its first line.
    pub fn of(first: &'t str) -> Self {
        if first.contains('+') {
            Self::Posts("+")
        } else if first.contains(is_box) {
            Self::Boxes
        } else if first.contains('_') && first.chars().all(|char| "_ .,\t".contains(char)) {
            Self::Underscores
        } else {
            let corner = marks(first, &[]).next();
            Self::Posts(corner.map_or("+", |mark| mark.text))
        }
    }

    /// The columns that part the cells, those at both ends included. `None` if they cannot be told.
    /// `is_only_a_wall` says which marks an `edge` names, and no cell can have.
    pub fn posts(
        self,
        lines: &[&str],
        is_only_a_wall: impl Fn(&str) -> bool,
    ) -> Option<Vec<usize>> {
        let posts = match self {
            Self::Posts(post) => columns_with(&lines[..1], |mark| mark == post),
            Self::Boxes => posts_of_boxes(lines)?,
            Self::Underscores => posts_of_underscores(lines, is_only_a_wall)?,
        };
        let has_room_for_cells = posts.windows(2).all(|pair| pair[1] > pair[0] + 1);
        (posts.len() > 1 && has_room_for_cells).then_some(posts)
    }
}

fn posts_of_boxes(lines: &[&str]) -> Option<Vec<usize>> {
    let drawn = columns_with(lines, |mark| mark.starts_with(is_box) && !is_horizontal(mark));
    let pitch = common_pitch(&drawn)?;
    // A wide frame with nothing inside does not say how many cells it has.
    if pitch > MAX_LIKELY_PITCH && drawn.len() <= 2 {
        return None;
    }
    Some(evenly_spaced(&drawn, pitch))
}

/// Two walls may be several cells apart, but the line under a cell is never broken. So this takes
/// the widest likely pitch at which none is.
fn posts_of_underscores(
    lines: &[&str],
    is_only_a_wall: impl Fn(&str) -> bool,
) -> Option<Vec<usize>> {
    let is_upright = |mark: &str| mark == "|" || mark != "_" && is_only_a_wall(mark);
    let drawn = columns_with(&lines[1..], is_upright);
    let common = common_pitch(&drawn)?;
    for pitch in [common.min(MAX_LIKELY_PITCH), 3, 2] {
        if !common.is_multiple_of(pitch) {
            continue;
        }
        let posts = evenly_spaced(&drawn, pitch);
        if !lines.iter().any(|line| has_broken_underline(line, &posts)) {
            return Some(posts);
        }
    }
    None
}

/// The columns in which some line has such a mark, in order.
fn columns_with(lines: &[&str], is_wanted: impl Fn(&str) -> bool) -> Vec<usize> {
    let all = lines.iter().flat_map(|line| marks(line, &[]));
    let wanted = all.filter(|mark| is_wanted(mark.text));
    let columns: BTreeSet<usize> = wanted.map(|mark| mark.column).collect();
    columns.into_iter().collect()
}

/// The greatest common divisor of the distances between the columns.
fn common_pitch(columns: &[usize]) -> Option<usize> {
    let steps = || columns.windows(2).map(|pair| pair[1] - pair[0]);
    let shortest = steps().min()?;
    (1..=shortest)
        .rev()
        .find(|&pitch| steps().all(|step| step.is_multiple_of(pitch)))
}

/// Posts at one pitch, from the first of the columns to the last.
fn evenly_spaced(columns: &[usize], pitch: usize) -> Vec<usize> {
    (columns[0]..=columns[columns.len() - 1]).step_by(pitch).collect()
}

/// Whether some cell of a line would have both `_` and a blank in it.
fn has_broken_underline(line: &str, posts: &[usize]) -> bool {
    posts.windows(2).any(|pair| {
        let cell = line.get(pair[0] + 1..pair[1]).unwrap_or("");
        cell.contains('_') && cell.contains(' ')
    })
}
