//! Someone who never types can make a level of every example. Each one's first level is drawn again
//! on an empty board, with only the brushes that are offered, and must come out the same.

use std::panic::catch_unwind;

use super::drafter::Drafter;
use crate::ide::canvas::{GoalDrawing, LevelSheet, Tool, flattened, level_numbers};
use crate::language::model::{Cell, Dir, Drawing, Goal, Level, Owner, Scalar, Symbol, Value};
use crate::tools::import::EXAMPLES;
use crate::tools::redrawing::{Grounds, holds, is_paintable};

/// Runs a test on every example, and names all that fail it.
fn assert_of_every_example(test: fn(Drafter)) {
    let fails = |text| catch_unwind(|| test(Drafter::new(text, 0))).is_err();
    let failures = EXAMPLES.iter().filter(|example| fails(example.text));
    let names: Vec<&str> = failures.map(|example| example.name).collect();
    assert!(names.is_empty(), "{names:?}");
}

#[test]
#[ignore = "long"]
fn the_first_level_of_every_example_can_be_drawn_anew() {
    assert_of_every_example(|model| {
        let mut copy = with_empty_level(&model);
        copy_numbers(&model, &mut copy);
        if model.draft().drawing.area() > 0 {
            copy.resize(model.draft().drawing.size()).unwrap();
            copy_symbols(&model.draft().drawing, &mut copy);
            copy_pieces(&model, &mut copy);
            copy_walls(&model, &mut copy);
            copy_lines(level_of(&model), &mut copy);
            copy_goal_picture(&model, &mut copy);
        }
        assert_eq!(copy.draft().error, None, "{}", copy.level_text());
        let drawn = summary(&copy);
        let wanted = summary(&model);
        assert_eq!(drawn.len(), wanted.len(), "{}", copy.level_text());
        for (drawn, wanted) in drawn.iter().zip(&wanted) {
            assert_eq!(drawn, wanted, "{}", copy.level_text());
        }
    });
}

#[test]
fn no_example_has_more_brushes_than_fit_on_a_phone() {
    // A screen that is 360 pixels wide has three rows of six, with the field for a symbol.
    assert_of_every_example(|drafter| assert!(drafter.brushes().len() < 18));
}

#[test]
fn every_example_grows_without_an_error_and_shrinks_without_a_lost_cell() {
    assert_of_every_example(|mut drafter| {
        let [floors, rows, cols] = drafter.draft().drawing.size();
        if rows > 0 {
            drafter.resize([floors, rows + 1, cols + 2]).unwrap();
            assert_eq!(drafter.draft().error, None, "{}", drafter.level_text());
            drafter.resize([1, rows - 1, cols - 1]).unwrap();
            let error = drafter.draft().error.clone().unwrap_or_default();
            assert!(!error.contains("off the board") && !error.contains("not drawn"), "{error}");
        }
    });
}

fn level_of(drafter: &Drafter) -> &Level {
    drafter.document.levels()[drafter.level].level.as_ref().unwrap()
}

/// The puzzle with one more level, which has a single plain cell. Hexagons begin with the model's
/// first row, since their first cell decides where the others lie.
fn with_empty_level(model: &Drafter) -> Drafter {
    let draft = model.draft();
    let plain = Grounds::new(draft).plain;
    let grid = if draft.drawing.area() == 0 {
        String::new()
    } else if draft.blueprint.lattice().is_hex() {
        let is_cell = is_paintable(draft, &draft.drawing);
        let cell = |index| if is_cell(index) { plain.to_string() } else { " ".into() };
        let cols = draft.drawing.cols;
        let row = |row: usize| (row * cols..(row + 1) * cols).map(cell).collect::<String>();
        format!("grid \"\"\"\n{}\n{}\n\"\"\"", row(0), row(1))
    } else if plain == Symbol::BLANK {
        "grid walls \"\"\"\n+-+\n| |\n+-+\n\"\"\"".into()
    } else {
        format!("grid 1 x 1 of {}", plain.quoted())
    };
    let text = format!("{}\nlevel \"copy\" {{\n    {grid}\n}}\n", model.text());
    Drafter::new(&text, model.document.levels().len())
}

fn copy_numbers(model: &Drafter, copy: &mut Drafter) {
    let sheet = LevelSheet::new(&model.document, 0).unwrap();
    for number in level_numbers(&sheet) {
        copy.set_number(number.name, &number.values);
    }
}

