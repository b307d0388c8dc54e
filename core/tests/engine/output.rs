//! What the command line does with files, pipes and terminals.

use std::fs::{self, File, Permissions};
use std::io::Read;
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{clonescope, path, run, scratch, transcript};

const PROGRAM: &str = env!("CARGO_BIN_EXE_clonescope");
/// Its clone has a finding under LLVM 6.
const EXAMPLE: &str = "examples/function-without-subprogram.ll";

fn example() -> String {
    fs::read_to_string(path(EXAMPLE)).unwrap()
}

fn printed() -> Vec<u8> {
    clonescope(&["print", EXAMPLE], "").stdout
}

fn print_to(target: &Path) -> Option<i32> {
    clonescope(&["print", EXAMPLE, "-o", target.to_str().unwrap()], "").status.code()
}

fn file_with(test: &str, content: &str) -> PathBuf {
    let file = scratch(test).join("file.ll");
    fs::write(&file, content).unwrap();
    file
}

#[test]
fn a_failure_leaves_the_old_file_and_no_other() {
    let file = file_with("failure", "old");
    let cut_short =
        ["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" print - -o \"$1\"", PROGRAM, file.to_str().unwrap()];
    let long = format!("!n = !{{!0}}\n!0 = !{{!\"{}\"}}", "x".repeat(100_000));
    for (input, reason) in [(&*long, "cannot write"), ("define", "expected")] {
        let said = transcript(&run("sh", &cut_short, input.as_bytes()).unwrap());
        assert!(said.contains(reason) && said.ends_with("[status 2]\n"), "{said}");
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");
        assert_eq!(fs::read_dir(file.parent().unwrap()).unwrap().count(), 1);
    }
}

#[test]
fn only_a_new_version_of_the_input_replaces_it() {
    let file = file_with("in-place", &example());
    let link = file.with_file_name("link.ll");
    symlink("file.ll", &link).unwrap();
    let name = file.to_str().unwrap();
    let in_place = |command: &str| {
        let words = command.split(' ').chain([name, "-o", link.to_str().unwrap()]);
        transcript(&clonescope(&words.collect::<Vec<_>>(), ""))
    };
    let refused = [
        "explain",
        "reduce --llvm 6",
        "test",
        "link --base x",
        "diff --log",
        "diff -",
        "opt -analyze",
        "opt --llvm 6 -run-twice",
    ];
    for command in refused {
        assert!(in_place(command).contains("`-o` would overwrite the input"), "{command}");
        assert_eq!(fs::read_to_string(&file).unwrap(), example());
    }
    let expected = clonescope(&["print", name], "").stdout;
    assert_eq!(in_place("print"), "[status 0]\n");
    assert_eq!(fs::read(&file).unwrap(), expected);
}

#[test]
fn a_file_keeps_its_permissions_and_a_read_only_one_its_content() {
    for (mode, status, content) in [(0o640, 0, printed()), (0o444, 2, b"old".into())] {
        let file = file_with("permissions", "old");
        fs::set_permissions(&file, Permissions::from_mode(mode)).unwrap();
        assert_eq!(print_to(&file), Some(status));
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, mode);
        assert_eq!(fs::read(&file).unwrap(), content);
    }
}

#[test]
fn a_link_is_written_through() {
    let folder = file_with("links", "old").with_file_name("");
    for (target, status) in [("file.ll", 0), ("new.ll", 0), ("link.ll", 2)] {
        let link = folder.join("link.ll");
        symlink(target, &link).unwrap();
        assert_eq!(print_to(&link), Some(status));
        assert!(link.is_symlink());
        assert_eq!(fs::read(folder.join(target)).ok(), (status == 0).then(printed));
        fs::remove_file(link).unwrap();
    }
}

#[test]
fn a_pipe_or_device_is_written_directly() {
    let pipe = scratch("pipe").join("pipe");
    nix::unistd::mkfifo(&pipe, nix::sys::stat::Mode::S_IRWXU).unwrap();
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        move || fs::read(pipe).unwrap()
    });
    assert_eq!(print_to(&pipe), Some(0));
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), printed());

    let terminal = nix::pty::openpty(None, None).unwrap();
    let device = nix::unistd::ttyname(&terminal.slave).unwrap();
    assert!(clonescope(&["print", "-", "-o", device.to_str().unwrap()], "@g = global i8 0").status.success());
    assert!(device.metadata().unwrap().file_type().is_char_device());
}

#[test]
fn an_open_file_by_name_keeps_what_it_has() {
    for (name, descriptor) in [("/dev/stdout", 1), ("/dev/fd/1", 1), ("/dev/stderr", 2), ("/dev/fd/3", 3)] {
        let file = file_with("appended", "old");
        let line = format!("\"$0\" print \"$1\" -o {name} {descriptor}>> \"$2\"");
        run("sh", &["-c", &line, PROGRAM, EXAMPLE, file.to_str().unwrap()], b"").unwrap();
        assert_eq!(fs::read(file).unwrap(), [b"old", &printed()[..]].concat(), "{name}");
    }
}

