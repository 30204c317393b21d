//! The canonical layout. It changes blanks, indentation, blank lines and where braces stand, and
//! keeps other line breaks.

use foldhash::HashSet;

use super::grammar::FENCE;
use super::parse::{Parsed, parse_lossless};
use super::token::{Token, TokenKind};
use crate::base::diagnostic::{Diagnostic, FileId, Sources, Span};

/// One step of indentation.
pub const INDENT: &str = "    ";

/// How many tokens past a comment are searched for the code that it stands above. Without a bound,
/// a long run of comments would take quadratic time.
const COMMENT_LOOKAHEAD: usize = 1000;

/// The formatted text, or the file's syntax errors.
pub fn format(sources: &Sources, file: FileId) -> Result<String, Vec<Diagnostic>> {
    let Parsed { mut tokens, diagnostics, .. } = parse_lossless(sources, file);
    if !diagnostics.is_empty() {
        return Err(diagnostics);
    }
    tokens.retain(|token| token.kind != TokenKind::Blank);
    let text = sources.get(file).text.as_str();
    let mut printer = SourcePrinter {
        text,
        out: String::with_capacity(text.len()),
        tall_braces: tall_braces(text, &tokens),
        open: Vec::new(),
        indent: 0,
        item_indent: 0,
    };
    printer.print(&tokens);
    Ok(printer.out)
}

/// The braces of blocks that have more than one line.
fn tall_braces(text: &str, tokens: &[Token]) -> HashSet<Span> {
    let mut open = Vec::new();
    let mut tall = HashSet::default();
    for token in tokens {
        if token.kind == TokenKind::OpenBlock {
            open.push(token.span);
        } else if token.kind == TokenKind::CloseBlock
            && let Some(first) = open.pop()
            && text[first.to(token.span).bytes()].contains('\n')
        {
            tall.extend([first, token.span]);
        }
    }
    tall
}

/// The formatted text so far, and where its next line would start.
struct SourcePrinter<'t> {
    text: &'t str,
    out: String,
    /// The braces of blocks that have more than one line. No item shares a line with their insides.
    tall_braces: HashSet<Span>,
    /// The brackets that are open, the innermost last.
    open: Vec<OpenBracket>,
    /// The indentation of the current line, in steps of `INDENT`.
    indent: usize,
    /// The indentation of the line on which the current item began.
    item_indent: usize,
}

/// The indentation to go back to when a bracket closes.
struct OpenBracket {
    /// That of a line which starts with the closing bracket. The lines within are one step further.
    indent: usize,
    /// That of the item which the bracket is part of.
    item_indent: usize,
}

