//! Types literals, names, fields and quantifiers.

use super::node::{applied, binary, poison, value_of};
use super::typer::{Global, MAX_EXPANDED_DEPTH, Typer};
use crate::check::builtin::{BuiltIn, Role};
use crate::check::mention::NameKind;
use crate::diagnostic::{Code, Diagnostic, Span, closest};
use crate::model::{Binary, Expr, ExprKind, Scalar, Symbol, Type, Value};
use crate::syntax::ast::{self, Word};

impl<'a> Typer<'a> {
    pub fn expr(&mut self, expr: &'a ast::Expr) -> Expr {
        if self.findings.has_had_enough() {
            return poison(expr.span);
        } else if self.depth > MAX_EXPANDED_DEPTH {
            return self.too_deep(expr.span);
        }
        self.depth += 1;
        let typed = self.expr_of_any_depth(expr);
        self.depth -= 1;
        typed
    }

    fn expr_of_any_depth(&mut self, expr: &'a ast::Expr) -> Expr {
        use ast::ExprKind as Written;
        let span = expr.span;
        match &expr.kind {
            Written::Int(number) => Expr::constant(Scalar::Int(*number), Type::Int, span),
            Written::Bool(truth) => Expr::constant(Scalar::Bool(*truth), Type::Bool, span),
            Written::Dir(dir) => Expr::constant(Scalar::Dir(*dir), Type::Dir, span),
            Written::Turn(turn) => Expr::constant(Scalar::Turn(*turn), Type::Turn, span),
            Written::Symbol(text) => {
                Expr::constant(Scalar::Symbol(Symbol::new(text)), Type::Symbol, span)
            }
            Written::Name(name) => self.name(name, span),
            Written::Cell(row, col) => {
                let (row, col) = (self.typed(row, &Type::Int), self.typed(col, &Type::Int));
                binary(self.rules.lattice, Binary::MakeCell, row, col, Type::Cell, span)
            }
            Written::Set(members) => self.set_literal(members, span),
            Written::Field(of, field) => {
                let of = self.expr(of);
                self.field(of, field, span)
            }
            Written::Call { name, args } => self.call(name, args, span),
            Written::Quantified(quantified) => self.quantified(quantified, span),
            Written::Unary(op, operand) => self.unary(*op, operand, span),
            Written::Binary(op, left, right) => {
                let (left, right) = (self.expr(left), self.expr(right));
                self.binary(*op, left, right, span)
            }
            Written::If { condition, then, otherwise } => {
                let condition = Box::new(self.typed(condition, &Type::Bool));
                let branches = vec![self.expr(then), self.expr(otherwise)];
                let (branches, ty) = self.unify(branches);
                let [then, otherwise] =
                    <[Expr; 2]>::try_from(branches).expect("there are two").map(Box::new);
                Expr { kind: ExprKind::If { condition, then, otherwise }, ty, span }
            }
            Written::Error => {
                self.findings.failed = true;
                poison(span)
            }
        }
    }

    pub fn name(&mut self, name: &str, span: Span) -> Expr {
        let cells = |kind| Expr { kind, ty: Type::set_of(Type::Cell), span };
        if let Some(index) = self.local(name) {
            let (ty, declared) =
                (self.frame.locals[index].ty.clone(), self.frame.locals[index].span);
            self.refer(span, NameKind::Local, declared, Some(&ty));
            return Expr { kind: ExprKind::Local(index), ty, span };
        }
        let Some((global, declared)) = self.global(name) else {
            if let Some(built_in) = self.built_in(Role::BARE, name, span) {
                return applied(self.rules.lattice, built_in, [], span);
            }
            let help = format!(
                "declare it: `piece {name}`, `var {name}: ...`, `def {name} = ...` \
                 or `tile 'x' is {name}`"
            );
            return self.unknown(name, span, Role::BARE, help);
        };
        let expr = match global {
            Global::Piece(piece) => Expr { kind: ExprKind::Piece(piece), ty: Type::Piece, span },
            Global::Group(group) => cells(ExprKind::Covered(group)),
            Global::Tag(tag) => cells(ExprKind::Tag(tag)),
            Global::Var(var) => match self.var_type(var, span) {
                Type::Never => poison(span),
                ty => Expr { kind: ExprKind::Var(var), ty, span },
            },
            Global::Def(def) => self.call_def(def, &[], span),
            Global::EnumValue(number, value) => {
                self.findings.clear(self.rules.enums[number].name.span);
                Expr::constant(Scalar::Enum(number as u32, value as u32), Type::Enum(number), span)
            }
            Global::Enum(number) => {
                let values = (0..self.rules.enums[number].values.len())
                    .map(|value| Scalar::Enum(number as u32, value as u32));
                Expr {
                    kind: ExprKind::Constant(Value::Set(values.collect())),
                    ty: Type::set_of(Type::Enum(number)),
                    span,
                }
            }
        };
        self.refer(span, global.kind(), declared, Some(&expr.ty));
        expr
    }

