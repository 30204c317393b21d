//! The generator, which posts the levels that are the best so far.

use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::drawing::Picture;
use super::host::{Progress, Reply, argument, limits_with_progress, post, reply};
use super::project::{CheckedProject, Project};
use crate::base::diagnostic::grouped;
use crate::base::limits::Limit;
use crate::ide::canvas::MOST_CELLS;
use crate::ide::{ImproveRequest, Improvement, Improver};
use crate::language::check::Draft;
use crate::language::model::Level;
use crate::present::render::generated::{Summary, freedom_in_words, merits, missed_cost, progress};
use crate::present::render::svg::draft;
use crate::tools::ablation::Ingredient;
use crate::tools::generate::{
    Aim, Batch, BoardSize, DegreeOfFreedom, Find, Gain, NeededIngredient, OptionNames, USUAL_SEED,
    USUAL_TRIES, Variety, WantedCosts, Yardstick,
};

/// What the page's form calls the options.
const FORM: OptionNames = OptionNames {
    vary: "“What may change”",
    keep: "the condition",
    seed: "seed",
    tries: "the tries",
    need: |name| format!("ticking “it needs `{name}`”"),
    condition: |condition| format!("the condition `{condition}`"),
};

/// What the options may name in one level, and what they are unless the user says otherwise.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    /// Each thing that may change, in words, and whether it usually does.
    freedoms: Vec<(String, bool)>,
    /// The moves, groups and tags that a level may be made to need.
    needs: Vec<String>,
    /// The rows and the columns of a floor, as a size counts them, if there is a board.
    size: Option<[usize; 2]>,
    seed: u64,
    tries: u64,
}

/// The options of `maze generate`.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Options {
    /// The freedoms that are not as they usually are.
    toggled: Vec<String>,
    needs: Vec<String>,
    conditions: Vec<String>,
    #[tsify(type = r#""cost" | "decisions" | "difficulty""#)]
    aim: String,
    least_cost: Option<u64>,
    most_cost: Option<u64>,
    /// With either of these, the board is given a size.
    rows: Option<u64>,
    cols: Option<u64>,
    count: Option<u64>,
    forbids_traps: bool,
    is_tidy: bool,
    seed: u64,
    tries: u64,
}

/// A level to look at.
#[derive(Serialize, Tsify)]
pub struct Exhibit {
    name: String,
    /// They are not known of an original that fails the demands.
    merits: Option<String>,
    picture: Picture,
}

/// All that there is to show and to say if the run ends now. The texts are clauses.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename = "found", rename_all = "camelCase")]
pub struct Found {
    verdict: String,
    /// Whether the user has got what they came for, but for the misses.
    is_gain: bool,
    misses: Vec<String>,
    remarks: Vec<String>,
    /// What to try if that is not so.
    advice: Option<String>,
    /// How the run ended, if it is over.
    ending: String,
    /// A set is shown without it.
    original: Option<Exhibit>,
    levels: Vec<Exhibit>,
    /// The levels as they would go at the end of the text.
    addition: Option<String>,
    /// The level as it would go in place of the original.
    replacement: Option<String>,
}

/// A level that can be varied here.
struct Original<'c> {
    draft: &'c Draft,
    level: &'c Level,
}

impl<'c> Original<'c> {
    fn of(checked: &'c CheckedProject, index: usize) -> Result<Self, String> {
        let found = checked
            .levels()
            .get(index)
            .ok_or("There is no level to improve yet.")?;
        let level = checked.level(index)?;
        let draft = found.draft.as_deref().ok_or("This level cannot be varied.")?;
        within_limit(draft.drawing.area() as u64)?;
        Ok(Self { draft, level })
    }

    fn size(&self) -> Option<[usize; 2]> {
        let topology = self.level.board.topology;
        // Hexagons in a row are two columns apart.
        let cols =
            if topology.lattice.is_hex() { topology.cols.div_ceil(2) } else { topology.cols };
        (!self.level.rules.is_boardless).then_some([topology.rows, cols])
    }

    /// Each freedom, with its words.
    fn freedoms(&self, usual: &Variety) -> impl Iterator<Item = (String, DegreeOfFreedom<'c>)> {
        let all = DegreeOfFreedom::all(self.draft, self.level, usual).into_iter();
        all.map(|freedom| (freedom_in_words(freedom, &self.draft.blueprint), freedom))
    }
}

fn within_limit(cells: u64) -> Result<(), String> {
    if cells > MOST_CELLS as u64 {
        return Err(format!("A board that is varied here may have {} cells.", grouped(MOST_CELLS)));
    }
    Ok(())
}

impl Options {
    fn aim(&self, level: &Level) -> Result<Aim, String> {
        let mut cost = None;
        // One end alone stands for just that cost, as it does in `--cost`.
        if let Some(least) = self.least_cost.or(self.most_cost) {
            let most = self.most_cost.unwrap_or(least);
            if least > most {
                return Err("write the lower cost first".into());
            }
            cost = Some(WantedCosts { least, most });
        }
        let needs = self.needs.iter();
        Ok(Aim {
            cost,
            measure: match self.aim.as_str() {
                "decisions" => Yardstick::Decisions,
                "difficulty" => Yardstick::Difficulty,
                _ => Yardstick::Cost,
            },
            forbids_traps: self.forbids_traps,
            needs: needs
                .filter_map(|name| NeededIngredient::named(name, level))
                .collect(),
            is_tidy: self.is_tidy,
            seed: self.seed,
            tries: self.tries,
        })
    }

