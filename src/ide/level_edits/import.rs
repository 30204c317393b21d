//! Takes the boards of a collection into a document, as levels of its own.

use std::num::NonZeroUsize;

use foldhash::HashSet;

use super::list::take_name;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::language::check::{Checked, CheckedLevel, Detail, Files};
use crate::language::syntax::INDENT;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::tools::generate::keep_lone_level;
use crate::tools::load::{Input, Loaded, Overrides, load_with};

/// What came of importing a collection.
pub struct ImportedLevels {
    /// This adds each new board that could be read, even one that makes a level with errors.
    pub edit: Edit,
    /// How many levels the edit adds.
    pub count: usize,
    /// How many boards it leaves out, since the document has them already.
    pub known: usize,
    /// The rules over the collection, with what was found wrong.
    pub loaded: Loaded,
}

/// Reads a collection under the document's rules. `width` is that of boards which are written one
/// to a line.
pub fn import_levels(
    document: &Document,
    grids: Input,
    width: Option<NonZeroUsize>,
    files: &mut dyn Files,
) -> ImportedLevels {
    let rules = Input::new(document.name(), document.text());
    let overrides = Overrides { grids: Some(grids), width, ..Overrides::default() };
    let mut loaded = load_with(rules, overrides, files, Detail::Editing);
    refuse_unwritable(&mut loaded.checked);

    let mut text = match (&document.program, document.levels().first()) {
        (Some(program), Some(first)) => keep_lone_level(program, first),
        _ => String::new(),
    };
    let taken = document.levels().iter().map(|level| level.name.clone()).collect();
    let boards = &loaded.checked.levels;
    let present = plain_boards(document);
    let is_new = |board: &&CheckedLevel| grid_of(board).is_none_or(|grid| !present.contains(&grid));
    let new: Vec<&CheckedLevel> = boards.iter().filter(is_new).collect();
    let known = boards.len() - new.len();
    let levels = boards_as_levels(new, taken);
    text += &levels.concat();
    ImportedLevels { edit: document.append(&text), count: levels.len(), known, loaded }
}

/// The grids of the levels that are no more than a board, as those of a collection are. Their names
/// and their tests may have changed since they were imported.
fn plain_boards(document: &Document) -> HashSet<String> {
    let decls = document.program.iter().flat_map(|program| program.decls());
    let blocks = decls.filter(|decl| matches!(decl.kind, DeclKind::Level { .. }));
    let is_plain = |decl: &Decl| {
        matches!(decl.kind, DeclKind::Grid(_) | DeclKind::Expect(_) | DeclKind::About(_))
    };
    let mut grids = HashSet::default();
    for (block, level) in blocks.zip(document.levels()) {
        if block.flattened().iter().all(is_plain) {
            grids.extend(grid_of(level));
        }
    }
    grids
}

/// A level's board, written as it would be imported.
fn grid_of(level: &CheckedLevel) -> Option<String> {
    let draft = level.draft.as_ref().filter(|draft| draft.drawing.area() > 0)?;
    Some(draft.write(&draft.drawing, INDENT))
}

/// The text of a level for each board of a collection that could be read. None has a name that is
/// `taken`.
pub fn boards_as_levels<'a>(
    boards: impl IntoIterator<Item = &'a CheckedLevel>,
    mut taken: HashSet<String>,
) -> Vec<String> {
    let mut levels = Vec::new();
    for board in boards {
        let Some(draft) = &board.draft else { continue };
        let name = take_name(&board.name, &mut taken);
        let grid = draft.write(&draft.drawing, INDENT);
        levels.push(format!("\nlevel \"{name}\" {{\n{INDENT}{grid}\n}}\n"));
    }
    levels
}

/// Puts an error in place of each board that no `grid` can draw, as a table's blanks can make it.
fn refuse_unwritable(checked: &mut Checked) {
    for level in &mut checked.levels {
        if let Some(cause) = level.draft.as_ref().and_then(|draft| draft.why_unwritable()) {
            let message =
                format!("\"{}\" cannot be written as a `grid`, since {cause}", level.name);
            let error = Diagnostic::error(Code::BadGrid, level.span, message)
                .help("use a visible symbol in place of blanks");
            checked.diagnostics.push(error);
            level.draft = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits::Limits;
    use crate::ide::best_cost;
    use crate::language::check::NoFiles;
    use crate::tools::import::example;

    fn costs_after(text: &str, name: &str, grids: &str) -> Vec<String> {
        let document = Document::of(text);
        let import = import_levels(&document, Input::new(name, grids), None, &mut NoFiles);
        let cost = |checked: &CheckedLevel| {
            format!(
                "{}: {}",
                checked.name,
                best_cost(checked.level.as_ref().unwrap(), &Limits::default()).text
            )
        };
        document
            .edited(&import.edit, &mut NoFiles)
            .levels()
            .iter()
            .map(cost)
            .collect()
    }

    #[test]
    fn boards_become_levels_after_the_others() {
        let grids = "A \"shed\"\r\n\r\n  #######\r\n  #p b .#\r\n  #######\r\n";
        let costs = costs_after(example("sokoban").unwrap().text, "yard.sok", grids);
        assert_eq!(costs, ["Doorway: best cost 12", "A 'shed': best cost 3"]);
    }

    #[test]
    fn a_board_that_is_there_already_is_left_out() {
        let import = |document: &Document, grids: &str| {
            import_levels(document, Input::new("yard.sok", grids), None, &mut NoFiles)
        };
        let shed = "#####\n#@$.#\n#####\n";
        let rules = Document::of(example("sokoban").unwrap().text);
        let once = rules.edited(&import(&rules, shed).edit, &mut NoFiles);
        let again = import(&once, &format!("{shed}\n######\n#@ $.#\n######\n"));
        assert_eq!((again.count, again.known), (1, 1));
    }

    #[test]
    fn a_table_becomes_a_level_unless_a_grid_would_lose_its_blanks() {
        let text =
            "tile ' ', '.'\npiece p\nmove go(d: dir) { step p d }\nstart (1, 1)\ngoal (rows, cols)";
        assert_eq!(costs_after(text, "a.csv", ",.,\n,,\n.,,.\n"), ["1: best cost 4"]);

        let grids = Input::new("a.csv", ".,., \n.,.,\n");
        let import = import_levels(&Document::of(text), grids, None, &mut NoFiles);
        assert_eq!(import.count, 0);
        assert!(import.loaded.checked.diagnostics[0].message.contains("last column"));
    }

    #[test]
    fn a_file_that_was_one_level_keeps_it() {
        let text = "tile '.'\npiece p\nmove go(d: dir) { step p d }\nstart (1, 1)\ngoal (rows, cols)\ngrid 2 x 2 of '.'";
        assert_eq!(costs_after(text, "a.txt", "....\n"), ["1: best cost 2", "1 (2): best cost 3"]);
    }
}
