//! Runs the generator on a level of a document, and offers what it finds as edits.

use super::rewrite::{Revision, replacements};
use crate::base::diagnostic::Span;
use crate::base::limits::{Limit, Limits};
use crate::ide::document::Document;
use crate::ide::edit::Edit;
use crate::language::check::{CheckedLevel, Files};
use crate::language::model::Level;
use crate::solve::Solution;
use crate::tools::expectations::unmet_lines;
use crate::tools::generate::{
    Aim, Commission, Find, LevelWriter, NewLevel, Tally, Variety, Workshop, best_level, formatted,
    free_names, solved_alike,
};

/// The best level so far. Both edits have been read back, and solved to the same answer.
pub struct Improvement<'a> {
    pub level: &'a Level,
    pub find: &'a Find,
    /// This adds it after the other levels.
    pub addition: Edit,
    /// This puts it in place of the original, whose span it has. Only the lines that must change
    /// do.
    pub replacement: Edit,
}

/// Which level is to be improved, and how.
#[derive(Clone, Copy)]
pub struct ImproveRequest<'a> {
    /// The level's place among the document's levels.
    pub level: usize,
    pub variety: &'a Variety,
    pub aim: &'a Aim,
}

/// Gives `keep` each level that is the best so far. The result is `None` if nothing can vary, and
/// otherwise has the limit that ended the work early, if one did.
pub fn improve(
    document: &Document,
    request: ImproveRequest,
    limits: &Limits,
    tally: &Tally,
    files: &mut dyn Files,
    mut keep: impl FnMut(Improvement),
) -> Option<Option<Limit>> {
    let ImproveRequest { level, variety, aim } = request;
    let sources = &document.sources;
    let program = document.program.as_ref()?;
    let original = document.levels().get(level)?;
    let workshop =
        Workshop::new(original.draft.as_deref()?, original.level.as_ref()?, variety).ok()?;
    let unchanged = Revision::new(document, level)?;

    let lines = original.level.as_ref()?.expected.lines_that_may_fail();
    let binding_lines: &[Span] = &lines.filter(|&line| !unchanged.owns(line)).collect::<Vec<_>>();
    let name = &free_names(program, &original.name).next()?;
    let needs = &aim.needed_names();

    // A level is offered only if both edits, when they are read back, give the answer that was
    // found.
    let offer = |find: &Find, limits: &Limits| {
        let Find { design, solution, .. } = find;
        let unmet = &unmet_lines(&find.level, sources, limits)?;
        let new = NewLevel { name, design, solution, unmet, needs };
        let rough = LevelWriter { sources, program, original, levels: &[new] }.as_addition();
        let Some(text) = formatted(rough) else { return Ok(false) };
        let addition = document.append(&format!("\n{text}"));
        let added = document.edited(&addition, files);
        if faithful(added.levels().last(), solution, limits)?.is_none() {
            return Ok(false);
        }
        for replacement in replacements(&unchanged, &new, files) {
            let replaced = document.edited(&replacement, files);
            if let Some(level) = faithful(replaced.levels().get(level), solution, limits)? {
                keep(Improvement { level, find, addition, replacement });
                return Ok(true);
            }
        }
        Ok(false)
    };
    let commission = Commission { workshop: &workshop, aim, sources, binding_lines, limits, tally };
    Some(best_level(&commission, offer).err())
}

/// A level that was read back, if it has the answer that the generator found.
fn faithful<'d>(
    read: Option<&'d CheckedLevel>,
    solution: &Solution,
    limits: &Limits,
) -> Result<Option<&'d Level>, Limit> {
    let Some(level) = read.and_then(|checked| checked.level.as_ref()) else { return Ok(None) };
    Ok(solved_alike(level, solution, limits)?.then_some(level))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::best_cost;
    use crate::language::check::NoFiles;
    use crate::tests::fixtures::plain_aim;

    const RULES: &str = "tile '.'\ntile '#' wall\npiece p\nmove go(d: dir) { step p d }\nstart (1, 1)\ngoal (1, 3)\n";

    /// The replacement and the addition that the generator ends with.
    fn best_edits(document: &Document) -> [Edit; 2] {
        let mut best = None;
        let variety = Variety { symbols: vec!['.'.into(), '#'.into()], ..Variety::default() };
        let aim = plain_aim(500);
        let keep = |new: Improvement| best = Some([new.replacement, new.addition]);
        let request = ImproveRequest { level: 0, variety: &variety, aim: &aim };
        let ending =
            improve(document, request, &Limits::default(), &Tally::default(), &mut NoFiles, keep);
        assert_eq!(ending, Some(None));
        best.unwrap()
    }

    /// The levels after the replacement, and after the addition.
    fn improved(rest: &str) -> [Vec<String>; 2] {
        let document = Document::of(&format!("{RULES}{rest}"));
        best_edits(&document).map(|edit| {
            let edited = document.edited(&edit, &mut NoFiles);
            let levels = edited.levels().iter().map(|checked| checked.level.as_ref().unwrap());
            levels
                .map(|level| {
                    format!("{}: {}", level.name, best_cost(level, &Limits::default()).text)
                })
                .collect()
        })
    }

    #[test]
    fn a_level_is_replaced_or_joined_by_a_better_one() {
        let [replaced, added] =
            improved("level \"a\" { grid 3 x 3 of '.' }\nlevel \"b\" { grid 1 x 3 of '.' }");
        assert_eq!(replaced, ["a: best cost 6", "b: best cost 2"]);
        assert_eq!(added, ["a: best cost 2", "b: best cost 2", "a 2: best cost 6"]);
    }

    #[test]
    fn a_start_grid_and_the_marks_of_edges_come_along() {
        let rules = "tile 'o' holds crates with mass = 2\npieces crates { var mass: 1..2 = 1 }\n\
            edge ':' wall if any(crate in crates: crate.mass == 2)\n";
        let level = "level \"a\" {\ngrid walls \"\"\"\n+-+-+-+\n|.:. .|\n+ + + +\n|. . .|\n+ + + +\n\
            |. . .|\n+-+-+-+\n\"\"\"\nstart grid \"\"\"\n...\n...\no..\n\"\"\"\n}";
        let [replaced, added] = improved(&format!("{rules}{level}"));
        assert_eq!(replaced, ["a: best cost 6"]);
        assert_eq!(added, ["a: best cost 4", "a 2: best cost 6"]);
    }

    #[test]
    fn so_is_a_file_that_is_one_level() {
        let [replaced, added] = improved("grid 3 x 3 of '.'");
        assert_eq!(replaced, ["1: best cost 6"]);
        assert_eq!(added, ["1: best cost 2", "1 2: best cost 6"]);
    }

    #[test]
    fn a_replacement_loses_the_tests_that_it_fails() {
        let level = "level \"a\" {\n    grid 3 x 3 of '.'\n    expect refused \"go(N)\"\n    \
                     expect solvable\n    expect wins \"go(E) x2\" // straight on\n}";
        let document = Document::of(&format!("{RULES}{level}"));
        let [replacement, _] = best_edits(&document);
        let ending = "    expect refused \"go(N)\"\n    expect cost 6\n    expect solutions 1\n}";
        assert!(replacement.text.ends_with(ending), "{}", replacement.text);
    }
}
