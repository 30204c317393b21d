//! The terminal in raw mode, which is put back however the program ends.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

/// How soon a signal is noticed.
const POLL: Duration = Duration::from_millis(100);

/// The whole screen and the keyboard, until it is dropped.
pub struct Terminal {
    /// Set by a signal that would otherwise end the program at once.
    must_end: Arc<AtomicBool>,
    /// Set by those signals too, and by Ctrl-C as soon as it is pressed.
    pub must_stop: Arc<AtomicBool>,
    events: Receiver<io::Result<Event>>,
}

/// What the game must react to.
pub enum Happening {
    Key(KeyEvent),
    Resize,
    /// Ctrl-C was pressed again before the game had heeded it.
    Interrupt,
    End,
}

fn is_interrupt(event: &io::Result<Event>) -> bool {
    matches!(event, Ok(Event::Key(key)) if key.kind == KeyEventKind::Press
        && (key.code, key.modifiers) == (KeyCode::Char('c'), KeyModifiers::CONTROL))
}

pub fn restore() {
    // If the terminal has gone, there is nothing to put back.
    _ = execute!(
        io::stdout(),
        terminal::EnableLineWrap,
        cursor::Show,
        terminal::LeaveAlternateScreen
    );
    _ = terminal::disable_raw_mode();
}

impl Terminal {
    pub fn enter(must_end: Arc<AtomicBool>) -> io::Result<Self> {
        let must_stop = Arc::new(AtomicBool::new(false));
        for flag in [&must_end, &must_stop] {
            for &signal in signal_hook::consts::TERM_SIGNALS {
                signal_hook::flag::register(signal, flag.clone())?;
            }
            #[cfg(unix)]
            signal_hook::flag::register(signal_hook::consts::SIGHUP, flag.clone())?;
        }
        // A panic's message would be lost with the alternate screen.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        // On a thread of its own, as crossterm never returns from a terminal that has been closed.
        let (sender, events) = mpsc::channel();
        let flags = (must_end.clone(), must_stop.clone());
        let pass_on = move |event: io::Result<Event>| {
            // A second Ctrl-C ends a game that has not heeded the first.
            if is_interrupt(&event) && flags.1.swap(true, Relaxed) {
                flags.0.store(true, Relaxed);
            }
            let goes_on = event.is_ok();
            sender.send(event).is_ok() && goes_on
        };
        let reader = std::thread::Builder::new().spawn(move || while pass_on(event::read()) {});
        let this = Self { must_end, must_stop, events };
        reader?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            cursor::Hide,
            terminal::DisableLineWrap
        )?;
        Ok(this)
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        terminal::size()
            .ok()
            .filter(|&(cols, rows)| cols > 0 && rows > 0)
            .map_or((80, 24), |(cols, rows)| (cols.into(), rows.into()))
    }

    pub fn show(&mut self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (line, row) in lines.iter().take(self.size().1).zip(0..) {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            frame.extend(line.as_bytes());
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        io::stdout().write_all(&frame).and_then(|()| io::stdout().flush())
    }

    /// If Ctrl-C has been pressed, forgets it and the keys before it.
    pub fn dismiss_interrupt(&mut self) {
        if !self.must_end.load(Relaxed) && self.must_stop.load(Relaxed) {
            while self
                .events
                .recv_timeout(POLL)
                .is_ok_and(|event| !is_interrupt(&event))
            {}
            self.must_stop.store(false, Relaxed);
        }
    }

    pub fn read(&mut self) -> io::Result<Happening> {
        while !self.must_end.load(Relaxed) {
            match self.events.recv_timeout(POLL) {
                Ok(Ok(Event::Key(key))) if key.kind != KeyEventKind::Release => {
                    return Ok(Happening::Key(key));
                }
                Ok(Ok(Event::Resize(..))) => return Ok(Happening::Resize),
                Ok(Err(error)) => return Err(error),
                Err(RecvTimeoutError::Disconnected) => break,
                _ => {}
            }
        }
        let is_interrupted = self.events.try_iter().any(|event| is_interrupt(&event));
        Ok(if is_interrupted { Happening::Interrupt } else { Happening::End })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            restore();
        }
    }
}
