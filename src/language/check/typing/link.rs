//! Types `link` lines.

use foldhash::HashMap;

use super::typer::Typer;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::blueprint::LinkLine;
use crate::language::check::mention::NameKind;
use crate::language::model::{Expr, Type};
use crate::language::syntax::ast::{self, Chain, Prop, PropKind};

impl<'a> Typer<'a> {
    pub fn link_line(&mut self, chains: &'a [Chain], props: &'a [Prop]) -> LinkLine {
        let mut line = LinkLine { ends: Vec::new(), attributes: Vec::new() };
        for chain in chains {
            let ends: Vec<Expr> = chain.ends.iter().map(|end| self.link_end(end)).collect();
            for (pair, &goes_back) in ends.windows(2).zip(&chain.goes_back) {
                line.ends.push([pair[0].clone(), pair[1].clone()]);
                line.ends
                    .extend(goes_back.then(|| [pair[1].clone(), pair[0].clone()]));
            }
        }
        let mut first_values = HashMap::default();
        for prop in props {
            let Some((tag, value)) = self.link_attribute(prop) else { continue };
            let first = *first_values.entry(tag).or_insert(value.span);
            if first != value.span {
                let message = format!("`{}` is set twice", self.rules.tags[tag].text);
                self.report(Diagnostic::clash(message, first, value.span).help("remove one"));
            }
            line.attributes.push((tag, value));
        }
        line
    }

    fn link_end(&mut self, written: &'a ast::Expr) -> Expr {
        let end = self.singled_out(written);
        if end.ty == Type::Symbol { end } else { self.fit(end, &Type::Cell) }
    }

    fn link_attribute(&mut self, prop: &'a Prop) -> Option<(usize, Expr)> {
        let (name, value) = match &prop.kind {
            PropKind::Attribute { name, value } => (name, value),
            PropKind::Broken(_) => return None,
            _ => {
                let error =
                    Diagnostic::error(Code::BadLink, prop.span, "a link has only attributes");
                self.report(
                    error.help("write them like `fare = 2` or `{ line = red; steep = true }`"),
                );
                return None;
            }
        };
        let tag = self.tags.number(name, true);
        self.mention(name.span, NameKind::Attribute, self.tags.tags[tag].name.span, None);
        if matches!(name.text.as_str(), "from" | "to") {
            let message =
                format!("`{}` is an end of every link, so it cannot name an attribute", name.text);
            self.report(
                Diagnostic::error(Code::ReservedName, name.span, message)
                    .help("choose another name"),
            );
        }
        self.check_attribute_type(tag, prop.span);
        Some((tag, self.attribute_value(tag, value)))
    }
}
