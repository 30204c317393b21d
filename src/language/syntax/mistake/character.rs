//! Characters that come from word processors, and quotes of the wrong kind.

use super::site::FailureSite;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::syntax::grammar::{FENCE, Rule};
use crate::language::syntax::loose::starts_with_word;

/// Recognises a character that is invisible, or that only looks like the one that was meant.
pub fn odd_character(site: &FailureSite) -> Option<Diagnostic> {
    if site.on_line_end {
        return None;
    }
    let found = site.found().chars().next()?;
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
        Diagnostic::error(Code::OddCharacter, site.span(), message)
            .help(help)
            .fix(plain),
    )
}

/// Recognises quotes that are missing, unclosed, needless or of the wrong kind.
pub fn quoting(site: &FailureSite) -> Option<Diagnostic> {
    let found = site.found();
    let inside = found.get(1..found.len().saturating_sub(1)).unwrap_or_default();
    let wants_value = site.expects(Rule::expr) || site.expects(Rule::inner);
    let wants_symbol = site.expects(Rule::symbol) || site.expects(Rule::symbols);
    // Where a number fits too, a lone character may as well be a name or an operator.
    let wants_bare_symbol = wants_symbol && !site.expects(Rule::int) && !site.on_line_end;
    Some(match found.chars().next()? {
        '\'' | '"' if found.len() == 1 => {
            let help =
                format!("add a `{found}`; write a quote as `'\\''` and a backslash as `'\\\\'`");
            Diagnostic::error(Code::Unclosed, site.span(), "this quote is never closed").help(help)
        }
        '"' if found.starts_with(FENCE) => return None,
        '"' | '\'' if site.text(0) == "grid" && site.index <= 2 => site
            .error("a grid is drawn between two lines of three double quotes")
            .help("write `\"\"\"` before the first row and after the last"),
        '"' if wants_symbol || wants_value => {
            site.instead("a symbol is written in single quotes", &format!("'{inside}'"))
        }
        '\'' if site.expects(Rule::string) => {
            site.instead("text is written in double quotes", &format!("\"{inside}\""))
        }
        '\'' if found == "''" => site
            .error("a symbol cannot be empty")
            .help("write a blank as `' '`, and a quote as `'\\''`"),
        '\'' if inside.contains('\\') && (wants_symbol || wants_value) => site
            .error("this symbol has an unknown escape")
            .help("the only escapes are `'\\''` and `'\\\\'`"),
        '\'' if site.before().starts_with('\'') => site
            .error("symbols are separated by commas")
            .help(format!("write `{}, {found}`", site.before())),
        '\'' | '"' if site.expects(Rule::name) && starts_with_word(inside) => {
            site.instead("a name has no quotes", inside)
        }
        _ if site.expects(Rule::string) && starts_with_word(found) => {
            site.instead("text is written in double quotes", &format!("\"{found}\""))
        }
        _ if wants_bare_symbol && found.chars().count() == 1 => {
            site.instead("a symbol is written in single quotes", &format!("'{found}'"))
        }
        _ => return None,
    })
}

/// Recognises characters such as `²` and `½`, which look as if they could be part of a word.
pub fn false_letter(site: &FailureSite) -> Option<Diagnostic> {
    let found = site.tokens.get(site.index)?;
    let is_false_letter =
        found.rule == Rule::stray && found.text.starts_with(char::is_alphanumeric);
    if site.on_line_end || !is_false_letter {
        return None;
    }
    let error = site.error(format!("`{}` cannot be part of a name or a number", found.text));
    Some(error.help("use letters, `_` and plain digits such as `2`"))
}
