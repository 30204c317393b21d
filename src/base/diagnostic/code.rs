//! The stable name of each kind of diagnostic. `docs/diagnostics.md` explains every one.

/// Declares `Code` from one list of its variants and their names.
macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// The kind of a diagnostic.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($variant,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            /// The name that users see, and can look up in the manual.
            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }
        }
    };
}

codes! {
    // Text and syntax.
    BadEncoding = "bad-encoding",
    Misplaced = "misplaced",
    OddCharacter = "odd-character",
    ReservedName = "reserved-name",
    Syntax = "syntax",
    TooDeep = "too-deep",
    TooLarge = "too-large",
    Unclosed = "unclosed",

    // Names and types.
    Duplicate = "duplicate",
    NotAssignable = "not-assignable",
    NotConstant = "not-constant",
    PieceAlias = "piece-alias",
    Recursion = "recursion",
    UnknownField = "unknown-field",
    UnknownName = "unknown-name",
    WrongArguments = "wrong-arguments",
    WrongType = "wrong-type",

    // Boards and levels.
    BadBoard = "bad-board",
    BadGrid = "bad-grid",
    BadLink = "bad-link",
    BadLook = "bad-look",
    BadProperty = "bad-property",
    BadStart = "bad-start",
    MissingGoal = "missing-goal",
    MissingGrid = "missing-grid",
    MissingLimit = "missing-limit",
    MissingStart = "missing-start",
    OffBoard = "off-board",
    OutsideDomain = "outside-domain",
    RaggedRow = "ragged-row",
    UnknownSymbol = "unknown-symbol",

    // Warnings.
    AlwaysFalse = "always-false",
    BlankLine = "blank-line",
    BlindSign = "blind-sign",
    IdleMove = "idle-move",
    IdleRotate = "idle-rotate",
    IndentedRow = "indented-row",
    TrailingBlanks = "trailing-blanks",
    UnreachableGoal = "unreachable-goal",
    Unused = "unused",
    WrappedDifference = "wrapped-difference",

    // Files, judges' input and grid collections.
    AmbiguousLine = "ambiguous-line",
    BadJudgeInput = "bad-judge-input",
    NoLetters = "no-letters",
    OneLineGrid = "one-line-grid",
    UnreadableFile = "unreadable-file",
    UseCycle = "use-cycle",

    // Found while moves run.
    BadCost = "bad-cost",
    BadHeading = "bad-heading",
    BadIndex = "bad-index",
    BadRemove = "bad-remove",
    DiagonalStep = "diagonal-step",
    DivisionByZero = "division-by-zero",
    EndlessLoop = "endless-loop",
    FailedExpect = "failed-expect",
    MissingAttribute = "missing-attribute",
    NoHeading = "no-heading",
    NoValue = "no-value",
    NotANumber = "not-a-number",
    Overflow = "overflow",
    RefusedMove = "refused-move",
    TooManyMoves = "too-many-moves",
    UnknownMove = "unknown-move",
}
