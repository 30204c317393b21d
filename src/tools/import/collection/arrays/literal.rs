//! Parses one array. Commas are optional, since NumPy prints none.

use std::borrow::Cow;

use crate::base::diagnostic::text::char_at;

/// The help for an array that is no board.
pub const SHAPES: &str = r##"write a board as `["..#", "#.."]` or as `[[0, 0, 1], [1, 0, 0]]`"##;
pub const OPENERS: [char; 3] = ['[', '{', '('];
pub const CLOSERS: [char; 3] = [']', '}', ')'];
pub const QUOTES: [char; 2] = ['"', '\''];

/// How deep values may nest: boards, floors, rows and cells, each perhaps within a constructor. The
/// parser is recursive, so it needs some limit.
const DEEPEST: usize = 8;
/// The functions that keep their argument as it is. A width such as the `64` of `int64` may follow.
const CONSTRUCTORS: [&str; 11] = [
    "array", "asarray", "matrix", "tensor", "list", "tuple", "int", "uint", "float", "str_", "bool",
];
/// The arguments of a constructor that say nothing of the cells.
const SETTINGS: [&str; 3] = ["dtype", "shape", "device"];

/// An array, a string or a word.
pub struct Literal<'t> {
    /// Its text in the file, with its brackets or quotes.
    pub published: &'t str,
    pub kind: LiteralKind<'t>,
}

pub enum LiteralKind<'t> {
    /// A number, or any other word without quotes.
    Bare,
    /// A string, with its escapes resolved.
    Quoted(Cow<'t, str>),
    List(Vec<Literal<'t>>),
}

/// Why the text cannot be read any further.
pub struct ArrayError<'t> {
    pub place: &'t str,
    pub message: String,
    pub help: &'static str,
}

/// A parser by recursive descent.
pub struct ArrayParser<'t> {
    /// The text that is still to be read.
    pub rest: &'t str,
}

impl<'t> Literal<'t> {
    /// Its items, if it is an array.
    pub fn items(&self) -> Option<&[Literal<'t>]> {
        match &self.kind {
            LiteralKind::List(items) => Some(items),
            _ => None,
        }
    }
}

impl<'t> ArrayError<'t> {
    pub fn new(place: &'t str, message: impl Into<String>) -> Self {
        Self { place, message: message.into(), help: SHAPES }
    }
}

fn ends_word(char: char) -> bool {
    char.is_whitespace()
        || OPENERS.contains(&char)
        || CLOSERS.contains(&char)
        || ",;\"'".contains(char)
}

