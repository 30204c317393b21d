//! Where in a program the cursor is: in which blocks, and after which words of its item.
//!
//! The line that is being typed is seldom whole, and so has no tree. This reads the tokens before
//! the cursor instead.

use crate::base::diagnostic::Span;
use crate::ide::document::Document;
use crate::language::check::{BuiltIn, NameKind, Referent, Role};
use crate::language::syntax::ItemKind;
use crate::language::syntax::token::{Token, TokenKind};

/// A token that is neither a blank nor a comment, with its text.
#[derive(Clone, Copy)]
pub struct Lexeme<'d> {
    pub text: &'d str,
    pub kind: TokenKind,
    pub span: Span,
}

/// The file, or a block that is open at the cursor.
pub struct Enclosing<'d> {
    pub holds: ItemKind,
    /// Its last item so far. What stood between brackets that are closed again is left out, except
    /// for parameters.
    pub item: Vec<Lexeme<'d>>,
    /// Where in `item` each open bracket is.
    brackets: Vec<usize>,
    /// What its earlier `let` and `var` statements have declared.
    locals: Vec<Lexeme<'d>>,
    /// The first word of the item whose block has just ended, or the `else` after that.
    pub follows: &'d str,
    /// Whether a line has ended since the last lexeme.
    pub is_on_new_line: bool,
}

/// All that is open at the cursor.
pub struct CursorContext<'d> {
    /// The file comes first. The item of each is the head of the next.
    outer: Vec<Enclosing<'d>>,
    pub inner: Enclosing<'d>,
}

impl<'d> CursorContext<'d> {
    /// The context of a word that starts at `offset`.
    pub fn at(document: &'d Document, offset: usize) -> Self {
        let mut context = Self { outer: Vec::new(), inner: Enclosing::of(ItemKind::Declaration) };
        for token in document.tokens_before(offset) {
            // A run of blanks may go on past the cursor, and into the next line.
            let bytes = token.span.bytes();
            context.read(token, &document.text()[bytes.start..bytes.end.min(offset)]);
        }
        context.inner.end_line();
        context
    }

    /// The first word of each block's head, from the outside in.
    pub fn heads(&self) -> impl Iterator<Item = &Lexeme<'d>> {
        self.outer.iter().filter_map(|block| block.item.first())
    }

    /// Whether the item at the cursor, or one around it, opens with this word.
    pub fn is_within(&self, opener: &str) -> bool {
        self.inner.opener() == opener || self.heads().any(|head| head.text == opener)
    }

    /// The declarations of the locals in sight, the nearest block's first.
    pub fn locals(&self) -> Vec<Lexeme<'d>> {
        let mut locals = Vec::new();
        for block in [&self.inner].into_iter().chain(self.outer.iter().rev()) {
            locals.extend(block.bound_names());
            locals.extend(&block.locals);
        }
        locals
    }

    /// What a name would stand for here, by its declaration. This serves where the checker has not
    /// looked, as in a line that is half typed.
    pub fn look_up(&self, document: &'d Document, name: &str) -> Option<&'d Referent> {
        if let Some(local) = self.locals().iter().find(|local| local.text == name) {
            return document.referent(local.span);
        }
        let mut referents = document.checked.mentions.iter().map(|mention| &mention.referent);
        referents.find(|referent| {
            let Referent::Declared { kind, at, .. } = **referent else { return false };
            let is_global =
                !matches!(kind, NameKind::Local | NameKind::Move | NameKind::PieceVariable);
            is_global && document.sources.text(at) == name
        })
    }

    fn read(&mut self, token: &Token, text: &'d str) {
        match token.kind {
            TokenKind::Blank => self.inner.is_on_new_line |= text.contains('\n'),
            TokenKind::Comment => {}
            TokenKind::Semicolon => {
                self.inner.end_item();
                self.inner.is_on_new_line = true;
            }
            kind => {
                if token.starts_item {
                    self.start_item(kind, text);
                } else if !matches!(text, "then" | "else" | "{") {
                    self.inner.end_line();
                }
                self.inner.is_on_new_line = false;
                self.take(Lexeme { text, kind, span: token.span });
            }
        }
    }

    /// Where the parser found an item, whatever a mistake before it has left open is over.
    fn start_item(&mut self, kind: TokenKind, word: &str) {
        let is_declaration = kind == TokenKind::Keyword && ItemKind::Declaration.opens_with(word);
        while is_declaration && !self.may_hold(word) && self.leave_block() {}
        self.inner.end_item();
    }

    fn may_hold(&self, opener: &str) -> bool {
        self.inner.holds.opens_with(opener) && (opener != "level" || self.outer.is_empty())
    }

    fn take(&mut self, lexeme: Lexeme<'d>) {
        let block = &mut self.inner;
        match lexeme.text {
            "{" if let Some(holds) = block.opened_by_brace() => {
                let around = std::mem::replace(block, Enclosing::of(holds));
                self.outer.push(around);
                self.inner.is_on_new_line = true;
            }
            "}" if block.bracket() != "{" => {
                self.leave_block();
            }
            "(" | "[" | "{" => {
                block.brackets.push(block.item.len());
                block.item.push(lexeme);
            }
            ")" | "]" | "}" => block.close_bracket(lexeme),
            "else" if block.item.is_empty() => block.follows = "else",
            _ => block.item.push(lexeme),
        }
    }

    /// Returns false outside all blocks.
    fn leave_block(&mut self) -> bool {
        let Some(around) = self.outer.pop() else { return false };
        self.inner = around;
        let opener = self.inner.opener();
        self.inner.end_item();
        self.inner.follows = opener;
        true
    }
}

