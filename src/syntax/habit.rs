//! Mistakes that come from other languages and from word processors. Each has its own message.

use super::grammar::{OTHER_WORDS, PROPERTY_WORDS, Rule, STATEMENT_WORDS, declaration_keyword};
use super::lexeme;
use crate::diagnostic::{Code, Diagnostic, FileId, Span, closest};
use crate::model::{Dir, Turn};

/// Where in a broken item the grammar stopped.
pub struct Spot<'a> {
    pub file: FileId,
    pub item: Rule,
    pub lexemes: &'a [(usize, &'a str)],
    /// The first lexeme that did not fit; past the last if the item stopped short.
    pub index: usize,
    pub on_line_end: bool,
    pub expected: &'a [Rule],
}

impl Spot<'_> {
    pub fn lexeme(&self, index: usize) -> &str {
        self.lexemes.get(index).map_or("", |(_, lexeme)| lexeme.lines().next().unwrap_or_default())
    }

    pub fn found(&self) -> &str {
        self.lexeme(self.index)
    }

    pub fn before(&self) -> &str {
        self.lexeme(self.index.wrapping_sub(1))
    }

    pub fn span_of(&self, index: usize) -> Span {
        let start = self.lexemes.get(index).map_or(0, |(start, _)| *start);
        Span::new(self.file, start..start + self.lexeme(index).len())
    }

    pub fn span(&self) -> Span {
        self.span_of(self.index)
    }

    pub fn expects(&self, rule: Rule) -> bool {
        self.expected.contains(&rule)
    }

    pub fn in_properties(&self) -> bool {
        self.item == Rule::property
            || self.item == Rule::declaration && matches!(self.lexeme(0), "tile" | "at")
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.span(), message)
    }

    fn instead(&self, message: impl Into<String>, replacement: &str) -> Diagnostic {
        self.error(message).help(format!("write `{replacement}`")).fix(replacement)
    }
}

pub fn recognise(spot: &Spot) -> Option<Diagnostic> {
    [odd_character, misplaced, call, quoting, operator, direction, reserved_word, lone_word, layout]
        .iter()
        .find_map(|habit| habit(spot))
}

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
            return Dir::from_name(&upper)
                .map(Dir::name)
                .or(Turn::from_name(&upper).map(Turn::name));
        }
    })
}

fn odd_character(spot: &Spot) -> Option<Diagnostic> {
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
    Some(Diagnostic::error(Code::OddCharacter, spot.span(), message).help(help).fix(plain))
}

fn misplaced(spot: &Spot) -> Option<Diagnostic> {
    let word = spot.lexeme(0);
    let error = |message: String| Diagnostic::error(Code::Misplaced, spot.span_of(0), message);
    let is_declaration = declaration_keyword(word).is_some();
    Some(match (spot.item, word) {
        (Rule::end, _) => return None,
        (_, "#" | "--" | "%" | "/*") => spot
            .error(format!("`{word}` does not start a comment"))
            .help("comments start with `//`")
            .fix("//"),
        (Rule::declaration, "}") => spot.error("this `}` closes nothing").help("remove it").fix(""),
        (Rule::declaration, "let" | "const") => {
            error(format!("`{word}` cannot stand outside a move"))
                .help("name a value with `def`, or declare part of the state with `var`")
                .fix("def")
        }
        (Rule::declaration, _) if STATEMENT_WORDS.contains(&word) => error(format!(
            "`{word}` is a statement, and cannot stand outside a move"
        ))
        .help(format!("put it in a `move`, `action` or `after` block: `move go {{ {word} ... }}`")),
        (Rule::declaration, _) if PROPERTY_WORDS.contains(&word) => {
            error(format!("`{word}` is a property, and needs a tile"))
                .help(format!("write `tile '#' {word} ...`; several properties go in braces"))
        }
        (Rule::declaration, _)
            if !is_declaration && lexeme::is_name(word) && spot.lexeme(1) == "=" =>
        {
            error(format!("`{word}` needs a declaration")).help(format!(
                "write `def {word} = ...`, or `var {word}: 0..9 = ...` if moves change it"
            ))
        }
        (Rule::statement, "var" | "def") if spot.index == 1 => {
            error(format!("`{word}` cannot stand inside a block"))
                .help("name a local value with `let`, or move this line out of the block")
        }
        (Rule::statement, "move")
            if spot.index == 1 && !spot.lexemes.iter().any(|(_, l)| *l == "{") =>
        {
            error("`move` declares a move, and moves no piece".into())
                .help("write `step`, as in `step hero N`")
                .fix("step")
        }
        (Rule::statement | Rule::property, _) if is_declaration && spot.index == 1 => {
            error(format!("`{word}` cannot stand inside a block"))
                .help("move it out, past the block's `}`")
        }
        (Rule::statement, "elif" | "elseif" | "elsif") => {
            error(format!("there is no `{word}`")).help("write `else if`").fix("else if")
        }
        (Rule::statement, "return" | "continue") if spot.lexeme(1) != "=" => {
            error(format!("there is no `{word}`"))
                .help("put the rest in an `if`, or refuse the move with `require`")
        }
        (Rule::statement, "else") => error("this `else` follows no `if`".into())
            .help("it must come right after the `}` of an `if`"),
        _ => return None,
    })
}

