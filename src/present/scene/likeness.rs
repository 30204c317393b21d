//! Which pieces look alike in every state.
//!
//! A search leaves out of its states whatever the rules cannot observe: headings that no rule reads,
//! and which of two like members is which. A look may show both, so a page may need more states.

use super::looks::any_reads;
use super::pieces::PieceFigure;
use super::stage::Stage;
use crate::language::model::{Expr, ExprKind, Field, LookLine, Node, Numbering, Symbol};
use crate::tools::game::ViewerLikeness;

/// Two pieces that agree in this may change places unseen. The page itself keeps track of which piece
/// is which, as far as a figure that never changes shows it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Semblance<'s> {
    /// Its figure and which lines of looks it has, if any of them reads the state.
    live: Option<(&'s PieceFigure, Vec<*const LookLine>)>,
    name: Option<Symbol>,
}

impl Stage<'_> {
    /// It is `None` if the states of a search have all that is shown.
    pub fn likeness(&self) -> Option<ViewerLikeness> {
        let level = self.level;
        let shows_names = self.shows(Field::Name);
        let mut semblances = Numbering::default();
        let mut kinds = Vec::new();
        for (body, design) in level.bodies.iter().zip(&self.pieces) {
            let lines = design.lines.iter().map(|&line| std::ptr::from_ref(line));
            let live = design.is_live().then(|| (&*design.figure, lines.collect()));
            kinds.push(
                semblances.number(Semblance { live, name: shows_names.then_some(body.name) }),
            );
        }

        let observed = self.world.observed();
        let is_mixed = |roster: &Vec<usize>| {
            let members = roster.iter().filter(|&&body| level.piece_name(body).is_none());
            let mut unnamed = members.filter(|&&body| !observed[body].has_name);
            let first = unnamed.next();
            unnamed.any(|&other| first.is_some_and(|&first| kinds[first] != kinds[other]))
        };
        let shows_headings = self.shows(Field::Heading);
        let lacks_headings = shows_headings && observed.iter().any(|piece| !piece.has_heading);
        let needs_more = lacks_headings || level.rosters.iter().any(is_mixed);
        needs_more.then_some(ViewerLikeness { kinds, shows_headings })
    }

    /// Whether some look, or some `def` that is drawn, reads a field of any piece.
    fn shows(&self, field: Field) -> bool {
        let reads_field = |node: Node| matches!(node, Node::Expr(Expr { kind: ExprKind::Field(read, _), .. }) if *read == field);
        any_reads(self.level, &reads_field)
    }
}
