//! The terminal in raw mode, which is put back however the program ends.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, execute, queue};

/// How soon a signal is noticed while no key is pressed.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// The size of a terminal that does not tell its own.
const USUAL_SIZE: ScreenSize = ScreenSize { columns: 80, lines: 24 };

/// The size of the screen or of a part of it, in characters.
#[derive(Clone, Copy)]
pub struct ScreenSize {
    pub columns: usize,
    pub lines: usize,
}

/// The whole screen and the keyboard, until it is dropped.
pub struct Terminal {
    /// Ends the game. It is set by a signal that would otherwise end the program at once.
    must_end: Arc<AtomicBool>,
    /// Stops a search. It is set by those signals too, and by Ctrl-C as soon as it is pressed.
    pub must_stop: Arc<AtomicBool>,
    events: Receiver<io::Result<Event>>,
}

/// What the game must react to.
pub enum TerminalEvent {
    Key(KeyEvent),
    Resize,
    /// Ctrl-C was pressed again before the game had heeded it.
    Interrupt,
    /// A signal has come, or the keyboard has gone.
    End,
}

fn is_interrupt(event: &io::Result<Event>) -> bool {
    let Ok(Event::Key(key)) = event else { return false };
    key.kind == KeyEventKind::Press
        && key.code == KeyCode::Char('c')
        && key.modifiers == KeyModifiers::CONTROL
}

/// Passes the terminal's events on, until one is an error or nobody listens.
fn forward_events(
    sender: &Sender<io::Result<Event>>,
    must_stop: &AtomicBool,
    must_end: &AtomicBool,
) {
    loop {
        let event = event::read();
        // A second Ctrl-C ends a game that has not heeded the first.
        if is_interrupt(&event) && must_stop.swap(true, Relaxed) {
            must_end.store(true, Relaxed);
        }
        let has_failed = event.is_err();
        if sender.send(event).is_err() || has_failed {
            return;
        }
    }
}

/// Puts the terminal back as it was before the game.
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
    /// Takes over the screen, the keyboard and the signals that end a program.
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
        let (sender, events) = mpsc::channel();
        // From here on, an early return drops this, which puts the terminal back.
        let this = Self { must_end: must_end.clone(), must_stop: must_stop.clone(), events };
        // Keys are read on a thread of their own, as crossterm never returns from a closed terminal.
        std::thread::Builder::new()
            .spawn(move || forward_events(&sender, &must_stop, &must_end))?;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            cursor::Hide,
            terminal::DisableLineWrap
        )?;
        Ok(this)
    }

    pub fn size(&self) -> ScreenSize {
        match terminal::size() {
            Ok((columns @ 1.., lines @ 1..)) => {
                ScreenSize { columns: columns.into(), lines: lines.into() }
            }
            _ => USUAL_SIZE,
        }
    }

    /// Replaces what is on the screen, in one write so that it does not flicker.
    pub fn show(&mut self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (line, row) in lines.iter().take(self.size().lines).zip(0..) {
            queue!(frame, cursor::MoveTo(0, row), Clear(ClearType::UntilNewLine))?;
            frame.extend(line.as_bytes());
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }

    /// If Ctrl-C has been pressed, forgets it and the keys before it.
    pub fn dismiss_interrupt(&mut self) {
        if self.must_end.load(Relaxed) || !self.must_stop.load(Relaxed) {
            return;
        }
        while let Ok(event) = self.events.recv_timeout(POLL_INTERVAL) {
            if is_interrupt(&event) {
                break;
            }
        }
        self.must_stop.store(false, Relaxed);
    }

    /// Waits for something that the game must react to.
    pub fn read(&mut self) -> io::Result<TerminalEvent> {
        while !self.must_end.load(Relaxed) {
            match self.events.recv_timeout(POLL_INTERVAL) {
                Ok(Ok(Event::Key(key))) if key.kind != KeyEventKind::Release => {
                    return Ok(TerminalEvent::Key(key));
                }
                Ok(Ok(Event::Resize(..))) => return Ok(TerminalEvent::Resize),
                Ok(Err(error)) => return Err(error),
                Err(RecvTimeoutError::Disconnected) => break,
                _ => {}
            }
        }
        let is_interrupted = self.events.try_iter().any(|event| is_interrupt(&event));
        Ok(if is_interrupted { TerminalEvent::Interrupt } else { TerminalEvent::End })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            restore();
        }
    }
}
