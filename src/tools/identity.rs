//! Knows a level by what it means, so that a saved game outlives its comments, its layout, its
//! looks, its words, its name and its tests.
//!
//! Games are stored under these ids. So an id is made only of what the language itself fixes, and
//! what goes into it must never change: the tests hold some.

use std::fmt::{self, Display, Write};

use crate::base::diagnostic::Sources;
use crate::language::check::{CheckedLevel, Program};
use crate::language::model::{Cell, Level, Symbol, Value, VarOrigin};
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::language::syntax::effective_tokens;

/// The id of each level, or `None` for one that has errors.
pub fn level_ids(
    sources: &Sources,
    program: &Program,
    levels: &[CheckedLevel],
) -> Vec<Option<String>> {
    let mut shared = StableHash::EMPTY;
    for outer in program.shared_decls() {
        shared.add_declaration(sources, outer.decl);
    }
    let id_of = |checked: &CheckedLevel| {
        let level = checked.level.as_ref()?;
        let mut whole = shared;
        for decl in program.own_decls(checked.span).unwrap_or_default() {
            whole.add_declaration(sources, decl);
        }
        whole.add_board(level);
        whole.add_start(level);
        if let Some(goal) = level.goal.picture() {
            whole.add_symbols(&goal.pieces);
            whole.add_symbols(&goal.tiles);
        }
        Some(format!("{:016x}", whole.0))
    };
    levels.iter().map(id_of).collect()
}

/// An FNV-1a hash. Those of the standard library and of `foldhash` may change with any version.
#[derive(Clone, Copy)]
struct StableHash(u64);

impl StableHash {
    const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);
    const PRIME: u64 = 0x0100_0000_01b3;

    fn add(&mut self, item: &dyn Display) {
        writeln!(self, "{item}").expect("hashing cannot fail");
    }

    fn add_declaration(&mut self, sources: &Sources, decl: &Decl) {
        use DeclKind::*;
        let text = match decl.kind {
            Title(_) | About(_) | Look { .. } | Expect(_) => return,
            // One picture can be written in many ways, so it is taken from the level.
            Grid(_) | StartGrid(_) | GoalGrid(_) => return,
            GoalPattern(_) => "goal pattern",
            _ => sources.text(decl.span),
        };
        for token in effective_tokens(text) {
            self.add(&token);
        }
    }

    fn add_board(&mut self, level: &Level) {
        let board = &level.board;
        self.add(&board.topology.last());
        for (index, _) in board.topology.cells().enumerate() {
            let tile = board.tile_at(index);
            self.add(&tile.symbol);
            for side in tile.thin_walls.iter() {
                self.add(&side.name());
            }
        }
        for edge in &board.gated_edges {
            self.add(&format_args!("{} {} {}", edge.cell, edge.side.name(), edge.gate.symbol));
        }
    }

    /// The lines do not say all of this: a `start grid` places pieces, and `--set` gives values.
    fn add_start(&mut self, level: &Level) {
        for (id, body) in level.bodies.iter().enumerate() {
            let Some(start) = body.start else { continue };
            self.add(&format_args!("{} {}", level.owner_name(id), body.name));
            for cell in level.start_cells(id) {
                self.add(&cell);
            }
            if let Some(heading) = start.heading {
                self.add(&heading.name());
            }
        }
        for var in level.vars.iter().filter(|var| var.origin == VarOrigin::Plain) {
            if let Value::Scalar(value) = var.start {
                self.add(&level.write(value));
            }
        }
    }

    fn add_symbols(&mut self, symbols: &[(Cell, Symbol)]) {
        self.add(&symbols.len());
        for (cell, symbol) in symbols {
            self.add(&format_args!("{cell} {symbol}"));
        }
    }
}

impl Write for StableHash {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(Self::PRIME);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::check::{Detail, NoFiles};
    use crate::tools::load::{Input, load};

    const PUZZLE: &str = r#"
tile '.'
tile '#' wall
tile '@' holds hero
tile '$' holds boxes
piece hero
pieces boxes solid
var fuel: 0..9 = 5
move walk(d: dir) { step hero d pushing boxes; fuel -= 1 }
level "one" {
    grid """
        ....
        ..#.
        """
    start grid """
        @$..
        ....
        """
    goal (2, 4)
}
"#;

    fn id_of(text: &str) -> String {
        let loaded = load(Input::new("test.maze", text), &mut NoFiles, Detail::Running);
        let program = loaded.program.as_ref().unwrap();
        let last = level_ids(&loaded.sources, program, &loaded.checked.levels)
            .pop()
            .flatten();
        last.unwrap_or_else(|| panic!("{:?}", loaded.checked.diagnostics))
    }

    fn id_with(old: &str, new: &str) -> String {
        assert!(PUZZLE.contains(old), "{old}");
        id_of(&PUZZLE.replace(old, new))
    }

    #[test]
    fn an_id_is_the_one_that_games_are_stored_under() {
        assert_eq!(id_of(PUZZLE), "28bbd35b27288979");
    }

    #[test]
    fn what_no_move_depends_on_leaves_an_id_as_it_is() {
        for (old, new) in [
            ("piece hero", "// You.\npiece   hero // Still you.\n\n"),
            (
                "piece hero",
                "piece hero\nmaze \"A title\"\nabout \"Walk.\"\nlook hero color \"red\"",
            ),
            ("; fuel -= 1 }", "\n    fuel-=1 because \"It is empty.\"\n}"),
            (
                "level \"one\" {",
                "level \"zero\" { grid 2 x 2 of '.'; start (1, 1); goal (2, 2) }\nlevel \"two\" {",
            ),
            ("goal (2, 4)", "goal (2,4)\n    expect solvable"),
            ("\n        ", "\n  "),
        ] {
            assert_eq!(id_with(old, new), id_of(PUZZLE), "{new}");
        }
    }

    #[test]
    fn a_change_of_the_rules_the_board_the_start_or_the_goal_gives_another_id() {
        for (old, new) in [
            ("fuel -= 1", "fuel -= 2"),
            ("= 5", "= 6"),
            ("..#.", ".#.."),
            ("@$..", "@.$."),
            ("goal (2, 4)", "goal (1, 4)"),
        ] {
            assert_ne!(id_with(old, new), id_of(PUZZLE), "{new}");
        }
    }
}
