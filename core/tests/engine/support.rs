//! What all areas share: finding test files, running the command line, and comparing with snapshots.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// A path in the top-level `tests` folder.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests").join(relative)
}

/// An empty folder for one test.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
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

/// Holds `actual` against what real LLVM gave. With `BLESS=1`, `ask` has it given again, unless it
/// finds LLVM's tools missing. Our own output never goes in such a file.
#[track_caller]
pub fn recorded(path: &Path, actual: &str, ask: impl FnOnce() -> Option<String>) {
    if let Some(answer) = is_blessing().then(ask).flatten() {
        std::fs::write(path, answer).unwrap();
    }
    assert_matches_file(path, actual);
}

/// The text before the first `; case: NAME` line of a file, and the name and text of each case.
pub fn cases(relative: &str) -> (String, Vec<(String, String)>) {
    let text = std::fs::read_to_string(path(relative)).unwrap();
    let mut parts = text.split("\n; case: ");
    let opening = parts.next().unwrap().to_owned();
    let cases: Vec<_> = parts
        .map(|part| part.split_once('\n').unwrap())
        .map(|(name, text)| (name.into(), text.into()))
        .collect();
    assert!(!cases.is_empty(), "no cases in {relative}");
    (opening, cases)
}

/// The cases of a file in `tests/messages`, each with the file's opening added to its end.
pub fn message_cases(name: &str) -> Vec<(String, String)> {
    let (opening, cases) = cases(&format!("messages/{name}.ll"));
    let shared: String = opening.split_inclusive('\n').filter(|line| !line.starts_with(';')).collect();
    cases.into_iter().map(|(name, text)| (name, text + &shared)).collect()
}

/// Holds what each of `commands` says about each of those cases against one snapshot.
#[track_caller]
pub fn message_snapshot(name: &str, commands: &[&str]) {
    let mut all = String::new();
    for (case, text) in message_cases(name) {
        all += &format!("# {case}\n");
        commands.iter().for_each(|command| all += &transcript(&clonescope(&[command, "-"], &text)));
        all += "\n";
    }
    snapshot(&path(&format!("messages/{name}.out")), &all);
}