#[test]
fn a_report_does_not_replace_standard_input() {
    for command in ["explain -", "opt -analyze"] {
        let file = file_with("standard-input", &example());
        let line = format!("\"$0\" {command} -o \"$1\" < \"$1\"");
        let said = transcript(&run("sh", &["-c", &line, PROGRAM, file.to_str().unwrap()], b"").unwrap());
        assert!(said.contains("`-o` would overwrite the input"), "{said}");
        assert_eq!(fs::read_to_string(file).unwrap(), example());
    }
}

#[test]
fn the_name_of_a_folder_makes_no_file() {
    let folder = scratch("folder");
    for name in ["new/", "new/."] {
        assert_eq!(print_to(&folder.join(name)), Some(2));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn opt_takes_names_that_are_not_utf_8() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let (folder, name) = (scratch("latin-1"), OsStr::from_bytes);
    fs::write(folder.join(name(b"caf\xE9.ll")), example()).unwrap();
    let arguments = [&b"opt"[..], b"caf\xE9.ll", b"-o=caf\xE8.ll"].map(name);
    assert!(Command::new(PROGRAM).args(arguments).current_dir(&folder).status().unwrap().success());
    assert!(fs::read_to_string(folder.join(name(b"caf\xE8.ll"))).unwrap().contains("define "));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [
        &["print", EXAMPLE][..],
        &["explain", EXAMPLE],
        &["opt", EXAMPLE],
        &["diff", EXAMPLE, EXAMPLE, "--format", "json"],
        &["fixes"],
        &["completions", "bash"],
    ] {
        let writer = std::io::pipe().unwrap().1;
        let output =
            Command::new(PROGRAM).args(arguments).current_dir(path("")).stdout(writer).output().unwrap();
        assert_eq!(transcript(&output), "[status 0]\n", "{arguments:?}");
    }
}

/// What a command writes to standard error, if that is a terminal and if it is a pipe.
fn messages(arguments: &[&str], no_color: &str) -> [String; 2] {
    let command = || {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).current_dir(path("")).stdout(Stdio::null());
        command.env_clear().env("TERM", "xterm").env("NO_COLOR", no_color);
        command
    };
    let terminal = nix::pty::openpty(None, None).unwrap();
    let mut child = command().stderr(terminal.slave).spawn().unwrap();
    let mut shown = Vec::new();
    // Linux reports the end of a terminal as an error.
    _ = File::from(terminal.master).read_to_end(&mut shown);
    child.wait().unwrap();
    [shown, command().output().unwrap().stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

#[test]
fn colour_is_for_a_terminal_without_no_color() {
    for (no_color, expected) in [("", [true, false]), ("1", [false, false])] {
        let said = messages(&["print", "missing.ll"], no_color);
        assert!(said.iter().all(|said| said.contains("cannot read")));
        assert_eq!(said.map(|said| said.contains('\x1b')), expected);
    }
}

#[test]
fn progress_is_for_a_terminal_and_is_wiped() {
    let commands = [
        (&["diff", "--log", "diffs/passes.log"][..], " MiB, 3 passes"),
        (&["explain", EXAMPLE, "--llvm", "6"], "looking for fixes"),
        (&["reduce", EXAMPLE, "--llvm", "6"], " lines after "),
    ];
    for (arguments, progress) in commands {
        let [terminal, pipe] = messages(arguments, "");
        assert!(terminal.contains(progress) && terminal.ends_with("        \r"), "{terminal:?}");
        assert_eq!(pipe, "");
    }
}

#[test]
fn names_stay_text() {
    const NAME: &str = r"\1B[31m\0D\0A\22]; x [label=<b>&lt;\5C $(y) `z`";
    let text = example().replace("name: \"", &format!("name: \"{NAME}"));
    let file = scratch("names").join("\x1b[31m$(y).ll");
    fs::write(&file, &text).unwrap();
    let name = file.to_str().unwrap();
    let clone = clonescope(&["clone", "-", "--llvm", "6"], &text).stdout;
    let said = |arguments: &[&str]| transcript(&clonescope(arguments, &clone));
    let dot = said(&["diff", name, "-", "--format", "dot"]);
    let test = transcript(&clonescope(&["reduce", "-", "--llvm", "6", "--test"], &text));
    let others = [
        &["explain", name, "--llvm", "6"][..],
        &["diff", name, "-"],
        &["diff", name, "-", "--format", "json"],
        &["opt", "-", "-disable-output", "-module-debuginfo"],
        &["clone", name, "--function", "\x1b$(y)"],
        &["test", name],
        &["print", name],
    ];
    for output in others.map(said).iter().chain([&dot, &test]) {
        assert!(output.contains("$(y)"), "{output}");
        assert!(!output.contains(|letter: char| letter.is_control() && letter != '\n'), "{output:?}");
    }
    assert!(dot.contains(r#"\"]; x [label=<b>&amp;lt;\\ $(y)"#), "{dot}");
    assert!(test.lines().filter(|line| line.contains("RUN:")).all(|line| !line.contains("$(y)")), "{test}");
}
