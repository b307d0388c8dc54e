//! The reader of pass logs, which gets each in pieces, followed by what is made of its passes.

#![no_main]

use clonescope::protocol::{Job, LogPiece, Operation, Request, Settings, VariableQuery};
use clonescope::run::Session;

libfuzzer_sys::fuzz_target!(|log: &[u8]| {
    let mut session = Session::default();
    session.answer(Request::Log(LogPiece::Begin(Settings::default())));
    for piece in log.chunks(1 + log.len() % 997) {
        session.answer(Request::Log(LogPiece::Bytes(piece.into())));
    }
    session.answer(Request::Log(LogPiece::End));
    let settings =
        Settings { operation: Operation::PassLog { pass: log.len() as u32 % 3 }, ..Settings::default() };
    session.answer(Request::Run(Job { input: Some(log.into()), second: None, settings }));
    session.answer(Request::Survey);
    session.answer(Request::Variables(VariableQuery::default()));
});
