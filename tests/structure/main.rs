//! Holds the source to the promises that `docs/architecture.md` makes of its structure.

mod imports;
mod source;
mod type_names;

use source::Source;

#[test]
fn every_module_opens_by_saying_what_it_is_for() {
    for (module, text) in Source::read().texts {
        assert!(text.starts_with("//! "), "{}", module.join("/"));
    }
}
