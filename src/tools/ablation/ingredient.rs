//! What can be taken from a level.

use crate::language::model::{BodyId, Level, Needed, Symbol};

/// Something that a level could be without. A move, a group or a tag is the same in every level
/// that has the same rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ingredient {
    /// An index into `Rules::moves`.
    Move(usize),
    /// An index into `Rules::groups`. It stands for the unnamed members that the group starts with.
    Group(usize),
    /// An index into `Rules::tags`.
    Tag(usize),
    /// A single piece, but not the player.
    Piece(BodyId),
    /// One unnamed member of a group.
    Member(BodyId),
    /// The cells that are drawn with these symbols, which are all of one kind of tile.
    Tiles(Vec<Symbol>),
}

impl From<Needed> for Ingredient {
    fn from(needed: Needed) -> Self {
        match needed {
            Needed::Move(rule) => Self::Move(rule),
            Needed::Group(group) => Self::Group(group),
            Needed::Tag(tag) => Self::Tag(tag),
        }
    }
}

impl Ingredient {
    /// All that `expect needs` can name: the moves, then the groups, then the tags of cells. Of two
    /// with one name, it means the first.
    pub fn all_named(level: &Level) -> Vec<(String, Ingredient)> {
        let rules = &level.rules;
        let is_of_links = |tag| level.links.all.iter().any(|link| link.attribute(tag).is_some());
        let moves = (0..rules.moves.len()).map(Self::Move);
        let groups = (0..rules.groups.len()).map(Self::Group);
        let tags = (0..rules.tags.len()).filter(|&tag| !is_of_links(tag)).map(Self::Tag);
        let all = moves.chain(groups).chain(tags);
        all.map(|ingredient| (ingredient.name(level), ingredient)).collect()
    }

    /// The level that `expect needs` must find unsolvable. It is as `erased_from` gives it, but that
    /// constants keep the values that they had with a group's members.
    pub fn taken_from(&self, level: &Level) -> Option<Level> {
        match self {
            Self::Group(group) => Some(level.without_members(*group)),
            _ => self.erased_from(level),
        }
    }

    /// The level as if it had been deleted from the file. Gives `None` if the rest has no meaning
    /// then: the rules read where the piece is, a constant relies on it, or no tile is plain ground.
    pub fn erased_from(&self, level: &Level) -> Option<Level> {
        match self {
            Self::Move(rule) => Some(level.without_move(*rule)),
            Self::Group(group) => level.drawn_without_members(*group),
            Self::Tag(tag) => level.without_tag(*tag),
            Self::Piece(piece) => level.without_piece(*piece),
            Self::Member(member) => level.without_member(*member),
            Self::Tiles(symbols) => level.without_symbols(symbols),
        }
    }

    /// Its name as a program writes it. That of a member is its group's, and that of some tiles is
    /// their first symbol.
    pub fn name(&self, level: &Level) -> String {
        let rules = &level.rules;
        match self {
            Self::Move(rule) => rules.moves[*rule].name.text.clone(),
            Self::Group(group) => rules.groups[*group].text.clone(),
            Self::Tag(tag) => rules.tags[*tag].text.clone(),
            Self::Piece(body) | Self::Member(body) => level.owner_name(*body).into(),
            Self::Tiles(symbols) => symbols[0].quoted(),
        }
    }
}
