//! The records of `--json`: one object a line.

use serde::Serialize;
use serde_json::json;

use super::diagnostic::shortened;
use crate::analysis::{Analysis, Verdict, Verified};
use crate::diagnostic::{Diagnostic, Sources, Span};
use crate::model::{Cell, Route};
use crate::search::Stopped;
use crate::solve::{Outcome, Stats, Storage};

/// An object whose fields keep the order in which they are added.
pub struct Record(Vec<u8>);

/// JSON leaves some control characters as they are, and a terminal may obey those.
struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W: ?Sized + std::io::Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> std::io::Result<()> {
        text.chars().try_for_each(|char| match super::style::defused(char) == char {
            true => out.write_all(char.encode_utf8(&mut [0; 4]).as_bytes()),
            false => write!(out, "\\u{:04x}", char as u32),
        })
    }
}

fn write(out: &mut Vec<u8>, value: impl Serialize) {
    let mut serializer = serde_json::Serializer::with_formatter(out, Escaping);
    value.serialize(&mut serializer).expect("these values are plain, and memory takes any write");
}

impl Record {
    pub fn new(kind: &str) -> Self {
        Record(format!("{{\"type\":\"{kind}\"").into_bytes())
    }

    fn key(&mut self, key: &str) {
        [",\"", key, "\":"].iter().for_each(|part| self.0.extend(part.as_bytes()));
    }

    pub fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.key(key);
        write(&mut self.0, value);
        self
    }

    fn list<T>(&mut self, key: &str, items: &[T], mut item: impl FnMut(&mut Vec<u8>, &T)) {
        self.key(key);
        self.0.push(b'[');
        for each in items {
            item(&mut self.0, each);
            self.0.push(b',');
        }
        self.0.pop_if(|last| *last == b',');
        self.0.push(b']');
    }

    /// A route may have a million moves, so each different one is escaped only once.
    fn with_route(mut self, route: &Route) -> Self {
        let mut texts = vec![Vec::new(); route.distinct.len()];
        texts.iter_mut().zip(&route.distinct).for_each(|(text, taken)| write(text, &taken.text));
        self.0.reserve(24 * route.steps.len());
        self.list("moves", &route.steps, |out, &step| out.extend_from_slice(&texts[step as usize]));
        let mut digits = itoa::Buffer::new();
        self.list("path", &route.path, |out, &[row, col]| {
            for (before, number) in [(b'[', row), (b',', col)] {
                out.push(before);
                digits.format(number).bytes().for_each(|digit| out.push(digit));
            }
            out.push(b']');
        });
        self
    }

    pub fn with_stop(self, stopped: &Stopped) -> Self {
        self.with("limit", stopped.limit.name())
            .with("ruled_out", stopped.ruled_out)
            .with("states_seen", stopped.states)
    }

    pub fn with_stats(self, stats: Option<&Stats>) -> Self {
        let Some(&Stats { storage, states, bytes, time }) = stats else { return self };
        let (storage, bits) = match storage {
            Storage::None => ("none", None),
            Storage::Packed { bits, .. } => ("packed", Some(bits)),
            Storage::Planes { .. } => ("planes", Some(1)),
        };
        let seconds = time.as_secs_f64();
        self.with("stats", json!({ "storage": storage, "bits": bits, "states": states, "bytes": bytes, "seconds": seconds }))
    }

    pub fn into_line(mut self) -> Vec<u8> {
        self.0.extend(b"}\n");
        self.0
    }
}

/// `outcome` is `None` for a level that has errors.
pub fn result(kind: &str, level: &str, outcome: Option<&Outcome>) -> Record {
    let record = Record::new(kind)
        .with("level", level)
        .with("status", outcome.map_or("error", Outcome::status));
    let record = record.with("cost", outcome.and_then(Outcome::cost));
    match outcome {
        Some(Outcome::Stopped(stopped)) => record.with_stop(stopped),
        _ => record,
    }
}

pub fn solution(level: &str, outcome: Option<&Outcome>) -> Record {
    let record = result("result", level, outcome);
    match outcome {
        Some(Outcome::Solved(solution)) => record.with_route(&solution.route),
        _ => record.with_route(&Route::default()),
    }
}

pub fn diagnostic(found: &Diagnostic, sources: &Sources) -> Record {
    let place = |span: Span| {
        let source = sources.get(span.file);
        (
            &source.name,
            source.line_and_column(span.start as usize),
            source.line_and_column(span.end as usize),
        )
    };
    let related = found.related.iter().map(|label| {
        let (file, (line, column), _) = place(label.span);
        json!({ "message": shortened(&label.text), "file": file, "line": line, "column": column })
    });
    let (file, (line, column), (end_line, end_column)) = place(found.label.span);
    Record::new("diagnostic")
        .with("severity", if found.is_error() { "error" } else { "warning" })
        .with("code", found.code.name())
        .with("message", shortened(&found.message))
        .with("file", file)
        .with("line", line)
        .with("column", column)
        .with("end_line", end_line)
        .with("end_column", end_column)
        .with("help", found.help.as_deref().map(shortened))
        .with("note", found.note.as_deref().map(shortened))
        .with("related", related.collect::<Vec<_>>())
}

pub fn analysis(level: &str, analysis: &Analysis) -> Record {
    let Analysis { outcome, stopped, survey, needs, .. } = analysis;
    let record = match stopped {
        Some(stopped) => result("analysis", level, Some(&Outcome::Stopped(*stopped))),
        None => result("analysis", level, Some(outcome)),
    };
    let texts = |route: &Route| route.moves().map(|taken| taken.text.clone()).collect::<Vec<_>>();
    let cells = |cells: &[Cell]| cells.iter().map(|cell| [cell.row, cell.col]).collect::<Vec<_>>();
    let solution = if let Outcome::Solved(solution) = outcome { Some(solution) } else { None };
    let none = matches!(outcome, Outcome::Unsolvable(_)).then(|| "0".to_owned());
    let survey = survey.as_ref();
    let needs = needs.iter().map(|(name, without)| {
        let (status, cost) = (without.status(), without.cost());
        json!({ "move": name, "status": status, "cost": cost })
    });
    record
        .with("solutions", solution.map(|solution| solution.count.to_string()).or(none))
        .with("states", survey.map(|survey| survey.states))
        .with("traps", survey.map(|survey| survey.traps))
        .with("trap_moves", survey.and_then(|survey| survey.way_into_trap.as_ref()).map(texts))
        .with("forced_moves", survey.map(|survey| survey.forced_moves))
        .with("decisions", survey.map(|survey| survey.decisions))
        .with("revisited", survey.map(|survey| cells(&survey.revisited)))
        .with("unreached", survey.map(|survey| cells(&survey.unreached)))
        .with("without", needs.collect::<Vec<_>>())
        .with("moves", solution.map(|solution| texts(&solution.route)).unwrap_or_default())
        .with(
            "all",
            solution.iter().flat_map(|solution| &solution.listed).map(texts).collect::<Vec<_>>(),
        )
}

pub fn verification(level: &str, verified: &Verified) -> Record {
    let best = if let Verdict::Wins(best) = &verified.verdict { Some(best) } else { None };
    let record = Record::new("verification")
        .with("level", level)
        .with("wins", best.is_some())
        .with("best", verified.is_best())
        .with("cost", verified.cost)
        .with("best_cost", best.and_then(Outcome::cost))
        .with("moves_made", verified.moves);
    match best {
        Some(Outcome::Stopped(stopped)) => record.with_stop(stopped),
        _ => record,
    }
}
