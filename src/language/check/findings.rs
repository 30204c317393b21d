//! Collects what the checks find. Each level is checked whole, so the same thing may turn up often.

use std::iter::Take;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::load::{Detail, Program};
use super::mention::{Mention, Referent};
use crate::base::diagnostic::{Code, Diagnostic, FileId, MAX_ERRORS, Origins, Span};
use crate::language::syntax::ast::Word;

/// How many names may be compared for "did you mean", in one run. Each unknown name is compared
/// with every declared one, so without a limit a huge file would take quadratic time.
const MAX_COMPARISONS: usize = 200_000;

/// All that one check of a file has found so far.
///
/// A warning such as "nothing uses this" is true only if it is true in every level. So a level
/// either `suspect`s a place or `clear`s it, and the suspects that none has cleared are reported.
pub struct Findings {
    /// Whether the level being checked must not run. A step sets this without a report when the
    /// mistake has been reported already.
    pub failed: bool,
    /// Whether warnings of likely slips are wanted.
    pub lints: bool,
    /// The level whose board is being built, if any.
    pub within: Option<LevelPlace>,
    /// With `Detail::Editing`, the message of the first error since it was last taken. It is kept
    /// even if an earlier level has reported the same.
    pub first_error: Option<String>,
    detail: Detail,
    root: FileId,
    /// Leads from the text made up for imported levels to the file that they came from.
    origins: Arc<Origins>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// What has been reported, so that each level does not say it again.
    reported: HashSet<(Span, Code)>,
    /// The warning for each place that is suspected, or `None` once it has been cleared.
    suspects: HashMap<Span, Option<Diagnostic>>,
    mentions: HashMap<Span, Mention>,
    /// How many names have been offered for "did you mean".
    comparisons: usize,
}

/// Where a level is written.
#[derive(Clone, Copy)]
pub struct LevelPlace {
    pub whole: Span,
    pub name: Span,
}

impl Findings {
    /// Starts with what was found while the program was read and parsed.
    pub fn new(program: &Program, detail: Detail) -> Self {
        let mut findings = Self {
            lints: program.is_as_written(),
            detail,
            root: program.root,
            origins: program.origins.clone(),
            ..Self::silent()
        };
        for found in &program.diagnostics {
            findings.report(found.clone());
        }
        findings
    }

    /// Makes findings for a check whose diagnostics nobody will read.
    pub fn silent() -> Self {
        Self {
            failed: false,
            lints: false,
            within: None,
            first_error: None,
            detail: Detail::Running,
            root: FileId::default(),
            origins: Arc::default(),
            errors: Vec::new(),
            warnings: Vec::new(),
            reported: HashSet::default(),
            suspects: HashMap::default(),
            mentions: HashMap::default(),
            comparisons: 0,
        }
    }

    /// Keeps a diagnostic, unless its place has one of that code already or the list is full.
    pub fn report(&mut self, mut found: Diagnostic) {
        self.failed |= found.is_error();
        if found.is_error() && self.detail == Detail::Editing {
            self.first_error.get_or_insert_with(|| found.message.clone());
        }
        found.label.span = self.origins.of(found.label.span);
        for label in &mut found.related {
            label.span = self.origins.of(label.span);
        }
        // A shared line may be wrong on just one board, so the reader must be told which.
        if let Some(level) = self.within
            && !level.whole.contains(found.label.span)
        {
            found = found.related(level.name, "in this level");
        }
        let list = if found.is_error() { &mut self.errors } else { &mut self.warnings };
        if list.len() <= MAX_ERRORS && self.reported.insert((found.label.span, found.code)) {
            list.push(found);
        }
    }

    /// Gives the value, or else reports the error.
    pub fn or_report<T>(&mut self, result: Result<T, Box<Diagnostic>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.report(*error);
                None
            }
        }
    }

    /// Whether any level so far has had an error.
    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether the list of errors is full, so that there is no point in looking for more.
    pub fn has_had_enough(&self) -> bool {
        self.errors.len() > MAX_ERRORS
    }

    /// Rations candidates for "did you mean": gives all, or none once a huge file has had its
    /// share.
    pub fn candidates<I: ExactSizeIterator>(&mut self, names: I) -> Take<I> {
        self.comparisons = self.comparisons.saturating_add(names.len());
        names.take(if self.comparisons <= MAX_COMPARISONS { usize::MAX } else { 0 })
    }

    pub fn wants_warnings(&self) -> bool {
        self.lints && self.warnings.len() <= MAX_ERRORS
    }

    /// Warns about a place at the end, unless some level clears it.
    pub fn suspect(&mut self, span: Span, warning: impl FnOnce() -> Diagnostic) {
        // A used file gets no such warning: its other users may need what this one does not.
        if self.lints && span.file == self.root && !self.has_errors() {
            self.suspects.entry(span).or_insert_with(|| Some(warning()));
        }
    }

    /// Warns about a name, unless something turns out to use it.
    pub fn expect_use(&mut self, word: &Word, noun: &str) {
        let name = &word.text;
        if name.starts_with('_') {
            return;
        }
        self.suspect(word.span, || {
            let message = format!("nothing uses the {noun} `{name}`");
            let help =
                format!("use it in a rule or remove it; to keep it unused, call it `_{name}`");
            Diagnostic::warning(Code::Unused, word.span, message).help(help)
        });
    }

    /// Makes sure that no warning about this place is given, whichever level suspects it.
    pub fn clear(&mut self, span: Span) {
        if self.lints {
            self.suspects.insert(span, None);
        }
    }

    /// Clears what another check has cleared.
    pub fn clear_as(&mut self, other: Findings) {
        for (span, warning) in other.suspects {
            if warning.is_none() {
                self.suspects.insert(span, None);
            }
        }
    }

    /// Notes for editors what the name at `span` stands for. What is first said of it stands.
    pub fn mention(&mut self, span: Span, referent: impl FnOnce() -> Referent) {
        if self.detail == Detail::Editing {
            self.mentions
                .entry(span)
                .or_insert_with(|| Mention { span, referent: referent() });
        }
    }

    /// Gives the diagnostics, errors first, and the mentions. Each is in the order of the text.
    pub fn finish(mut self) -> (Vec<Diagnostic>, Vec<Mention>) {
        // After an error, what seems unused is most likely used by the broken part.
        if self.lints && !self.has_errors() {
            self.warnings.extend(self.suspects.into_values().flatten());
        }
        let mut diagnostics = sorted_and_cut_short(self.errors, "errors");
        diagnostics.extend(sorted_and_cut_short(self.warnings, "warnings"));
        let mut mentions: Vec<_> = self.mentions.into_values().collect();
        mentions.sort_by_key(|mention| mention.span);
        (diagnostics, mentions)
    }
}

/// Keeps the first `MAX_ERRORS` of a list, and one more that says where the list stops.
fn sorted_and_cut_short(mut list: Vec<Diagnostic>, plural: &str) -> Vec<Diagnostic> {
    list.sort_by_key(|found| found.label.span);
    list.truncate(MAX_ERRORS + 1);
    if let Some(last) = list.get_mut(MAX_ERRORS) {
        let message = format!("there are more than {MAX_ERRORS} {plural}");
        let notice = Diagnostic::error(Code::TooLarge, last.label.span, message)
            .label("the list stops here")
            .help("mend those above, and check again");
        *last = Diagnostic { severity: last.severity, ..notice };
    }
    list
}