    fn variety(&self, original: &Original) -> Result<Variety, String> {
        let usual = Variety::usual(original.draft, original.level);
        let mut variety = Variety { keeps_outer_wall: self.is_tidy, ..usual.clone() };
        for (words, freedom) in original.freedoms(&usual) {
            if self.toggled.contains(&words) {
                variety.toggle(freedom);
            }
        }
        if let Some([old_rows, old_cols]) = original.size()
            && self.rows.or(self.cols).is_some()
        {
            let rows = self.rows.unwrap_or(old_rows as u64).max(1);
            let cols = self.cols.unwrap_or(old_cols as u64).max(1);
            let floors = original.level.board.topology.floors as u64;
            within_limit(rows.saturating_mul(cols).saturating_mul(floors))?;
            variety.size = Some(BoardSize { rows: rows as usize, cols: cols as usize });
        }
        Ok(variety)
    }
}

#[wasm_bindgen]
pub fn choices(project: &Ts<Project>, level: usize) -> Reply<Choices> {
    let checked = CheckedProject::of(project)?;
    let original = Original::of(&checked, level)?;
    let usual = Variety::usual(original.draft, original.level);
    let freedoms = original.freedoms(&usual);
    let mut needs = Vec::new();
    for (name, _) in Ingredient::all_named(original.level) {
        if !needs.contains(&name) {
            needs.push(name);
        }
    }
    reply(Choices {
        freedoms: freedoms
            .map(|(words, freedom)| (words, usual.allows(freedom)))
            .collect(),
        needs,
        size: original.size(),
        seed: USUAL_SEED,
        tries: USUAL_TRIES,
    })
}

#[wasm_bindgen]
pub fn generate(
    project: &Ts<Project>,
    level: usize,
    options: &Ts<Options>,
    mebibytes: u32,
) -> Reply<Found> {
    let checked = CheckedProject::of(project)?;
    let options = argument(options)?;
    let original = Original::of(&checked, level)?;
    let request = ImproveRequest {
        level,
        variety: options.variety(&original)?,
        conditions: &options.conditions,
        aim: options.aim(original.level)?,
        count: options.count.map(|count| count.max(1) as usize),
        option_names: &FORM,
    };
    let improver = &Improver::new(&checked, request)?;

    let harvest = improver.harvest.clone();
    let batch = improver.batch();
    let most_tries = options.tries;
    let limits = limits_with_progress(mebibytes, move |_| {
        let share = harvest.tally.tries.load(Relaxed) as f32 / most_tries as f32;
        // The runs of a set end as soon as they have their levels.
        let share = (batch == Batch::One).then_some(share);
        Progress { share, ..progress(&harvest, most_tries, batch).into() }
    });
    // The page stops a run by ending its worker, so it must know at all times what to say then.
    let tell = || post(Found::new(improver, None));
    tell();
    let ending = improver.run(&limits, &mut &checked.project, &tell);
    reply(Found::new(improver, ending.err()))
}

impl Found {
    /// `limit` is what has cut the run short.
    fn new(improver: &Improver, limit: Option<Limit>) -> Self {
        let Improvement { mut levels, names, addition } = improver.improvement();
        let ImproveRequest { aim, variety, option_names, .. } = &improver.request;
        let harvest = &*improver.harvest;
        let batch = improver.batch();
        let summary = Summary {
            aim,
            variety,
            batch,
            harvest,
            levels: &levels,
            names: &names,
            limit,
            option_names,
        };
        let gain = summary.gain();
        let is_gain = !levels.is_empty() && gain.is_none_or(|gain| gain == Gain::Better);
        let how = if limit.is_some() { "stopped" } else { "finished" };
        let mut found = Self {
            verdict: summary.verdict(),
            is_gain,
            misses: summary.misses(),
            remarks: summary.remarks(),
            advice: summary
                .advice()
                .filter(|_| !is_gain && gain != Some(Gain::NoneNeeded)),
            ending: format!("{how} {}", summary.course()),
            original: None,
            levels: Vec::new(),
            addition: None,
            replacement: None,
        };

        let exhibit = |name: &str, level: &Level, find: Option<&Find>, number: usize| {
            let (markup, bounds) = draft::start(level, &format!("found{number}-"));
            let merits = find.map(|find| merits(find, aim));
            Exhibit { name: name.into(), merits, picture: Picture { markup, bounds } }
        };
        let known = harvest.original.get();
        if batch == Batch::One {
            found.original = Some(exhibit(&improver.original.name, improver.original, known, 0));
        }
        // The original itself is nothing to put in the text.
        levels.retain(|level| known.is_none_or(|known| known.design != level.find.design));
        if levels.is_empty() {
            found.misses = Vec::from_iter(known.and_then(|known| missed_cost(known, aim)));
        }
        for (index, level) in levels.iter().enumerate() {
            let written = &level.written;
            found
                .levels
                .push(exhibit(&names[index], &written.level, Some(&level.find), index + 1));
            found.replacement = written.replacement.as_ref().map(|edit| edit.text.clone());
        }
        found.addition = addition.filter(|_| !levels.is_empty()).map(|edit| edit.text);
        found
    }
}
