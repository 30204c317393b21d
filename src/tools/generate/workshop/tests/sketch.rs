//! A level to vary, for the other tests.

use fastrand::Rng;

use crate::language::check::{Design, Detail, Draft, conditions};
use crate::language::eval::{Machine, World};
use crate::language::model::{Goal, Level};
use crate::solve::Solution;
use crate::tools::generate::option_names::OptionNames;
use crate::tools::generate::source::{LevelWriter, NewLevel, formatted};
use crate::tools::generate::variety::{BoardSize, Variety};
use crate::tools::generate::workshop::Workshop;
use crate::tools::import::{BundledFiles, example};
use crate::tools::load::{Input, Loaded, load};

/// The first level of a text, and what is to vary in it.
pub struct Sketch {
    loaded: Loaded,
    pub variety: Variety,
}

fn loaded(text: &str) -> Loaded {
    let loaded = load(Input::new("test.maze", text), &mut BundledFiles, Detail::Editing);
    let error = loaded.checked.diagnostics.iter().find(|found| found.is_error());
    assert_eq!(error.map(|error| &error.message), None, "{text}");
    loaded
}

impl Sketch {
    /// With no `words`, what is usual varies.
    pub fn new(text: &str, words: &[&str]) -> Self {
        let mut sketch = Self { loaded: loaded(text), variety: Variety::default() };
        let words: Vec<String> = words.iter().map(|&word| word.into()).collect();
        sketch.variety = if words.is_empty() {
            Variety::usual(sketch.draft(), sketch.level())
        } else {
            Variety::named(&words, sketch.draft(), sketch.level()).unwrap()
        };
        sketch.variety.is_whole_file = !sketch.draft().blueprint.is_block();
        sketch
    }

    pub fn of_example(name: &str, words: &[&str]) -> Self {
        Self::new(example(name).unwrap().text, words)
    }

    pub fn sized(mut self, rows: usize, cols: usize) -> Self {
        self.variety.size = Some(BoardSize { rows, cols });
        self
    }

    /// Gives the message of the first error, if the condition has one.
    pub fn keep(&mut self, condition: &str) -> Result<(), String> {
        let Loaded { sources, program, checked, .. } = &mut self.loaded;
        let typed = conditions(
            &[condition.into()],
            sources,
            program.as_ref().unwrap(),
            checked.levels[0].span,
        );
        self.variety.conditions = typed.map_err(|errors| errors[0].message.clone())?;
        Ok(())
    }

    pub fn draft(&self) -> &Draft {
        self.loaded.checked.levels[0].draft.as_deref().unwrap()
    }

    pub fn level(&self) -> &Level {
        self.loaded.checked.levels[0].level.as_ref().unwrap()
    }

    pub fn workshop(&self) -> Result<Workshop<'_>, String> {
        Workshop::new(self.draft(), self.level(), &self.variety, &OptionNames::FLAGS)
    }

    /// The designs that build, of a random walk of so many steps from the first.
    pub fn walk(&self, steps: usize) -> Vec<(Design, Level)> {
        let workshop = self.workshop().unwrap();
        let mut rng = Rng::with_seed(1);
        let mut current = workshop.first();
        let mut built = Vec::new();
        for _ in 0..steps {
            let design = workshop.mutated(&current, &mut rng);
            if let Some(level) = workshop.build(&design) {
                current = design.clone();
                built.push((design, level));
            }
        }
        built
    }

    /// A file with a level for each design, all of which are checked to read back as they were built.
    pub fn written(&self, designs: &[&Design]) -> String {
        let solution = &Solution { cost: 1, count: 1u8.into(), ..Solution::default() };
        let names: Vec<String> = (1..=designs.len()).map(|number| number.to_string()).collect();
        let levels: Vec<NewLevel> = (designs.iter().zip(&names))
            .map(|(design, name)| NewLevel { name, design, solution, unmet: &[], needs: &[] })
            .collect();
        let Loaded { sources, program, checked, .. } = &self.loaded;
        let program = program.as_ref().unwrap();
        let writer =
            LevelWriter { sources, program, original: &checked.levels[0], levels: &levels };
        let text = formatted(writer.as_file(true)).unwrap();
        let read = loaded(&text).checked.levels;
        assert_eq!(read.len(), designs.len());
        for (read, design) in read.iter().zip(designs) {
            let built = self.draft().blueprint.build_varied(design).unwrap();
            assert_eq!(described(read.level.as_ref().unwrap()), described(&built), "{text}");
        }
        text
    }

    /// The rows of the first design, with a `/` after each.
    pub fn first_rows(&self) -> Result<String, String> {
        Ok(rows(&self.workshop()?.first()))
    }
}

/// The rows of a design's board, with a `/` after each.
pub fn rows(design: &Design) -> String {
    let drawing = &design.drawing;
    let mut text = String::new();
    for cell in 0..drawing.area() {
        text += &drawing.symbol_at(cell).to_string();
        if (cell + 1) % drawing.cols == 0 {
            text.push('/');
        }
    }
    text
}

/// All of a level that a design can change, a line for each thing.
fn described(level: &Level) -> Vec<String> {
    let board = &level.board;
    let mut lines = Vec::new();
    for (index, cell) in board.cells() {
        let tile = board.tile_at(index);
        let turns = (!tile.wall).then_some(tile.turns);
        lines.push(format!(
            "{cell} {} {:?} {turns:?} {:?}",
            tile.symbol,
            tile.thin_walls,
            board.traits_of(tile).values().collect::<Vec<_>>()
        ));
    }
    lines.extend(
        level
            .bodies
            .iter()
            .map(|body| format!("{:?} {:?}", body.start, body.shape)),
    );
    lines.extend(level.vars.iter().map(|var| format!("{var:?}")));
    lines.extend(
        level
            .links
            .all
            .iter()
            .map(|link| format!("{} {}", link.from, link.to)),
    );
    if let Goal::Arrive(goal) = &level.goal {
        let world = World::as_drawn(level);
        lines.push(format!("{:?}", Machine::new(&world).value_with(&world.start(), goal, &[])));
    }
    lines
}
