//! Reads the crate's source as text. The checks rely on its being laid out by `rustfmt`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// A module's path from the crate's root.
pub type Module = Vec<String>;

/// Every file of `src`.
pub struct Source {
    pub texts: BTreeMap<Module, String>,
}

impl Source {
    pub fn read() -> Self {
        let mut source = Source { texts: BTreeMap::new() };
        source.add_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        source
    }

    fn add_folder(&mut self, folder: &Path, parent: &[String]) {
        for entry in fs::read_dir(folder).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let module = if name == "mod" { parent.to_vec() } else { child(parent, name) };
            if path.is_dir() {
                self.add_folder(&path, &module);
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                self.texts.insert(module, fs::read_to_string(&path).unwrap());
            }
        }
    }

    /// Each module that is not for tests, and its text as far as its own tests.
    pub fn without_tests(&self) -> impl Iterator<Item = (&Module, &str)> {
        self.texts
            .iter()
            .filter(|(module, _)| !module.iter().any(|name| name == "tests"))
            .map(|(module, text)| (module, text.split("\nmod tests {").next().unwrap()))
    }

    /// Puts code at the top of a module, such as `base/bits`, so that a check can be seen to fail.
    pub fn prepend(&mut self, path: &str, code: &str) {
        let module: Module = path.split('/').map(str::to_owned).collect();
        self.texts
            .get_mut(&module)
            .expect("the module exists")
            .insert_str(0, code);
    }
}

pub fn child(parent: &[String], name: &str) -> Module {
    let mut module = parent.to_vec();
    module.push(name.to_owned());
    module
}
