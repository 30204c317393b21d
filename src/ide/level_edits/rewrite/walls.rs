//! Redraws a picture of thin walls with the author's own marks and widths.

use unicode_width::UnicodeWidthStr;

use super::revision::{OldPicture, Revision};
use crate::base::diagnostic::Span;
use crate::language::check::{EdgeMarks, cut};
use crate::language::model::{Dir, Drawing, Symbol};
use crate::language::syntax::ast::PictureForm;

const BLANK: &str = " ";

/// A line of edges or of cells, cut at the columns of the posts.
struct CutLine {
    /// All that stands before the first post.
    margin: String,
    /// The character in each column of posts: a corner, or a wall between two cells.
    posts: Vec<String>,
    /// The characters between each two posts.
    gaps: Vec<Vec<String>>,
}

/// The marks with which a picture draws its walls.
struct WallMarks<'b> {
    /// This and `vertical` are for walls that never open.
    horizontal: String,
    vertical: String,
    of_edges: &'b EdgeMarks<'b>,
}

/// The lines of each floor. It gives `None` unless lines of edges and lines of cells take turns.
pub fn lines_of_floors(revision: &Revision, old: OldPicture) -> Option<Vec<Vec<Span>>> {
    let mut floors = Vec::new();
    for rows in old.text.rows().chunks(old.drawing.rows) {
        let first_row = revision.line_around(rows[0].start as usize);
        let mut lines = vec![revision.line_around(first_row.start as usize - 1)];
        for row in rows {
            let cells = revision.line_around(row.start as usize);
            let edges = revision.line_around(cells.end as usize + 1);
            if lines.last()?.end + 1 != cells.start || !old.picture.body.contains(edges) {
                return None;
            }
            lines.extend([cells, edges]);
        }
        floors.push(lines);
    }
    Some(floors)
}

/// The new lines of each floor. It gives `None` if the old picture has no room for the drawing's
/// symbols.
pub fn redrawn(
    revision: &Revision,
    old: OldPicture,
    old_floors: &[Vec<Span>],
    drawing: &Drawing,
) -> Option<Vec<Vec<String>>> {
    let OldPicture { picture, text: grid, drawing: old } = old;
    let symbols = (0..drawing.area()).map(|index| drawing.symbol_at(index));
    let mut drawn = symbols.chain(drawing.edge_marks.values().copied());
    if drawing.thin_walls.is_empty() || drawn.any(|symbol| symbol.to_string().width() != 1) {
        return None;
    }
    let edge_marks = revision.draft.blueprint.edges_by_mark();
    let mut floors = Vec::new();
    for floor in 0..drawing.floors {
        // A new floor is drawn like the top one.
        let model = floor.min(old.floors - 1);
        let texts: Vec<&str> = old_floors[model].iter().map(|&line| revision.text(line)).collect();

        // The reader counts columns from the closing fence, if every line reaches that far.
        let fence = revision.text(picture.indent);
        let is_indented = texts
            .iter()
            .all(|text| text.trim().is_empty() || text.starts_with(fence));
        let indent = if is_indented { fence } else { "" };
        let posts = grid.posts(model * old.rows);
        let lines: Vec<CutLine> =
            texts.iter().map(|text| CutLine::new(text, indent, posts)).collect();
        let marks = WallMarks::of(&lines, &edge_marks);
        floors.push(floor_like(&lines, &marks, drawing, floor));
    }
    Some(floors)
}

/// One floor of the drawing, in the style of some old lines.
fn floor_like(
    old_lines: &[CutLine],
    marks: &WallMarks,
    drawing: &Drawing,
    floor: usize,
) -> Vec<String> {
    let &Drawing { rows, cols, .. } = drawing;
    let old_rows = old_lines.len() / 2;
    let cell = |row: usize, col: usize| (floor * rows + row) * cols + col;
    let set_wall = |place: &mut [String], cell, side| marks.set(place, drawing, cell, side);
    // The even lines are the borders between the rows, and the odd lines are the rows.
    let edges = |border: usize| {
        let mut line = old_lines[2 * model_border(border, old_rows, rows)].resized(cols);
        for col in 0..cols {
            match border {
                0 => set_wall(&mut line.gaps[col], cell(0, col), Dir::N),
                _ => set_wall(&mut line.gaps[col], cell(border - 1, col), Dir::S),
            }
        }
        line.text()
    };
    let cells = |row: usize| {
        let mut line = old_lines[2 * row.min(old_rows - 1) + 1].resized(cols);
        set_wall(&mut line.posts[..1], cell(row, 0), Dir::W);
        for col in 0..cols {
            set_symbol(&mut line.gaps[col], drawing.symbol_at(cell(row, col)));
            set_wall(&mut line.posts[col + 1..=col + 1], cell(row, col), Dir::E);
        }
        line.text()
    };
    let mut lines = vec![edges(0)];
    for row in 0..rows {
        lines.extend([cells(row), edges(row + 1)]);
    }
    lines
}

