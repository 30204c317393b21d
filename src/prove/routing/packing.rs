//! A *packing plan*: an order in which to fill the targets, so that no token shuts the way for a
//! later one. Some tokens may have to be parked elsewhere first.
//!
//! It is found by taking the finish apart, in an easier puzzle: a token that has been hauled back
//! to where some token starts is gone.

use fastrand::Rng;
use foldhash::HashSet;

use super::course::Course;
use super::distances::Distances;
use super::haul::{Haul, Hauls};
use super::position::CoursePosition;
use super::space::{Growing, ROOT, TreeSearch};
use super::walks::{Atom, Spot};
use crate::base::limits::Limit;
use crate::search::algorithm::{SearchBudget, StateId, Verdict};

/// A token that a stage of the plan lacks counts as this many steps. At 1, order would not matter.
const STEPS_PER_MISSING_TOKEN: u32 = 3;
/// Hauls whose lengths differ by less than this may be preferred either way, by the plan's seed.
const NOISE: u32 = 10;

/// Stages, each of which has tokens on some atoms. The last is the finish.
pub struct PackingPlan {
    first_stage: Vec<Atom>,
    /// What leads from each stage to the next.
    steps: Vec<PackingStep>,
    /// What it took to find.
    pub work: u64,
}

/// How a plan is sought.
pub struct Planning {
    pub seed: u64,
    pub most_work: u64,
}

#[derive(Clone, Copy, Default)]
struct PackingStep {
    /// `None` if the token may be any that the stage does not have.
    from: Option<Atom>,
    to: Atom,
}

/// How far a position has come.
#[derive(Clone, Copy)]
pub struct PackingProgress {
    pub stage: usize,
    /// About how many hauls are left.
    pub left: u32,
}

/// The easier puzzle.
struct Unpacking<'u> {
    /// It runs from the finish.
    course: &'u Course,
    distances: &'u Distances,
    stages: Vec<UnpackedStage>,
    keys: HashSet<u64>,
    /// The stage with the fewest tokens still to go, of those from which any can move.
    best: StateId,
    hauls: Hauls,
    random: Rng,
    work: u64,
}

#[derive(Clone, Default)]
struct UnpackedStage {
    tokens: Vec<Atom>,
    driver: Spot,
    /// The atoms at which tokens have gone. Each takes only one.
    used: Vec<Atom>,
    /// What leads from here to its parent.
    step: PackingStep,
    /// How many hauls on the way here have parked a token.
    parkings: u32,
    /// How many tokens are not where one starts.
    strays: u32,
    /// It decides between stages with as many strays.
    rank: u32,
}

impl PackingPlan {
    /// The plan that fills the targets in any order.
    pub fn unordered(course: &Course) -> Self {
        Self { first_stage: course.finish.atoms.clone(), steps: Vec::new(), work: 0 }
    }

    /// A plan for the reverse of a course, or as much of its end as is soon found.
    pub fn by_unpacking(
        course: &Course,
        distances: &Distances,
        planning: Planning,
        budget: &mut SearchBudget,
    ) -> Result<Self, Limit> {
        let mut search = TreeSearch::new(Unpacking {
            course,
            distances,
            stages: vec![UnpackedStage { strays: u32::from(u16::MAX) >> 2, ..Default::default() }],
            keys: HashSet::default(),
            best: ROOT,
            hauls: Hauls::default(),
            random: Rng::with_seed(planning.seed),
            work: 0,
        });
        while search.run(1, 0, budget)? == Verdict::Paused
            && search.tree().work < planning.most_work
        {}

        let end = search.goal().unwrap_or(search.tree().best);
        let path = search.path_to(end);
        let tree = search.tree();
        let steps = path
            .iter()
            .skip(1)
            .rev()
            .map(|&state| tree.stages[state as usize].step);
        let first_stage =
            if end == ROOT { &course.start.atoms } else { &tree.stages[end as usize].tokens };
        Ok(Self { first_stage: first_stage.clone(), steps: steps.collect(), work: tree.work })
    }

    /// The stage from which a position seems to have least left to do.
    pub fn progress(&self, position: &CoursePosition) -> PackingProgress {
        let lacks = |atom: Atom| u32::from(!position.has(atom));
        let mut missing: u32 = self.first_stage.iter().map(|&atom| lacks(atom)).sum();
        if self.steps.is_empty() {
            return PackingProgress { stage: 0, left: missing };
        }
        let at = |stage: usize, missing: u32| {
            let steps = (self.steps.len() - stage) as u32;
            PackingProgress { stage, left: steps + STEPS_PER_MISSING_TOKEN * missing }
        };
        let mut best = at(0, missing);
        for (index, step) in self.steps.iter().enumerate() {
            missing = missing + lacks(step.to) - step.from.map_or(0, lacks);
            let packed = at(index + 1, missing);
            if packed.left <= best.left {
                best = packed;
            }
        }
        best
    }

