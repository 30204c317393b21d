//! Finds the attributes that single cells may be given, and what values they may have.

use crate::ide::level_edits::canvas::sheet::LevelSheet;
use crate::ide::level_edits::canvas::tool::PointerKind;
use crate::language::model::number_in;
use crate::language::syntax::ast::{DeclKind, Expr, ExprKind, PropKind};

/// The numbers that are offered besides those that some level has.
const USUAL_NUMBERS: std::ops::RangeInclusive<u8> = 0..=9;
/// No more values of one attribute are offered.
const MOST_VALUES: usize = 32;

/// An attribute of cells.
pub struct CellAttribute<'d> {
    pub name: &'d str,
    /// It is `None` unless the values are directions or cells.
    pub pointer: Option<PointerKind>,
    /// Otherwise these are the values to choose from, as they are written.
    pub values: Vec<String>,
    /// Whether `at` gives it somewhere, or has to.
    is_for_cells: bool,
}

/// The attributes that `at` gives in any level, that a tile asks for, or that hold cells.
pub fn cell_attributes<'d>(sheet: &LevelSheet<'d>) -> Vec<CellAttribute<'d>> {
    let mut attributes: Vec<CellAttribute> = Vec::new();
    for decl in sheet.precedents() {
        let (DeclKind::Tile { props, .. } | DeclKind::At { props, .. }) = &decl.kind else {
            continue;
        };
        for prop in props {
            let (PropKind::Attribute { name, .. } | PropKind::Required { name, .. }) = &prop.kind
            else {
                continue;
            };
            let name = name.text.as_str();
            let place = attributes
                .iter()
                .position(|known| known.name == name)
                .unwrap_or(attributes.len());
            if place == attributes.len() {
                attributes.push(CellAttribute {
                    name,
                    pointer: None,
                    values: Vec::new(),
                    is_for_cells: false,
                });
            }
            let attribute = &mut attributes[place];
            attribute.is_for_cells |= matches!(decl.kind, DeclKind::At { .. });
            match &prop.kind {
                PropKind::Required { ty, .. } => {
                    attribute.is_for_cells = true;
                    attribute.learn_type(sheet, sheet.text(ty.base.span), ty.of.is_some());
                }
                PropKind::Attribute { value, .. } => attribute.learn_value(sheet, value),
                _ => {}
            }
        }
    }
    for attribute in &mut attributes {
        // A set that is always written empty is there to be filled, as a switch's list of bridges is.
        if attribute.pointer.is_none() && attribute.values == ["{}"] {
            attribute.pointer = Some(PointerKind { is_cell: true, is_set: true });
        }
    }
    attributes.retain(|attribute| match attribute.pointer {
        Some(kind) => attribute.is_for_cells || kind.is_cell,
        None => attribute.is_for_cells && !attribute.values.is_empty(),
    });
    attributes
}

impl CellAttribute<'_> {
    fn offer(&mut self, value: &str) {
        if self.values.len() < MOST_VALUES {
            number_in(&mut self.values, value.to_owned());
        }
    }

    fn learn_type(&mut self, sheet: &LevelSheet, ty: &str, is_set: bool) {
        match ty {
            "cell" | "dir" | "compass" => {
                self.pointer = Some(PointerKind { is_cell: ty == "cell", is_set });
            }
            _ if is_set => self.offer("{}"),
            "int" => {
                for number in USUAL_NUMBERS {
                    self.offer(&number.to_string());
                }
            }
            "bool" => {
                self.offer("false");
                self.offer("true");
            }
            _ => {
                let enums = &sheet.draft().blueprint.rules().enums;
                for value in enums
                    .iter()
                    .filter(|each| each.name.text == ty)
                    .flat_map(|each| &each.values)
                {
                    self.offer(value);
                }
            }
        }
    }

    fn learn_value(&mut self, sheet: &LevelSheet, value: &Expr) {
        let (member, is_set) = match &value.kind {
            ExprKind::Members(_, members) => (members.first().unwrap_or(value), true),
            _ => (value, false),
        };
        let ty = match &member.kind {
            ExprKind::Cell(_) => "cell",
            ExprKind::Dir(_) => "dir",
            ExprKind::Int(_) => "int",
            ExprKind::Bool(_) => "bool",
            ExprKind::Name(name) => {
                let mut enums = sheet.draft().blueprint.rules().enums.iter();
                enums
                    .find(|each| each.values.contains(name))
                    .map_or("", |each| &each.name.text)
            }
            _ => "",
        };
        self.learn_type(sheet, ty, is_set);
        self.offer(sheet.text(value.span));
    }
}
