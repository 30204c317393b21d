//! Types `link` lines.

use foldhash::HashMap;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::check::blueprint::{LinkEnds, LinkLine};
use crate::language::check::gather::Bearer;
use crate::language::check::mention::NameKind;
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Expr, Type};
use crate::language::syntax::ast::{self, Chain, Prop, PropKind};

impl<'a> Typer<'a> {
    pub(super) fn link_line(&mut self, chains: &'a [Chain], props: &'a [Prop]) -> LinkLine {
        let mut links = Vec::new();
        for chain in chains {
            let ends: Vec<Expr> = chain.ends.iter().map(|end| self.link_end(end)).collect();
            for (pair, &goes_back) in ends.windows(2).zip(&chain.goes_back) {
                links.push(LinkEnds { from: pair[0].clone(), to: pair[1].clone() });
                if goes_back {
                    links.push(LinkEnds { from: pair[1].clone(), to: pair[0].clone() });
                }
            }
        }
        LinkLine { links, attributes: self.link_attributes(props) }
    }

    fn link_end(&mut self, written: &'a ast::Expr) -> Expr {
        let end = self.declared_place(written);
        if end.ty == Type::Symbol { end } else { self.fit(end, &Type::Cell) }
    }

    /// Gives each value after its attribute's tag.
    fn link_attributes(&mut self, props: &'a [Prop]) -> Vec<(usize, Expr)> {
        let mut attributes = Vec::new();
        let mut first_values = HashMap::default();
        for prop in props {
            let Some((tag, value)) = self.link_attribute(prop) else { continue };
            let first = *first_values.entry(tag).or_insert(value.span);
            if first != value.span {
                let message = format!("`{}` is set twice", self.rules.tags[tag].text);
                self.report(Diagnostic::clash(message, first, value.span).help("remove one"));
            }
            attributes.push((tag, value));
        }
        attributes
    }

    fn link_attribute(&mut self, prop: &'a Prop) -> Option<(usize, Expr)> {
        let PropKind::Attribute { name, value } = &prop.kind else {
            if !matches!(prop.kind, PropKind::Broken(_)) {
                let error =
                    Diagnostic::error(Code::BadLink, prop.span, "a link has only attributes");
                let help = "write them like `fare = 2` or `{ line = red; steep = true }`";
                self.report(error.help(help));
            }
            return None;
        };
        let tag = self.tags.number(name, Bearer::Link);
        self.mention(name.span, NameKind::Attribute, self.tags.declared_at(tag), None);
        if matches!(name.text.as_str(), "from" | "to") {
            let message =
                format!("`{}` is an end of every link, so it cannot name an attribute", name.text);
            let error = Diagnostic::error(Code::ReservedName, name.span, message);
            self.report(error.help("choose another name"));
        }
        self.check_attribute_type(tag, prop.span);
        Some((tag, self.attribute_value(tag, value)))
    }
}
