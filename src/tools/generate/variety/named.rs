//! What the words of `--vary` mean in one level.

use unicode_segmentation::UnicodeSegmentation;

use super::background::background;
use super::{Variety, variable_names};
use crate::base::diagnostic::{closest, either};
use crate::base::unicode::composed;
use crate::language::check::{CellRole, Draft};
use crate::language::model::{Level, Pattern, Symbol};
use crate::language::syntax::ast::PictureForm;
use crate::tools::redrawing::{drawable_symbols, holds};

impl Variety {
    /// What some words allow to change. The error is a clause for the user.
    pub fn named(words: &[String], draft: &Draft, level: &Level) -> Result<Variety, String> {
        let mut variety = Variety { keeps_outer_wall: true, is_chosen: true, ..Variety::default() };
        for word in words {
            if !level.rules.is_boardless {
                variety.add_word(word, draft, level)?;
            } else if !variety.add_name(word, draft, level)? {
                return Err(not_a_variable(word, level));
            }
        }
        Ok(variety)
    }

    /// A word that is a name, but also a run of symbols that are drawn or declared, means the
    /// symbols.
    fn add_word(&mut self, word: &str, draft: &Draft, level: &Level) -> Result<(), String> {
        let lattice = level.board.lattice();
        if word == "turns" {
            self.turns = true;
            return Ok(());
        }
        if word == "walls" {
            if lattice.pattern != Pattern::Square {
                return Err("`--vary walls` needs a square board: no other has thin walls".into());
            }
            self.walls = true;
            return Ok(());
        }
        let mut symbols = symbols_in(word, draft);
        symbols.retain(|symbol| !symbol.is_gap_in(lattice));
        let is_drawn = |symbol: &Symbol| draft.drawing.symbols.contains(symbol);
        let are_symbols = symbols
            .iter()
            .all(|symbol| is_drawn(symbol) || draft.blueprint.names(*symbol));
        if !are_symbols && self.add_name(word, draft, level)? {
            return Ok(());
        }
        let is_unknown =
            |symbol: &&Symbol| !is_drawn(symbol) && !draft.blueprint.has_tile(**symbol);
        if let Some(&unknown) = symbols.iter().find(is_unknown) {
            return Err(not_a_symbol(word, unknown, level));
        }
        self.symbols.extend(&symbols);
        Ok(())
    }

    /// Says whether the word is the name of something that can vary.
    fn add_name(&mut self, word: &str, draft: &Draft, level: &Level) -> Result<bool, String> {
        let wanted = composed(word);
        let rules = &level.rules;
        if let Some((_, owner)) = rules.owners().find(|(name, _)| *name == wanted) {
            self.pieces.push(owner);
        } else if let Some((_, name)) = variable_names(level).find(|(name, _)| *name == wanted) {
            self.variables.push(name);
        } else if let Some(tag) = rules.tags.iter().position(|tag| tag.text == wanted) {
            self.add_tag(tag, word, draft, level)?;
        } else if word == "goal" && !rules.is_boardless {
            let cells = draft.blueprint.written_cells();
            if !cells.iter().any(|cell| cell.role == CellRole::Goal) {
                return Err("`--vary goal` needs a goal that is one cell, such as `goal (3, 3)`; \
                            if it is a tag, name the tag"
                    .into());
            }
            self.goal = true;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The tiles with a tag change places with each other, and with the plain ground.
    fn add_tag(
        &mut self,
        tag: usize,
        word: &str,
        draft: &Draft,
        level: &Level,
    ) -> Result<(), String> {
        let blueprint = &draft.blueprint;
        let mut symbols = drawable_symbols(draft);
        symbols.retain(|&symbol| {
            !holds(blueprint, symbol) && blueprint.tags_of(symbol).contains(&tag)
        });
        if symbols.is_empty() {
            return Err(format!(
                "`--vary` names `{word}`, but no symbol has that tag and holds nothing"
            ));
        }
        self.moving.extend(symbols);
        self.moving.push(background(draft, level, &[]));
        Ok(())
    }
}

fn not_a_variable(word: &str, level: &Level) -> String {
    let names: Vec<String> = variable_names(level).map(|(name, _)| format!("`{name}`")).collect();
    let problem = format!("`--vary` names `{word}`, which is no variable");
    if names.is_empty() {
        return format!("{problem}, and this level has no board");
    }
    format!("{problem}; this level has no board, so give {}", either(names.into_iter()))
}

fn not_a_symbol(word: &str, unknown: Symbol, level: &Level) -> String {
    let owners = level.rules.owners().map(|(name, _)| name);
    let variables = variable_names(level).map(|(name, _)| name);
    let tags = level.rules.tags.iter().map(|tag| tag.text.as_str());
    let help = match closest(word, owners.chain(variables).chain(tags)) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "give symbols, the name of a piece, a group, a tag or a variable, \
                 `goal`, `turns` or `walls`"
            .into(),
    };
    format!("`--vary` names {}, which no tile declares; {help}", unknown.quoted())
}

/// Splits a text into symbols in the way that the level's grid is split.
fn symbols_in(text: &str, draft: &Draft) -> Vec<Symbol> {
    if draft
        .text
        .as_ref()
        .is_some_and(|grid| grid.form == PictureForm::Words)
    {
        text.split_whitespace().map(Symbol::new).collect()
    } else {
        text.graphemes(true).map(Symbol::new).collect()
    }
}
