//! The records of a table, each with its place in the published text.

use csv::{ReaderBuilder, StringRecord};

use crate::tools::import::collection::common::Transcript;

/// One line of a table. A blank line has no fields.
pub struct TableRecord<'t> {
    pub text: &'t str,
    pub delimiter: u8,
    values: StringRecord,
}

/// One field of a record.
pub struct TableField<'r, 't> {
    /// What it holds, without quotes and the blanks around it.
    pub value: &'r str,
    /// The field as the file has it.
    pub published: &'t str,
}

/// Reads a record from each line. It gives `None` if a quote is not closed, which it reports.
pub fn read_all<'t>(
    text: &'t str,
    delimiter: u8,
    out: &mut Transcript,
) -> Option<Vec<TableRecord<'t>>> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    let mut reader = builder.from_reader(text.as_bytes());
    let mut parsed = reader.records();

    // The reader passes over blank lines, but here they part two boards.
    let mut records = Vec::new();
    for line in text.lines() {
        let values = if line.is_empty() {
            StringRecord::new()
        } else {
            parsed.next().and_then(Result::ok).unwrap_or_default()
        };
        if values.as_slice().contains('\n') {
            let help = "close it; a field that is one quote is written as four, `\"\"\"\"`";
            out.report_bad(line, "a quote on this line is not closed", help);
            return None;
        }
        records.push(TableRecord { text: line, delimiter, values });
    }
    Some(records)
}

/// A field without the blanks around it, and without quotes that a blank before them hid from the
/// reader.
pub fn bare(field: &str) -> &str {
    let field = field.trim_matches([' ', '\t']);
    let within = |quote: char| field.strip_prefix(quote)?.strip_suffix(quote);
    within('"')
        .or_else(|| within('\''))
        .unwrap_or(field)
        .trim_matches(' ')
}

impl<'t> TableRecord<'t> {
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// The value in a column. A field past the end of the record is empty.
    pub fn get(&self, column: usize) -> &str {
        self.values.get(column).map_or("", bare)
    }

    /// Whether a field is missing or holds nothing, not even a blank.
    pub fn is_untouched(&self, column: usize) -> bool {
        self.values.get(column).is_none_or(str::is_empty)
    }

    pub fn values(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.values.iter().map(bare)
    }

    /// The values that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.values().filter(|value| !value.is_empty())
    }

    /// Whether all its values are empty.
    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether an empty field stands between two that are filled.
    pub fn has_gap(&self) -> bool {
        let from_first = self.values().skip_while(|value| value.is_empty());
        from_first
            .skip_while(|value| !value.is_empty())
            .any(|value| !value.is_empty())
    }

    /// Each field's value, and the text that publishes it.
    pub fn fields(&self) -> impl Iterator<Item = TableField<'_, 't>> {
        let delimiter = char::from(self.delimiter);
        let mut rest = self.text;
        self.values.iter().map(move |value| {
            // A quoted field reaches past as many delimiters as its value holds.
            let mut delimiters = rest.match_indices(delimiter);
            let end = delimiters.nth(value.matches(delimiter).count());
            let (published, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
            rest = after.strip_prefix(delimiter).unwrap_or(after);
            TableField { value: bare(value), published: published.trim_matches(' ') }
        })
    }

    /// The text without the empty fields and the quotes that a spreadsheet puts around a title.
    pub fn unpadded(&self) -> &'t str {
        let delimiter = char::from(self.delimiter);
        let text = self.text.trim_end_matches([delimiter, '"', ' ']);
        // The semicolon of `; name` is a mark, and no padding.
        if text.starts_with("; ") { text } else { text.trim_start_matches([delimiter, '"', ' ']) }
    }
}