/// The keys of the offered tools whose strokes make a symbol: itself, or its ground and its piece.
/// A symbol that only `tile other` covers is a name that the designer has thought up.
fn keys_for(copy: &Drafter, symbol: Symbol) -> Vec<String> {
    let blueprint = &copy.draft().blueprint;
    let mut offered = Vec::new();
    for choice in copy.brushes().into_iter().flat_map(|set| set.choices) {
        match choice.tool {
            Tool::Symbol(own) => offered.push(own),
            Tool::Series(pool) if pool.contains(&symbol) || !blueprint.names(symbol) => {
                offered.push(symbol);
            }
            _ => {}
        }
    }
    if offered.contains(&symbol) {
        return vec![symbol.to_string()];
    }
    let is_ground =
        |&&own: &&Symbol| !holds(blueprint, own) && blueprint.have_one_ground(own, symbol);
    let is_piece = |&&own: &&Symbol| {
        holds(blueprint, own) && blueprint.holdings(own) == blueprint.holdings(symbol)
    };
    let ground = offered
        .iter()
        .find(is_ground)
        .unwrap_or_else(|| panic!("no brush makes {symbol:?}"));
    [ground]
        .into_iter()
        .chain(offered.iter().find(is_piece))
        .map(Symbol::to_string)
        .collect()
}

fn paint(copy: &mut Drafter, drawing: &Drawing, symbol: Symbol, is_wanted: &dyn Fn(usize) -> bool) {
    let mut cells: Vec<usize> = (0..drawing.area()).collect();
    cells.retain(|&cell| drawing.symbol_at(cell) == symbol && is_wanted(cell));
    if !cells.is_empty() {
        for key in keys_for(copy, symbol) {
            copy.stroke(&key, cells.clone(), Vec::new())
                .unwrap_or_else(|why| panic!("{why}\n{}", copy.level_text()));
        }
    }
}

/// Paints each symbol where the picture at hand has another.
fn copy_symbols(wanted: &Drawing, copy: &mut Drafter) {
    for &symbol in &wanted.symbols {
        let sheet = LevelSheet::new(&copy.document, copy.level).unwrap();
        let goal = GoalDrawing::of(&sheet).filter(|_| copy.is_goal);
        let seen = goal.map_or_else(|| flattened(copy.draft()), |goal| goal.drawing);
        paint(copy, wanted, symbol, &|cell| seen.symbol_at(cell) != symbol);
    }
}

fn copy_pieces(model: &Drafter, copy: &mut Drafter) {
    let Some(start) = &model.draft().start_grid else { return };
    for &symbol in start
        .drawing
        .symbols
        .iter()
        .filter(|&&symbol| holds(&model.draft().blueprint, symbol))
    {
        paint(copy, &start.drawing, symbol, &|_| true);
    }
}

fn copy_walls(model: &Drafter, copy: &mut Drafter) {
    let wanted = &model.draft().drawing;
    let topology = model.draft().topology();
    for (cell, walls) in wanted.thin_walls.iter().enumerate() {
        for side in topology.lattice.headings().iter() {
            let drawn = &copy.draft().drawing;
            let own = drawn
                .thin_walls
                .get(cell)
                .copied()
                .unwrap_or(topology.rim(topology.cell(cell)));
            let mark = wanted.mark_on(cell, side);
            if own.has(side) != walls.has(side) {
                let key = mark.map_or_else(
                    || copy.key("thin wall"),
                    |mark| copy.key(&format!("edge/{mark}")),
                );
                copy.stroke(&key, vec![cell], vec![side]).unwrap();
            }
        }
    }
}

fn copy_lines(level: &Level, copy: &mut Drafter) {
    let board = &level.board;
    let index = |cell: Cell| board.index(cell).unwrap();
    for set in copy.brushes() {
        let choice = &set.choices[set.usual];
        let mut strokes: Vec<Vec<Cell>> = Vec::new();
        match &choice.tool {
            Tool::Start { owner: Owner::Single(piece), .. } => {
                copy_start(level, *piece, &choice.key, copy);
            }
            Tool::Place { name, .. } if name == "goal" && matches!(level.goal, Goal::Arrive(_)) => {
                let sheet = LevelSheet::new(&copy.document, 0).unwrap();
                let Goal::Arrive(goal) = &level.goal else { continue };
                strokes.extend(sheet.survey.value_at(goal.span).map(|cell| vec![cell.cell()]));
            }
            Tool::Turns => strokes = bends(level),
            Tool::Pointer { name, .. } => strokes = pointers(level, name),
            Tool::Link { attributes, .. } => {
                for link in level.links.all.iter().filter(|link| link.from < link.to) {
                    let (_, Value::Scalar(line)) = link.attributes[0] else { continue };
                    if attributes.ends_with(&level.write(line)) {
                        strokes.push(vec![link.from, link.to]);
                    }
                }
            }
            _ => {}
        }
        for cells in strokes {
            copy.stroke(&choice.key, cells.into_iter().map(index).collect(), Vec::new())
                .unwrap();
        }
    }
}

