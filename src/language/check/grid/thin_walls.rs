//! Reads a picture of thin walls, such as `+--+--+`, into cells and the walls between them.

use super::cells::{BLANKS, invisible, marks};
use super::posts::{Style, is_level};
use super::size::too_large;
use super::text::{GridText, part};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::language::check::findings::Findings;
use crate::language::model::{Board, Dir, Drawing, Pen, Sides, Symbol};
use crate::language::syntax::ast::{Picture, PictureForm};

/// The text at fault, the message and the help.
struct Flaw<'t>(&'t str, String, &'static str);

/// The lines of a picture, and the columns that part its cells.
struct Plan<'t> {
    style: Style<'t>,
    lines: Vec<&'t str>,
    posts: Vec<usize>,
}

pub fn read(
    sources: &Sources,
    picture: Picture,
    head: Span,
    findings: &mut Findings,
) -> Option<(Drawing, GridText)> {
    let body = sources.text(picture.body);
    let span = |text: &str| part(picture.body, body, text);
    let error = |Flaw(text, message, help)| {
        Diagnostic::error(Code::BadGrid, span(text), message).help(help)
    };
    let mut report = |error| findings.report(error);
    let plan = Plan::new(body, sources.text(picture.indent))
        .map_err(error)
        .map_err(&mut report)
        .ok()?;
    let rows: Vec<Span> = plan
        .lines
        .iter()
        .skip(1)
        .step_by(plan.lines_to_a_row())
        .map(|line| span(line))
        .collect();
    let size = [rows.len(), plan.posts.len() - 1];
    if size[0].saturating_mul(size[1]) > Board::MAX_CELLS {
        report(too_large(&size, head));
        return None;
    }
    let drawing = plan.draw(size).map_err(error).map_err(report).ok()?;
    let posts = vec![plan.posts.into(); drawing.rows];
    Some((drawing, GridText { form: PictureForm::Walls, rows, posts, trailing_blanks: None }))
}

impl<'t> Plan<'t> {
    fn new(body: &'t str, indent: &str) -> Result<Self, Flaw<'t>> {
        let mut lines: Vec<&str> = body
            .lines()
            .map(|line| line.trim_end_matches(BLANKS))
            .skip_while(|line| line.is_empty())
            .collect();
        if lines.iter().all(|line| line.is_empty() || line.starts_with(indent)) {
            for line in lines.iter_mut() {
                *line = line.strip_prefix(indent).unwrap_or(line);
            }
        }
        let drawn = lines.iter().rposition(|line| !line.is_empty()).unwrap_or(0) + 1;
        let style = Style::of(lines[0]);
        lines.truncate(if style == Style::Underscores { drawn } else { drawn | 1 });
        if style != Style::Underscores && (lines.len() < 3 || lines.len().is_multiple_of(2)) {
            let help =
                "lines of edges and lines of cells take turns; end with one such as `+---+---+`";
            let message = "this picture does not end with a line of edges";
            return Err(Flaw(lines[lines.len() - 1], message.into(), help));
        }
        let Some(posts) = style.posts(&lines) else {
            let help = match style {
                Style::Posts(_) => {
                    "start with a line such as `+---+---+`, with room for a cell between each two `+`"
                }
                Style::Boxes => {
                    "mark every column, as in `┌───┬───┐`, with room for a cell between each two"
                }
                Style::Underscores => {
                    "line the `|` marks up, as in `|_ _|_|`, with room for a cell between each two"
                }
            };
            return Err(Flaw(
                lines[0],
                "the first line does not mark out any columns".into(),
                help,
            ));
        };
        Ok(Self { style, lines, posts })
    }

    fn lines_to_a_row(&self) -> usize {
        if self.style == Style::Underscores { 1 } else { 2 }
    }

    /// Whether a mark on a post shows that its line is one of edges.
    fn starts_edge(&self, mark: &str, line: &str) -> bool {
        match self.style {
            Style::Posts(post) => mark == post && line.contains(&format!("{post}-")),
            Style::Boxes => is_level(mark) || "├┝┠┣╠┼╋╬".contains(mark),
            Style::Underscores => false,
        }
    }

    fn draw(&self, [rows, cols]: [usize; 2]) -> Result<Drawing, Flaw<'t>> {
        let mut pen = Pen::new([1, rows, cols]);
        let mut walls = vec![Sides::NONE; rows * cols];
        let mut build = |row: usize, col: usize, side: Dir| {
            if row < rows && col < cols {
                walls[row * cols + col] = walls[row * cols + col].with(side);
            }
        };
        let pace = self.lines_to_a_row();
        let is_underlined = self.style == Style::Underscores;
        for (index, line) in self.lines.iter().enumerate() {
            // The row that this line holds or lies under.
            let row = index.div_ceil(pace).wrapping_sub(1);
            let has_cells = index > 0 && (index - 1).is_multiple_of(pace);
            let mut symbols = vec![Symbol::BLANK; if has_cells { cols } else { 0 }];
            for (column, mark) in marks(line, &self.posts) {
                let flaw = |message: &str, help| Err(Flaw(mark, message.into(), help));
                if let Some(what) = mark.chars().next().and_then(invisible) {
                    let message = format!("this is {what}, so the columns cannot be told");
                    return flaw(&message, "use ordinary blanks inside a picture");
                }
                let is_floor = !has_cells || is_underlined && matches!(mark, "_" | ".");
                match self.posts.binary_search(&column) {
                    Err(after) if after == 0 || after > cols => {
                        let help = "line it up with the posts of the first line";
                        return flaw("this is outside the picture", help);
                    }
                    Ok(_) if is_floor => {}
                    Ok(_) if self.starts_edge(mark, line) => {
                        let help = "lines of edges and lines of cells take turns";
                        return flaw("this line should hold cells, not edges", help);
                    }
                    Ok(post) => {
                        build(row, post, Dir::W);
                        build(row, post.wrapping_sub(1), Dir::E);
                    }
                    Err(after) if !has_cells || is_underlined && mark == "_" => {
                        build(row.wrapping_add(1), after - 1, Dir::N);
                        build(row, after - 1, Dir::S);
                    }
                    Err(after) if symbols[after - 1] != Symbol::BLANK => {
                        let help = "a cell holds one character; line its walls up with the posts of the first line";
                        return flaw(
                            &format!("the cell ({}, {after}) has a second symbol", row + 1),
                            help,
                        );
                    }
                    Err(after) => symbols[after - 1] = Symbol::new(mark),
                }
            }
            for symbol in symbols {
                pen.put(symbol);
            }
        }
        Ok(Drawing { thin_walls: walls, ..pen.finish() })
    }
}
