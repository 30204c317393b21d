//! The appearance of a tile, in no format.

use std::sync::Arc;

use crate::language::model::{Colour, Shape, Sides, Sprite};

/// What a cell is drawn as, before anything is put on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    /// Nothing is drawn.
    Void,
    Floor,
    Wall,
}

/// The appearance of one tile. Tiles with equal figures, doors and turn lists cannot be told apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TileFigure {
    pub ground: Ground,
    /// The author's colour for the whole cell.
    pub paint: Option<Colour>,
    /// A faint hue that hints at the tile's tag, where the author gave it no look.
    pub tint: Option<Colour>,
    pub emblem: Option<Emblem>,
    pub sprite: Option<Arc<Sprite>>,
    /// Whether it is a gate that is shut, and that its look does not show to be.
    pub is_barred: bool,
    pub label: String,
    /// Whether the label is the author's choice, and not just the tile's symbol.
    pub is_labelled: bool,
    /// The directions that its attributes name, before it turns.
    pub pointers: Sides,
}

/// A shape that stands on a tile's ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Emblem {
    pub shape: Shape,
    pub colour: Colour,
}

impl TileFigure {
    /// The figure of a gate while it is shut. A look that reads the state is trusted to show that.
    pub(super) fn shut(self, has_live_look: bool) -> Self {
        if self.ground == Ground::Void {
            return self;
        }
        let is_styled = self.paint.is_some() || self.emblem.is_some() || self.sprite.is_some();
        Self { ground: Ground::Wall, is_barred: is_styled && !has_live_look, ..self }
    }

    /// Whether it is more than plain ground.
    pub(super) fn stands_out(&self) -> bool {
        self.paint.is_some()
            || self.tint.is_some()
            || self.emblem.is_some()
            || self.sprite.is_some()
            || self.pointers != Sides::NONE
            || !self.label.is_empty()
    }
}
