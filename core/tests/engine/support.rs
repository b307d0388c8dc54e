//! What all areas share: finding test files, running the command line, and comparing with snapshots.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// A path in the top-level `tests` folder.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests").join(relative)
}

/// Each `.ll` file in a folder of `tests`, with its text, by name.
pub fn files(folder: &str) -> Vec<(PathBuf, String)> {
    let entries = std::fs::read_dir(path(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = entries.filter(|path| path.extension().is_some_and(|end| end == "ll")).collect();
    assert!(!paths.is_empty(), "no test files in {folder}");
    paths.sort();
    paths.into_iter().map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// Runs `clonescope` in the `tests` folder, with `input` as its standard input.
pub fn clonescope(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    run(env!("CARGO_BIN_EXE_clonescope"), arguments, input.as_ref()).unwrap()
}

pub fn run(program: &str, arguments: &[&str], input: &[u8]) -> std::io::Result<Output> {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(path("")).env("NO_COLOR", "1");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        // A program may exit without reading its input.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output()
    })
}

/// Standard output, standard error, and a line with the exit status.
pub fn transcript(output: &Output) -> String {
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    format!("{out}{err}[status {}]\n", output.status.code().unwrap_or(-1))
}

pub fn is_blessing() -> bool {
    std::env::var_os("BLESS").is_some()
}

/// Holds `actual` against the file at `path`. With `BLESS=1`, it writes the file instead.
#[track_caller]
pub fn snapshot(path: &Path, actual: &str) {
    if is_blessing() {
        std::fs::write(path, actual).unwrap();
    }
    assert_matches_file(path, actual);
}

#[track_caller]
pub fn assert_matches_file(path: &Path, actual: &str) {
    let expected = std::fs::read_to_string(path).unwrap_or_default();
    let same =
        expected.lines().zip(actual.lines()).take_while(|(expected, actual)| expected == actual).count();
    let [wanted, got] = [&*expected, actual].map(|text| text.lines().nth(same).unwrap_or("(the end)"));
    assert!(
        expected == actual,
        "{}:{} differs\nexpected: {wanted}\n  actual: {got}",
        path.display(),
        same + 1
    );
}
