//! Characters that come from word processors, and quotes of the wrong kind.

use super::spot::Spot;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::syntax::grammar::{FENCE, Rule};
use crate::language::syntax::loose::starts_with_word;

pub fn odd_character(spot: &Spot) -> Option<Diagnostic> {
    let found = spot.found().chars().next().filter(|_| !spot.on_line_end)?;
    let (what, plain) = match found {
        '‘' | '’' | '´' | '′' => ("a curly quote", "'"),
        '“' | '”' | '„' => ("a curly quote", "\""),
        '–' | '—' | '−' => ("a dash", "-"),
        '…' => ("an ellipsis", ".."),
        '×' => ("a multiplication sign", "x"),
        '\u{a0}' | '\u{202f}' => ("a no-break space", " "),
        _ if found.is_whitespace() => ("an unusual space", " "),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => {
            ("an invisible character", "")
        }
        _ if found.is_control() => ("a control character", ""),
        _ => return None,
    };
    let help = match plain {
        "" => "delete it".into(),
        " " => "type an ordinary space in its place".into(),
        _ => format!("type a plain `{plain}` in its place; word processors swap these as you type"),
    };
    let message = format!("this is {what} (U+{:04X})", found as u32);
    Some(
        Diagnostic::error(Code::OddCharacter, spot.span(), message)
            .help(help)
            .fix(plain),
    )
}

pub fn quoting(spot: &Spot) -> Option<Diagnostic> {
    let found = spot.found();
    let inside = found.get(1..found.len().saturating_sub(1)).unwrap_or_default();
    let wants_value = spot.expects(Rule::expr) || spot.expects(Rule::inner);
    let wants_symbol = spot.expects(Rule::symbol) || spot.expects(Rule::symbols);
    let wants_bare_symbol = wants_symbol && !spot.expects(Rule::int) && !spot.on_line_end;
    Some(match found.chars().next()? {
        '\'' | '"' if found.len() == 1 => {
            let help =
                format!("add a `{found}`; write a quote as `'\\''` and a backslash as `'\\\\'`");
            Diagnostic::error(Code::Unclosed, spot.span(), "this quote is never closed").help(help)
        }
        '"' if found.starts_with(FENCE) => return None,
        '"' | '\'' if spot.text(0) == "grid" && spot.index <= 2 => spot
            .error("a grid is drawn between two lines of three double quotes")
            .help("write `\"\"\"` before the first row and after the last"),
        '"' if wants_symbol || wants_value => {
            spot.instead("a symbol is written in single quotes", &format!("'{inside}'"))
        }
        '\'' if spot.expects(Rule::string) => {
            spot.instead("text is written in double quotes", &format!("\"{inside}\""))
        }
        '\'' if found == "''" => spot
            .error("a symbol cannot be empty")
            .help("write a blank as `' '`, and a quote as `'\\''`"),
        '\'' if inside.contains('\\') && (wants_symbol || wants_value) => spot
            .error("this symbol has an unknown escape")
            .help("the only escapes are `'\\''` and `'\\\\'`"),
        '\'' if spot.before().starts_with('\'') => spot
            .error("symbols are separated by commas")
            .help(format!("write `{}, {found}`", spot.before())),
        '\'' | '"' if spot.expects(Rule::name) && starts_with_word(inside) => {
            spot.instead("a name has no quotes", inside)
        }
        _ if spot.expects(Rule::string) && starts_with_word(found) => {
            spot.instead("text is written in double quotes", &format!("\"{found}\""))
        }
        _ if wants_bare_symbol && found.chars().count() == 1 => {
            spot.instead("a symbol is written in single quotes", &format!("'{found}'"))
        }
        _ => return None,
    })
}

/// `a²` and `½`, which look like words.
pub fn false_letter(spot: &Spot) -> Option<Diagnostic> {
    let found = spot.tokens.get(spot.index).filter(|_| !spot.on_line_end)?;
    (found.rule == Rule::stray && found.text.starts_with(char::is_alphanumeric)).then(|| {
        spot.error(format!("`{}` cannot be part of a name or a number", found.text))
            .help("use letters, `_` and plain digits such as `2`")
    })
}