/// `step(hero, d)` and `hero.step(d)`.
fn call(spot: &Spot) -> Option<Diagnostic> {
    let index = if spot.lexeme(1) == "." { 2 } else { 0 };
    let model = match spot.lexeme(index) {
        _ if spot.item != Rule::statement || spot.lexeme(index + 1) != "(" => return None,
        "step" => "step hero N",
        "rotate" if index == 2 || spot.lexeme(2) == "all" => "rotate all clockwise",
        _ => return None,
    };
    let message = format!("`{}` is a statement, not a function", spot.lexeme(index));
    Some(
        Diagnostic::error(Code::Syntax, spot.span_of(index), message)
            .help(format!("write it like `{model}`")),
    )
}

fn quoting(spot: &Spot) -> Option<Diagnostic> {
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
        '"' if found.starts_with(lexeme::FENCE) => return None,
        '"' | '\'' if spot.lexeme(0) == "grid" && spot.index <= 2 => spot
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
        '\'' | '"' if spot.expects(Rule::name) && lexeme::is_name(inside) => {
            spot.instead("a name has no quotes", inside)
        }
        _ if spot.expects(Rule::string) && lexeme::is_name(found) => {
            spot.instead("text is written in double quotes", &format!("\"{found}\""))
        }
        _ if wants_bare_symbol && found.chars().count() == 1 => {
            spot.instead("a symbol is written in single quotes", &format!("'{found}'"))
        }
        _ => return None,
    })
}

fn operator(spot: &Spot) -> Option<Diagnostic> {
    let found = spot.found();
    let after_value = spot.expects(Rule::plus);
    let replacement = match found {
        "&&" | "&" | "AND" => "and",
        "||" | "|" | "OR" if after_value => "or",
        "!" => "not",
        "<>" => "!=",
        "=<" => "<=",
        "=>" if after_value => ">=",
        ":=" => "=",
        "mod" if after_value => "%",
        "to" if after_value => "..",
        "=" if spot.before() == "==" => {
            return Some(spot.error("there is no `===`").help("write `==`").fix(""));
        }
        "=" if spot.before() == ".." => {
            return Some(
                spot.error("a range includes both ends already").help("write `1..6`").fix(""),
            );
        }
        "=" if after_value && !spot.expects(Rule::assign) => {
            return Some(
                spot.error("`=` assigns, and does not compare")
                    .help("write `==` to compare")
                    .fix("=="),
            );
        }
        "==" if spot.expects(Rule::assign) => {
            let help = "write `=` to assign, or `require` before a condition";
            return Some(spot.error("`==` compares, and does not assign").help(help).fix("="));
        }
        "++" | "--" if spot.expects(Rule::assign) => &format!("{}= 1", &found[..1]),
        "*=" | "/=" => {
            return Some(
                spot.error(format!("there is no `{found}`"))
                    .help(format!("write `n = n {} ...`", &found[..1])),
            );
        }
        "?" if after_value => {
            return Some(
                spot.error("there is no `?` operator").help("write `if COND then A else B`"),
            );
        }
        "[" => {
            return Some(
                spot.error("square brackets mean nothing here")
                    .help("write a cell as `(1, 2)`, and a set as `{1, 2}`"),
            );
        }
        "#" if !spot.on_line_end && spot.expects(Rule::end) => {
            return Some(
                spot.error("`#` does not start a comment")
                    .help("comments start with `//`")
                    .fix("//"),
            );
        }
        _ if spot.before() == "." && found.starts_with(|c: char| c.is_ascii_digit()) => {
            return Some(
                spot.error("numbers are whole").help("scale them all up: 15 for 1.5, and 10 for 1"),
            );
        }
        _ => return None,
    };
    Some(spot.instead(format!("`{found}` is not an operator here"), replacement))
}

