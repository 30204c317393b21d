//! Words that are misspelt, spelt out or reserved.

use super::site::FailureSite;
use crate::base::diagnostic::{Code, Diagnostic, closest};
use crate::language::model::{Dir, Turn};
use crate::language::syntax::grammar::{Rule, matched};
use crate::language::syntax::loose::starts_with_word;
use crate::language::syntax::vocabulary::{PROPERTIES, STATEMENTS, is_reserved, opens};

/// The direction or turn that a word such as `north`, `up` or `e` stands for.
pub fn spelt_out(word: &str) -> Option<&'static str> {
    let upper = word.to_uppercase();
    Some(match upper.replace('_', "").as_str() {
        "NORTH" | "UP" => "N",
        "EAST" => "E",
        "SOUTH" | "DOWN" => "S",
        "WEST" => "W",
        "NORTHEAST" => "NE",
        "NORTHWEST" => "NW",
        "SOUTHEAST" => "SE",
        "SOUTHWEST" => "SW",
        "FORWARD" | "STRAIGHT" | "AHEAD" => "F",
        "LEFT" => "L",
        "RIGHT" => "R",
        "BACK" | "BACKWARD" => "B",
        "TRUE" | "YES" => "true",
        "FALSE" | "NO" => "false",
        _ => {
            let name = match Dir::from_name(&upper) {
                Some(dir) => dir.name(),
                None => Turn::from_name(&upper)?.name(),
            };
            // `U`, `D`, `LL` and `RR` are names, which most boards lack.
            matched(Rule::constant, name)?;
            name
        }
    })
}

/// Whether the token that did not fit stands where `rotate` wants its way.
fn wants_rotation(site: &FailureSite) -> bool {
    site.expects(Rule::rotation) && !site.on_line_end
}

/// Recognises other words for the way to `rotate`, such as `cw` and `90`.
pub fn rotation(site: &FailureSite) -> Option<Diagnostic> {
    if !wants_rotation(site) {
        return None;
    }
    let found = site.found();
    let meant = match found {
        "cw" | "right" | "R" | "90" => "clockwise",
        "ccw" | "left" | "L" | "anticlockwise" | "270" => "counterclockwise",
        "B" | "180" => "half",
        _ => return None,
    };
    Some(site.instead(format!("`{found}` is not a way to rotate"), meant))
}

/// Recognises a direction or a turn that is miswritten in `doors` or `turns`.
pub fn direction(site: &FailureSite) -> Option<Diagnostic> {
    let found = site.found();
    let wants_dir = site.expects(Rule::dir) || site.expects(Rule::turn_list);
    let wants_dir_or_turn = wants_dir || site.expects(Rule::turn);
    // Where a number fits, so does any expression, and a word may be a name.
    let wants_value = site.expects(Rule::int);
    if !site.in_properties() || !wants_dir_or_turn || wants_value || wants_rotation(site) {
        return None;
    }
    if found == "," && wants_dir {
        return Some(
            site.error("doors are separated by blanks")
                .help("write `doors N E`")
                .fix(""),
        );
    }
    let fits = |word: &str| {
        if wants_dir { Dir::from_name(word).is_some() } else { Turn::from_name(word).is_some() }
    };
    let what = if wants_dir { "a direction" } else { "a turn" };
    let error = site.error(format!("`{found}` is not {what}"));
    let letters: Vec<String> = found.to_uppercase().chars().map(String::from).collect();
    let names = ["north", "east", "south", "west", "forward", "left", "right", "back"];
    match spelt_out(found).or_else(|| spelt_out(closest(found, names)?)) {
        // As directions, `left` and `right` mean those of the page.
        Some("L") if wants_dir && found.len() > 1 => Some(error.did_you_mean("W")),
        Some("R") if wants_dir && found.len() > 1 => Some(error.did_you_mean("E")),
        Some(meant) if fits(meant) => Some(error.did_you_mean(meant)),
        // Several are run together, as in `doors NS`.
        _ if letters.len() > 1 && letters.iter().all(|letter| fits(letter)) => {
            Some(error.did_you_mean(&letters.join(" ")))
        }
        _ if starts_with_word(found) && found.len() <= 2 && !site.on_line_end => {
            Some(error.help(if wants_dir {
                "the directions are `N`, `E`, `S` and `W`"
            } else {
                "the turns are `F`, `L`, `R` and `B`: forward, left, right and back"
            }))
        }
        _ => None,
    }
}

/// Recognises a direction, a turn or a reserved keyword where only a name fits.
pub fn reserved_word(site: &FailureSite) -> Option<Diagnostic> {
    let wants_name = site.expects(Rule::name) || site.expects(Rule::param);
    if !wants_name || site.expects(Rule::int) || site.on_line_end {
        return None;
    }
    let found = site.found();
    let is_dir = Dir::from_name(found).is_some();
    if is_dir && site.before() == "step" {
        let error = site.error("`step` needs the piece before the direction");
        return Some(error.help(format!("write it like `step hero {found}`")));
    }
    let (meaning, other_name) = if is_dir {
        ("a direction", found.to_lowercase())
    } else if Turn::from_name(found).is_some() {
        ("a turn", found.to_lowercase())
    } else if is_reserved(found) {
        ("a keyword", format!("my_{found}"))
    } else {
        return None;
    };
    let message = format!("`{found}` is {meaning}, so it cannot be a name");
    let error = Diagnostic::error(Code::ReservedName, site.span(), message);
    Some(error.help(format!("choose another name, such as `{other_name}`")))
}

/// Recognises a name that stands alone, where a property or a statement should.
pub fn lone_word(site: &FailureSite) -> Option<Diagnostic> {
    // The grammar took the name for the start of an assignment, and then the item ended.
    if !site.expects(Rule::assign) || !matches!(site.found(), "" | "}" | ";") {
        return None;
    }
    let word = site.before();
    let (openers, help) = match site.item {
        Rule::statement if site.index == 1 => {
            (STATEMENTS, format!("to run an action, write `{word}()`"))
        }
        _ if site.in_properties() && site.expects(Rule::colon) => {
            (PROPERTIES, format!("for a tag, write `is {word}`; for a piece, `holds {word}`"))
        }
        _ => return None,
    };
    if opens(openers, word) {
        return None;
    }
    Some(site.unknown_opener(openers, help))
}
