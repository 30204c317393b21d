//! A diagnostic for a person: a heading, excerpts that miette draws, and remarks.
//!
//! The heading and the remarks are ours, since miette cannot put the code and the message on one
//! line, as in `error[unknown-name]: ...`, and has no note to go before the help.

mod excerpt;
mod line;
mod shorten;

use miette::{GraphicalReportHandler, GraphicalTheme};

pub use shorten::shortened;

use super::style::{Ink, Style, clean};
use crate::base::diagnostic::{Code, Diagnostic, Severity, Sources};

/// The whole text of a diagnostic, with its line end.
pub fn render(found: &Diagnostic, sources: &Sources, style: Style) -> String {
    let theme = if style.has_colour {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let handler = GraphicalReportHandler::new_themed(theme).with_wrap_lines(false);
    let mut text = heading(found.severity, found.code, &shortened(&found.message), style);
    for excerpt in excerpt::excerpts(found, sources) {
        // A report opens with its message and a line end. With no message, that ends our line.
        text.pop();
        // The heading is still worth showing if the excerpt cannot be.
        _ = handler.render_report(&mut text, &excerpt);
    }
    if let Some(note) = &found.note {
        text += &remark("note", &shortened(note), style);
    }
    if let Some(help) = &found.help {
        text += &remark("help", &shortened(help), style);
    }
    text
}

/// An error that has no line to show, such as a file that cannot be read.
pub fn without_excerpt(code: Code, message: &str, help: &str, style: Style) -> String {
    heading(Severity::Error, code, message, style) + &remark("help", help, style)
}

fn heading(severity: Severity, code: Code, message: &str, style: Style) -> String {
    let (word, ink) = match severity {
        Severity::Error => ("error", Ink::Bad),
        Severity::Warning => ("warning", Ink::Notice),
    };
    let lead = style.paint(ink, format_args!("{word}[{}]", code.name()));
    format!("{lead}: {}\n", style.paint(Ink::Strong, clean(message)))
}

fn remark(kind: &str, text: &str, style: Style) -> String {
    format!("  {} {}\n", style.paint(Ink::Route, format_args!("{kind}:")), clean(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::diagnostic::Span;

    /// An error at the first `x` of `text`, which relates to each `y` of `text` and of `other`.
    fn rendered(text: &str, other: &str) -> String {
        let mut sources = Sources::default();
        let a = sources.add("a", text.into());
        let b = sources.add("b", other.into());
        let at = text.find('x').unwrap();
        let mut error = Diagnostic::error(Code::UnknownName, Span::new(a, at..at + 1), "wrong");
        for (file, text) in [(a, text), (b, other)] {
            for (at, _) in text.match_indices('y') {
                error = error.related(Span::new(file, at..at + 1), "why");
            }
        }
        render(&error, &sources, Style::default())
    }

    fn frames(rendered: &str) -> Vec<&str> {
        rendered
            .lines()
            .filter_map(|line| line.trim_start().strip_prefix("╭─"))
            .collect()
    }

    #[test]
    fn only_neighbouring_lines_of_one_file_share_a_frame() {
        let text = rendered("y\n\n\n y\n  x y\n", "\n\n\n\n\ny");
        assert_eq!(frames(&text), ["[a:5:3]", "[a:1:1]", "[b:6:1]"]);
        assert!(!text.contains("\n\n") && text.starts_with("error[unknown-name]: wrong\n"));
    }

    #[test]
    fn a_long_line_is_cropped_round_each_label_and_keeps_its_columns() {
        let text = rendered(&format!("y{}x\x1b", "é".repeat(70_000)), "");
        assert_eq!(frames(&text), ["[a:1:1]", "[a:1:70002]"]);
        assert!(text.contains("éx␛\n") && text.len() < 1000, "{text}");
    }
}
