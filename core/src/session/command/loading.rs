//! Loads the text or module in a file, which may be bitcode, an object or an archive.

use std::rc::Rc;

use super::{Execution, Refusal};
use crate::format::text::Diagnostic;
use crate::format::{self, Contents, Loaded, Producer};
use crate::ir::{Context, Module};
use crate::present::message::Message;
use crate::protocol::{Severity, Side};

/// A file, and the name that messages call it by.
#[derive(Clone, Default)]
pub struct Document {
    pub name: String,
    pub bytes: Vec<u8>,
    /// The module to take, of a file that has several.
    pub member: Option<String>,
}

/// A document without its bytes.
#[derive(Default)]
pub(crate) struct DocumentName {
    pub(crate) name: String,
    pub(crate) member: Option<String>,
}

impl Execution<'_> {
    /// Replaces one side's file by the text of its module.
    pub(super) fn load(&mut self, side: Side) -> Result<(), Refusal> {
        let DocumentName { name, member } = &self.sources[side as usize];
        let file = Rc::unwrap_or_clone(std::mem::take(self.task.text_mut(side)));
        self.take_in(side, format::load(file, name, member.as_deref()))
    }

    pub(super) fn take_in(&mut self, side: Side, loaded: Result<Loaded, Diagnostic>) -> Result<(), Refusal> {
        let Loaded { text, producer } = loaded.map_err(|error| self.unreadable(side, &error))?;
        self.warn_of(producer.as_ref());
        *self.task.text_mut(side) = text.into();
        Ok(())
    }

    /// Reads the module of a binary input without making it text.
    pub(super) fn read_binary(&mut self) -> Result<(Context, Module), Refusal> {
        let (file, mut ctx) = (std::mem::take(&mut self.task.input), Context::default());
        let module = Contents::of(&file).and_then(|contents| {
            let member = contents.choose(self.sources[0].member.as_deref())?;
            member.read(&mut ctx, &self.sources[0].name).inspect(|_| self.warn_of(member.producer()))
        });
        Ok((ctx, module.map_err(|error| self.unreadable(Side::Input, &error))?))
    }

    fn warn_of(&mut self, producer: Option<&Producer>) {
        if let Some(caveat) = producer.and_then(Producer::caveat) {
            self.say(Severity::Note, caveat);
        }
    }

    pub(super) fn unreadable(&self, side: Side, error: &Diagnostic) -> Refusal {
        Refusal::File(Message::about(&self.sources[side as usize].name, error).into())
    }
}
