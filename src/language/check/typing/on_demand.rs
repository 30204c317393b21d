//! Keeps track of a declaration that is typed when it is first needed.

/// Something that is typed when it is first needed, as declarations come in any order.
pub struct OnDemand<Written, Typed> {
    pub written: Written,
    typed: Resolution<Typed>,
}

/// How far the typing of one declaration has got.
enum Resolution<T> {
    Pending,
    /// Whatever needs it in this state is part of it, which is a recursion.
    InProgress,
    Done(T),
}

impl<Written, Typed> OnDemand<Written, Typed> {
    pub fn new(written: Written) -> Self {
        Self { written, typed: Resolution::Pending }
    }

    /// Marks it as in progress if nobody has begun to type it. Returns whether the caller is to.
    pub fn begin(&mut self) -> bool {
        let is_pending = matches!(self.typed, Resolution::Pending);
        if is_pending {
            self.typed = Resolution::InProgress;
        }
        is_pending
    }

    pub fn finish(&mut self, typed: Typed) {
        self.typed = Resolution::Done(typed);
    }

    pub fn into_done(self) -> Option<Typed> {
        match self.typed {
            Resolution::Done(typed) => Some(typed),
            Resolution::Pending | Resolution::InProgress => None,
        }
    }

    pub fn done(&self) -> Option<&Typed> {
        match &self.typed {
            Resolution::Done(typed) => Some(typed),
            Resolution::Pending | Resolution::InProgress => None,
        }
    }
}
