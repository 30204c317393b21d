//! One legend for all the levels of a booklet.

use crate::present::render::svg::{LegendEntry, escaped};

/// Icons of later levels are added to a name until it has about two rows of them.
const MOST_ICONS: usize = 30;

/// The entries of several levels, with one for each name.
#[derive(Default)]
pub struct MergedLegend {
    pub entries: Vec<LegendEntry>,
}

impl MergedLegend {
    /// Adds a level's entries, but for those that would contradict an earlier level's.
    pub fn add(&mut self, legend: &[LegendEntry]) {
        for entry in legend {
            if self.contradicts(entry, legend) {
                continue;
            }
            let Some(known) = self.entries.iter_mut().find(|known| known.name == entry.name) else {
                self.entries.push(entry.clone());
                continue;
            };
            for icon in &entry.icons {
                if known.icons.len() < MOST_ICONS && !known.icons.contains(icon) {
                    known.icons.push(icon.clone());
                }
            }
        }
    }

    /// Whether one of an entry's icons has a name here that it does not have in its own `legend`.
    /// Colours are chosen level by level, so one icon may stand for two things.
    pub fn contradicts(&self, entry: &LegendEntry, legend: &[LegendEntry]) -> bool {
        entry.icons.iter().any(|icon| {
            let has_it = |other: &&LegendEntry| other.icons.contains(icon);
            let is_own_name = |name| legend.iter().filter(has_it).any(|own| &own.name == name);
            self.entries
                .iter()
                .filter(has_it)
                .any(|known| !is_own_name(&known.name))
        })
    }
}

/// A list of entries, or nothing if there are none.
pub fn legend_markup<'e>(entries: impl IntoIterator<Item = &'e LegendEntry>) -> String {
    let mut items = String::new();
    for entry in entries {
        let icons: String = entry.icons.iter().map(|icon| icon.element()).collect();
        items += &format!("<li>{icons}<span>{}</span></li>\n", escaped(&entry.name));
    }
    if items.is_empty() { items } else { format!("<ul class=\"legend\">\n{items}</ul>\n") }
}
