//! Standard output, standard error and the exit code.

use std::io::{self, BufWriter, IsTerminal, Stderr, Stdout, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anstream::AutoStream;
use clap::ColorChoice;
use indicatif::{ProgressBar, ProgressStyle};

use super::ending::{STOPPED, ctrl_c};
use crate::base::diagnostic::{Code, Diagnostic, Sources, Span};
use crate::base::limits::Limit;
use crate::present::render::{Ink, Style, answer, clean, diagnostic, json};
use crate::solve::Outcome;

/// Work that ends sooner shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
/// Often enough for the progress line to look alive, and seldom enough to be read.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Few writes matter where a file has thousands of tiny levels.
const OUTPUT_BUFFER_BYTES: usize = 1 << 16;

/// The exit codes, beside `STOPPED`.
const SUCCESS: u8 = 0;
const FAILURE: u8 = 1;
const WRONG_USAGE: u8 = 2;

/// What ends a command early.
pub enum Abort {
    /// The command was used wrongly. The message has not been shown yet.
    Usage(String),
    /// Standard output cannot be written.
    Output(io::Error),
}

/// How a command, or a step of one, ends.
pub type Done = Result<(), Abort>;

impl From<io::Error> for Abort {
    fn from(error: io::Error) -> Self {
        Abort::Output(error)
    }
}

type Output = BufWriter<AutoStream<Stdout>>;

/// Where a command writes, and what its exit code will be.
pub struct Console {
    out: Output,
    errors: AutoStream<Stderr>,
    /// Whether `--json` was given, which also sends diagnostics to standard output.
    pub is_json: bool,
    /// For standard output.
    pub style: Style,
    error_style: Style,
    /// The progress line, once there is one. It is hidden while anything else is written.
    progress: Option<ProgressBar>,
    /// When the command began, and how long after that its progress is next shown.
    began: Instant,
    progress_due: Duration,
    /// An error or a failed check, which decides the exit code before a limit does.
    pub has_failed: bool,
    /// Whether a limit or Ctrl-C stopped some of the work.
    pub met_limit: bool,
    /// Whether a report has been printed, so that the next needs a blank line before it.
    has_section: bool,
}

impl Console {
    pub fn new(choice: ColorChoice) -> Self {
        let style = |automatic| Style {
            has_colour: match choice {
                ColorChoice::Auto => automatic != anstream::ColorChoice::Never,
                ColorChoice::Always => true,
                ColorChoice::Never => false,
            },
        };
        // Text is painted only where colour is wanted, so the streams must strip nothing: what
        // `fmt` prints is the user's own bytes.
        Self {
            out: BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, AutoStream::always(io::stdout())),
            errors: AutoStream::always(io::stderr()),
            is_json: false,
            style: style(AutoStream::choice(&io::stdout())),
            error_style: style(AutoStream::choice(&io::stderr())),
            progress: None,
            began: Instant::now(),
            progress_due: PROGRESS_DELAY,
            has_failed: false,
            met_limit: false,
            has_section: false,
        }
    }

    pub fn print(&mut self, text: impl AsRef<[u8]>) -> Done {
        self.write(|out| out.write_all(text.as_ref()))
    }

    /// Writes to standard output, with the progress line out of the way.
    fn write(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) -> Done {
        match &self.progress {
            Some(progress) => progress.suspend(|| {
                write(&mut self.out)?;
                self.out.flush()
            })?,
            None => write(&mut self.out)?,
        }
        Ok(())
    }

    /// Prints the report on one level, apart from the one before it.
    pub fn section(&mut self, text: impl AsRef<[u8]>) -> Done {
        if self.has_section && !self.is_json {
            self.print("\n")?;
        }
        self.has_section = true;
        self.print(text)
    }

    /// Prints a line of JSON.
    pub fn record(&mut self, record: impl json::Record) -> Done {
        self.write(|out| json::write_line(&record, out))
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
        for found in all {
            self.report(found, sources)?;
        }
        Ok(())
    }

    /// Reports an error that concerns a whole file.
    pub fn report_file(&mut self, code: Code, file: &str, message: &str, help: &str) -> Done {
        self.has_failed = true;
        if self.is_json {
            let mut sources = Sources::default();
            let span = Span::new(sources.add(file, String::new()), 0..0);
            let error = Diagnostic::error(code, span, message).help(help);
            return self.record(json::diagnostic(&error, &sources));
        }
        self.remark(&diagnostic::without_excerpt(code, message, help, self.error_style))
    }

    /// Says that a limit ended the work on a whole file.
    pub fn report_stop(&mut self, file: &str, limit: Limit) -> Done {
        self.met_limit = true;
        if self.is_json {
            self.record(json::LimitRecord { file, limit: limit.name(), skipped: 0 })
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
        self.progress_due = elapsed + PROGRESS_INTERVAL;
        if let Some(line) = describe()
            && io::stderr().is_terminal()
        {
            let progress = self.progress.get_or_insert_with(progress_line);
            progress.set_message(format!("{line} ({} s)", elapsed.as_secs()));
        }
    }

    /// Notes how a search ended, and reports its error if it had one.
    pub fn note(&mut self, outcome: &Outcome, sources: &Sources) -> Done {
        match outcome {
            Outcome::Stopped(_) => self.met_limit = true,
            Outcome::Error(error) => self.report(error, sources)?,
            Outcome::Solved(_) | Outcome::Found(_) | Outcome::Unsolvable(_) => {}
        }
        Ok(())
    }

    /// Writes out what is left, says why the command was aborted if it was, and gives the exit code.
    pub fn finish(mut self, ending: Done) -> ExitCode {
        if let Some(progress) = self.progress.take() {
            progress.finish_and_clear();
        }
        let code = match ending.and_then(|()| self.flush()) {
            Err(Abort::Usage(message)) => {
                self.complain(&message);
                WRONG_USAGE
            }
            // A reader that has had enough, as `head` may, is no error.
            Err(Abort::Output(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
                self.complain(&format!("cannot write the output: {error}"));
                FAILURE
            }
            _ if self.has_failed => FAILURE,
            _ if self.met_limit || ctrl_c::was_pressed() => STOPPED,
            _ => SUCCESS,
        };
        ExitCode::from(code)
    }

    /// Writes a last error, as far as the streams still work.
    fn complain(&mut self, message: &str) {
        _ = self.out.flush();
        let label = self.error_style.paint(Ink::Bad, "error");
        _ = writeln!(self.errors, "{label}: {}", clean(message));
    }
}

/// A progress bar that is only its message.
fn progress_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}");
    ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
}