/// Taps a piece's cell until it faces the right way.
fn copy_start(level: &Level, piece: usize, key: &str, copy: &mut Drafter) {
    let start = level.bodies[piece].start.unwrap();
    let heading = start.heading.map(|dir| format!("ing {dir}\n")).unwrap_or_default();
    for _ in Dir::HEADINGS {
        copy.stroke(key, vec![level.board.index(start.cell).unwrap()], Vec::new())
            .unwrap();
        if copy.level_text().contains(&heading) {
            return;
        }
    }
}

/// A path of three cells for each turn that can be taken.
fn bends(level: &Level) -> Vec<Vec<Cell>> {
    let board = &level.board;
    let lattice = board.lattice();
    let mut paths = Vec::new();
    for (index, cell) in board.cells() {
        for heading in lattice.headings().iter() {
            for turn in lattice
                .turns()
                .filter(|&turn| board.tile_at(index).turns.allows(heading, turn))
            {
                let from = board.topology.neighbour(cell, lattice.opposite(heading));
                let to = board.topology.neighbour(cell, lattice.turned(heading, turn));
                paths.push(vec![from, cell, to]);
            }
        }
    }
    paths.retain(|path| path.iter().all(|&cell| board.contains(cell)));
    paths
}

/// A pair of cells for each direction or cell in an attribute.
fn pointers(level: &Level, name: &str) -> Vec<Vec<Cell>> {
    let board = &level.board;
    let tag = level.rules.tags.iter().position(|tag| tag.text == name).unwrap();
    let mut pairs = Vec::new();
    for (index, cell) in board.cells() {
        let value = board.traits_of(board.tile_at(index)).attribute(tag);
        for member in value.into_iter().flat_map(Value::members) {
            pairs.push(match member {
                Scalar::Dir(way) => vec![cell, cell + board.lattice().offset(way)],
                _ => vec![cell, member.cell()],
            });
        }
    }
    pairs
}

fn copy_goal_picture(model: &Drafter, copy: &mut Drafter) {
    let Some(goal) = &model.draft().goal else { return };
    copy.is_goal = true;
    copy.resize(goal.drawing.size()).unwrap();
    copy_symbols(&goal.drawing, copy);
}

/// All that makes a level what it is, as lines of text.
fn summary(drafter: &Drafter) -> Vec<String> {
    let level = level_of(drafter);
    let board = &level.board;
    let grounds = Grounds::new(drafter.draft());
    let mut lines = Vec::new();
    for (index, cell) in board.cells() {
        let tile = board.tile_at(index);
        let traits = board.traits_of(tile);
        let tags: Vec<usize> = traits.tags().collect();
        let values: Vec<&Value> = traits.values().collect();
        let walls: Vec<Dir> = tile
            .thin_walls
            .iter()
            .filter(|&side| !board.topology.rim(cell).has(side))
            .collect();
        lines.push(format!("{cell} {} {:?} {walls:?} {tags:?} {values:?}", tile.wall, tile.doors));
        if level.rules.assigns_symbols {
            let is_piece = holds(&drafter.draft().blueprint, tile.symbol);
            lines.push(if is_piece { grounds.under(tile.symbol) } else { tile.symbol }.to_string());
        }
    }
    lines.push(format!("{:?}", bends(level)));
    for body in &level.bodies {
        lines.push(format!("{:?} {:?} {:?}", body.group, body.start, body.shape));
    }
    let mut links: Vec<String> = level
        .links
        .all
        .iter()
        .map(|link| format!("{} {:?}", link.text, link.attributes))
        .collect();
    links.sort();
    lines.extend(links);
    lines.extend(level.vars.iter().map(|var| format!("{:?}", var.start)));
    let sheet = LevelSheet::new(&drafter.document, drafter.level).unwrap();
    lines.push(match &level.goal {
        Goal::Arrive(goal) => format!("{:?}", sheet.survey.value_at(goal.span)),
        Goal::Condition(goal) => sheet.text(goal.span).into(),
        picture => format!("{picture:?}"),
    });
    lines
}
