//! The numbers in which levels differ, such as `def discs = 5` or `var top = 2`.

use crate::ide::edit::Edit;
use crate::ide::level_edits::canvas::sheet::{EditObstacle, LevelSheet};
use crate::ide::level_edits::rewrite::Section;
use crate::language::syntax::ast::{Decl, DeclKind, Expr};

/// A longer list is a table, and easier to change in the text.
const MOST_IN_A_LIST: usize = 16;
/// More fields than this would crowd out the board.
const MOST_NUMBERS: usize = 12;

/// A `def` or a variable's start that is written as a number, or as a list of them.
pub struct AdjustableNumber<'d> {
    pub name: &'d str,
    pub values: Vec<i32>,
    pub is_list: bool,
}

fn named_value(decl: &Decl) -> Option<(&str, &Expr)> {
    match &decl.kind {
        DeclKind::Def { name, params, body } if params.is_empty() => Some((&name.text, body)),
        DeclKind::Var { name, value, keys: None, .. } => Some((&name.text, value)),
        _ => None,
    }
}

/// The line that gives a name its value in this level or, if none does, in another.
fn line_of<'d>(sheet: &LevelSheet<'d>, name: &str) -> Option<&'d Decl> {
    let mut decls = sheet.decls.iter().copied().chain(sheet.precedents());
    decls.find(|decl| named_value(decl).is_some_and(|(own, _)| own == name))
}

fn number<'d>(sheet: &LevelSheet<'d>, decl: &'d Decl) -> Option<AdjustableNumber<'d>> {
    let (name, value) = named_value(decl)?;
    let text = sheet.text(value.span);
    let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let mut values = Vec::new();
    for part in list.unwrap_or(text).splitn(MOST_IN_A_LIST, ',') {
        values.push(part.trim().parse().ok()?);
    }
    Some(AdjustableNumber { name, values, is_list: list.is_some() })
}

/// Each such `def`, and each variable that some level gives a start of its own. Without a board,
/// the variables are the level.
pub fn level_numbers<'d>(sheet: &LevelSheet<'d>) -> Vec<AdjustableNumber<'d>> {
    let is_boardless = sheet.draft().drawing.area() == 0;
    let mut numbers: Vec<AdjustableNumber> = Vec::new();
    for decl in sheet.precedents() {
        let Some((name, _)) = named_value(decl) else { continue };
        let is_declaration = matches!(decl.kind, DeclKind::Var { domain: Some(_), .. });
        let is_new = numbers.len() < MOST_NUMBERS && numbers.iter().all(|known| known.name != name);
        if is_new && (is_boardless || !is_declaration) && number(sheet, decl).is_some() {
            numbers.extend(line_of(sheet, name).and_then(|line| number(sheet, line)));
        }
    }
    numbers
}

pub fn set_number(sheet: &mut LevelSheet, name: &str, values: &[i32]) -> Result<(), EditObstacle> {
    let line = line_of(sheet, name);
    let (decl, old) = line
        .and_then(|decl| Some((decl, number(sheet, decl)?)))
        .ok_or("That number is gone.")?;
    let most = if old.is_list { MOST_IN_A_LIST } else { 1 };
    if !(1..=most).contains(&values.len()) {
        return Err(format!("A list that is set here has 1 to {MOST_IN_A_LIST} numbers.").into());
    }
    let mut text = values.iter().map(i32::to_string).collect::<Vec<_>>().join(", ");
    if old.is_list {
        text = format!("[{text}]");
    }
    match named_value(decl) {
        Some((_, value)) if sheet.revision.owns(decl.span) => {
            sheet.amend(decl, vec![Edit { span: value.span, text }])?;
        }
        _ => {
            let keyword = sheet.text(decl.keyword);
            sheet
                .revision
                .add_line(Section::Setup, format!("{keyword} {name} = {text}"));
        }
    }
    Ok(())
}
