//! Collects what the checks find. Each level is checked whole, so the same thing may turn up often.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::mention::{Mention, Referent};
use super::program::{Detail, Program};
use crate::base::diagnostic::{Code, Diagnostic, FileId, MAX_ERRORS, Origins, Span};
use crate::language::syntax::ast::Word;

/// How many names may be compared for "did you mean", in one run.
const MOST_COMPARISONS: usize = 200_000;

/// All that one check of a file has found so far.
///
/// A warning such as "nothing uses this" is true only if it is true in every level. So a level
/// either `suspect`s a place or `clear`s it, and the suspects that none has cleared are reported.
pub struct Findings {
    /// Whether the level being checked must not run.
    pub failed: bool,
    /// Whether suspicions are worth raising.
    pub lints: bool,
    pub detail: Detail,
    /// While a board is built: its level, and that level's name.
    pub within: Option<(Span, Span)>,
    root: FileId,
    origins: Arc<Origins>,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// What has been reported, so that each level does not say it again.
    said: HashSet<(Span, Code)>,
    /// `None` once it has been cleared.
    suspects: HashMap<Span, Option<Diagnostic>>,
    mentions: HashMap<Span, Mention>,
    comparisons: usize,
}

impl Findings {
    pub fn new(program: &Program, detail: Detail) -> Self {
        let lints = program.is_as_written();
        let root = program.root;
        let origins = program.origins.clone();
        let mut findings = Self { lints, detail, root, origins, ..Self::silent() };
        for found in program.diagnostics.iter().cloned() {
            findings.report(found);
        }
        findings
    }

    /// For a check whose diagnostics nobody will read.
    pub fn silent() -> Self {
        Self {
            failed: false,
            lints: false,
            detail: Detail::Running,
            within: None,
            root: FileId::default(),
            origins: Arc::default(),
            errors: Vec::new(),
            warnings: Vec::new(),
            said: HashSet::default(),
            suspects: HashMap::default(),
            mentions: HashMap::default(),
            comparisons: 0,
        }
    }

    pub fn report(&mut self, mut found: Diagnostic) {
        self.failed |= found.is_error();
        let labels = found.related.iter_mut().chain([&mut found.label]);
        for label in labels {
            label.span = self.origins.of(label.span);
        }
        if let Some((_, name)) = self.within.filter(|(level, _)| !level.contains(found.label.span))
        {
            found = found.related(name, "in this level");
        }
        let list = if found.is_error() { &mut self.errors } else { &mut self.warnings };
        if list.len() <= MAX_ERRORS && self.said.insert((found.label.span, found.code)) {
            list.push(found);
        }
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn has_had_enough(&self) -> bool {
        self.errors.len() > MAX_ERRORS
    }

    /// Candidates for "did you mean": all of them, or none once a huge file has had its share.
    pub fn candidates<I: ExactSizeIterator>(&mut self, names: I) -> std::iter::Take<I> {
        self.comparisons = self.comparisons.saturating_add(names.len());
        names.take(if self.comparisons <= MOST_COMPARISONS { usize::MAX } else { 0 })
    }

    pub fn wants_warnings(&self) -> bool {
        self.lints && self.warnings.len() <= MAX_ERRORS
    }

    /// A used file is not scolded: its other users may need what this one does not.
    pub fn suspect(&mut self, span: Span, warning: impl FnOnce() -> Diagnostic) {
        if self.lints && span.file == self.root && !self.has_errors() {
            self.suspects.entry(span).or_insert_with(|| Some(warning()));
        }
    }

    /// Warns about a name, unless something turns out to use it.
    pub fn expect_use(&mut self, word: &Word, noun: &str) {
        let name = &word.text;
        if !name.starts_with('_') {
            self.suspect(word.span, || {
                let message = format!("nothing uses the {noun} `{name}`");
                let help =
                    format!("use it in a rule or remove it; to keep it unused, call it `_{name}`");
                Diagnostic::warning(Code::Unused, word.span, message).help(help)
            });
        }
    }

    /// No warning about this place will be given, whichever level suspects it.
    pub fn clear(&mut self, span: Span) {
        if self.lints {
            self.suspects.insert(span, None);
        }
    }

    /// Clears what another check has cleared.
    pub fn clear_as(&mut self, other: Findings) {
        self.suspects
            .extend(other.suspects.into_iter().filter(|(_, warning)| warning.is_none()));
    }

    /// What is first said of a name stands.
    pub fn mention(&mut self, span: Span, referent: impl FnOnce() -> Referent) {
        if self.detail == Detail::Editing {
            self.mentions
                .entry(span)
                .or_insert_with(|| Mention { span, referent: referent() });
        }
    }

    pub fn finish(mut self) -> (Vec<Diagnostic>, Vec<Mention>) {
        // After an error, what seems unused is most likely used by the broken part.
        if self.lints && !self.has_errors() {
            self.warnings.extend(self.suspects.into_values().flatten());
        }
        for (list, kind) in [(&mut self.errors, "errors"), (&mut self.warnings, "warnings")] {
            list.sort_by_key(|found| found.label.span);
            list.truncate(MAX_ERRORS + 1);
            if let Some(last) = list.get_mut(MAX_ERRORS) {
                let more = Diagnostic::error(
                    Code::TooLarge,
                    last.label.span,
                    format!("there are more than {MAX_ERRORS} {kind}"),
                );
                *last = Diagnostic { severity: last.severity, ..more }
                    .label("the list stops here")
                    .help("mend those above, and check again");
            }
        }
        self.errors.append(&mut self.warnings);
        let mut mentions: Vec<_> = self.mentions.into_values().collect();
        mentions.sort_by_key(|mention| mention.span);
        (self.errors, mentions)
    }
}
