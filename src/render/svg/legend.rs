//! What the symbols, tints and lines of a picture mean, and a goal that no ring can show.

use foldhash::HashSet;

use super::tiles::{TINTS, is_telling, tinting_tag};
use crate::eval::World;
use crate::model::{Goal, GoalPicture, Tile};
use crate::render::looks::Looks;
use crate::render::variables::cell_sets;

pub fn entries(world: &World) -> Vec<String> {
    let (level, mut entries) = (world.level, tags(world));
    let hatched =
        cell_sets(level).filter(|&var| world.value(&world.start(), var).members().next().is_some());
    entries.extend(hatched.map(|var| format!("hatched: {}  ", level.rules.vars[var].text)));
    let others = [
        (level.board.topology.wrap.joins_edges(), "dotted edges: joined  "),
        (!level.links.all.is_empty(), "blue arrows: links  "),
        (!world.target_cells().is_empty(), "ring: goal  "),
    ];
    entries.extend(others.into_iter().filter(|other| other.0).map(|other| other.1.into()));
    if let Goal::Picture(wanted) = &level.goal {
        entries.push(format!("goal: {}", in_a_line(wanted)));
    }
    entries
}

fn tags(world: &World) -> Vec<String> {
    let (level, looks, board) = (world.level, Looks::new(world), &world.level.board);
    let faces = world.tiling.kinds.iter().flat_map(|kind| world.tiling.run(&kind.faces));
    let tiles: HashSet<&Tile> = faces.map(|face| &board.tiles[face.tile as usize]).collect();
    let (mut entries, mut keys) = (Vec::new(), HashSet::default());
    for (tag, name) in level.rules.tags.iter().enumerate() {
        let has_it = |tile: &&&Tile| {
            board.traits_of(tile).has(tag)
                && is_telling(level, tile)
                && !looks.is_holder(tile.symbol)
        };
        let mut symbols: Vec<String> =
            tiles.iter().filter(has_it).map(|tile| tile.symbol.to_string()).collect();
        symbols.sort();
        symbols.dedup();
        symbols.truncate(12);
        let is_tinted =
            |tile: &&Tile| board.lacks_a_door(tile) && tinting_tag(level, tile) == Some(tag);
        let key = match tiles.iter().any(is_tinted) {
            true => TINTS[tag % TINTS.len()].1.into(),
            false => symbols.join(" "),
        };
        if !key.is_empty() && keys.insert(key.clone()) {
            entries.push(format!("{key}: {}  ", name.text));
        }
    }
    entries
}

fn in_a_line(wanted: &GoalPicture) -> String {
    let mut demands = [&wanted.pieces[..], &wanted.tiles].concat();
    demands.sort();
    let rows = demands.chunk_by(|a, b| (a.0.floor, a.0.row) == (b.0.floor, b.0.row)).take(8);
    let rows: Vec<String> = rows
        .map(|row| row.iter().take(16).map(|(_, symbol)| symbol.to_string()).collect())
        .collect();
    rows.join(" / ")
}
