//! Types `expect` lines. Their moves are checked once the level is built, by `written`.

use crate::base::diagnostic::{Code, Diagnostic, Span, closest};
use crate::language::check::mention::NameKind;
use crate::language::check::typing::typer::{Global, GlobalDecl, Typer};
use crate::language::model::{
    CostClaim, Expected, ExpectedBest, ExpectedNeed, ExpectedReplay, ExpectedSolutions, Needed,
    ReplayClaim,
};
use crate::language::syntax::ast::{Expect, Moves, Word};

impl<'a> Typer<'a> {
    pub(super) fn add_expectation(
        &mut self,
        expect: &'a Expect,
        span: Span,
        expected: &mut Expected,
    ) {
        let best = |claim| Some(ExpectedBest { claim, span });
        let replay = |claim, moves: &Moves| ExpectedReplay { claim, moves: moves.text, span };
        match expect {
            Expect::Solvable => expected.best = best(CostClaim::Solvable),
            Expect::Unsolvable => expected.best = best(CostClaim::Unsolvable),
            Expect::Cost(cost) => {
                expected.best = best(CostClaim::Between { least: cost.value, most: cost.value });
            }
            Expect::CostRange { least, most } => {
                expected.best = best(CostClaim::Between { least: least.value, most: most.value });
            }
            Expect::Solutions(count) => {
                expected.solutions =
                    count.text.parse().ok().map(|count| ExpectedSolutions { count, span });
            }
            Expect::Wins(moves) => expected.replays.push(replay(ReplayClaim::Wins, moves)),
            Expect::Refused(moves) => expected.replays.push(replay(ReplayClaim::Refused, moves)),
            Expect::After { condition, moves } => {
                let claim = ReplayClaim::Holds(self.condition(condition));
                expected.replays.push(replay(claim, moves));
            }
            Expect::Needs(name) => {
                let needed = self.needed(name);
                expected
                    .needs
                    .extend(needed.map(|needed| ExpectedNeed { needed, span }));
            }
        }
    }

    /// The move of this name, or else the group or the tag. Gives `None` after an error.
    fn needed(&mut self, name: &Word) -> Option<Needed> {
        if let Some(rule) = self.rules.moves.iter().position(|rule| rule.name.text == name.text) {
            let declared = self.rules.moves[rule].name.span;
            self.mention(name.span, NameKind::Move, declared, None);
            return Some(Needed::Move(rule));
        }
        if let Some(group) = self.group(&name.text) {
            let declared = self.rules.groups[group].span;
            self.refer(name.span, NameKind::Group, declared, None);
            return Some(Needed::Group(group));
        }
        if let Some(GlobalDecl { global: Global::Tag(tag), at }) = self.declared(&name.text) {
            self.refer(name.span, self.tags.tags[tag].kind(), at, None);
            return Some(Needed::Tag(tag));
        }
        // A move that was too large to keep has had its error.
        let has_lost_a_move = self.rules.moves.len() < self.gathered.moves.len();
        if !self.excuse(&name.text) && !has_lost_a_move {
            self.report(self.nothing_to_need(name));
        }
        None
    }

    fn nothing_to_need(&self, name: &Word) -> Diagnostic {
        let message = format!("`{}` is not a move, a group or a tag", name.text);
        let error = Diagnostic::error(Code::UnknownName, name.span, message);
        let moves = self.rules.moves.iter().map(|rule| &rule.name);
        let names = moves
            .chain(&self.rules.groups)
            .chain(self.rules.tags.iter())
            .map(|known| known.text.as_str());
        match closest(&name.text, names) {
            Some(meant) if self.declared(&name.text).is_none() => error.did_you_mean(meant),
            _ => error
                .help("`expect needs` takes the name of a `move`, of a `pieces` line, or of a tag"),
        }
    }
}
