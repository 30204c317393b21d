//! Finds the text that goes with a declaration, and cuts it out without leaving a hole.

use std::ops::Range;

const BLANKS: [char; 2] = [' ', '\t'];

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}

/// What follows an offset on its line.
fn rest_of_line(text: &str, offset: usize) -> &str {
    text[offset..].lines().next().unwrap_or_default()
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("//")
}

/// Whether only blanks come before an offset on its line.
pub fn opens_line(text: &str, offset: usize) -> bool {
    text[line_start(text, offset)..offset].trim().is_empty()
}

/// Whether no code follows an offset on its line.
pub fn closes_line(text: &str, offset: usize) -> bool {
    let rest = rest_of_line(text, offset);
    rest.trim().is_empty() || is_comment(rest)
}

/// The blanks that open the line of an offset.
pub fn indentation(text: &str, offset: usize) -> &str {
    let line = &text[line_start(text, offset)..];
    &line[..line.len() - line.trim_start_matches(BLANKS).len()]
}

/// A declaration with the comments just above it, and the one that ends its last line. A comment
/// that opens the file is about all of it, and so is left out.
pub fn with_its_comments(text: &str, decl: Range<usize>) -> Range<usize> {
    let Range { mut start, mut end } = decl;
    if opens_line(text, start) {
        let own_line = line_start(text, start);
        let above = text[..own_line].split_inclusive('\n').rev();
        let length: usize = above.take_while(|line| is_comment(line)).map(str::len).sum();
        let first_line = own_line - length;
        if !text[..first_line].trim().is_empty() {
            start = first_line + indentation(text, first_line).len();
        }
    }
    let rest = rest_of_line(text, end);
    if is_comment(rest) {
        end += rest.len();
    }
    start..end
}

/// Removes a passage, with its `;` or its lines. Two blank lines that then meet become one.
pub fn cut_out(text: &mut String, passage: Range<usize>) {
    let Range { mut start, mut end } = passage;
    let rest = rest_of_line(text, end);
    if opens_line(text, start) && rest.trim().is_empty() {
        start = line_start(text, start);
        end = (end + rest.len() + 1).min(text.len());
        let is_below_blank = text[..start].ends_with("\n\n");
        if is_below_blank && rest_of_line(text, end).is_empty() {
            start -= 1;
        }
    } else if let Some(next) = rest.trim_start().strip_prefix(';') {
        end += rest.len() - next.trim_start().len();
    } else if let Some(before) = text[..start].trim_end_matches(BLANKS).strip_suffix(';') {
        start = before.len();
    }
    text.replace_range(start..end, "");
}

#[cfg(test)]
mod tests {
    use super::*;

    fn without_b(text: &str) -> String {
        let start = text.find('B').unwrap();
        let mut rest = text.to_owned();
        cut_out(&mut rest, with_its_comments(text, start..start + 1));
        rest
    }

    #[test]
    fn a_declaration_goes_with_its_own_comments_only() {
        assert_eq!(without_b("a\n\n// part\n\n// b\nB // b\n\nc\n"), "a\n\n// part\n\nc\n");
        assert_eq!(without_b("// the file\nB\nc"), "// the file\nc");
        assert_eq!(without_b("a\n\n  // b\n  B"), "a\n");
    }

    #[test]
    fn its_semicolon_goes_with_it() {
        assert_eq!(without_b("{ a; B; c }"), "{ a; c }");
        assert_eq!(without_b("{ a; B }"), "{ a }");
    }
}
