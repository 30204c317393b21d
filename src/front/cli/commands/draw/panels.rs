//! What all formats share: a job for each level, and a report on those that give no panel.

use std::sync::Arc;

use crate::base::diagnostic::grouped;
use crate::base::limits::{Limits, Stopped};
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::input::LoadedFile;
use crate::front::cli::jobs::JobRunner;
use crate::language::eval::World;
use crate::language::model::{Level, number_in};
use crate::present::render::svg::{self, MOST_CELLS_IN_STEPS, MOST_STEPS};
use crate::present::render::{Style, answer};
use crate::present::scene::LookAdvice;
use crate::solve::Outcome;
use crate::tools::game::{MOST_MOVES, MOST_STATES, NoGame};

/// The whole file of one format, or `None` if no level could be drawn.
pub type WholeDrawing = Result<Option<String>, Abort>;

/// One run of `maze draw`.
pub struct DrawRun<'a> {
    pub loaded: &'a Arc<LoadedFile>,
    pub runner: &'a JobRunner,
    pub console: &'a mut Console,
    /// What the levels that have been drawn advise, each thing once.
    pub advice: Vec<LookAdvice>,
}

/// What came of drawing a level. Its panel is what it adds to the output.
pub struct DrawnLevel<P> {
    pub panel: Result<P, NoPanel>,
    /// How its search ended, if it had one.
    pub outcome: Option<Outcome>,
    /// The looks that would draw what its picture only writes out.
    pub advice: Vec<LookAdvice>,
}

/// Why a level has no panel.
pub enum NoPanel {
    /// It has an error, which is reported apart.
    Error,
    TooManyStates,
    /// Why the playground's engine refuses it.
    Unplayable(String),
    /// Its solution is too long to draw move by move.
    TooLong,
    Stopped(Stopped),
    /// A booklet has no use for it, for this reason. That is no failure.
    NoPuzzle(&'static str),
}

impl DrawRun<'_> {
    pub fn title(&self) -> &str {
        self.loaded.title.as_deref().unwrap_or("Maze")
    }

    /// Draws each level as a job, which is told the level's index, and reports those that fail.
    pub fn panels<P: Send + 'static>(
        &mut self,
        draw: impl Fn(usize, &World, &Limits) -> DrawnLevel<P> + Send + Sync + 'static,
    ) -> Result<Vec<P>, Abort> {
        let loaded = self.loaded;
        let advice = &mut self.advice;
        let mut panels = Vec::new();
        let work = move |_: &LoadedFile, number, world: &World, limits: &Limits| {
            draw(number, world, limits)
        };
        loaded.each_level(self.runner, self.console, work, |console, checked, result| {
            let drawn = match result {
                Ok(drawn) => drawn,
                Err(Some(abandoned)) => NoPanel::Stopped(abandoned.stopped).into(),
                Err(None) => NoPanel::Error.into(),
            };
            if let Some(outcome) = &drawn.outcome {
                console.note(outcome, &loaded.sources)?;
            }
            for helpful in drawn.advice {
                number_in(advice, helpful);
            }
            match drawn.panel {
                Ok(panel) => panels.push(panel),
                Err(why) => why.report(&checked.name, console)?,
            }
            Ok(())
        })?;
        Ok(panels)
    }
}

impl<P> DrawnLevel<P> {
    /// The refusal of a level whose board is too large for an SVG or a page.
    pub fn if_too_large(level: &Level) -> Option<Self> {
        let outcome = Some(Outcome::Error(svg::too_large(level)?.into()));
        Some(Self { panel: Err(NoPanel::Error), outcome, advice: Vec::new() })
    }
}

impl<P> From<NoPanel> for DrawnLevel<P> {
    fn from(why: NoPanel) -> Self {
        Self { panel: Err(why), outcome: None, advice: Vec::new() }
    }
}

impl From<NoGame> for NoPanel {
    fn from(why: NoGame) -> Self {
        match why {
            NoGame::TooLarge => NoPanel::TooManyStates,
            NoGame::Stopped(stopped) => NoPanel::Stopped(stopped),
        }
    }
}

impl NoPanel {
    pub fn report(self, level_name: &str, console: &mut Console) -> Done {
        let reason = match self {
            NoPanel::Error => return Ok(()),
            NoPanel::NoPuzzle(why) => {
                let remark = format!("left out, since {why}");
                return console.remark(&answer::heading(level_name, &remark, Style::default()));
            }
            NoPanel::Stopped(stopped) => stopped.to_string(),
            NoPanel::TooManyStates => format!(
                "too large to draw: the limit for a state graph is {} states and {} moves",
                grouped(MOST_STATES),
                grouped(MOST_MOVES)
            ),
            NoPanel::Unplayable(cause) => format!("too large for a page with the engine: {cause}"),
            NoPanel::TooLong => format!(
                "too long to draw move by move: the limit is {} moves, and {} cells in all their boards",
                grouped(MOST_STEPS),
                grouped(MOST_CELLS_IN_STEPS)
            ),
        };
        console.met_limit = true;
        console.remark(&answer::heading(level_name, &reason, Style::default()))
    }
}
