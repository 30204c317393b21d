//! Reads the colour, shape or label that a `look` gives.

use csscolorparser::NAMED_COLORS;

use crate::base::diagnostic::{Code, Diagnostic, closest, either};
use crate::language::check::findings::Findings;
use crate::language::model::{Colour, Look, Shape};
use crate::language::syntax::ast::{LookProp, Word};

/// Adds a property to a look. Returns the property's name, unless it has an error.
pub fn add(prop: &LookProp, look: &mut Look, findings: &mut Findings) -> Option<&'static str> {
    match prop {
        LookProp::Colour(word) => {
            look.colour = Some(findings.or_report(colour(word))?);
            Some("color")
        }
        LookProp::Shape(word) => {
            look.shape = Some(findings.or_report(shape(word))?);
            Some("shape")
        }
        LookProp::Label(word) => {
            look.label = Some(word.text.as_str().into());
            Some("label")
        }
        LookProp::Hidden => {
            look.is_hidden = true;
            Some("hidden")
        }
        LookProp::Broken => None,
    }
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
