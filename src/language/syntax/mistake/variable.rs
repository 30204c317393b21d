//! Maps and pieces' variables that are written in another way, or where none can stand.

use super::site::FailureSite;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::language::syntax::grammar::Rule;
use crate::language::syntax::loose::{LooseToken, starts_with_word};
use crate::language::syntax::vocabulary::{MAP_VAR, PIECE_VAR};

/// What other languages call a map.
const MAP_WORDS: [&str; 6] = ["map", "Map", "dict", "dictionary", "table", "array"];

/// Recognises the domain of a map in another notation, or in the wrong place.
pub fn map_domain(site: &FailureSite) -> Option<Diagnostic> {
    let found = site.found();
    if found == "of" && site.before() == "map" {
        return Some(misplaced_map(site));
    }
    // In `map of 1 to 3 to bool`, the grammar stops at the `to` that is right.
    let is_number = |index| {
        site.tokens
            .get(index)
            .is_some_and(|token: &LooseToken| token.rule == Rule::number)
    };
    if found == "to" && site.text(3) == "map" && site.text(6) == "to" && is_number(5) {
        return Some(
            site.error_at(6, "a range is written with `..`")
                .help("write `..`")
                .fix(".."),
        );
    }
    let is_in_domain = site.declares("var") && site.text(2) == ":" && site.passed("=").is_none();
    let has_map_word = site.index > 3 && MAP_WORDS.contains(&site.text(3));
    // Past the `to` the form is right, and a `to` too many is meant for a range.
    let is_misshapen =
        (has_map_word || matches!(found, "->" | "=>")) && site.passed("to").is_none();
    let is_foreign = found == "of" && MAP_WORDS.contains(&site.before());
    if !(is_in_domain && is_misshapen || is_foreign) {
        return None;
    }
    let index =
        if site.on_line_end { site.index - 1 } else { site.index.min(site.tokens.len() - 1) };
    let error = site.error_at(index, "the domain of a map is written `map of KEYS to VALUES`");
    Some(error.help(format!("write it like {MAP_VAR}")))
}

/// The error for a `map of` that is not the whole domain of a declared variable.
fn misplaced_map(site: &FailureSite) -> Diagnostic {
    let error = |message: &str| site.error_at(site.index - 1, message);
    if site.item == Rule::piece_var {
        return error("a piece's variable cannot be a map")
            .help("give the piece a `list of` values, or a variable for each key");
    }
    if site.declares("var") {
        return error("maps do not nest, and nothing holds one").help(
            "make one key of two: with `map of 1..9 to ...`, write `m[3 * (a - 1) + b]`; \
             or let each key have a `list of` values",
        );
    }
    error("only a `var` outside any move can be a map").help(
        "a map is no value: declare it with `var`, where every rule sees it, \
         and pass a key, or one value `m[k]`",
    )
}

/// Recognises the start of a map in another notation, or in the wrong place.
pub fn map_start(site: &FailureSite) -> Option<Diagnostic> {
    let open = site.enclosing_bracket()?;
    let found = site.found();
    let is_var = site.declares("var") || site.item == Rule::setting;
    let may_be_map = site.text(2) != ":" || site.text(3) == "map";
    let starts_map = is_var && may_be_map && site.text(open.wrapping_sub(1)) == "=";
    let starts_entry = matches!(site.before(), "{" | ",");
    // The grammar takes the `-` of an arrow for a minus, and then wants a value.
    let is_in_set = site.expects(Rule::close_set) || found == "->";
    Some(match (site.text(open), found) {
        ("{", "->" | "=>" | "=") if starts_map => site
            .error("a `:` stands between a key and its value")
            .help("write the start like `{1: 5, other: 0}`")
            .fix(":"),
        ("{", "else" | "*") if starts_map && starts_entry => {
            site.instead("the keys that are not listed are called `other`", "other")
        }
        ("[" | "(", ":") if starts_map => site
            .error_at(open, "the start of a map stands in braces")
            .help("write it like `{1: 5, other: 0}`"),
        // With an `in`, it is meant to pick members by a condition.
        ("{", ":" | "->" | "=>") if is_in_set && site.text(open + 2) != "in" => site
            .error("keys and values in braces can only start a map")
            .help(format!(
                "declare one like {MAP_VAR}, and assign one key at a time: `pegs[2] = [1]`"
            )),
        _ => return None,
    })
}

/// Recognises a line of a piece's block that is no variable, or only part of one.
pub fn piece_block(site: &FailureSite) -> Option<Diagnostic> {
    if site.item != Rule::piece_var {
        return None;
    }
    let first = site.text(0);
    let name = site.text(1);
    let has_ended = site.on_line_end || matches!(site.found(), "" | "}" | ";");
    Some(match first {
        "var" if site.index == 2 && site.found() == "=" => site
            .error_at(1, format!("`{name}` needs a domain"))
            .help(format!("say which values it may have, as in `var {name}: 0..3 = 3`")),
        "var" if has_ended && site.expects(Rule::assign) => site
            .error_at(1, format!("`{name}` needs a start value"))
            .help(format!(
                "end the line with `= VALUE`; `with {name} = ...` gives single pieces another"
            )),
        "var" if site.found() == "," => site
            .error("each variable has a `var` of its own")
            .help("put `;` or a line end between them"),
        "var" => return None,
        "solid" | "joined" | "facing" | "limit" if !matches!(name, ":" | "=") => {
            Diagnostic::error(Code::Misplaced, site.span(), format!("`{first}` is not a variable"))
                .help(format!("write it before the `{{`, and only lines like {PIECE_VAR} inside"))
        }
        _ if starts_with_word(first) && matches!(name, ":" | "=") => site
            .error("a piece's variable is declared with `var`")
            .help(format!("write it like `var {first}: 0..3 = 3`")),
        _ => return None,
    })
}

/// Recognises start values for a piece's variables that are not given as `with` gives them.
pub fn start_values(site: &FailureSite) -> Option<Diagnostic> {
    let found = site.found();
    if found == "with" && (site.declares("piece") || site.declares("pieces")) {
        let error = site.error("a piece's variables are declared in braces");
        return Some(
            error.help("write `{ var hp: 0..3 = 3 }`; `with` is for `holds`, `start` and `add`"),
        );
    }
    let places_piece = site.declares("start")
        || site.item == Rule::statement && site.text(0) == "add"
        || site.in_properties() && site.passed("holds").is_some();
    if !places_piece || site.on_line_end {
        return None;
    }
    let bracket = usize::from(matches!(found, "{" | "(" | ","));
    let name = site.text(site.index + bracket);
    let gives_value =
        starts_with_word(name) && matches!(site.text(site.index + bracket + 1), "=" | ":");
    if site.passed("with").is_none() {
        let is_after_piece = site.expects(Rule::end) && gives_value && found != "with";
        return is_after_piece.then(|| {
            site.error("a piece's start values follow `with`").help(format!(
                "write `with {name} = ...`, without brackets, and `,` between several"
            ))
        });
    }
    let help = "write it like `with hp = 3, armed = true`";
    Some(match found {
        "{" | "(" if gives_value => {
            site.error("the values after `with` have no brackets").help(help)
        }
        ":" if site.expects(Rule::assign) => {
            site.error("`with` gives a value by `=`").help(help).fix("=")
        }
        "=" if site.text(site.index.wrapping_sub(2)) == "and" => site
            .error_at(site.index - 2, "a `,` stands between the values after `with`")
            .help(help),
        "facing" | "leaving" => site
            .error(format!("`{found}` comes before `with`"))
            .help(format!("write `{found} N with ...`")),
        _ => return None,
    })
}