    fn set_literal(&mut self, members: &'a [ast::Expr], span: Span) -> Expr {
        let members: Vec<Expr> = members.iter().map(|member| self.expr(member)).collect();
        if let Some(nested) = members.iter().find(|member| member.ty.is_set()) {
            let error = Diagnostic::error(Code::WrongType, nested.span, "a set cannot hold a set");
            return self
                .fail(error.help("join sets with `+`; a range such as `1..6` needs no braces"));
        }
        let (members, ty) = self.unify(members);
        let constants = members.iter().map(value_of).collect::<Option<_>>();
        let kind =
            constants.map_or(ExprKind::SetOf(members), |set| ExprKind::Constant(Value::Set(set)));
        Expr { kind, ty: Type::set_of(ty), span }
    }

    pub fn field(&mut self, of: Expr, field: &Word, span: Span) -> Expr {
        let name = field.text.as_str();
        let attribute =
            self.tags.numbers.get(name).copied().filter(|&tag| self.tags.tags[tag].is_attribute);
        if let Some(tag) = attribute {
            self.findings.clear(self.tags.tags[tag].name.span);
        }
        if let Some(built_in) = self.built_in(&[Role::Field], name, field.span) {
            let of = self.fit(of, &built_in.params[0]);
            return if of.ty == Type::Never {
                of
            } else {
                applied(self.rules.lattice, built_in, [of], span)
            };
        }
        let Some(tag) = attribute else { return self.unknown_field(field) };
        let cell = self.fit(of, &Type::Cell);
        if cell.ty == Type::Never {
            return cell;
        }
        let ty = self.attribute_type(tag);
        self.mention(field.span, NameKind::Attribute, self.tags.tags[tag].name.span, Some(&ty));
        Expr { kind: ExprKind::Attribute { tag, cell: Box::new(cell) }, ty, span }
    }

    fn unknown_field(&mut self, field: &Word) -> Expr {
        let name = field.text.as_str();
        if self.is_excused(name) {
            return poison(field.span);
        }
        let fields = BuiltIn::names(&[Role::Field]);
        let attributes = self
            .findings
            .candidates(self.tags.tags.iter())
            .filter(|tag| tag.is_attribute)
            .map(|tag| tag.name.text.as_str());
        let meant = match name {
            "x" | "column" => Some("col"),
            "y" => Some("row"),
            "dir" | "direction" | "facing" => Some("heading"),
            "pos" | "position" => Some("cell"),
            _ => closest(name, fields.iter().copied().chain(attributes)),
        };
        let error = Diagnostic::error(
            Code::UnknownField,
            field.span,
            format!("there is no field or attribute called `{name}`"),
        );
        self.fail(match meant {
            _ if self.tags.numbers.contains_key(name) => {
                error.help(format!("`{name}` is a tag; test it with `... in {name}`"))
            }
            Some(meant) => error.did_you_mean(meant),
            None => error.help(format!(
                "give tiles that attribute, as in `tile 'x' {name} = 1`; the fields are `{}`",
                fields.join("`, `")
            )),
        })
    }

    fn quantified(&mut self, written: &'a ast::Quantified, span: Span) -> Expr {
        let (domain, member) = self.domain(&written.domain);
        self.bind(&written.name, member.clone());
        let condition = Box::new(self.typed(&written.condition, &Type::Bool));
        self.frame.locals.pop();
        let quantifier = written.quantifier;
        let ty = match &BuiltIn::of_quantifier(quantifier).result {
            Type::Never => member,
            result => result.clone(),
        };
        Expr {
            kind: ExprKind::Quantify { quantifier, domain: Box::new(domain), condition },
            ty,
            span,
        }
    }
}
