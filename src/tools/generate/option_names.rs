//! What a front end calls the generator's options, so that advice can name them.

/// Each name fits into a sentence as a noun.
pub struct OptionNames {
    pub vary: &'static str,
    pub keep: &'static str,
    pub seed: &'static str,
    pub tries: &'static str,
    /// How to ask that a level need this move, group or tag.
    pub need: fn(&str) -> String,
    /// How to ask that its start meet this condition.
    pub condition: fn(&str) -> String,
}

impl OptionNames {
    /// Those of `maze generate`.
    pub const FLAGS: Self = Self {
        vary: "`--vary`",
        keep: "`--keep`",
        seed: "`--seed`",
        tries: "`--tries`",
        need: |name| format!("`--need {name}`"),
        condition: |condition| format!("`--keep '{condition}'`"),
    };
}
