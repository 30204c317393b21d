//! The stable name of each kind of diagnostic. `docs/diagnostics.md` explains every one.

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($variant,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }
        }
    };
}

codes! {
    // Text and syntax.
    Syntax = "syntax",

    // Names and types.
    UnknownName = "unknown-name",

    // Boards and levels.
    UnknownSymbol = "unknown-symbol",

    // Warnings.
    Unused = "unused",

    // Judges' input, grid collections and files.
    UnreadableFile = "unreadable-file",

    // Found while moves run.
    BadCost = "bad-cost",
    DiagonalStep = "diagonal-step",
    DivisionByZero = "division-by-zero",
    EndlessLoop = "endless-loop",
    MissingAttribute = "missing-attribute",
    NoHeading = "no-heading",
    NoValue = "no-value",
    NotANumber = "not-a-number",
    Overflow = "overflow",
    RefusedMove = "refused-move",
    SetTooLarge = "set-too-large",
    TooManyMoves = "too-many-moves",
}
