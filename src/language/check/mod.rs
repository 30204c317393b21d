//! From syntax trees to levels that cannot be ill-formed.
//!
//! A file goes through five steps, each in a folder of its own. `run` calls the last four once for
//! each level.
//!
//! 1. `load` parses the file and all that it uses, into a `Program`.
//! 2. `gather` picks the declarations that hold in one level.
//! 3. `typing` resolves their names and types, into a `Blueprint`.
//! 4. `grid` reads the level's picture, into a `Drawing`.
//! 5. `build` lays the blueprint over the drawing, to give a `Level`.
//!
//! The steps report to `findings`, and go on after an error, so that one run shows every mistake.
//! `builtin` is the table of the names that need no declaration, and `mention` is what editors are
//! told of each name. `written` reads moves as `solve` prints them.

mod blueprint;
mod build;
mod builtin;
mod checked;
mod conditions;
mod design;
mod findings;
mod gather;
mod grid;
mod load;
mod mention;
mod run;
mod typing;
mod written;

pub use blueprint::{Blueprint, CellRole, EdgeMarks, Holding, Trip, WrittenStart};
pub use build::{LevelSurvey, Signposts};
pub use builtin::{BuiltIn, Meaning, Role};
pub use checked::{Checked, CheckedLevel, Draft};
pub use conditions::conditions;
pub use design::{Design, NewConstant};
pub use gather::{replaces, settable_name};
pub use grid::{END_OF_FIELD, GridText, cut, is_line_of_walls, too_large};
pub use load::{Detail, Files, NoFiles, Opened, OtherLevels, Program};
pub use mention::{Mention, NameKind, Referent, type_in_words};
pub use run::{check, check_with};
pub use written::{WrittenMove, compact, is_separator, no_such_move, span_within, written_moves};
