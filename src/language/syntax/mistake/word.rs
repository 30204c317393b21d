//! Words that are misspelt, spelt out or reserved.

use super::spot::Spot;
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
            let name = Dir::from_name(&upper)
                .map(Dir::name)
                .or(Turn::from_name(&upper).map(Turn::name));
            // `U`, `D`, `LL` and `RR` are names, which most boards lack.
            return name.filter(|name| matched(Rule::constant, name).is_some());
        }
    })
}

pub fn direction(spot: &Spot) -> Option<Diagnostic> {
    let found = spot.found();
    if spot.expects(Rule::rotation) && !spot.on_line_end {
        let meant = match found {
            "cw" | "right" | "R" | "90" => "clockwise",
            "ccw" | "left" | "L" | "anticlockwise" | "270" => "counterclockwise",
            "B" | "180" => "half",
            _ => return None,
        };
        return Some(spot.instead(format!("`{found}` is not a way to rotate"), meant));
    }
    let wants_dir = spot.expects(Rule::dir) || spot.expects(Rule::turn_list);
    if !spot.in_properties() || spot.expects(Rule::int) || !(wants_dir || spot.expects(Rule::turn))
    {
        return None;
    }
    if found == "," && wants_dir {
        return Some(
            spot.error("doors are separated by blanks")
                .help("write `doors N E`")
                .fix(""),
        );
    }
    let fits = |word: &str| {
        if wants_dir { Dir::from_name(word).is_some() } else { Turn::from_name(word).is_some() }
    };
    let what = if wants_dir { "a direction" } else { "a turn" };
    let error = spot.error(format!("`{found}` is not {what}"));
    let letters: Vec<String> = found.to_uppercase().chars().map(String::from).collect();
    let names = ["north", "east", "south", "west", "forward", "left", "right", "back"];
    match spelt_out(found).or_else(|| spelt_out(closest(found, names)?)) {
        Some("L") if wants_dir && found.len() > 1 => Some(error.did_you_mean("W")),
        Some("R") if wants_dir && found.len() > 1 => Some(error.did_you_mean("E")),
        Some(meant) if fits(meant) => Some(error.did_you_mean(meant)),
        _ if letters.len() > 1 && letters.iter().all(|letter| fits(letter)) => {
            Some(error.did_you_mean(&letters.join(" ")))
        }
        _ if starts_with_word(found) && found.len() <= 2 && !spot.on_line_end => {
            Some(error.help(if wants_dir {
                "the directions are `N`, `E`, `S` and `W`"
            } else {
                "the turns are `F`, `L`, `R` and `B`: forward, left, right and back"
            }))
        }
        _ => None,
    }
}

pub fn reserved_word(spot: &Spot) -> Option<Diagnostic> {
    let found = spot.found();
    let wants_name = spot.expects(Rule::name) || spot.expects(Rule::param);
    let meaning = match found {
        _ if !wants_name || spot.expects(Rule::int) || spot.on_line_end => return None,
        _ if Dir::from_name(found).is_some() && spot.before() == "step" => {
            return Some(
                spot.error("`step` needs the piece before the direction")
                    .help(format!("write it like `step hero {found}`")),
            );
        }
        _ if Dir::from_name(found).is_some() => "a direction",
        _ if Turn::from_name(found).is_some() => "a turn",
        _ if is_reserved(found) => "a keyword",
        _ => return None,
    };
    let other = if meaning == "a keyword" { format!("my_{found}") } else { found.to_lowercase() };
    let message = format!("`{found}` is {meaning}, so it cannot be a name");
    Some(
        Diagnostic::error(Code::ReservedName, spot.span(), message)
            .help(format!("choose another name, such as `{other}`")),
    )
}

/// A name that stands alone, where a property or a statement should.
pub fn lone_word(spot: &Spot) -> Option<Diagnostic> {
    let word = spot.before();
    let (openers, help) = match spot.item {
        _ if !spot.expects(Rule::assign) || !matches!(spot.found(), "" | "}" | ";") => return None,
        Rule::statement if spot.index == 1 => {
            (STATEMENTS, format!("to run an action, write `{word}()`"))
        }
        _ if spot.in_properties() && spot.expects(Rule::colon) => {
            (PROPERTIES, format!("for a tag, write `is {word}`; for a piece, `holds {word}`"))
        }
        _ => return None,
    };
    (!opens(openers, word)).then(|| spot.unknown_opener(openers, help))
}
