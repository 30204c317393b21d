//! The three uses of a translation, and all the ways in which they differ.

/// The choices that shape a circuit. None of them changes what the task means, except in a survey.
#[derive(Clone, Copy)]
pub struct Profile {
    /// Whether the cells that solid pieces cover may be gathered into one word.
    pub uses_bitboard: bool,
    /// Whether a parameter with many values may get fewer operators, each standing for several.
    pub compresses_parameters: bool,
    /// Whether the circuit may have loops. If not, the first rounds of a loop are all it has.
    pub allows_circuit_loops: bool,
    /// Whether errors in the rules are listed by themselves. The fallback then has only the states
    /// whose moves are unknown.
    pub lists_errors: bool,
    /// Whether this is only a quick look at which ways the pieces try to go. No piece is then in
    /// another's way, only the first member of each class is tried, and the goal is left out.
    pub is_survey: bool,
}

impl Profile {
    /// A task that takes as few ops as it can, for a kernel.
    pub const KERNEL: Profile = Profile {
        uses_bitboard: true,
        compresses_parameters: true,
        allows_circuit_loops: true,
        lists_errors: false,
        is_survey: false,
    };

    /// A task in which every test reads just the slots that it is about, for the prover. The
    /// kernel's shortcuts would make each guard depend on nearly the whole state.
    pub const FACTORED: Profile = Profile {
        uses_bitboard: false,
        compresses_parameters: false,
        allows_circuit_loops: false,
        lists_errors: true,
        is_survey: false,
    };

    /// No task, but a guess at where each piece can be, from which a smaller layout is made.
    pub const SURVEY: Profile = Profile {
        uses_bitboard: false,
        compresses_parameters: false,
        allows_circuit_loops: true,
        lists_errors: false,
        is_survey: true,
    };
}
