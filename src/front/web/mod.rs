//! The playground's engine: what a browser's worker may ask of the core, as WebAssembly.
//!
//! The page ends a worker to stop it, so nothing here waits for an interrupt, and long work posts
//! its news as it goes. The TypeScript types of all that passes are derived from these.
//!
//! Those types keep the names that the page imports, even where the core has a type of that name.

mod advising;
mod analysing;
mod brushes;
mod drawing;
mod editing;
mod explaining;
mod exporting;
mod files;
mod generating;
mod host;
mod levels;
mod link;
mod offsets;
mod playing;
mod project;
mod solving;
mod sprites;
mod thumbnail;
