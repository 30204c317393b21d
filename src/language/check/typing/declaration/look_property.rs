//! Reads the colour, shape, label or sprite that a `look` gives.

use csscolorparser::NAMED_COLORS;

use super::look_sprite;
use crate::base::diagnostic::{Code, Diagnostic, closest, either};
use crate::language::check::typing::typer::Typer;
use crate::language::model::{Colour, Look, Shape, Sprite};
use crate::language::syntax::ast::{LookProp, Word};

impl Typer<'_> {
    /// Adds a property to a look, unless it is an expression. Returns the property's name, unless
    /// it has an error.
    pub(super) fn add_look_property(
        &mut self,
        prop: &LookProp,
        look: &mut Look,
    ) -> Option<&'static str> {
        match prop {
            LookProp::Colour(word) => {
                look.colour = Some(self.findings.or_report(colour(word))?);
                Some("color")
            }
            LookProp::Shape(word) => {
                look.shape = Some(self.findings.or_report(shape(word))?);
                Some("shape")
            }
            LookProp::Label(word) => {
                look.label = Some(word.text.as_str().into());
                Some("label")
            }
            LookProp::LabelValue(_) => Some("label"),
            LookProp::Sprite { colours: written, rows } => {
                let colours = self.findings.or_report(sprite_colours(written))?;
                let sprite = look_sprite::read(colours, rows, written.span);
                look.sprite = Some(self.findings.or_report(sprite)?.into());
                Some("sprite")
            }
            LookProp::Hidden => {
                look.is_hidden = true;
                Some("hidden")
            }
            LookProp::Broken => None,
        }
    }
}

fn sprite_colours(word: &Word) -> Result<Vec<Colour>, Box<Diagnostic>> {
    let mut colours = Vec::new();
    for name in word.text.split_whitespace() {
        // A fix would put the one colour in the place of them all.
        let without_fix = |error: Box<Diagnostic>| Diagnostic { fix: None, ..*error };
        colours.push(colour(&Word { text: name.into(), span: word.span }).map_err(without_fix)?);
    }
    if (1..=Sprite::MAX_COLOURS).contains(&colours.len()) {
        return Ok(colours);
    }
    let message = format!(
        "a sprite has 1 to {} colours, but this has {}",
        Sprite::MAX_COLOURS,
        colours.len()
    );
    let help = "list them with blanks between, as in \"tan navy black\"; \
                the digits of the picture count them from 0";
    Err(Diagnostic::error(Code::BadLook, word.span, message).help(help).into())
}

fn colour(word: &Word) -> Result<Colour, Box<Diagnostic>> {
    let text = word.text.as_str();
    // The parser knows more of CSS than the language allows, such as `rgb(...)`.
    let is_allowed = text.strip_prefix('#').is_some_and(is_colour_code)
        || NAMED_COLORS.contains_key(text.into());
    if is_allowed && let Ok(parsed) = csscolorparser::parse(text) {
        let [red, green, blue, _] = parsed.to_rgba8();
        return Ok(Colour([red, green, blue]));
    }
    let names = NAMED_COLORS.keys().map(|name| name.as_str());
    let error =
        Diagnostic::error(Code::BadLook, word.span, format!("there is no colour \"{text}\""));
    Err(Box::new(match closest(text, names) {
        _ if is_colour_code(text) => error.did_you_mean(&format!("\"#{text}\"")),
        Some(meant) => error.did_you_mean(&format!("\"{meant}\"")),
        None => error.help(
            "write a CSS colour name such as \"teal\", or a code such as \"#c60\" or \"#cc6600\"",
        ),
    }))
}

/// Whether a text is what follows the `#` of `#c60` or `#cc6600`.
fn is_colour_code(digits: &str) -> bool {
    matches!(digits.len(), 3 | 6) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn shape(word: &Word) -> Result<Shape, Box<Diagnostic>> {
    let text = word.text.as_str();
    if let Some(shape) = Shape::from_name(text) {
        return Ok(shape);
    }
    let names = Shape::ALL.map(Shape::name);
    let error = Diagnostic::error(Code::BadLook, word.span, format!("there is no shape `{text}`"));
    Err(Box::new(match closest(text, names) {
        _ if text == "circle" => error.did_you_mean("disc"),
        Some(meant) => error.did_you_mean(meant),
        None => error.help(format!("write {}", either(names.map(|name| format!("`{name}`"))))),
    }))
}
