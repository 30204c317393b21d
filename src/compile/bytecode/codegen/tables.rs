//! The facts of a level that bytecode looks up, as constant lists.

use foldhash::HashMap;

use super::assembler::Assembler;
use crate::compile::bytecode::program::{ESCAPING_ENTRY, REFUSING_ENTRY, Register};
use crate::compile::bytecode::word::{self, DataWord};
use crate::language::eval::{MAX_LIST, World};
use crate::language::model::{
    Dir, Field, Link, LinkField, Oriented, Scalar, Symbol, TileSet, Value,
};

/// A set is sparse if it has fewer than one in so many of its candidates.
const SPARSE_SHARE: usize = 4;

/// A constant list that says something about the level.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum LevelTable {
    /// By face, its symbol.
    Symbols,
    /// By face, the value of an attribute.
    Attribute(usize),
    /// By face, whether a set has it.
    Belongs(TileSet),
    /// By face, whether it stands for all that is off the board.
    IsOutside,
    /// By face, whether it will do where a `goal grid` has this symbol.
    Shows(Symbol),
    /// By direction, its offset.
    Offsets,
    /// By body, a field that never changes.
    OfBodies(Field),
    /// By body, its variable of this name.
    OwnVariable(usize),
    /// By body, whether it is in a group.
    IsMember(usize),
    OfLinks(LinkField),
    /// Every link.
    Links,
    /// The bodies of a group.
    Roster(usize),
    /// The bodies that were drawn with a symbol.
    Named(Symbol),
    /// The cells that a set has in any state.
    Candidates(TileSet),
}

/// Makes each table when it is first asked for.
pub struct LevelTables<'w> {
    world: &'w World<'w>,
    made: HashMap<LevelTable, Register>,
    is_fixed: HashMap<TileSet, bool>,
}

impl<'w> LevelTables<'w> {
    pub fn new(world: &'w World<'w>) -> Self {
        Self { world, made: HashMap::default(), is_fixed: HashMap::default() }
    }

    pub fn get(&mut self, table: LevelTable, code: &mut Assembler) -> Register {
        if let Some(&register) = self.made.get(&table) {
            return register;
        }
        let entries = self.entries(table, code);
        let register = code.constant_list(entries);
        self.made.insert(table, register);
        register
    }

    /// Whether a set has the same cells in every state.
    pub fn is_fixed(&mut self, set: TileSet) -> bool {
        let world = self.world;
        *self.is_fixed.entry(set).or_insert_with(|| {
            (0..world.tiling.kinds.len()).all(|kind| {
                let mut answers = belonging(world, set, kind);
                let first = answers.next();
                answers.all(|answer| Some(answer) == first)
            })
        })
    }

    /// Whether a set starts with far fewer cells than may come to be in it.
    pub fn is_sparse(&mut self, set: TileSet, code: &mut Assembler) -> bool {
        if self.is_fixed(set) {
            return false;
        }
        let board = &self.world.level.board;
        let candidates = self.get(LevelTable::Candidates(set), code);
        let candidates = code.known_list(candidates).unwrap_or_default();
        let is_in = |&&cell: &&DataWord| board.is_in(set, board.tile(word::cell(cell)));
        candidates.iter().filter(is_in).count() * SPARSE_SHARE < candidates.len()
    }

