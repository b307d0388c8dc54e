//! Which line of a source file each line of the panes stands for.

use serde::{Deserialize, Serialize};

use super::Side;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceLines {
    /// The files that the modules name, the compile units' first. A long list is cut off.
    pub files: Vec<SourceFile>,
    /// The index in `files` of the file that the other fields are about.
    pub(crate) chosen: Option<u32>,
    /// Its text, if the module embeds it.
    pub text: Option<String>,
    /// Four bytes for each line of a pane. Read them with [`SourceLines::of`].
    #[serde(with = "serde_bytes")]
    pub(crate) input: Vec<u8>,
    #[serde(with = "serde_bytes")]
    pub(crate) result: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    /// As its `DIFile` has it, perhaps with folders.
    pub name: String,
    pub is_embedded: bool,
}

impl SourceFile {
    /// Whether this may be the user's file called `name`. A browser gives only the name, without folders.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.name.rsplit(['/', '\\']).next() == Some(name)
    }
}

impl SourceLines {
    /// The chosen file.
    pub fn file(&self) -> Option<&SourceFile> {
        self.files.get(self.chosen? as usize)
    }

    /// For each line of a pane, the line of the chosen file that its instruction or node comes from, or 0.
    /// Code that was inlined from another file gets the line of its call.
    pub fn of(&self, side: Side) -> impl Iterator<Item = u32> + Clone {
        let (lines, _) = [&self.input, &self.result][side as usize].as_chunks();
        lines.iter().map(|&bytes| u32::from_le_bytes(bytes))
    }
}
