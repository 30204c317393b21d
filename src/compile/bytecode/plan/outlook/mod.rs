//! What may come of working out an expression, in any state. Each answer errs on the side of caution.

mod assessor;
mod expression;
mod extent;
mod loops;
mod operators;
mod variables;

pub use assessor::Assessor;
pub use extent::{Extent, Risks};