    fn entries(&self, table: LevelTable, code: &mut Assembler) -> Vec<DataWord> {
        let level = self.world.level;
        let board = &level.board;
        match table {
            LevelTable::Symbols => {
                self.by_face(REFUSING_ENTRY, |here| here.tile.symbol.number().into())
            }
            LevelTable::Attribute(tag) => self.by_face(REFUSING_ENTRY, |here| {
                match here.attribute(tag) {
                    Some(value) => entry_of(&value, code),
                    // A wall that lacks the attribute only refuses the move.
                    None if here.tile.wall => REFUSING_ENTRY,
                    None => ESCAPING_ENTRY,
                }
            }),
            LevelTable::Belongs(set) => {
                let outside = board.is_in(set, None).into();
                self.by_face(outside, |here| board.is_in(set, Some(here.tile)).into())
            }
            LevelTable::IsOutside => self.by_face(1, |_| 0),
            LevelTable::Shows(symbol) => {
                self.by_face(0, |here| (here.tile.symbol == symbol || here.tile.holds).into())
            }
            LevelTable::Offsets => {
                let offsets = Dir::ALL.map(|dir| board.lattice().offset(dir));
                offsets.map(word::near_cell).to_vec()
            }
            LevelTable::OfBodies(field) => {
                let entries = level.bodies.iter().map(|body| match field {
                    Field::Name => body.name.number().into(),
                    Field::Width => body.width(),
                    Field::Height => body.height(),
                    Field::Cell | Field::Heading => unreachable!("these are part of the state"),
                });
                entries.collect()
            }
            LevelTable::OwnVariable(piece_var) => {
                let vars = level.bodies.iter().map(|body| body.var(piece_var));
                vars.map(|var| var.map_or(ESCAPING_ENTRY, |var| var as DataWord))
                    .collect()
            }
            LevelTable::IsMember(group) => level
                .bodies
                .iter()
                .map(|body| (body.group == Some(group)).into())
                .collect(),
            LevelTable::OfLinks(field) => level
                .links
                .all
                .iter()
                .map(|link| link_entry(link, field, code))
                .collect(),
            LevelTable::Links => (0..level.links.all.len() as DataWord).collect(),
            LevelTable::Roster(group) => {
                level.members(group).map(|body| word::pack_piece(body, 0)).collect()
            }
            LevelTable::Named(name) => {
                let bodies =
                    (0..level.bodies.len()).filter(|&body| level.bodies[body].name == name);
                bodies.map(|body| word::pack_piece(body, 0)).collect()
            }
            LevelTable::Candidates(set) => self.candidates(set),
        }
    }

    fn by_face(
        &self,
        off_board: DataWord,
        mut entry: impl FnMut(Oriented) -> DataWord,
    ) -> Vec<DataWord> {
        let board = &self.world.level.board;
        let mut entries = Vec::new();
        for face in &self.world.tiling.faces {
            entries.push(entry(board.oriented(&board.tiles[face.tile as usize], face.angle)));
        }
        entries.push(off_board);
        entries
    }

    fn candidates(&self, set: TileSet) -> Vec<DataWord> {
        let world = self.world;
        let board = &world.level.board;
        let kinds = 0..world.tiling.kinds.len();
        let may_belong: Vec<bool> = kinds
            .map(|kind| belonging(world, set, kind).any(|is_in| is_in))
            .collect();
        let map = world.tiling.map(board);
        let cells = board.cells().filter(|&(index, _)| may_belong[map.get(index)]);
        cells.map(|(_, cell)| word::near_cell(cell)).collect()
    }
}

/// For each face of a kind of cell, whether a set has it.
fn belonging(world: &World, set: TileSet, kind: usize) -> impl Iterator<Item = bool> {
    let board = &world.level.board;
    let faces = world.tiling.run(&world.tiling.kinds[kind].faces);
    faces
        .iter()
        .map(move |face| board.is_in(set, Some(&board.tiles[face.tile as usize])))
}

fn link_entry(link: &Link, field: LinkField, code: &mut Assembler) -> DataWord {
    let value = match field {
        LinkField::From => Some(Value::Scalar(Scalar::Cell(link.from))),
        LinkField::To => Some(Value::Scalar(Scalar::Cell(link.to))),
        LinkField::Attribute(tag) => link.attribute(tag).cloned(),
    };
    value.map_or(ESCAPING_ENTRY, |value| entry_of(&value, code))
}

/// The entry of a table that stands for a value.
fn entry_of(value: &Value, code: &mut Assembler) -> DataWord {
    let word = match value {
        Value::Scalar(scalar) => word::encode(*scalar),
        Value::Set(_) | Value::List(_) => words_of(value).map(|words| code.list_number(words)),
    };
    word.filter(|&word| word != REFUSING_ENTRY).unwrap_or(ESCAPING_ENTRY)
}

/// The members of a set or a list. `None` if one has no word, or they are too many numbers.
pub fn words_of(collection: &Value) -> Option<Vec<DataWord>> {
    let Value::Set(set) = collection else {
        return collection.members().map(word::encode).collect();
    };
    if set.as_ints().is_some() && set.len() > MAX_LIST as u64 {
        return None;
    }
    let mut words: Vec<DataWord> = set.iter().map(word::encode).collect::<Option<_>>()?;
    // Symbols of several characters are in the order of their texts.
    words.sort_unstable();
    Some(words)
}
