//! The built playground, which the feature `playground` puts inside the binary.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::front::project::Project;

/// How to get a binary that has the playground. The README gives the same command.
pub const HOW_TO_BUILD: &str =
    "in the source's folder, run `cargo install --path . --features playground`";

/// The playground, if this binary has it. `build.rs` writes the expression.
#[cfg(feature = "playground")]
pub static SITE: Option<BuiltSite> = include!(concat!(env!("OUT_DIR"), "/site.rs"));
/// The playground, if this binary has it.
#[cfg(not(feature = "playground"))]
pub static SITE: Option<BuiltSite> = None;

/// What the build in `web/` makes.
pub struct BuiltSite {
    /// Each file of `web/dist`, by its path from there.
    #[cfg(feature = "playground")]
    pub files: &'static [(&'static str, &'static [u8])],
    /// The packed WebAssembly, which is one of those.
    engine: &'static [u8],
    /// A page that only plays, with `%%cargo%%` where its puzzle and the engine go.
    page_template: &'static str,
}

impl BuiltSite {
    /// One page with the engine inside, as the playground exports it. `web/src/standalone.ts`
    /// reads the cargo.
    pub fn standalone_page(&self, project: &Project) -> String {
        let engine =
            format!("data:application/octet-stream;base64,{}", STANDARD.encode(self.engine));
        // Inside a script element, only `<` could end the data early.
        let cargo = json!({ "project": project, "engine": engine })
            .to_string()
            .replace('<', "\\u003c");
        self.page_template.replacen("%%cargo%%", &cargo, 1)
    }
}
