//! Finds out which symbols of a picture stand for pieces, and which could stand in for them.

use std::cmp::Reverse;

use super::pieces::{PictureRole, PieceSymbol, PieceSymbols};
use crate::language::check::{Blueprint, Design, Holding};
use crate::language::model::{Drawing, Level, Owner, Symbol, Use, number_in};
use crate::tools::generate::variety::Variety;

/// No more of the symbols that tiles name are tried as stand-ins. A range may have thousands, and
/// each is compared with all the others.
const MOST_NAMED: usize = 256;
/// How many symbols are kept ready for new joined pieces, each of which needs its own. Every one
/// makes each candidate a little slower to build.
const MOST_SPARES: usize = 6;

/// A symbol that is drawn, or might be.
struct SymbolMeaning {
    symbol: Symbol,
    holdings: Vec<Holding>,
    ground_class: usize,
}

/// What is needed to tell what the symbols of a picture stand for.
pub struct PieceReader<'a> {
    pub blueprint: &'a Blueprint,
    pub level: &'a Level,
    pub variety: &'a Variety,
}

impl PieceReader<'_> {
    /// Reads the board, and then any `start grid`. Each gains the symbols that may be needed, such as
    /// that of a box on a target.
    pub fn read_all(&self, design: &mut Design) -> Vec<PieceSymbols> {
        let mut pictures = vec![self.read(&mut design.drawing, PictureRole::Board)];
        if let Some(start) = &mut design.start_grid {
            pictures.push(self.read(start, PictureRole::StartGrid));
        }
        pictures
    }

    fn read(&self, drawing: &mut Drawing, role: PictureRole) -> PieceSymbols {
        let spellings = self.spellings(drawing, role);
        self.add_spares(&spellings, &mut drawing.symbols);
        // A new symbol may be a piece or a ground itself, which may call for further ones.
        loop {
            let known = drawing.symbols.clone();
            let read = |symbol: &Symbol| {
                let own = spellings.iter().find(|spelling| spelling.symbol == *symbol)?;
                self.piece_symbol(own, role, &spellings, &mut drawing.symbols)
            };
            let by_symbol = known.iter().map(read).collect();
            if drawing.symbols.len() == known.len() {
                return PieceSymbols { role, by_symbol };
            }
        }
    }

    /// The symbols that are drawn, the commonest first, and then others that tiles name.
    fn spellings(&self, drawing: &Drawing, role: PictureRole) -> Vec<SymbolMeaning> {
        let blueprint = self.blueprint;
        let mut counts = vec![0usize; drawing.symbols.len()];
        for cell in 0..drawing.area() {
            counts[drawing.map.get(cell)] += 1;
        }
        let mut order: Vec<usize> = (0..counts.len()).collect();
        order.sort_by_key(|&symbol| Reverse(counts[symbol]));
        let mut symbols: Vec<Symbol> =
            order.iter().map(|&symbol| drawing.symbols[symbol]).collect();
        for symbol in blueprint.named_symbols().take(MOST_NAMED) {
            number_in(&mut symbols, symbol);
        }
        symbols.retain(|symbol| !symbol.is_gap_in(blueprint.lattice()));

        let mut classes: Vec<Symbol> = Vec::new();
        let mut spellings = Vec::new();
        for symbol in symbols {
            // The end of a link is known by its symbol, so no other may stand in for that.
            let is_alike = |&other: &Symbol| {
                role == PictureRole::StartGrid
                    || blueprint.have_one_ground(symbol, other)
                        && !blueprint.is_end_of_link(symbol)
                        && !blueprint.is_end_of_link(other)
            };
            let ground_class = classes.iter().position(is_alike).unwrap_or(classes.len());
            if ground_class == classes.len() {
                classes.push(symbol);
            }
            spellings.push(SymbolMeaning {
                symbol,
                holdings: blueprint.holdings(symbol),
                ground_class,
            });
        }
        spellings
    }

    /// Adds symbols that are not drawn yet, for further members of joined groups.
    fn add_spares(&self, spellings: &[SymbolMeaning], symbols: &mut Vec<Symbol>) {
        let is_spare = |spelling: &&SymbolMeaning| {
            let Some(group) = spelling.group() else { return false };
            self.blueprint.is_joined(Owner::Group(group))
                && self.variety.may_move(self.level, Owner::Group(group))
                && self.variety.resizes(self.level, group)
                && !symbols.contains(&spelling.symbol)
        };
        let spares: Vec<&SymbolMeaning> =
            spellings.iter().filter(is_spare).take(MOST_SPARES).collect();
        symbols.extend(spares.iter().map(|spare| spare.symbol));
    }

    /// Gives `None` for a symbol that holds nothing, or that is painted like any tile.
    fn piece_symbol(
        &self,
        own: &SymbolMeaning,
        role: PictureRole,
        spellings: &[SymbolMeaning],
        symbols: &mut Vec<Symbol>,
    ) -> Option<PieceSymbol> {
        let Self { blueprint, level, variety } = *self;
        let owners = || own.holdings.iter().map(|holding| holding.owner);
        let is_movable = owners().any(|owner| variety.may_move(level, owner));
        let is_painted = role == PictureRole::Board && variety.symbols.contains(&own.symbol);
        if own.holdings.is_empty() || is_painted && !is_movable {
            return None;
        }
        let is_joined = owners().any(|owner| blueprint.is_joined(owner));
        let alike = || {
            spellings
                .iter()
                .filter(|other| other.ground_class == own.ground_class)
        };

        // Of several spellings of one ground, a piece leaves behind the one that the author uses most.
        let bare = alike().find(|other| other.holdings.is_empty());
        let bare = bare.map(|bare| number_in(symbols, bare.symbol));
        let recasts = alike().filter(|other| !is_joined && self.is_recast(own, other));
        let recasts = recasts.map(|other| number_in(symbols, other.symbol)).collect();

        let keeps_symbol = is_joined || self.says_more_than_its_piece(own.symbol);
        let mut on = vec![None; symbols.len()];
        for ground in spellings.iter().filter(|ground| ground.holdings.is_empty()) {
            let Some(number) = symbols.iter().position(|&known| known == ground.symbol) else {
                continue;
            };
            let fits = |other: &&SymbolMeaning| {
                other.ground_class == ground.ground_class
                    && (other.symbol == own.symbol
                        || !keeps_symbol && other.holdings == own.holdings)
            };
            let standing = [own].into_iter().chain(spellings).find(fits);
            on[number] = standing.map(|standing| number_in(symbols, standing.symbol));
        }
        let ground_class = own.ground_class;
        Some(PieceSymbol {
            is_movable,
            is_joined,
            group: own.group(),
            bare,
            ground_class,
            recasts,
            on,
        })
    }

    /// Whether a symbol tells where its piece faces, or is a name that the rules or the goal read.
    fn says_more_than_its_piece(&self, symbol: Symbol) -> bool {
        let level = self.level;
        let is_name_read = |owner| {
            level
                .owned_by(owner)
                .any(|body| level.use_of(body, Use::ReadName).is_some())
        };
        let held = self.blueprint.held_by(symbol);
        level.goal.picture().is_some()
            || held.iter().any(|held| held.has_heading || is_name_read(held.owner))
    }

    /// Whether two symbols hold one piece, with different values of a variable that may vary.
    fn is_recast(&self, own: &SymbolMeaning, other: &SymbolMeaning) -> bool {
        let ([own], [other]) = (&own.holdings[..], &other.holdings[..]) else { return false };
        self.variety
            .piece_vars()
            .any(|piece_var| own.differs_in(other, piece_var))
    }
}

impl SymbolMeaning {
    fn group(&self) -> Option<usize> {
        match self.holdings[..] {
            [Holding { owner: Owner::Group(group), .. }] => Some(group),
            _ => None,
        }
    }
}
