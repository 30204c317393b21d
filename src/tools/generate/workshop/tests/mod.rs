//! What workshops make of the examples and of odd boards, and how that is written.

mod boards;
mod examples;
mod series;
mod sketch;
mod texts;
mod variables;
