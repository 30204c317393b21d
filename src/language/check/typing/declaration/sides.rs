//! Types the properties that name the sides of a cell: `doors` and `turns`.

use smallvec::SmallVec;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::blueprint::{PropertyKind, SignExit};
use crate::language::check::builtin::Need;
use crate::language::check::typing::typer::Typer;
use crate::language::eval::vertical_heading;
use crate::language::model::{Dir, Sides, Turn, TurnList};
use crate::language::syntax::ast::{self, Spanned};

/// What a property names a side as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SideUse {
    Door,
    Heading,
}

impl SideUse {
    fn noun(self) -> &'static str {
        match self {
            Self::Door => "door",
            Self::Heading => "heading",
        }
    }
}

impl Typer<'_> {
    pub(super) fn doors(&mut self, sides: &[Spanned<Dir>]) -> PropertyKind {
        PropertyKind::Doors(self.sides(sides, SideUse::Door))
    }

    pub(super) fn turns(&mut self, lists: &[ast::TurnList]) -> PropertyKind {
        let named = self.named_headings(lists);
        let lattice = self.rules.lattice;
        let mut turns = TurnList::NONE;
        let mut exits = Vec::new();
        for list in lists {
            for turn in &list.turns {
                if matches!(turn.value, Turn::LL | Turn::RR) {
                    self.require(Need::Hex, &format!("`{}`", turn.value), turn.span);
                }
            }
            // `any` stands for the headings that no other list names.
            let applies_to = |heading: &Dir| match list.heading.value {
                Some(own) => own == *heading,
                None => !named.has(*heading),
            };
            for heading in lattice.headings().iter().filter(applies_to) {
                for turn in &list.turns {
                    turns = turns.with(heading, turn.value);
                    if list.heading.value.is_some() {
                        exits.push(SignExit {
                            side: lattice.turned(heading, turn.value),
                            span: turn.span,
                        });
                    }
                }
            }
        }
        PropertyKind::Turns { turns, exits }
    }

    /// The headings that have a list of their own. Reports any that has two, `any` included.
    fn named_headings(&mut self, lists: &[ast::TurnList]) -> Sides {
        let mut named: SmallVec<[Spanned<Dir>; 4]> = SmallVec::new();
        for list in lists {
            if let Some(value) = list.heading.value {
                named.push(Spanned { value, span: list.heading.span });
            }
        }
        let named = self.sides(&named, SideUse::Heading);

        let mut of_any = lists.iter().filter(|list| list.heading.value.is_none());
        if let Some(first) = of_any.next()
            && let Some(second) = of_any.next()
        {
            let message = "`any` is named twice".into();
            let error = Diagnostic::clash(message, first.heading.span, second.heading.span);
            self.report(error.help("name it once"));
        }
        named
    }

    /// Each side may be named once, and must be one of the board's.
    fn sides(&mut self, sides: &[Spanned<Dir>], used_as: SideUse) -> Sides {
        let mut seen = Sides::NONE;
        for &side in sides {
            if !self.require_side(side, used_as) {
                continue;
            }
            if seen.has(side.value)
                && let Some(first) = sides.iter().find(|first| first.value == side.value)
            {
                let message = format!("the {} `{}` is named twice", used_as.noun(), side.value);
                self.report(Diagnostic::clash(message, first.span, side.span).help("name it once"));
            }
            seen = seen.with(side.value);
        }
        seen
    }

    /// Returns whether the board's cells have such a side, and reports it if not.
    fn require_side(&mut self, side: Spanned<Dir>, used_as: SideUse) -> bool {
        let Spanned { value: dir, span } = side;
        let exists = if dir.is_vertical() {
            self.require(Need::Floors, &format!("`{dir}`"), span)
        } else {
            self.require_compass_point(dir, span)
        };
        if !exists {
            return false;
        }
        if dir.is_vertical() && used_as == SideUse::Heading {
            self.report(vertical_heading(dir, span));
            return false;
        }
        if !self.rules.lattice.directions().has(dir) {
            // It is a diagonal, such as `NE`, on a square board.
            let (first, second) = dir.name().split_at(1);
            let message = format!("a {} is `N`, `E`, `S` or `W`, not `{dir}`", used_as.noun());
            let help = format!(
                "for both, name `{first}` and `{second}` apart; \
                 for diagonal steps, declare `board diagonal`"
            );
            self.report(Diagnostic::error(Code::BadProperty, span, message).help(help));
            return false;
        }
        true
    }
}