impl SourcePrinter<'_> {
    /// Prints a whole file from its tokens, which must hold no blanks.
    fn print(&mut self, tokens: &[Token]) {
        let mut last_printed: Option<&Token> = None;
        for (index, token) in tokens.iter().enumerate() {
            let rest = &tokens[index + 1..];
            if token.kind == TokenKind::Semicolon
                && !self.separates(last_printed, token, rest.first())
            {
                continue;
            }
            if let Some(previous) = last_printed {
                if self.line_ends(previous, token) > 0 || self.must_break(previous, token) {
                    // A line that held only a dropped `;` does not become a blank line.
                    let blank_line = self.line_ends(&tokens[index - 1], token) > 1;
                    self.new_line(previous, token, rest, blank_line);
                } else {
                    self.out.push_str(gap(previous.kind, token.kind));
                }
            }
            self.write(token);
            last_printed = Some(token);
        }
        if last_printed.is_some() {
            self.out.push('\n');
        }
    }

    /// Whether a tall block's brace puts two tokens on different lines. A comment may stay beside a
    /// `{`.
    fn must_break(&self, previous: &Token, token: &Token) -> bool {
        let is_tall =
            |brace: &Token, kind| brace.kind == kind && self.tall_braces.contains(&brace.span);
        is_tall(token, TokenKind::CloseBlock)
            || token.kind != TokenKind::Comment && is_tall(previous, TokenKind::OpenBlock)
    }

    /// How many line ends the source has between two tokens.
    fn line_ends(&self, before: &Token, after: &Token) -> usize {
        let between = &self.text[before.span.end as usize..after.span.start as usize];
        between.matches('\n').count()
    }

    /// Whether a `;` stands between two items of one line.
    fn separates(&self, previous: Option<&Token>, semicolon: &Token, next: Option<&Token>) -> bool {
        let Some(previous) = previous else { return false };
        let Some(next) = next else { return false };
        previous.kind != TokenKind::OpenBlock
            && self.line_ends(previous, semicolon) == 0
            && next.starts_item
            && self.line_ends(semicolon, next) == 0
    }

    /// Ends the line, and indents the next for `token`, which `rest` follows.
    fn new_line(&mut self, previous: &Token, token: &Token, rest: &[Token], blank_line: bool) {
        let closes = |token: &Token| matches!(token.kind, TokenKind::Close | TokenKind::CloseBlock);
        // A block neither starts nor ends with a blank line.
        let blank_line = blank_line && previous.kind != TokenKind::OpenBlock && !closes(token);
        self.out.push_str(if blank_line { "\n\n" } else { "\n" });

        let inside = self.open.last().map_or(0, |bracket| bracket.indent + 1);
        // A comment is indented like what it stands above.
        let is_code =
            |token: &&Token| !matches!(token.kind, TokenKind::Comment | TokenKind::Semicolon);
        let code = std::iter::once(token)
            .chain(rest.iter().take(COMMENT_LOOKAHEAD))
            .find(is_code);
        self.indent = match code {
            _ if closes(token) => inside - 1,
            // The further lines of an item are indented past its first.
            Some(code) if !code.starts_item && !closes(code) => inside.max(self.item_indent + 1),
            _ => inside,
        };
        self.out.extend(std::iter::repeat_n(INDENT, self.indent));
    }

    /// Writes a token, and keeps track of the brackets that are open.
    fn write(&mut self, token: &Token) {
        let written = &self.text[token.span.bytes()];
        if token.starts_item {
            self.item_indent = self.indent;
        }
        let item_indent = self.item_indent;
        match token.kind {
            TokenKind::Grid => return self.write_grid(written),
            TokenKind::Open | TokenKind::OpenArguments => {
                self.open.push(OpenBracket { indent: self.indent, item_indent });
            }
            // A block's `}` lines up with its item, however many lines the head takes.
            TokenKind::OpenBlock => {
                self.open.push(OpenBracket { indent: item_indent, item_indent });
            }
            TokenKind::Close | TokenKind::CloseBlock => {
                self.item_indent = self.open.pop().map_or(0, |bracket| bracket.item_indent);
            }
            _ => {}
        }
        self.out.push_str(written.trim_end_matches([' ', '\t']));
    }

    /// Writes a grid, and moves its rows and its closing fence together to one step past its item.
    fn write_grid(&mut self, written: &str) {
        let fenced = &written[FENCE.len()..written.len() - FENCE.len()];
        let (comment, rest) = fenced.split_once('\n').unwrap_or_default();
        let rows = rest.trim_end_matches([' ', '\t']);
        let old_indent = &rest[rows.len()..];
        self.out.push_str(format!("{FENCE} {}", comment.trim()).trim_end());
        self.out.push('\n');
        let rows = rows.lines().map(|row| row.trim_end_matches([' ', '\t']));
        // Rows to the left of their fence stay put: only the tiles tell what their blanks mean.
        let movable = rows.clone().all(|row| row.is_empty() || row.starts_with(old_indent));
        let new_indent =
            if movable { INDENT.repeat(self.item_indent + 1) } else { old_indent.to_owned() };
        for row in rows {
            match row.strip_prefix(old_indent) {
                Some(cells) if !row.is_empty() => self.out.extend([&new_indent, cells, "\n"]),
                _ => self.out.extend([row, "\n"]),
            }
        }
        self.out.extend([&new_indent, FENCE]);
    }
}

/// What stands between two tokens on one line.
fn gap(left: TokenKind, right: TokenKind) -> &'static str {
    use TokenKind::*;
    match (left, right) {
        (_, Comment) => "  ",
        // Dots that touched would be read as other tokens.
        (Dot | Range, Dot | Range) => " ",
        (Open | OpenArguments | Dot | Range | Negate, _) => "",
        (_, OpenArguments | Close | Dot | Range | Separator | Semicolon) => "",
        _ => " ",
    }
}