impl<'d> Enclosing<'d> {
    fn of(holds: ItemKind) -> Self {
        Self {
            holds,
            item: Vec::new(),
            brackets: Vec::new(),
            locals: Vec::new(),
            follows: "",
            is_on_new_line: true,
        }
    }

    /// The text of a lexeme of the item, or nothing if there is none.
    fn text(&self, index: usize) -> &'d str {
        self.item.get(index).map_or("", |lexeme| lexeme.text)
    }

    /// The item's first word.
    pub fn opener(&self) -> &'d str {
        self.text(0)
    }

    /// The word or mark before the cursor.
    pub fn previous(&self) -> &'d str {
        self.item.last().map_or("", |lexeme| lexeme.text)
    }

    /// The innermost open bracket.
    pub fn bracket(&self) -> &'d str {
        self.brackets.last().map_or("", |&index| self.text(index))
    }

    /// Whether the innermost open bracket is that after the name of a move, a def or an action.
    pub fn is_in_parameters(&self) -> bool {
        self.has_parameters() && self.brackets == [2]
    }

    fn has_parameters(&self) -> bool {
        matches!(self.opener(), "move" | "def" | "action") && self.text(2) == "("
    }

    /// Whether the item so far ends in something that must be followed by a value.
    pub fn awaits_operand(&self) -> bool {
        let is_operator = |last: &Lexeme| last.kind == TokenKind::Operator;
        self.item.last().is_some_and(is_operator)
            || matches!(self.previous(), "," | "and" | "or" | "not" | "in" | "then" | "else")
    }

    fn end_line(&mut self) {
        let goes_on = !self.brackets.is_empty() || self.awaits_operand();
        if self.is_on_new_line && !goes_on && !self.item.is_empty() {
            self.end_item();
        }
    }

    fn end_item(&mut self) {
        if self.holds == ItemKind::Statement && matches!(self.opener(), "let" | "var") {
            self.locals.extend(self.item.get(1));
        }
        self.item.clear();
        self.brackets.clear();
        self.follows = "";
    }

    fn close_bracket(&mut self, bracket: Lexeme<'d>) {
        let keeps_contents = self.is_in_parameters();
        if let Some(open) = self.brackets.pop()
            && !keeps_contents
        {
            self.item.truncate(open + 1);
        }
        self.item.push(bracket);
    }

    /// What the block holds that a `{` would open here. It is `None` for a set and for an enum.
    fn opened_by_brace(&self) -> Option<ItemKind> {
        if !self.brackets.is_empty() || self.awaits_operand() {
            return None;
        }
        match self.opener() {
            "level" => Some(ItemKind::Declaration),
            "tile" | "at" | "link" => Some(ItemKind::Property),
            "look" => Some(ItemKind::LookProperty),
            "piece" | "pieces" => Some(ItemKind::PieceVariable),
            "move" | "action" | "after" | "def" | "if" | "for" | "repeat" | "while" | "try"
            | "together" => Some(ItemKind::Statement),
            _ => (self.item.is_empty() && self.follows == "else").then_some(ItemKind::Statement),
        }
    }

    /// The parameters of the item, and the names that its loops, quantifiers and regions bind.
    fn bound_names(&self) -> Vec<Lexeme<'d>> {
        let mut names: Vec<Lexeme> = Vec::new();
        for (index, &lexeme) in self.item.iter().enumerate().skip(1) {
            let is_in_quantifier =
                || index > 1 && BuiltIn::find(&[Role::Quantifier], self.text(index - 2)).is_some();
            let is_bound = match (self.text(index - 1), self.text(index + 1)) {
                ("(" | ",", ":") => self.has_parameters(),
                ("for" | "pushing", "in") => true,
                ("(", "in") => is_in_quantifier(),
                (",", "in") => !names.is_empty(),
                (",", "->") | ("->", ":") => !self.brackets.is_empty(),
                _ => false,
            };
            if is_bound {
                names.push(lexeme);
            }
        }
        names
    }
}
