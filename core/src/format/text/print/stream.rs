//! Prints a module to a sink without holding all its text. Outside WebAssembly, a second thread prints every
//! other piece of a large module.

use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender};
use std::thread;

use super::module::{TextPiece, pieces};
use super::{CHUNK, Numbering, Printer};
use crate::ir::{Context, Module};

/// With fewer pieces, starting a thread costs more than it saves.
const SHARED_PIECES: usize = 64;
/// How many pieces the second thread may be ahead.
const LEAD: usize = 2;
/// Enough for nearly every piece. A buffer that grew step by step would leave unused memory at each size.
const ROOM: usize = 4 * CHUNK;

pub(crate) fn print_to(
    ctx: &Context,
    module: &Module,
    numbering: &Numbering,
    sink: &mut dyn Write,
) -> io::Result<()> {
    let pieces: Vec<TextPiece> = pieces(module, numbering).collect();
    let mut printer = Printer::new(ctx, module, numbering);
    printer.sink = Some(sink);
    printer.out.reserve(ROOM);
    if cfg!(target_family = "wasm") || pieces.len() < SHARED_PIECES {
        printer.module();
    } else {
        thread::scope(|scope| {
            let (sender, texts) = mpsc::sync_channel(LEAD);
            let odd_pieces = pieces.iter().skip(1).step_by(2);
            // If the thread cannot be started, no text arrives, and this one prints all.
            _ = thread::Builder::new()
                .spawn_scoped(scope, || Printer::new(ctx, module, numbering).send(odd_pieces, sender));
            for (index, &piece) in pieces.iter().enumerate() {
                match (index % 2 == 1).then(|| texts.recv()) {
                    Some(Ok(mut text)) => {
                        printer.out.append(&mut text);
                        printer.flush();
                    }
                    _ => printer.piece(piece),
                }
            }
        });
    }
    printer.flush();
    printer.outcome
}

impl<'a> Printer<'a> {
    fn send(mut self, pieces: impl Iterator<Item = &'a TextPiece<'a>>, sender: SyncSender<Vec<u8>>) {
        for &piece in pieces {
            self.out.reserve(ROOM);
            self.piece(piece);
            _ = sender.send(std::mem::take(&mut self.out));
        }
    }
}
