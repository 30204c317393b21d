//! Files in which people keep boards but which are not read, and how to convert each.

use memchr::memmem;

use crate::base::diagnostic::{Code, Diagnostic, Span};

/// A format that is known only so that the error can say what to do.
struct ForeignFormat {
    /// What such a file is, to follow "this is".
    what: &'static str,
    endings: &'static [&'static str],
    /// What only this format's XML or JSON holds, for a file with another ending.
    marks: &'static [&'static str],
    help: &'static str,
}

const FORMATS: [ForeignFormat; 5] = [
    ForeignFormat {
        what: "a map of the editor Tiled",
        endings: &["tmx", "tmj"],
        marks: &[" tilewidth=", "\"tilewidth\"", "\"tiledversion\""],
        help: "in Tiled, choose File > Export As and the type CSV; \
               that writes each tile's number, and `-1` for an empty cell",
    },
    ForeignFormat {
        what: "a file of the editor LDtk",
        endings: &["ldtk", "ldtkl"],
        marks: &["\"layerInstances\"", "\"intGridCsv\""],
        help: "in LDtk's project settings, turn on Super Simple Export and save; \
               that writes a CSV file for each IntGrid layer",
    },
    ForeignFormat {
        what: "a spreadsheet's workbook",
        endings: &["xlsx", "xlsm", "xls", "ods", "numbers"],
        marks: &[],
        help: "save the sheet as CSV",
    },
    ForeignFormat {
        what: "an image, but not a PNG",
        endings: &["bmp", "gif", "jpeg", "jpg", "tif", "tiff", "webp"],
        marks: &[],
        help: "save it as PNG, with a pixel for each cell",
    },
    ForeignFormat {
        what: "a binary file of NumPy",
        endings: &["npy", "npz"],
        marks: &[],
        help: "save the array as CSV, with `numpy.savetxt(name, array, delimiter=\",\")`",
    },
];

/// The error for a file in one of these formats.
pub fn refusal(ending: &str, bytes: &[u8], whole_file: Span) -> Option<Diagnostic> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let is_structured = matches!(text.trim_ascii_start().first(), Some(b'<' | b'{'));
    let has_mark = |mark: &&str| is_structured && memmem::find(bytes, mark.as_bytes()).is_some();
    let format = FORMATS
        .iter()
        .find(|format| format.endings.contains(&ending) || format.marks.iter().any(has_mark))?;
    let message = format!("this is {}, which `maze` does not read", format.what);
    Some(Diagnostic::error(Code::UnreadableFile, whole_file, message).help(format.help))
}