    /// The atoms to which a token is worth hauling at some stage.
    pub fn wanted(&self, stage: usize) -> Vec<Atom> {
        let mut atoms = self.first_stage.clone();
        for step in &self.steps[..stage] {
            atoms.retain(|&atom| Some(atom) != step.from);
            atoms.push(step.to);
        }
        atoms.extend(self.steps.get(stage).map(|step| step.to));
        atoms
    }
}

impl Unpacking<'_> {
    /// The stage after a haul from some atom.
    fn after(&mut self, before: &UnpackedStage, origin: Atom, haul: Haul) -> UnpackedStage {
        let shove = self.course.shove(haul.last);
        let end = shove.puts[0];
        let is_gone = self.is_exit(before, haul);
        let mut stage = before.clone();
        stage.tokens.retain(|&atom| atom != origin);
        if is_gone {
            stage.used.push(end);
        } else {
            stage.tokens.push(end);
            stage.parkings += 1;
        }
        stage.driver = shove.to;
        stage.step = PackingStep { from: (!is_gone).then_some(end), to: origin };
        stage.rank = haul.shoves + self.random.u32(..NOISE);
        stage
    }

    /// Whether a token is gone after a haul.
    fn is_exit(&self, before: &UnpackedStage, haul: Haul) -> bool {
        let end = self.course.shove(haul.last).puts[0];
        self.course.is_target(end)
            && !self.course.start.atoms.contains(&end)
            && !before.used.contains(&end)
    }

    fn add(&mut self, mut stage: UnpackedStage) {
        let position = CoursePosition::new(self.course, &stage.tokens, stage.driver);
        self.work += self.course.walks.work_to_flood() + 3;
        if self.keys.insert(position.key()) {
            let strays = stage.tokens.iter().filter(|&&atom| !self.course.is_target(atom));
            stage.strays = strays.count() as u32;
            // Tidiness counts for more than the length of any usual haul.
            stage.rank += (position.regions.count as u32 + stage.parkings) << 8;
            self.stages.push(stage);
        }
    }
}

impl Growing for Unpacking<'_> {
    fn states(&self) -> usize {
        self.stages.len()
    }

    fn grow(&mut self, state: StateId) {
        let course = self.course;
        if state == ROOT {
            for driver in CoursePosition::starting_spots(course) {
                let tokens = course.start.atoms.clone();
                self.add(UnpackedStage { tokens, driver, ..Default::default() });
            }
            return;
        }

        let stage = self.stages[state as usize].clone();
        let position = CoursePosition::new(course, &stage.tokens, stage.driver);
        let mut options = Vec::new();
        for &origin in &stage.tokens {
            if !course.shoves_of(origin).any(|shove| position.allows(shove)) {
                continue;
            }
            self.work += self.hauls.find(course, self.distances, &position, origin);
            match self.hauls.found.iter().find(|&&haul| self.is_exit(&stage, haul)) {
                Some(&exit) => options.push((origin, exit)),
                None => options.extend(self.hauls.found.iter().map(|&haul| (origin, haul))),
            }
        }
        if !options.is_empty() && stage.strays < self.stages[self.best as usize].strays {
            self.best = state;
        }

        // No token is parked while a stray can go.
        let is_progress = |&(origin, haul): &(Atom, Haul)| {
            !course.is_target(origin) && self.is_exit(&stage, haul)
        };
        if options.iter().any(is_progress) {
            options.retain(|&(_, haul)| self.is_exit(&stage, haul));
        }
        for (origin, haul) in options {
            let after = self.after(&stage, origin, haul);
            self.add(after);
        }
    }

    fn guess(&self, state: StateId) -> u32 {
        let stage = &self.stages[state as usize];
        stage.strays << 16 | stage.rank.min(u16::MAX.into())
    }

    fn is_goal(&self, state: StateId) -> bool {
        self.stages[state as usize].strays == 0
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn bytes(&self) -> u64 {
        let each = size_of::<UnpackedStage>() + 2 * size_of_val(&self.course.start.atoms[..]);
        self.stages.len() as u64 * each as u64
    }
}
