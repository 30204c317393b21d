//! Standard output, standard error and the exit code.

use std::io::{self, BufWriter, IsTerminal, Stderr, Stdout, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::ending::{STOPPED, ctrl_c};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::base::limits::Limit;
use crate::present::render::{Ink, Style, answer, clean, diagnostic, json};
use crate::solve::Outcome;

/// Work that ends sooner shows no progress.
const A_MOMENT: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// What ends a command early.
pub enum Abort {
    /// The message has not been shown yet.
    Usage(String),
    Output(io::Error),
}

/// How a command, or a step of one, ends.
pub type Done = Result<(), Abort>;

impl From<io::Error> for Abort {
    fn from(error: io::Error) -> Self {
        Abort::Output(error)
    }
}

/// Where a command writes, and what its exit code will be.
pub struct Console {
    out: BufWriter<AutoStream<Stdout>>,
    errors: AutoStream<Stderr>,
    pub is_json: bool,
    /// For standard output.
    pub style: Style,
    error_style: Style,
    /// Hidden while anything else is written.
    progress: Option<ProgressBar>,
    /// When the command began, and how long after that its progress is next shown.
    began: Instant,
    progress_due: Duration,
    pub has_failed: bool,
    pub met_limit: bool,
    has_section: bool,
}

impl Console {
    pub fn new(choice: ColorChoice) -> Self {
        let style = |automatic| Style {
            has_colour: match choice {
                ColorChoice::Auto => automatic != anstream::ColorChoice::Never,
                _ => choice == ColorChoice::Always,
            },
        };
        // Text is painted only where colour is wanted, so the streams must strip nothing: what
        // `fmt` prints is the user's own bytes.
        Self {
            out: BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout())),
            errors: AutoStream::always(io::stderr()),
            is_json: false,
            style: style(AutoStream::choice(&io::stdout())),
            error_style: style(AutoStream::choice(&io::stderr())),
            progress: None,
            began: Instant::now(),
            progress_due: A_MOMENT,
            has_failed: false,
            met_limit: false,
            has_section: false,
        }
    }

    pub fn print(&mut self, text: impl AsRef<[u8]>) -> Done {
        let out = &mut self.out;
        Ok(match &self.progress {
            Some(progress) => {
                progress.suspend(|| out.write_all(text.as_ref()).and_then(|()| out.flush()))
            }
            None => out.write_all(text.as_ref()),
        }?)
    }

    /// Prints the report on one level, apart from the one before it.
    pub fn section(&mut self, text: impl AsRef<[u8]>) -> Done {
        if std::mem::replace(&mut self.has_section, true) && !self.is_json {
            self.print("\n")?;
        }
        self.print(text)
    }

    pub fn record(&mut self, record: impl Serialize) -> Done {
        self.print(json::line(&record))
    }

    pub fn flush(&mut self) -> Done {
        Ok(self.out.flush()?)
    }

    /// Writes to standard error, after what has been printed so far.
    pub fn remark(&mut self, text: &str) -> Done {
        self.flush()?;
        // With standard error gone there is nowhere left to complain.
        let mut write = || _ = self.errors.write_all(text.as_bytes());
        match &self.progress {
            Some(progress) => progress.suspend(write),
            None => write(),
        }
        Ok(())
    }

    pub fn report(&mut self, found: &Diagnostic, sources: &Sources) -> Done {
        self.has_failed |= found.is_error();
        if self.is_json {
            self.record(json::diagnostic(found, sources))
        } else {
            self.remark(&(diagnostic::render(found, sources, self.error_style) + "\n"))
        }
    }

    pub fn report_all(&mut self, all: &[Diagnostic], sources: &Sources) -> Done {
        all.iter().try_for_each(|found| self.report(found, sources))
    }

    /// Reports an error that concerns a whole file.
    pub fn report_file(&mut self, code: Code, file: &str, message: &str, help: &str) -> Done {
        self.has_failed = true;
        if self.is_json {
            let mut sources = Sources::default();
            let span = Span::new(sources.add(file, String::new()), 0..0);
            return self.record(json::diagnostic(
                &Diagnostic::error(code, span, message).help(help),
                &sources,
            ));
        }
        self.remark(&diagnostic::without_excerpt(code, message, help, self.error_style))
    }

    /// Says that a limit ended the work on a whole file.
    pub fn report_stop(&mut self, file: &str, limit: Limit) -> Done {
        self.met_limit = true;
        if self.is_json {
            self.record(json::Stopped { file, limit: limit.name(), skipped: 0 })
        } else {
            self.remark(&format!("{}: {}\n{}", clean(file), limit.clause(), answer::advice(limit)))
        }
    }

    /// Keeps a line on standard error up to date, if that is a terminal.
    pub fn show_progress(&mut self, describe: impl FnOnce() -> Option<String>) {
        let elapsed = self.began.elapsed();
        if elapsed < self.progress_due {
            return;
        }
        self.progress_due = elapsed + REFRESH;
        if let Some(line) = describe().filter(|_| io::stderr().is_terminal()) {
            let style = ProgressStyle::with_template("{msg}");
            let new = || {
                ProgressBar::no_length()
                    .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
            };
            self.progress
                .get_or_insert_with(new)
                .set_message(format!("{line} ({} s)", elapsed.as_secs()));
        }
    }

    /// Notes how a search ended, and reports its error if it had one.
    pub fn note(&mut self, outcome: &Outcome, sources: &Sources) -> Done {
        self.met_limit |= matches!(outcome, Outcome::Stopped(_));
        if let Outcome::Error(error) = outcome { self.report(error, sources) } else { Ok(()) }
    }

    pub fn finish(mut self, ending: Done) -> ExitCode {
        self.progress.take().inspect(|progress| progress.finish_and_clear());
        let (message, code) = match ending.and_then(|()| self.flush()) {
            Err(Abort::Usage(message)) => (message, 2),
            Err(Abort::Output(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
                (format!("cannot write the output: {error}"), 1)
            }
            _ if self.has_failed => return ExitCode::from(1),
            _ => {
                return ExitCode::from(if self.met_limit || ctrl_c::was_pressed() {
                    STOPPED
                } else {
                    0
                });
            }
        };
        _ = self.out.flush();
        _ = writeln!(
            self.errors,
            "{}: {}",
            self.error_style.paint(Ink::Bad, "error"),
            clean(&message)
        );
        ExitCode::from(code)
    }
}
