//! Handing a command to the engine, and its reply to the user.

use std::io::Write;
use std::path::Path;

use clonescope::protocol::{Settings, is_binary};
use clonescope::run::{Command, Reply, Session, Status};

use crate::output::Output;
use crate::progress::Progress;
use crate::{Exit, input, messages};

/// Carries out a command on one file.
pub fn run(file: &Path, command: Command, settings: &Settings, output: &Output) -> Exit {
    let document = input::read(file)?;
    if !command.gives_module() || is_binary(&document.bytes) {
        output.spare([file])?;
    }
    let reply = ask(Session::open(document, None), command, settings);
    if reply.output.is_some() && reply.status != Status::Clean {
        output.spare([file])?;
    }
    deliver(reply, output)
}

pub fn run_on_pair(files: [&Path; 2], command: Command, settings: &Settings, output: &Output) -> Exit {
    if files == [Path::new("-"); 2] {
        return Err(messages::refuse("only one of the two modules can come from standard input"));
    }
    output.spare(files)?;
    let session = Session::open(input::read(files[0])?, Some(input::read(files[1])?));
    deliver(ask(session, command, settings), output)
}

pub fn run_on_log(file: &Path, command: Command, settings: &Settings, output: &Output) -> Exit {
    output.spare([file])?;
    deliver(ask(Session::open_log(input::stream(file)?), command, settings), output)
}

/// Also writes all that is for standard error. The reply lasts until the process ends, which frees a
/// module quicker than dropping it would.
pub fn ask(session: Session, command: Command, settings: &Settings) -> &'static Reply {
    let mut progress = Progress::default();
    let reply = session.execute(command, settings, &mut |line| progress.show(line));
    drop(progress);
    reply.messages.iter().for_each(messages::write);
    _ = std::io::stderr().write_all(reply.printed.as_bytes());
    Box::leak(Box::new(reply))
}

pub fn deliver(reply: &Reply, output: &Output) -> Exit {
    reply.output.iter().try_for_each(|content| output.write(content))?;
    Ok(reply.status)
}
