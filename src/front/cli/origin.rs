//! Where a command's rules and boards come from: its FILE, `--rules`, `--grids` or an example.

use std::path::{Path, PathBuf};

use super::args::LevelArgs;
use super::console::Abort;
use super::reading::{is_stdin, name_of};
use crate::base::diagnostic::Diagnostic;
use crate::language::syntax::ast::{Decl, DeclKind};
use crate::language::syntax::keywords;
use crate::tools::import::{
    Example, has_boards_ending, has_sokoban_ending, nearest_example, used_example, used_name,
};
use crate::tools::load::Loaded;

/// The `--rules` that a Sokoban ending implies.
const SOKOBAN: &str = "sokoban";

/// The files that a command's levels are made of.
#[derive(Clone)]
pub struct LevelOrigin {
    pub rules: RulesOrigin,
    /// A file of boards, which stand in place of the rules' own levels.
    pub boards: Option<PathBuf>,
}

#[derive(Clone)]
pub enum RulesOrigin {
    File(PathBuf),
    Example(&'static Example),
}

impl LevelOrigin {
    /// What a command's FILE and options mean together. Nothing is read yet.
    pub fn of(file: &Path, args: &LevelArgs) -> Result<Self, Abort> {
        let name = name_of(file);
        let refuse = |message: String| Err(Abort::Usage(message));
        let implied = has_sokoban_ending(&name).then_some(Path::new(SOKOBAN));
        let origin = match args.rules.as_deref().or(implied) {
            None => Self { rules: RulesOrigin::File(file.into()), boards: args.grids.clone() },
            Some(_) if has_maze_ending(file) => {
                return refuse(format!(
                    "`--rules` is for a file of boards; `{name}` takes rules from elsewhere \
                     by a line such as `use \"sokoban.maze\"`"
                ));
            }
            Some(_) if args.grids.is_some() => {
                return refuse(format!(
                    "`{name}` is a file of boards, and so is that of `--grids`; give only one"
                ));
            }
            Some(rules) => Self { rules: RulesOrigin::named(rules)?, boards: Some(file.into()) },
        };
        if args.width.is_some() && origin.boards.is_none() {
            return refuse(
                "`--width` is for a file of boards; add `--rules NAME` or `--grids FILE`".into(),
            );
        }
        if origin.paths().filter(|path| is_stdin(path)).count() > 1 {
            let both = if args.grids.is_some() {
                "the rules and `--grids`"
            } else {
                "the boards and `--rules`"
            };
            return refuse(format!("{both} cannot both come from standard input"));
        }
        Ok(origin)
    }

    /// The files that will be read, but for those that the rules use.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let rules = match &self.rules {
            RulesOrigin::File(path) => Some(path.as_path()),
            RulesOrigin::Example(_) => None,
        };
        rules.into_iter().chain(self.boards.as_deref())
    }
}

impl RulesOrigin {
    /// What `--rules` means. As with `use`, a file wins over the example of its name.
    fn named(value: &Path) -> Result<Self, Abort> {
        let name = value.to_string_lossy();
        let is_there = |path: &Path| path.exists() && !path.is_dir();
        if is_stdin(value) || is_there(value) {
            return Ok(Self::File(value.into()));
        }
        if let Some(example) = used_example(&name) {
            let file = PathBuf::from(used_name(&name).as_ref());
            return Ok(if is_there(&file) { Self::File(file) } else { Self::Example(example) });
        }
        let is_a_path = value.extension().is_some() || value.components().count() > 1;
        let hint = match nearest_example(&name) {
            Some(meant) => format!("did you mean `{meant}`?"),
            // Reading it will say what is wrong.
            None if is_a_path => return Ok(Self::File(value.into())),
            None => "`maze example` lists the examples".into(),
        };
        Err(Abort::Usage(format!("there is no file or example `{name}` for `--rules`; {hint}")))
    }
}

/// Whether a file that was taken for rules looks like boards, which its syntax errors would not say.
pub fn is_boards_alone(file: &Path, loaded: &Loaded) -> bool {
    if has_maze_ending(file) || !loaded.checked.diagnostics.iter().any(Diagnostic::is_error) {
        return false;
    }
    let Some(program) = &loaded.program else { return has_boards_ending(&name_of(file)) };
    let is_illegible = |decl: &Decl| match &decl.kind {
        // Standard input has no ending to go by, so there a keyword shows a try at the language.
        DeclKind::Broken(_) => {
            !(is_stdin(file) && opens_with_keyword(loaded.sources.text(decl.span)))
        }
        // A board's title may read as the head of a level.
        DeclKind::Level { decls, .. } => decls.is_empty(),
        _ => false,
    };
    // On standard input, one wrong line is as likely to be a try at the language.
    let is_one_line = loaded.sources.get(loaded.root).text.trim().lines().nth(1).is_none();
    program.decls().iter().all(is_illegible) && !(is_stdin(file) && is_one_line)
}

fn opens_with_keyword(text: &str) -> bool {
    let first_word = text.split_whitespace().next();
    keywords().iter().any(|keyword| Some(keyword.as_str()) == first_word)
}

fn has_maze_ending(file: &Path) -> bool {
    file.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("maze"))
}