/// Of the borders round `old` rows or columns, the one that looks like this border among `new`.
/// The outer ones may have corners of their own.
fn model_border(border: usize, old: usize, new: usize) -> usize {
    match border {
        0 => 0,
        _ if border == new => old,
        _ => border.min(old - 1).max(1),
    }
}

/// Writes a symbol where the old one stood in its cell, or else in the middle.
fn set_symbol(gap: &mut [String], symbol: Symbol) {
    let middle = (gap.len() - 1) / 2;
    let place = gap.iter().position(|old| old != BLANK).unwrap_or(middle);
    if Symbol::new(&gap[place]) != symbol {
        gap[place] = symbol.to_string();
    }
}

impl CutLine {
    /// Cuts a line at `posts`, which are columns that count from the end of `indent`.
    fn new(text: &str, indent: &str, posts: &[usize]) -> Self {
        let drawn = text.trim_end().strip_prefix(indent).unwrap_or_default();
        let mut marks: Vec<String> = cut(drawn, PictureForm::Characters).map(Into::into).collect();
        marks.resize(posts[posts.len() - 1] + 1, BLANK.into());
        Self {
            margin: indent.to_owned() + &marks[..posts[0]].concat(),
            posts: posts.iter().map(|&post| marks[post].clone()).collect(),
            gaps: posts
                .windows(2)
                .map(|pair| marks[pair[0] + 1..pair[1]].to_vec())
                .collect(),
        }
    }

    /// The line with so many cells. New ones are like the last.
    fn resized(&self, cols: usize) -> Self {
        let old = self.gaps.len();
        Self {
            margin: self.margin.clone(),
            posts: (0..=cols)
                .map(|post| self.posts[model_border(post, old, cols)].clone())
                .collect(),
            gaps: (0..cols).map(|col| self.gaps[col.min(old - 1)].clone()).collect(),
        }
    }

    fn text(&self) -> String {
        let mut text = self.margin.clone() + &self.posts[0];
        for (gap, post) in self.gaps.iter().zip(&self.posts[1..]) {
            text += &gap.concat();
            text += post;
        }
        text.trim_end().into()
    }
}

impl<'b> WallMarks<'b> {
    /// The first mark of each kind that these lines have and no `edge` names, or else the usual one.
    fn of(lines: &[CutLine], of_edges: &'b EdgeMarks) -> Self {
        let edges = lines.iter().step_by(2);
        let rows = lines.iter().skip(1).step_by(2);
        let is_mark = |mark: &&String| *mark != BLANK && of_edges.named(mark).is_none();
        let horizontal = edges.flat_map(|line| line.gaps.iter().flatten()).find(is_mark);
        let vertical = rows.flat_map(|line| &line.posts).find(is_mark);
        Self {
            horizontal: horizontal.map_or("-", String::as_str).into(),
            vertical: vertical.map_or("|", String::as_str).into(),
            of_edges,
        }
    }

    /// Draws one side of a cell. A wall that is already as wanted keeps its marks.
    fn set(&self, place: &mut [String], drawing: &Drawing, cell: usize, side: Dir) {
        let stands = drawing.thin_walls[cell].has(side);
        let mark = drawing.mark_on(cell, side);
        let stood = place.iter().any(|old| old != BLANK);
        let old_mark = place.iter().find_map(|old| self.of_edges.named(old));
        if stood == stands && old_mark == mark {
            return;
        }
        place.fill(match mark {
            Some(mark) => mark.to_string(),
            None if !stands => BLANK.into(),
            None if matches!(side, Dir::N | Dir::S) => self.horizontal.clone(),
            None => self.vertical.clone(),
        });
    }
}
