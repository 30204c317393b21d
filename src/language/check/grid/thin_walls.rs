//! Reads a picture of thin walls, such as `+--+--+`, into cells and the walls between them.
//!
//! Lines of edges and lines of cells take turns, and the first and the last are of edges. With
//! underscores, each line but the first holds both a row of cells and the edges below it.

use super::cells::{BLANKS, WallMark, invisible, marks};
use super::floor_walls::{FloorWalls, WallPlace};
use super::posts::{WallStyle, is_horizontal};
use super::size::too_large;
use super::text::{GridText, ReadGrid, span_of_slice};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::blueprint::{Blueprint, EdgeMarks, PictureLine};
use crate::language::model::{Board, Drawing, Pen, Symbol};
use crate::language::syntax::ast::PictureForm;

/// Reads one floor.
pub fn read(
    sources: &Sources,
    line: PictureLine,
    blueprint: &Blueprint,
) -> Result<ReadGrid, Box<Diagnostic>> {
    let body = sources.text(line.picture.body);
    let span_of = |text| span_of_slice(line.picture.body, body, text);
    let to_diagnostic = |error: WallError| {
        let span = span_of_slice(line.picture.body, body, error.text);
        Diagnostic::error(Code::BadGrid, span, error.message).help(error.help)
    };
    let indent = sources.text(line.picture.indent);
    let picture = WallPicture::new(body, indent, blueprint).map_err(to_diagnostic)?;
    let rows: Vec<Span> = picture.lines_of_cells().map(span_of).collect();
    let cols = picture.cols();
    if rows.len().saturating_mul(cols) > Board::MAX_CELLS {
        return Err(too_large(&[rows.len(), cols], line.keyword).into());
    }
    let drawing = picture.draw(rows.len()).map_err(to_diagnostic)?;
    let posts = vec![picture.posts.into(); rows.len()];
    let text = GridText { form: PictureForm::Walls, rows, posts, trailing_blanks: None };
    Ok(ReadGrid { drawing, text })
}

/// What is wrong with a picture.
struct WallError<'t> {
    /// The slice of the picture that is at fault.
    text: &'t str,
    message: String,
    help: &'static str,
}

impl<'t> WallError<'t> {
    fn new(text: &'t str, message: impl Into<String>, help: &'static str) -> Self {
        Self { text, message: message.into(), help }
    }
}

/// The lines of a picture, and the columns that part its cells.
struct WallPicture<'t> {
    style: WallStyle<'t>,
    lines: Vec<&'t str>,
    posts: Vec<usize>,
    edge_marks: EdgeMarks<'t>,
}

/// Where a mark stands among the posts. Both are counted from 0 at the left.
enum MarkPlace {
    OnPost(usize),
    InColumn(usize),
}

