//! Converts the binary files that the page sends into text.

use std::rc::Rc;

use crate::format::text::Diagnostic;
use crate::format::{self, Contents, Producer};
use crate::protocol::{Opened, Upload};

pub(crate) fn open(Upload { bytes, member }: Upload) -> Opened {
    let mut opened = Opened::default();
    let loaded = match format::is_binary(&bytes) {
        false => format::load(bytes, "", member.as_deref()),
        true => Contents::of(&bytes).and_then(|contents| {
            let has_several = contents.members.len() > 1;
            opened
                .members
                .extend(contents.members.iter().filter(|_| has_several).map(|member| member.name.clone()));
            let member =
                member.as_deref().map_or(Ok(&contents.members[0]), |name| contents.choose(Some(name)))?;
            opened.member = has_several.then(|| member.name.clone());
            member.load("")
        }),
    };
    match loaded {
        Ok(format::Loaded { text, producer }) => Opened {
            text: Some(text),
            release: producer.as_ref().and_then(Producer::release).map(|release| release.major()),
            note: producer.as_ref().and_then(Producer::caveat),
            producer: producer.as_ref().map(Producer::to_string),
            ..opened
        },
        Err(error) => Opened { error: Some(with_help(error)), ..opened },
    }
}

/// Replaces bitcode by its text. A file that cannot be read is left as it is, so that the next job is refused
/// too.
pub(crate) fn make_text(file: &mut Rc<Vec<u8>>) -> Result<(), String> {
    if format::is_binary(file) {
        *file = format::load(file.to_vec(), "", None).map_err(with_help)?.text.into();
    }
    Ok(())
}

pub(super) fn with_help(Diagnostic { message, help, .. }: Diagnostic) -> String {
    help.into_iter().fold(message, |message, help| format!("{message}; {help}"))
}