fn direction(spot: &Spot) -> Option<Diagnostic> {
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
        return Some(spot.error("doors are separated by blanks").help("write `doors N E`").fix(""));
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
        _ if lexeme::is_name(found) && found.len() <= 2 && !spot.on_line_end => {
            Some(error.help(match wants_dir {
                true => "the directions are `N`, `E`, `S` and `W`",
                false => "the turns are `F`, `L`, `R` and `B`: forward, left, right and back",
            }))
        }
        _ => None,
    }
}

fn reserved_word(spot: &Spot) -> Option<Diagnostic> {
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
        _ if found == "is" || STATEMENT_WORDS.contains(&found) || OTHER_WORDS.contains(&found) => {
            "a keyword"
        }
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
fn lone_word(spot: &Spot) -> Option<Diagnostic> {
    let word = spot.before();
    let (what, words, help): (_, &[&str], _) = match spot.item {
        _ if !spot.expects(Rule::assign) || !matches!(spot.found(), "" | "}" | ";") => return None,
        Rule::statement if spot.index == 1 => {
            ("statement", &STATEMENT_WORDS, format!("to run an action, write `{word}()`"))
        }
        _ if spot.in_properties() && spot.expects(Rule::colon) => (
            "property",
            &PROPERTY_WORDS,
            format!("for a tag, write `is {word}`; for a piece, `holds {word}`"),
        ),
        _ => return None,
    };
    let error = Diagnostic::error(
        Code::Syntax,
        spot.span_of(spot.index - 1),
        format!("there is no {what} called `{word}`"),
    );
    (!words.contains(&word)).then(|| match closest(word, words.iter().copied()) {
        Some(meant) => error.did_you_mean(meant),
        None => error.help(help),
    })
}

fn layout(spot: &Spot) -> Option<Diagnostic> {
    let found = spot.found();
    let is_property = |word| PROPERTY_WORDS.contains(&word);
    Some(match found {
        "{" if spot.on_line_end || spot.index == 0 => spot
            .error("a block's `{` stands on the line that opens it")
            .help("move it to the end of the line above"),
        "and" | "or" | "+" if spot.index == 0 => spot
            .error(format!("a line cannot start with `{found}`"))
            .help(format!("end the line above with `{found}`, and it goes on")),
        "then" if spot.expects(Rule::block) => spot
            .error("an `if` statement takes a block, not `then`")
            .help("write `if COND { ... }`"),
        "(" if spot.expects(Rule::end) && spot.lexeme(0) == "start" && spot.before() == "at" => {
            Diagnostic::error(
                Code::Syntax,
                spot.span_of(spot.index - 1),
                "`at` follows a piece's name",
            )
            .help("write `start (1, 1)` for the player, or `start hero at (1, 1)`")
        }
        "(" if lexeme::is_name(spot.before())
            && spot.expects(Rule::plus)
            && spot.lexeme(0) != "start" =>
        {
            spot.error("the `(` of a call touches its name")
                .help(format!("write `{}(`", spot.before()))
        }
        _ if spot.in_properties()
            && spot.expects(Rule::end)
            && !spot.expects(Rule::property)
            && (is_property(found) || found == "," && is_property(spot.lexeme(spot.index + 1))) =>
        {
            spot.error("several properties go in braces, with `;` between them")
                .help("write them like `{ is target; holds boxes }`")
        }
        _ => return None,
    })
}
