//! The file formats of Sokoban programs, which spell their squares alike.

pub mod slc;
pub mod sok;
mod squares;
