//! Permalinks: the page's whole view in a URL's fragment, as docs/links.md specifies.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};

use crate::limits::LINK_BYTES;
use crate::protocol::{GraphQuery, Settings, Target};

/// What a link restores. A new field needs a default, and older readers ignore it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The input's file name.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// The release that wrote it, if the input was bitcode.
    #[serde(skip_serializing_if = "is_default")]
    pub producer: String,
    pub input: String,
    /// The right-hand text of a comparison.
    #[serde(skip_serializing_if = "is_default")]
    pub second: String,
    /// Its file name.
    #[serde(skip_serializing_if = "is_default")]
    pub second_name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub second_producer: String,
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<Source>,
    /// If set, the log is not the input, but what clang prints as it optimises the source or the input at
    /// this level. The settings choose one of its passes.
    #[serde(skip_serializing_if = "is_default")]
    pub pipeline: Option<Level>,
    /// What clang printed for that pipeline, if it is short.
    #[serde(skip_serializing_if = "is_default")]
    pub log: String,
    /// Further modules, which Diagnose checks against the input.
    #[serde(skip_serializing_if = "is_default")]
    pub others: Vec<OtherModule>,
    /// Markdown to show above the view.
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    #[serde(skip_serializing_if = "is_default")]
    pub lesson: Option<OwnLesson>,
    pub settings: Settings,
    #[serde(skip_serializing_if = "is_default")]
    pub selection: Option<Target>,
    /// The current step of the replay; `None` is its end.
    #[serde(skip_serializing_if = "is_default")]
    pub step: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub graph: GraphQuery,
    /// The name of the side panel's open tab.
    #[serde(skip_serializing_if = "is_default")]
    pub tab: String,
    /// The name of the tab below the texts, if the user has chosen one.
    #[serde(skip_serializing_if = "is_default")]
    pub figure: String,
    #[serde(skip_serializing_if = "is_default")]
    pub variable_search: String,
    /// The selected row of the table of variables.
    #[serde(skip_serializing_if = "is_default")]
    pub variable: Option<String>,
}

/// The source file that the input was made from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Source {
    pub text: String,
    pub options: SourceOptions,
    /// The input is not kept in step with this source: it was edited by hand, or compiled elsewhere.
    #[serde(skip_serializing_if = "is_default")]
    pub detached: bool,
    /// The text or the options have changed since the input was made.
    #[serde(skip_serializing_if = "is_default")]
    pub changed: bool,
}

/// How clang compiles a source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceOptions {
    /// The file's name, whose ending gives the language.
    pub name: String,
    pub level: Level,
    /// Further flags, quoted as in a shell.
    #[serde(skip_serializing_if = "is_default")]
    pub flags: String,
}

/// An optimisation level of clang's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Level {
    #[default]
    O0,
    O1,
    O2,
    O3,
    Os,
}

impl Level {
    pub const ALL: [Level; 5] = [Level::O0, Level::O1, Level::O2, Level::O3, Level::Os];

    pub fn flag(self) -> &'static str {
        ["-O0", "-O1", "-O2", "-O3", "-Os"][self as usize]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OtherModule {
    pub name: String,
    pub text: String,
}

/// A step of a lesson that is not one of the course's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OwnLesson {
    /// The whole lesson, with its files.
    pub markdown: String,
    /// Counted from 0.
    pub step: usize,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkError {
    NotALink,
    Newer,
    Truncated,
    Corrupt,
    TooLarge,
}

impl fmt::Display for LinkError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotALink => write!(out, "This is not a link that Clonescope knows."),
            Self::Newer => write!(out, "This link was made by a newer Clonescope."),
            Self::Truncated => write!(out, "This link is cut short, as chat tools do to long ones."),
            Self::Corrupt => write!(out, "This link is damaged."),
            Self::TooLarge => write!(out, "A link holds at most {} MiB.", LINK_BYTES >> 20),
        }
    }
}

impl std::error::Error for LinkError {}

impl View {
    /// Makes the fragment, `#v1/DATA`.
    pub fn to_fragment(&self) -> Result<String, LinkError> {
        pack(&self.to_json())
    }

    /// The quick half of [`Self::to_fragment`]. The other is [`pack`].
    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("a view is plain data")
    }

    pub fn from_fragment(fragment: &str) -> Result<View, LinkError> {
        // The checksum was right, so JSON that does not fit must use something that this version lacks.
        serde_json::from_slice(&unpack(fragment)?).map_err(|error| match error.is_data() {
            true => LinkError::Newer,
            false => LinkError::Corrupt,
        })
    }
}

/// The fragment that holds a view's JSON.
pub fn pack(json: &[u8]) -> Result<String, LinkError> {
    if json.len() > LINK_BYTES {
        return Err(LinkError::TooLarge);
    }
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(json, 6);
    Ok(format!("#v1/{}", URL_SAFE_NO_PAD.encode(packed)))
}

/// The JSON that a fragment holds.
fn unpack(fragment: &str) -> Result<Vec<u8>, LinkError> {
    let (version, data) =
        fragment.strip_prefix("#v").and_then(|rest| rest.split_once('/')).ok_or(LinkError::NotALink)?;
    match version.parse::<u32>() {
        Ok(1) => {}
        Ok(2..) => return Err(LinkError::Newer),
        _ => return Err(LinkError::NotALink),
    }
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|error| match error {
        base64::DecodeError::InvalidByte(..) => LinkError::Corrupt,
        _ => LinkError::Truncated,
    })?;
    decompress_to_vec_zlib_with_limit(&packed, LINK_BYTES).map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress => LinkError::Truncated,
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Corrupt,
    })
}

/// A file's text as a view or an editor can hold it. A byte that is not UTF-8 becomes the
/// escape `\XX`, which in a string of IR means that very byte.
pub fn editable_text(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\{byte:02X}")));
    }
    text
}
