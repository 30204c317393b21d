//! The canonical layout. It changes blanks, indentation, blank lines and where braces stand, and
//! keeps other line breaks.

use foldhash::HashSet;

use super::grammar::FENCE;
use super::parse::{Parsed, parse_lossless};
use super::token::{Token, TokenKind};
use crate::base::diagnostic::{Diagnostic, FileId, Sources, Span};

pub const INDENT: &str = "    ";

/// The formatted text, or the file's syntax errors.
pub fn format(sources: &Sources, file: FileId) -> Result<String, Vec<Diagnostic>> {
    let Parsed { mut tokens, diagnostics, .. } = parse_lossless(sources, file);
    if !diagnostics.is_empty() {
        return Err(diagnostics);
    }
    tokens.retain(|token| token.kind != TokenKind::Blank);
    let text = sources.get(file).text.as_str();
    let mut page = Page {
        text,
        out: String::with_capacity(text.len()),
        open: Vec::new(),
        indent: 0,
        item_indent: 0,
    };
    let (mut previous, tall): (Option<&Token>, _) = (None, tall_braces(text, &tokens));
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        if token.kind == TokenKind::Semicolon && !page.separates(previous, token, rest.first()) {
            continue;
        }
        let gap_start = index
            .checked_sub(1)
            .map_or(0, |before| tokens[before].span.end as usize);
        let last_end = previous.map_or(0, |previous| previous.span.end as usize);
        let line_ends = page
            .line_ends(gap_start, token)
            .max(page.line_ends(last_end, token).min(1));
        let is_tall = |brace: &Token, kind| brace.kind == kind && tall.contains(&brace.span);
        let must_break = is_tall(token, TokenKind::CloseBlock)
            || token.kind != TokenKind::Comment
                && previous.is_some_and(|previous| is_tall(previous, TokenKind::OpenBlock));
        match previous {
            Some(previous) if line_ends == 0 && !must_break => {
                page.out.push_str(gap(previous.kind, token.kind));
            }
            Some(previous) => page.new_line(previous, token, rest, line_ends > 1),
            None => {}
        }
        page.write(token);
        previous = Some(token);
    }
    if previous.is_some() {
        page.out.push('\n');
    }
    Ok(page.out)
}

/// The braces of blocks that have more than one line.
fn tall_braces(text: &str, tokens: &[Token]) -> HashSet<Span> {
    let mut open = Vec::new();
    let mut tall = HashSet::default();
    for token in tokens {
        if token.kind == TokenKind::OpenBlock {
            open.push(token.span);
        } else if let Some(first) = open.pop_if(|_| token.kind == TokenKind::CloseBlock)
            && text[first.to(token.span).bytes()].contains('\n')
        {
            tall.extend([first, token.span]);
        }
    }
    tall
}

/// The formatted text so far, and where its next line would start.
struct Page<'t> {
    text: &'t str,
    out: String,
    /// For each bracket that is open, the indentation of its line and of its item.
    open: Vec<(usize, usize)>,
    /// Of the current line, in steps.
    indent: usize,
    item_indent: usize,
}

impl Page<'_> {
    fn line_ends(&self, from: usize, token: &Token) -> usize {
        self.text[from..token.span.start as usize].matches('\n').count()
    }

    /// Whether a `;` stands between two items of one line.
    fn separates(&self, previous: Option<&Token>, semicolon: &Token, next: Option<&Token>) -> bool {
        let follows_item = previous.is_some_and(|previous| {
            previous.kind != TokenKind::OpenBlock
                && self.line_ends(previous.span.end as usize, semicolon) == 0
        });
        follows_item
            && next.is_some_and(|next| {
                next.starts_item && self.line_ends(semicolon.span.end as usize, next) == 0
            })
    }

    fn new_line(&mut self, previous: &Token, token: &Token, rest: &[Token], blank_line: bool) {
        let closes = |token: &Token| matches!(token.kind, TokenKind::Close | TokenKind::CloseBlock);
        let blank_line = blank_line && previous.kind != TokenKind::OpenBlock && !closes(token);
        self.out.push_str(if blank_line { "\n\n" } else { "\n" });

        let inside = self.open.last().map_or(0, |(indent, _)| indent + 1);
        // A comment is indented like what it stands above.
        let is_code =
            |token: &&Token| !matches!(token.kind, TokenKind::Comment | TokenKind::Semicolon);
        let code = std::iter::once(token).chain(rest.iter().take(1000)).find(is_code);
        self.indent = match code {
            _ if closes(token) => inside - 1,
            Some(code) if !code.starts_item && !closes(code) => inside.max(self.item_indent + 1),
            _ => inside,
        };
        self.out.extend(std::iter::repeat_n(INDENT, self.indent));
    }

    fn write(&mut self, token: &Token) {
        let written = &self.text[token.span.bytes()];
        if token.starts_item {
            self.item_indent = self.indent;
        }
        match token.kind {
            TokenKind::Grid => return self.grid(written),
            TokenKind::Open | TokenKind::OpenArguments => {
                self.open.push((self.indent, self.item_indent));
            }
            TokenKind::OpenBlock => self.open.push((self.item_indent, self.item_indent)),
            TokenKind::Close | TokenKind::CloseBlock => {
                self.item_indent = self.open.pop().map_or(0, |(_, item_indent)| item_indent);
            }
            _ => {}
        }
        self.out.push_str(written.trim_end_matches([' ', '\t']));
    }

    fn grid(&mut self, written: &str) {
        let fenced = &written[FENCE.len()..written.len() - FENCE.len()];
        let (comment, rest) = fenced.split_once('\n').unwrap_or_default();
        let rows = rest.trim_end_matches([' ', '\t']);
        let old = &rest[rows.len()..];
        self.out.push_str(format!("{FENCE} {}", comment.trim()).trim_end());
        self.out.push('\n');
        let rows = rows.lines().map(|row| row.trim_end_matches([' ', '\t']));
        // Rows to the left of their fence stay put: only the tiles tell what their blanks mean.
        let movable = rows.clone().all(|row| row.is_empty() || row.starts_with(old));
        let new = if movable { INDENT.repeat(self.item_indent + 1) } else { old.to_owned() };
        for row in rows {
            match row.strip_prefix(old).filter(|_| !row.is_empty()) {
                Some(cells) => self.out.extend([&new, cells, "\n"]),
                None => self.out.extend([row, "\n"]),
            }
        }
        self.out.extend([&new, FENCE]);
    }
}

/// What stands between two tokens on one line.
fn gap(left: TokenKind, right: TokenKind) -> &'static str {
    use TokenKind::*;
    match (left, right) {
        (_, Comment) => "  ",
        (Dot | Range, Dot | Range) => " ",
        (Open | OpenArguments | Dot | Range | Negate, _) => "",
        (_, OpenArguments | Close | Dot | Range | Separator | Semicolon) => "",
        _ => " ",
    }
}
