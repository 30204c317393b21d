//! The rendered text of every diagnostic, as snapshots. `README.md` says how to add a case.

mod case;

use std::fs;
use std::path::Path;
use std::process::Command;

use insta::assert_snapshot;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A test and a snapshot for each file of `cases/`.
macro_rules! stages {
    ($($stage:ident),*) => {$(
        #[test]
        fn $stage() {
            let cases = include_str!(concat!("cases/", stringify!($stage), ".txt"));
            assert_snapshot!(case::transcript(cases));
        }
    )*};
}

stages!(encoding, habits, syntax, names, types, boards, shapes, changes, warnings);
stages!(maps, piece_variables, several, gates);
stages!(faults, verify, imports, files, rendering, guesses, looks, starts);
#[cfg(unix)]
stages!(devices);

/// Files that a case cannot make. Only the last report on each is kept.
#[test]
fn unusual_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for depth in 0..=65 {
        fs::write(path(&format!("{depth}.maze")), format!("use \"{}.maze\"", depth + 1)).unwrap();
    }
    fs::File::create(path("huge.maze")).unwrap().set_len(1 << 30).unwrap();
    fs::write(path("errors.maze"), "lose 1\n".repeat(200)).unwrap();
    let unused: String = (0..200).map(|number| format!("def d{number} = 1\n")).collect();
    fs::write(path("warnings.maze"), unused + "move m { }").unwrap();
    fs::write(path("locked.maze"), "piece  p").unwrap();
    let mut permissions = fs::metadata(path("locked.maze")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path("locked.maze"), permissions).unwrap();

    let commands = [
        "maze check 0.maze",
        "maze check huge.maze",
        "maze check errors.maze",
        "maze check warnings.maze",
        "maze fmt locked.maze",
    ];
    let last_report = |command| {
        let text = case::run(command, folder.path()).text;
        format!("$ {command}\n{}\n", text.trim_end().rsplit("\n\n").next().unwrap())
    };
    assert_snapshot!(commands.map(last_report).join("\n"));
}

/// `tests/cli/check.rs` holds each to its marked line.
#[test]
#[ignore = "long"]
fn conformance() {
    let folder = Path::new(ROOT).join("tests/conformance/invalid");
    let mut names: Vec<_> = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    names.sort();
    let first_errors = names.iter().map(|name| {
        let text = case::run(&format!("maze solve {}", name.display()), &folder).text;
        let error = text.lines().find(|line| line.starts_with("error[")).unwrap();
        format!("{:32} {error}\n", name.to_string_lossy())
    });
    assert_snapshot!(first_errors.collect::<String>());
}

#[test]
fn every_code_has_a_snapshot() {
    let folder = Path::new(ROOT).join("tests/diagnostics/snapshots");
    let snapshots: String = fs::read_dir(folder)
        .unwrap()
        .map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
        .collect();
    let listing = Command::new(env!("CARGO_BIN_EXE_maze"))
        .arg("explain")
        .output()
        .unwrap();
    let listing = String::from_utf8(listing.stdout).unwrap();
    let codes: Vec<&str> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(codes.contains(&"syntax"), "{listing}");
    for code in codes {
        assert!(snapshots.contains(&format!("[{code}]: ")), "no case gives `{code}`");
    }
}
