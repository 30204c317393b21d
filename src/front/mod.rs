//! The ways in: the library, the command line, the language server and the playground's engine.
//!
//! Only this folder may talk to an operating system or a browser, so its modules opt out of the
//! bans in `clippy.toml`.

pub mod api;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod cli;
#[cfg(any(feature = "system", test))]
#[allow(clippy::disallowed_types)]
pub mod clock;
#[cfg(feature = "system")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod disk;
#[cfg(feature = "lsp")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod lsp;
#[cfg(any(feature = "cli", feature = "web"))]
mod project;
#[cfg(feature = "web")]
mod web;
