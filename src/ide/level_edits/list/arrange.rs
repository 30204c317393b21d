//! Makes one change to the list of levels. A level takes its comments with it wherever it goes.

use std::ops::Range;

use foldhash::HashSet;

use super::enclose::enclosed;
use super::fresh::fresh_level;
use super::names::{numbered, stem, take_name};
use crate::base::diagnostic::Sources;
use crate::ide::document::Document;
use crate::ide::level_edits::passage::{
    closes_line, cut_out, indentation, opens_line, with_its_comments,
};
use crate::language::check::Files;
use crate::language::syntax::ast::{Decl, DeclKind, Word};
use crate::language::syntax::parse;
use crate::tools::load::Input;

const UNCLEAR_END: &str = "It is not clear where this level ends. Close its `{` first.";

/// What is done with the level in hand.
#[derive(Clone, Copy)]
pub enum ListChange<'a> {
    /// Adds a level after all others, which is like this one but has an empty board.
    Add,
    Duplicate,
    Rename(&'a str),
    /// Puts it at this index.
    MoveTo(usize),
    Delete,
}

/// A file after a change, and the level that is then in hand.
pub struct Rearranged {
    pub text: String,
    pub index: usize,
    /// Where that level starts in `text`.
    pub offset: usize,
}

/// A `level` as it is written.
struct ListedLevel<'d> {
    name: &'d Word,
    decl: &'d Decl,
}

fn listed(decls: &[Decl]) -> Vec<ListedLevel<'_>> {
    let mut levels = Vec::new();
    for decl in decls {
        if let DeclKind::Level { name, .. } = &decl.kind {
            levels.push(ListedLevel { name, decl });
        }
    }
    levels
}

/// Changes the level with this index. The error is a sentence for the user.
pub fn arrange(
    document: &Document,
    index: usize,
    change: ListChange,
    files: &mut dyn Files,
) -> Result<Rearranged, String> {
    let decls = document.program.as_ref().ok_or("This file is not text.")?.decls();
    let levels = listed(decls);
    if levels.is_empty()
        && let Some(lone) = document.levels().first()
    {
        let text = enclosed(document, decls, &lone.name);
        let with_block = Document::new(Input::new(document.name(), text), files);
        let has_block = with_block
            .program
            .as_ref()
            .is_some_and(|new| !listed(new.decls()).is_empty());
        if !has_block {
            return Err("Mend the syntax errors first.".into());
        }
        return arrange(&with_block, index, change, files);
    }

    let count = levels.len();
    let list = LevelList { text: document.text(), levels };
    match change {
        ListChange::Add => {
            let name = numbered(count, &list.names());
            let block = fresh_level(document, index, &name, files);
            read_back(list.with_last(&block), count + 1, count)
        }
        _ if index >= count => Err("There is no such level.".into()),
        ListChange::Duplicate => read_back(list.with_copy_of(index), count + 1, index + 1),
        ListChange::Rename(name) => read_back(list.renamed(index, name)?, count, index),
        ListChange::MoveTo(place) => {
            let place = place.min(count - 1);
            read_back(list.moved(index, place), count, place)
        }
        // With no block left, a shared grid would become a level, and no new one would have a model.
        ListChange::Delete if count == 1 => {
            Err("This is the only level. Add another before you delete it.".into())
        }
        ListChange::Delete => read_back(list.without(index), count - 1, index.min(count - 2)),
    }
}

/// A block that is never closed may swallow what is put after it, so the levels are counted again.
fn read_back(text: String, count: usize, index: usize) -> Result<Rearranged, String> {
    let mut sources = Sources::default();
    let file = sources.add("", text.clone());
    let (tree, _) = parse(&sources, file);
    let levels = listed(&tree.decls);
    if levels.len() != count {
        return Err(UNCLEAR_END.into());
    }
    Ok(Rearranged { text, index, offset: levels[index].decl.span.start as usize })
}

/// A file's text and its levels. Each method gives another text.
struct LevelList<'d> {
    text: &'d str,
    levels: Vec<ListedLevel<'d>>,
}

impl LevelList<'_> {
    fn names(&self) -> HashSet<String> {
        self.levels.iter().map(|level| level.name.text.clone()).collect()
    }

    fn passage(&self, index: usize) -> Range<usize> {
        with_its_comments(self.text, self.levels[index].decl.span.bytes())
    }

    fn with_last(&self, block: &str) -> String {
        match self.levels.len().checked_sub(1) {
            Some(last) => self.with_after(last, block),
            None => format!("{}\n\n{block}\n", self.text.trim_end()),
        }
    }

    fn with_after(&self, index: usize, block: &str) -> String {
        let passage = self.passage(index);
        let indent = indentation(self.text, passage.start);
        let (before, after) = self.text.split_at(passage.end);
        format!("{before}\n\n{indent}{block}{after}")
    }

    fn with_copy_of(&self, index: usize) -> String {
        let ListedLevel { name, decl } = self.levels[index];
        let new_name = take_name(stem(&name.text), &mut self.names());
        let body = &self.text[name.span.end as usize..decl.span.end as usize];
        self.with_after(index, &format!("level \"{new_name}\"{body}"))
    }

    fn renamed(&self, index: usize, wanted: &str) -> Result<String, String> {
        let wanted = wanted.replace(char::is_control, " ");
        if wanted.trim().is_empty() {
            return Err("A level needs a name.".into());
        }
        let old = self.levels[index].name;
        let mut taken = self.names();
        taken.remove(&old.text);
        let name = take_name(wanted.trim(), &mut taken);
        let mut text = self.text.to_owned();
        text.replace_range(old.span.bytes(), &format!("\"{name}\""));
        Ok(text)
    }

    /// The levels change places, and all that stands between them stays where it is.
    fn moved(&self, from: usize, to: usize) -> String {
        let mut order: Vec<usize> = (0..self.levels.len()).collect();
        order.remove(from);
        order.insert(to, from);

        let mut text = String::new();
        let mut copied = 0;
        for (place, index) in order.into_iter().enumerate() {
            let gap = self.passage(place);
            let passage = self.passage(index);
            let block = self.levels[index].decl.span.bytes();
            text += &self.text[copied..gap.start];
            // A comment needs its line's end, even where several levels have shared one line.
            if passage.start < block.start && !opens_line(self.text, gap.start) {
                text.push('\n');
            }
            text += &self.text[passage.clone()];
            if passage.end > block.end && !closes_line(self.text, gap.end) {
                text.push('\n');
            }
            copied = gap.end;
        }
        text + &self.text[copied..]
    }

    fn without(&self, index: usize) -> String {
        let mut text = self.text.to_owned();
        cut_out(&mut text, self.passage(index));
        text
    }
}
