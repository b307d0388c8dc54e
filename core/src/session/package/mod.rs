//! The commands as functions of the npm package. Each takes a call and returns plain data.

mod functions;
#[cfg(test)]
mod typescript;

use serde::{Deserialize, Serialize};

use super::Session;
use super::command::{Command, Document, Reply, Status};
use crate::format::text;
use crate::limits::PAGE_INPUT_BYTES;
use crate::present::message;
use crate::protocol::Severity;
use functions::Function;

#[derive(Deserialize)]
pub struct Call {
    function: String,
    files: Vec<File>,
    /// As on the command line, each with its value: `--llvm=9`.
    options: Vec<String>,
}

/// As it was saved, so perhaps in UTF-16.
#[derive(Deserialize)]
struct File {
    name: String,
    member: Option<String>,
    #[serde(with = "serde_bytes")]
    content: Vec<u8>,
}

/// What the command line would write, and its status.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Answer {
    status: u8,
    #[serde(with = "serde_bytes")]
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    output: Vec<u8>,
    messages: Vec<Message>,
}

/// What the command line would write to standard error.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Message {
    severity: Severity,
    /// Code stands between backticks.
    text: String,
    /// Further lines, such as what a repair did.
    details: Vec<String>,
    help: Option<String>,
    /// The name of the input that it is about.
    file: Option<String>,
    /// Counted from 1.
    line: Option<usize>,
    /// Counted in characters, from 1.
    column: Option<usize>,
}

impl Call {
    pub fn answer(self) -> Answer {
        let Reply { mut messages, printed, output, status } = self.reply().unwrap_or_else(|reason| Reply {
            messages: vec![message::Message::new(Severity::Error, reason)],
            status: Status::Refused,
            ..Reply::default()
        });
        messages.extend(printed.lines().map(|line| message::Message::new(Severity::Note, line)));
        let mut written = Vec::new();
        output.iter().try_for_each(|output| output(&mut written)).expect("memory takes every write");
        Answer {
            status: status as u8,
            output: written,
            messages: messages.into_iter().map(Into::into).collect(),
        }
    }

    fn reply(self) -> Result<Reply, String> {
        let (command, settings) = Function::named(&self.function)?.read(self.files.len(), &self.options)?;
        let mut documents =
            self.files.into_iter().map(File::decode).collect::<Result<Vec<_>, _>>()?.into_iter();
        let session = match (&command, documents.next()) {
            (Command::Fixes, _) => Session::default(),
            (_, None) => return Err(format!("`{}` needs an input", self.function)),
            (Command::Check { .. }, Some(input)) => {
                Session::open(input, None).linked_with(documents.collect())
            }
            (_, Some(input)) => Session::open(input, documents.next()),
        };
        Ok(session.execute(command, &settings, &mut |_| {}))
    }
}

impl File {
    fn decode(self) -> Result<Document, String> {
        let Self { name, member, content } = self;
        if content.len() > PAGE_INPUT_BYTES {
            let limit = PAGE_INPUT_BYTES >> 20;
            return Err(format!("{name} is larger than the limit of {limit} MiB; use the command line"));
        }
        Ok(Document { name, member, bytes: text::decoded(content) })
    }
}

impl From<message::Message> for Message {
    fn from(message::Message { severity, text, details, help, file, excerpt }: message::Message) -> Self {
        let (line, column) = excerpt.map(|excerpt| (excerpt.line, excerpt.column)).unzip();
        Self { severity, text, details, help, file, line, column }
    }
}
