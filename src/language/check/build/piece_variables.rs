//! Makes the variables of each piece, from its blocks and its `with`.

use foldhash::HashMap;

use super::constant::ConstantReader;
use super::holdings::DrawnCell;
use super::var_line::VarBounds;
use super::var_room::VarRoom;
use crate::base::diagnostic::Span;
use crate::language::check::blueprint::{Blueprint, PieceLine};
use crate::language::model::{Given, Scalar, Symbol, Value, VarOrigin, Variable};

/// What the `holds` or the `start` that places a piece says of its variables.
#[derive(Clone, Copy)]
pub struct StartValues<'a> {
    pub with: &'a [Given],
    /// Its first cell, if a grid holds it.
    pub drawn: Option<DrawnCell>,
}

/// Variables whose origins do not yet say which piece has them.
pub struct PieceVariables {
    /// Those of a new member of each group.
    pub fresh: Vec<Vec<Variable>>,
    /// Those of each piece that is on the board at the start.
    pub placed: Vec<Vec<Variable>>,
}

/// A line of a block, worked out.
struct BlockVariable<'a> {
    piece_var: usize,
    bounds: VarBounds<'a>,
    /// It has the block's start value.
    variable: Variable,
}

/// The values after `with` so far, by their place and the symbol that they may read. One `holds`
/// may place a great many members.
type GivenSoFar = HashMap<(Span, Option<Symbol>), Value>;

impl ConstantReader<'_> {
    /// `starts` has one for each piece so far. Gives `None` if some variable has an error.
    pub fn piece_variables(
        &mut self,
        blueprint: &Blueprint,
        starts: &[StartValues],
        room: &mut VarRoom,
    ) -> Option<PieceVariables> {
        // All blocks are worked out before any is given up on, so that each error is reported.
        let mut of_groups = Vec::new();
        for (line, members) in blueprint.groups.iter().zip(&self.level.rosters) {
            of_groups.push(self.block(blueprint, line, members.len(), room));
        }
        let mut of_singles = Vec::new();
        for line in &blueprint.pieces {
            of_singles.push(self.block(blueprint, line, 1, room));
        }
        let of_groups: Vec<_> = of_groups.into_iter().collect::<Option<_>>()?;
        let of_singles: Vec<_> = of_singles.into_iter().collect::<Option<_>>()?;

        let mut known = GivenSoFar::default();
        let mut placed = Vec::with_capacity(starts.len());
        for (id, (body, start)) in self.level.bodies.iter().zip(starts).enumerate() {
            let blocks = [body.group.map(|group| &of_groups[group]), of_singles.get(id)];
            let mut variables = Vec::new();
            for declared in blocks.into_iter().flatten().flatten() {
                variables.push(self.variable_of_piece(declared, start, &mut known)?);
            }
            placed.push(variables);
        }
        let variables_of =
            |block: Vec<BlockVariable>| block.into_iter().map(|line| line.variable).collect();
        Some(PieceVariables { fresh: of_groups.into_iter().map(variables_of).collect(), placed })
    }

    /// The variables of a block, which so many `pieces` have.
    fn block<'a>(
        &mut self,
        blueprint: &'a Blueprint,
        owner: &'a PieceLine,
        pieces: usize,
        room: &mut VarRoom,
    ) -> Option<Vec<BlockVariable<'a>>> {
        let mut block = Vec::new();
        for declared in &owner.vars {
            let piece_var = declared.piece_var;
            let name = &blueprint.rules.piece_vars[piece_var].text;
            let Some((bounds, start)) = self.var_line(&declared.line, name) else { continue };
            let variable = bounds.variable(VarOrigin::Piece { body: 0, piece_var }, start);
            self.findings
                .or_report(room.take(&variable, pieces, declared.line.domain.span))?;
            block.push(BlockVariable { piece_var, bounds, variable });
        }
        (block.len() == owner.vars.len()).then_some(block)
    }

    fn variable_of_piece(
        &mut self,
        declared: &BlockVariable,
        start: &StartValues,
        known: &mut GivenSoFar,
    ) -> Option<Variable> {
        let mut variable = declared.variable.clone();
        let Some(given) = start.with.iter().find(|given| given.piece_var == declared.piece_var)
        else {
            return Some(variable);
        };
        let symbol = start.drawn.map(|drawn| drawn.symbol);
        let key = (given.value.span, symbol);
        if let Some(value) = known.get(&key) {
            variable.start = value.clone();
            return Some(variable);
        }
        let written = self.start_value(&given.value, symbol.map(Scalar::Symbol).as_slice())?;
        if let Err(mut error) = self.check_start(&declared.bounds, &written) {
            if let Some(DrawnCell { cell, symbol, .. }) = start.drawn {
                *error = error.label(format!("the start value for the `{symbol}` on {cell}"));
            }
            self.findings.report(*error);
            return None;
        }
        known.insert(key, written.value.clone());
        variable.start = written.value;
        Some(variable)
    }
}
