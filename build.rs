//! With the feature `playground`, builds the site and lists its files for `front/cli/site.rs` to
//! embed. Without the feature it does nothing.
//!
//! The site is built by `npm run build` in a copy of the package, under `OUT_DIR`. So the source is
//! left as it is, and the cargo that compiles the engine never waits for a lock of this one.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

/// It may name a `web` folder in which `npm run build` has run, to be taken as it is. The value
/// `none` leaves the site out, which is enough for a linter.
const BUILT_WEB: &str = "MAZE_BUILT_WEB";

/// What the site is made of.
const INGREDIENTS: [&str; 14] = [
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "Cargo.lock",
    "Cargo.toml",
    "README.md",
    "build.rs",
    "docs",
    "examples",
    "grammar",
    "src",
    "web/build",
    "web/package-lock.json",
    "web/package.json",
    "web/src",
];
/// These must be there too, but seldom bear on the site. Cargo looks for every target's file.
const ACCESSORIES: [&str; 3] = ["benches", "tests", "web/tsconfig.json"];

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// Variables that start so are about this build, and would mislead that of the engine. Clippy is
/// a workspace's wrapper, and the descriptors of make's job server do not pass through Node.js.
const NOT_INHERITED: [&str; 7] = [
    "CARGO_BUILD_TARGET",
    "CARGO_CFG_",
    "CARGO_FEATURE_",
    "CARGO_MAKEFLAGS",
    "MAKEFLAGS",
    "MFLAGS",
    "RUSTC_WORKSPACE_WRAPPER",
];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if cfg!(feature = "playground")
        && let Err(error) = embed_site()
    {
        println!("cargo::error=the feature `playground` cannot be built: {error}");
    }
}

fn embed_site() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed={BUILT_WEB}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let expression = match env::var_os(BUILT_WEB).filter(|value| !value.is_empty()) {
        Some(value) if value == "none" => "None".into(),
        Some(web) => {
            let web = std::path::absolute(web)?;
            println!("cargo::rerun-if-changed={}", web.join("dist").display());
            site_expression(&web)?
        }
        None => site_expression(&build_site(&out.join("package"))?)?,
    };
    fs::write(out.join("site.rs"), expression)
}

/// Builds the site in a copy of the package, and gives the copy's `web` folder.
fn build_site(copy: &Path) -> io::Result<PathBuf> {
    require("node", "Node.js 20 or later")?;
    require(NPM, "npm, which comes with Node.js")?;
    require("xz", "xz, from the package `xz` or `xz-utils`")?;
    for name in INGREDIENTS {
        println!("cargo::rerun-if-changed={name}");
    }
    for name in INGREDIENTS.into_iter().chain(ACCESSORIES) {
        let place = copy.join(name);
        // A file that has left the source must leave the copy.
        if place.is_dir() {
            fs::remove_dir_all(&place)?;
        }
        for path in files_in(Path::new(name))? {
            copy_file(&path, &copy.join(&path))?;
        }
    }
    npm(copy, &["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    npm(copy, &["run", "build"])?;
    Ok(copy.join("web"))
}

fn require(program: &str, description: &str) -> io::Result<()> {
    let missing =
        |_| io::Error::other(format!("`{program}` is not on PATH; install {description}"));
    Command::new(program).arg("--version").output().map_err(missing)?;
    Ok(())
}

/// The time of its last change goes with it, so that the engine is not compiled again for nothing.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    if let Some(folder) = to.parent() {
        fs::create_dir_all(folder)?;
    }
    let mut original = File::open(from).map_err(|error| at(from, &error))?;
    let mut copy = File::create(to)?;
    io::copy(&mut original, &mut copy)?;
    copy.set_modified(original.metadata()?.modified()?)
}

/// Runs npm in the `web` folder of a package.
fn npm(package: &Path, args: &[&str]) -> io::Result<()> {
    let mut command = Command::new(NPM);
    for (name, _) in env::vars_os() {
        if NOT_INHERITED
            .iter()
            .any(|start| name.to_string_lossy().starts_with(start))
        {
            command.env_remove(name);
        }
    }
    let target = package.join("target");
    let status = command
        .args(args)
        .current_dir(package.join("web"))
        // A user's settings may give every build one folder, which the outer cargo has locked.
        .env("CARGO_TARGET_DIR", &target)
        .env("CARGO_BUILD_BUILD_DIR", &target)
        // Flags for this machine, such as its processor, do not suit WebAssembly.
        .env("CARGO_ENCODED_RUSTFLAGS", "")
        // Cargo reads standard output for instructions.
        .stdout(io::stderr())
        .status()?;
    if status.success() {
        return Ok(());
    }
    // Cargo shows what a build script has written only if the script itself fails.
    eprintln!("\nthe feature `playground` cannot be built: `npm {}` failed", args.join(" "));
    std::process::exit(1)
}

/// The Rust for an `Option<BuiltSite>` with what has been built in a `web` folder.
fn site_expression(web: &Path) -> io::Result<String> {
    let dist = web.join("dist");
    let template = web.join("generated/standalone.html");
    let not_built = || {
        let web = web.display();
        io::Error::other(format!(
            "{BUILT_WEB} must name the `web` folder, after `npm run build` has run in it; \
             there is no built site in {web}"
        ))
    };
    if !template.is_file() || !dist.is_dir() {
        return Err(not_built());
    }
    // The engine is named twice, and a static makes sure that it is stored once.
    let mut statics = String::new();
    let mut files = String::new();
    let mut engine = None;
    for (number, path) in files_in(&dist)?.iter().enumerate() {
        let name = path.strip_prefix(&dist).map_err(io::Error::other)?;
        let name = name.to_string_lossy().replace('\\', "/");
        statics += &format!("static FILE_{number}: &[u8] = include_bytes!({path:?});\n");
        files += &format!("({name:?}, FILE_{number}),\n");
        if name.starts_with("engine-") {
            engine = Some(number);
        }
    }
    let engine = engine.ok_or_else(not_built)?;
    Ok(format!(
        "{{
            {statics}
            let page_template = include_str!({template:?});
            Some(BuiltSite {{ files: &[{files}], engine: FILE_{engine}, page_template }})
        }}"
    ))
}

/// The file itself, or all that are in the folder, in order. What npm has installed is left out.
fn files_in(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let inner = entry?.path();
        // An editor's lock is a link that leads nowhere.
        if inner.exists() && !inner.ends_with("node_modules") {
            files.extend(files_in(&inner)?);
        }
    }
    files.sort();
    Ok(files)
}

fn at(path: &Path, error: &io::Error) -> io::Error {
    io::Error::other(format!("cannot read {}: {error}", path.display()))
}
