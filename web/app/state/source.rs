//! The source file that a document's input was made from.

use super::clang::{Job, Language};
use super::text::Text;
use clonescope::link::{self, SourceOptions, View};

#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub text: Text,
    pub options: SourceOptions,
    /// Clang must not overwrite the input: the user has edited it, or it came from elsewhere.
    pub is_detached: bool,
    /// The text or the options have changed since the input was made.
    pub is_changed: bool,
}

/// The endings of sources that can be shown beside their module, but not compiled.
const OTHER_LANGUAGES: [&str; 12] =
    ["rs", "zig", "swift", "go", "jl", "d", "m", "mm", "cu", "cl", "f90", "odin"];

impl Source {
    pub fn is_name_of_one(name: &str) -> bool {
        let is_other = name.rsplit_once('.').is_some_and(|(_, ending)| OTHER_LANGUAGES.contains(&ending));
        is_other || Language::of_file(name).is_some()
    }

    /// A file that the input was made from elsewhere.
    pub fn beside_module(name: String, text: &str) -> Self {
        let options = SourceOptions { name, ..SourceOptions::default() };
        Source { text: Text::new(text), options, is_detached: true, is_changed: false }
    }

    /// From now on, the input is recompiled whenever this source changes.
    pub fn attach(&mut self) {
        (self.is_detached, self.is_changed) = (false, true);
    }

    /// `None` if it is in a language that clang does not compile.
    pub fn language(&self) -> Option<Language> {
        Language::of_file(&self.options.name)
    }

    /// The input is compiled from this source, and is out of date.
    pub fn is_ahead(&self) -> bool {
        self.is_changed && !self.is_detached
    }

    pub fn job(&self) -> Job {
        Job::compile(&self.options, &self.text)
    }

    /// Its name with another ending.
    pub fn file_name(&self, ending: &str) -> String {
        let name = &self.options.name;
        format!("{}.{ending}", name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem))
    }
}

impl From<link::Source> for Source {
    fn from(link::Source { text, options, detached, changed }: link::Source) -> Self {
        Source { text: Text::new(&text), options, is_detached: detached, is_changed: changed }
    }
}

impl From<&Source> for link::Source {
    fn from(source: &Source) -> Self {
        link::Source {
            text: (&source.text).into(),
            options: source.options.clone(),
            detached: source.is_detached,
            changed: source.is_changed,
        }
    }
}

/// A few lines of C to start from, with what clang makes of them. A browser test checks that the two agree.
pub fn example() -> View {
    let source = link::Source {
        text: include_str!("../../../static/examples/triangle.c").into(),
        options: SourceOptions { name: "triangle.c".into(), ..SourceOptions::default() },
        ..link::Source::default()
    };
    View {
        name: "triangle.ll".into(),
        input: include_str!("../../../static/examples/triangle.ll").into(),
        source: Some(source),
        ..View::default()
    }
}