impl<'t> ArrayParser<'t> {
    /// Takes the next `length` bytes.
    pub fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    pub fn take_line(&mut self) -> &'t str {
        self.take(self.rest.find('\n').unwrap_or(self.rest.len()))
    }

    /// Takes a mark if it comes next, and says whether it did.
    pub fn eat(&mut self, mark: char) -> bool {
        let Some(rest) = self.rest.strip_prefix(mark) else { return false };
        self.rest = rest;
        true
    }

    /// The word without quotes that comes next. It may be empty.
    pub fn word(&self) -> &'t str {
        &self.rest[..self.rest.find(ends_word).unwrap_or(self.rest.len())]
    }

    /// Passes over blanks and comments.
    pub fn skip_gap(&mut self) {
        loop {
            self.rest = self.rest.trim_start();
            // Java prints a wall without quotes, as in `[#, .]`. No comment starts so.
            let is_comment = |after: &str| !after.trim_start().starts_with([',', ']']);
            if self.rest.starts_with("//") || self.rest.strip_prefix('#').is_some_and(is_comment) {
                self.take_line();
            } else if let Some(inside) = self.rest.strip_prefix("/*")
                && let Some((_, rest)) = inside.split_once("*/")
            {
                self.rest = rest;
            } else {
                return;
            }
        }
    }

    /// Fails at a comment. After `skip_gap`, that can only be one that is never closed.
    pub fn refuse_open_comment(&self) -> Result<(), ArrayError<'t>> {
        if self.rest.starts_with("/*") {
            Err(ArrayError::new(&self.rest[..2], "this comment is not closed"))
        } else {
            Ok(())
        }
    }

    /// Passes over `new int[][]`, `vec!` and the `b` of `b'#'`, which only state a type.
    pub fn skip_type(&mut self) {
        let word = self.word();
        let after = &self.rest[word.len()..];
        if word == "new" {
            let is_in_type = |char: char| char.is_alphanumeric() || " [],".contains(char);
            let rest = after.trim_start_matches(is_in_type).trim_start();
            if rest.starts_with('{') {
                self.rest = rest;
            }
        } else if word == "vec!" || matches!(word, "b" | "u") && after.starts_with(QUOTES) {
            self.rest = after;
        }
    }

    /// Whether a call such as `np.array(` comes next.
    pub fn is_at_constructor(&self) -> bool {
        let word = self.word();
        if !self.rest[word.len()..].starts_with('(') {
            return false;
        }
        let name = word.rsplit('.').next().unwrap_or(word);
        CONSTRUCTORS.contains(&name.trim_end_matches(|char: char| char.is_ascii_digit()))
    }

    /// Parses a value that lies within `depth` others.
    pub fn value(&mut self, depth: usize) -> Result<Literal<'t>, ArrayError<'t>> {
        if depth > DEEPEST {
            return Err(ArrayError::new(
                char_at(self.rest, 0),
                "these arrays lie too deep to be boards",
            ));
        }
        self.refuse_open_comment()?;
        self.skip_type();
        if self.rest.starts_with(OPENERS) {
            self.list(depth)
        } else if self.rest.starts_with(QUOTES) {
            self.quoted()
        } else if self.is_at_constructor() {
            self.constructed(depth)
        } else {
            self.bare()
        }
    }

    /// The text from `start`, which was once the rest, up to here.
    fn since(&self, start: &'t str) -> &'t str {
        &start[..start.len() - self.rest.len()]
    }

    fn list(&mut self, depth: usize) -> Result<Literal<'t>, ArrayError<'t>> {
        let start = self.rest;
        let opener = self.take(1);
        let closer = match opener {
            "[" => ']',
            "{" => '}',
            _ => ')',
        };
        let mut items = Vec::new();
        loop {
            self.skip_gap();
            if self.eat(closer) {
                return Ok(Literal {
                    published: self.since(start),
                    kind: LiteralKind::List(items),
                });
            }
            if self.rest.is_empty() {
                return Err(ArrayError::new(opener, "this bracket is not closed"));
            }
            items.push(self.value(depth + 1)?);
            self.skip_gap();
            if self.rest.starts_with(':') {
                return Err(ArrayError::new(opener, "this is an object, and not an array"));
            }
            self.eat(',');
        }
    }

    fn quoted(&mut self) -> Result<Literal<'t>, ArrayError<'t>> {
        let Some(length) = length_of_string(self.rest) else {
            return Err(ArrayError::new(&self.rest[..1], "this quote is not closed"));
        };
        let published = self.take(length);
        let inside = &published[1..length - 1];
        let text = if !inside.contains('\\') {
            inside.into()
        } else if inside == "\\'" {
            // JSON has the escapes that these languages share, all but this one.
            "'".into()
        } else {
            serde_json::from_str::<String>(&format!("\"{inside}\""))
                .map_err(|_| {
                    ArrayError::new(published, "this string has an escape that JSON lacks")
                })?
                .into()
        };
        Ok(Literal { published, kind: LiteralKind::Quoted(text) })
    }

    /// Parses a call such as `np.array([1, 0], dtype=int)`, which stands for its first argument.
    fn constructed(&mut self, depth: usize) -> Result<Literal<'t>, ArrayError<'t>> {
        let start = self.rest;
        let name = self.take(self.word().len());
        self.eat('(');
        self.skip_gap();
        let mut value = self.value(depth + 1)?;
        loop {
            self.skip_gap();
            self.eat(',');
            self.skip_gap();
            if self.eat(')') {
                break;
            }
            let after_setting = SETTINGS.iter().find_map(|name| self.rest.strip_prefix(name));
            let Some(rest) = after_setting.and_then(|rest| rest.trim_start().strip_prefix('='))
            else {
                let place = char_at(self.rest, 0);
                return Err(ArrayError::new(place, format!("`{name}` should be closed here")));
            };
            self.rest = rest.trim_start();
            self.value(depth + 1)?;
        }
        // Only an array takes in the call around it, since the text of a bare value is its symbol.
        if value.items().is_some() {
            value.published = self.since(start);
        }
        Ok(value)
    }

    fn bare(&mut self) -> Result<Literal<'t>, ArrayError<'t>> {
        let word = self.take(self.word().len());
        if word.is_empty() {
            return Err(ArrayError::new(
                char_at(self.rest, 0),
                "a cell or an array should stand here",
            ));
        }
        // NumPy and Node.js print these in place of what they leave out.
        if matches!(word, "..." | "…" | "Array") {
            let message =
                "this array was shortened when it was printed, so cells are missing".into();
            let help = "print all of it: in NumPy with `print(array.tolist())`, \
                        in JavaScript with `JSON.stringify`";
            return Err(ArrayError { place: word, message, help });
        }
        if self.rest.starts_with(OPENERS) {
            return Err(ArrayError::new(
                word,
                format!("`{word}` would have to be run to give cells"),
            ));
        }
        if word.len() > 1 && word.ends_with(':') {
            return Err(ArrayError::new(word, "this is a key of an object, and not a cell"));
        }
        Ok(Literal { published: word, kind: LiteralKind::Bare })
    }
}

/// The bytes of the string that starts a text, with both quotes, if it is closed on its line.
fn length_of_string(text: &str) -> Option<usize> {
    let mut chars = text.char_indices();
    let (_, quote) = chars.next()?;
    let mut is_escaped = false;
    for (at, char) in chars.take_while(|&(_, char)| char != '\n') {
        if char == quote && !is_escaped {
            return Some(at + 1);
        }
        is_escaped = char == '\\' && !is_escaped;
    }
    None
}