impl<'t> WallPicture<'t> {
    fn new(body: &'t str, indent: &str, blueprint: &'t Blueprint) -> Result<Self, WallError<'t>> {
        let mut lines = dedented(body, indent);
        let style = WallStyle::of(lines[0]);
        let drawn = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(0) + 1;
        if style == WallStyle::Underscores {
            lines.truncate(drawn);
        } else {
            // An odd number of lines is kept, as the last line of edges is blank if it has no
            // walls.
            lines.truncate(drawn | 1);
            if lines.len() < 3 || lines.len().is_multiple_of(2) {
                let message = "this picture does not end with a line of edges";
                let help = "lines of edges and lines of cells take turns; \
                            end with one such as `+---+---+`";
                return Err(WallError::new(lines[lines.len() - 1], message, help));
            }
        }
        let edge_marks = blueprint.edges_by_mark();
        let is_only_a_wall =
            |text: &str| edge_marks.named(text).is_some_and(|mark| !blueprint.has_tile(mark));
        let Some(posts) = style.posts(&lines, is_only_a_wall) else {
            let message = "the first line does not mark out any columns";
            return Err(WallError::new(lines[0], message, how_to_mark_columns(style)));
        };
        Ok(Self { style, lines, posts, edge_marks })
    }

    fn cols(&self) -> usize {
        self.posts.len() - 1
    }

    fn lines_per_row(&self) -> usize {
        if self.style == WallStyle::Underscores { 1 } else { 2 }
    }

    fn lines_of_cells(&self) -> impl Iterator<Item = &'t str> {
        self.lines.iter().copied().skip(1).step_by(self.lines_per_row())
    }

    fn draw(&self, rows: usize) -> Result<Drawing, WallError<'t>> {
        let cols = self.cols();
        let mut pen = Pen::new(1, rows, cols);
        let mut walls = FloorWalls::new(rows, cols);
        let lines_per_row = self.lines_per_row();
        for (index, line) in self.lines.iter().enumerate() {
            let row = index / lines_per_row;
            if index == 0 || !(index - 1).is_multiple_of(lines_per_row) {
                self.read_edges(line, row, &mut walls)?;
                continue;
            }
            for symbol in self.read_cells(line, (index - 1) / lines_per_row, &mut walls)? {
                pen.put(symbol);
            }
        }
        Ok(walls.around(pen.finish()))
    }

    /// Reads the line of edges above a row. Any mark between two posts is a wall.
    fn read_edges(
        &self,
        line: &'t str,
        row: usize,
        walls: &mut FloorWalls,
    ) -> Result<(), WallError<'t>> {
        for mark in marks(line, &self.posts) {
            if let MarkPlace::InColumn(col) = self.place_of(mark)? {
                self.add_wall(WallPlace::NorthOf { row, col }, mark, walls)?;
            }
        }
        Ok(())
    }

    /// Reads the line of a row. Adds the walls in it, and returns its symbols.
    fn read_cells(
        &self,
        line: &'t str,
        row: usize,
        walls: &mut FloorWalls,
    ) -> Result<Vec<Symbol>, WallError<'t>> {
        let is_underlined = self.style == WallStyle::Underscores;
        let mut symbols = vec![Symbol::BLANK; self.cols()];
        for mark in marks(line, &self.posts) {
            match self.place_of(mark)? {
                // The line under the cells runs on through a post that has no wall.
                MarkPlace::OnPost(_) if is_underlined && matches!(mark.text, "_" | ".") => {}
                MarkPlace::OnPost(_) if self.starts_edge(mark.text, line) => {
                    let message = "this line should hold cells, not edges";
                    let help = "lines of edges and lines of cells take turns";
                    return Err(WallError::new(mark.text, message, help));
                }
                MarkPlace::OnPost(col) => {
                    self.add_wall(WallPlace::WestOf { row, col }, mark, walls)?;
                }
                MarkPlace::InColumn(col) if is_underlined && mark.text == "_" => {
                    self.add_wall(WallPlace::NorthOf { row: row + 1, col }, mark, walls)?;
                }
                MarkPlace::InColumn(col) if symbols[col] != Symbol::BLANK => {
                    let message =
                        format!("the cell ({}, {}) has a second symbol", row + 1, col + 1);
                    let help = "a cell holds one character; \
                                line its walls up with the posts of the first line";
                    return Err(WallError::new(mark.text, message, help));
                }
                MarkPlace::InColumn(col) => symbols[col] = Symbol::new(mark.text),
            }
        }
        Ok(symbols)
    }

    fn add_wall(
        &self,
        place: WallPlace,
        mark: WallMark<'t>,
        walls: &mut FloorWalls,
    ) -> Result<(), WallError<'t>> {
        walls.add(place, self.edge_marks.named(mark.text)).map_err(|other| {
            let message =
                format!("this edge has two marks that `edge` names, `{other}` and `{}`", mark.text);
            let help = "draw one; for a wall with both conditions, declare another mark";
            WallError::new(mark.text, message, help)
        })
    }

    fn place_of(&self, mark: WallMark<'t>) -> Result<MarkPlace, WallError<'t>> {
        if let Some(what) = mark.text.chars().next().and_then(invisible) {
            let message = format!("this is {what}, so the columns cannot be told");
            return Err(WallError::new(mark.text, message, "use ordinary blanks inside a picture"));
        }
        match self.posts.binary_search(&mark.column) {
            Ok(post) => Ok(MarkPlace::OnPost(post)),
            Err(next_post) if next_post == 0 || next_post == self.posts.len() => {
                let help = "line it up with the posts of the first line";
                Err(WallError::new(mark.text, "this is outside the picture", help))
            }
            Err(next_post) => Ok(MarkPlace::InColumn(next_post - 1)),
        }
    }

    /// Whether a mark on a post shows that its line is one of edges.
    fn starts_edge(&self, mark: &str, line: &str) -> bool {
        match self.style {
            WallStyle::Posts(post) => mark == post && line.contains(&format!("{post}-")),
            WallStyle::Boxes => is_horizontal(mark) || "├┝┠┣╠┼╋╬".contains(mark),
            WallStyle::Underscores => false,
        }
    }
}

/// The lines from the first that is drawn, less the fence's indentation if they all have that.
fn dedented<'t>(body: &'t str, indent: &str) -> Vec<&'t str> {
    let trimmed = body.lines().map(|line| line.trim_end_matches(BLANKS));
    let mut lines: Vec<&str> = trimmed.skip_while(|line| line.is_empty()).collect();
    if lines.iter().all(|line| line.is_empty() || line.starts_with(indent)) {
        for line in &mut lines {
            *line = line.strip_prefix(indent).unwrap_or(line);
        }
    }
    lines
}

fn how_to_mark_columns(style: WallStyle) -> &'static str {
    match style {
        WallStyle::Posts(_) => {
            "start with a line such as `+---+---+`, with room for a cell between each two `+`"
        }
        WallStyle::Boxes => {
            "mark every column, as in `┌───┬───┐`, with room for a cell between each two"
        }
        WallStyle::Underscores => {
            "line the `|` marks up, as in `|_ _|_|`, with room for a cell between each two"
        }
    }
}
