//! Goes through the rules once, and notes what is known at each statement that changes a tile,
//! or that gives a set a member.

mod expression;
mod finder;
mod statement;

use super::formula::Sites;
use crate::compile::normal::NormalForm;
use crate::language::model::Level;
use finder::SiteFinder;

pub fn find(level: &Level, form: &NormalForm) -> Sites {
    let mut finder = SiteFinder::new(level, form);
    for rule in &form.moves {
        finder.scoped(|this| {
            for param in &rule.params {
                this.bind_each(param);
            }
            this.block(&rule.body);
        });
    }
    // What one stretch requires is known in the later ones of its block.
    for block in form.after.chunk_by(|a, b| a.block == b.block) {
        finder.scoped(|this| {
            for stretch in block {
                this.block(&stretch.body);
            }
        });
    }
    finder.sites
}
