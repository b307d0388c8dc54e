//! The *document*, which is all that the user has open: the texts, the settings, the place in a lesson and
//! the draft.

use super::address::{Address, DocumentId};
use super::draft::{Draft, Head, Save, Summary};
use super::lesson::{Place, Reading};
use super::source::{self, Source};
use super::text::{Edit, Shift, Text};
use clonescope::link::{Level, OtherModule, View};
use clonescope::protocol::{GraphQuery, Operation, Settings, Side, Target};
use std::rc::Rc;

#[derive(Default)]
pub struct Document {
    /// Those of the input and of the second text of a comparison.
    pub origins: [Origin; 2],
    texts: [Text; 2],
    pub source: Option<Source>,
    /// If set, the operation shows a pass of the log that clang prints at this level.
    pub pipeline: Option<Level>,
    /// That log, from a link, until the document is opened.
    pub carried_log: String,
    /// The modules that Diagnose links after the input.
    pub others: Rc<Vec<OtherModule>>,
    /// Markdown.
    pub note: String,
    pub settings: Settings,
    pub viewpoint: Viewpoint,
    pub lesson: Option<Reading>,
    /// The user has typed or pasted some of its text.
    pub is_edited: bool,
    /// Its input is a log file that is streamed and not held here, so it never has a draft.
    pub is_log_file: bool,
    /// It began as the example of a first visit.
    is_example: bool,
    /// Its draft. An unchanged link or step has none, since its address holds all of it.
    pub draft: Option<Draft>,
}

/// Where a text came from.
#[derive(Clone, Default)]
pub struct Origin {
    /// A file, or `FILE(MEMBER)` as the command line names one module of several.
    pub name: String,
    /// The release that wrote it, if it was bitcode.
    pub producer: String,
    /// Neither links nor drafts hold this.
    pub archive: Option<Archive>,
}

/// A file with several modules.
#[derive(Clone)]
pub struct Archive {
    pub file: File,
    pub members: Vec<String>,
    pub chosen: String,
}

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub bytes: Rc<Vec<u8>>,
}

/// What the user is looking at. A link holds it, but changing it does not change the document.
#[derive(Clone, Default)]
pub struct Viewpoint {
    pub target: Option<Target>,
    pub query: GraphQuery,
    /// Where the replay stands; `None` is its end.
    pub step: Option<u32>,
    pub tab: Tab,
    /// `None` lets the task decide.
    pub figure: Option<Figure>,
    pub variable_search: String,
    /// The key of the selected variable.
    pub variable: Option<String>,
}

/// What is shown below the texts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Graph,
    Variables,
}

impl Figure {
    pub const ALL: [Figure; 2] = [Figure::Graph, Figure::Variables];

    /// Its label, which permalinks hold too.
    pub fn name(self) -> &'static str {
        match self {
            Figure::Graph => "Metadata graph",
            Figure::Variables => "Variables",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Why,
    Findings,
    Check,
    Map,
    Test,
    Passes,
    Reduce,
}

impl Tab {
    pub const ALL: [Tab; 7] =
        [Tab::Why, Tab::Findings, Tab::Check, Tab::Map, Tab::Test, Tab::Passes, Tab::Reduce];

    /// Its label, which permalinks hold too.
    pub fn name(self) -> &'static str {
        match self {
            Tab::Why => "Why",
            Tab::Findings => "Findings",
            Tab::Check => "Check",
            Tab::Map => "Value map",
            Tab::Test => "Test",
            Tab::Passes => "Passes",
            Tab::Reduce => "Reduce",
        }
    }

    /// The one of that name, or else the one that the operation starts with.
    pub fn named(name: &str, operation: &Operation) -> Tab {
        Tab::ALL.into_iter().find(|tab| tab.name() == name).unwrap_or(Tab::first_for(operation))
    }

    fn first_for(operation: &Operation) -> Tab {
        if matches!(operation, Operation::PassLog { .. }) { Tab::Passes } else { Tab::Why }
    }
}

impl From<View> for Document {
    fn from(view: View) -> Self {
        let tab = Tab::named(&view.tab, &view.settings.operation);
        Document {
            origins: [(view.name, view.producer), (view.second_name, view.second_producer)]
                .map(|(name, producer)| Origin { name, producer, archive: None }),
            texts: [&view.input, &view.second].map(|text| Text::new(text)),
            source: view.source.map(Source::from),
            pipeline: view.pipeline.filter(|_| matches!(view.settings.operation, Operation::PassLog { .. })),
            carried_log: view.log,
            others: view.others.into(),
            note: view.note,
            lesson: view.lesson.and_then(|own| Reading::own(own).ok()),
            settings: view.settings,
            viewpoint: Viewpoint {
                target: view.selection,
                query: view.graph,
                step: view.step,
                tab,
                figure: Figure::ALL.into_iter().find(|figure| figure.name() == view.figure),
                variable_search: view.variable_search,
                variable: view.variable,
            },
            ..Document::default()
        }
    }
}

impl From<Reading> for Document {
    fn from(reading: Reading) -> Self {
        let step = Document::from(reading.view.clone());
        Document { lesson: Some(reading), ..step }
    }
}

impl Document {
    pub fn example() -> Self {
        Document { is_example: true, ..source::example().into() }
    }

    /// The document of a stored draft, and the place of its lesson, which has yet to be loaded.
    pub fn restore(
        Save { head: Head { summary, mut view, edits }, texts }: Save,
    ) -> Option<(Self, Option<Place>)> {
        let places = [&mut view.input, &mut view.second]
            .into_iter()
            .chain(view.others.iter_mut().map(|other| &mut other.text));
        places.zip(texts?).for_each(|(place, text)| *place = text);
        let mut document = Document::from(view);
        for (side, edit) in &edits {
            document.texts[*side as usize].apply(edit)?;
        }
        let place = summary.lesson.as_deref().and_then(Place::from_fragment).and_then(Result::ok);
        document.is_edited = summary.edited;
        document.draft = Some(Draft::stored(summary, edits));
        Some((document, place))
    }

    /// A copy of this document, which will get a draft of its own.
    pub fn copy(&self) -> Self {
        Document {
            origins: self.origins.clone(),
            texts: self.texts.clone(),
            source: self.source.clone(),
            pipeline: self.pipeline,
            others: self.others.clone(),
            note: self.note.clone(),
            settings: self.settings.clone(),
            viewpoint: Viewpoint { figure: self.viewpoint.figure, ..Viewpoint::default() },
            lesson: self.lesson.clone(),
            is_edited: self.is_edited,
            ..Document::default()
        }
    }

    pub fn id(&self) -> Option<DocumentId> {
        self.draft_id()
            .or(self.place().map(DocumentId::Step))
            .or(self.is_example.then_some(DocumentId::Example))
    }

    pub fn draft_id(&self) -> Option<DocumentId> {
        self.draft.as_ref().map(|draft| DocumentId::Draft(draft.id.clone()))
    }

    /// Whether all of it has been stored.
    pub fn is_safe(&self) -> bool {
        self.draft.as_ref().is_none_or(Draft::is_safe)
    }

    pub fn has_draft(&self, id: &str) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.id == id)
    }

    pub fn address(&self) -> Address {
        Address { fragment: self.place().map(Place::fragment).unwrap_or_default(), document: self.id() }
    }

    pub fn place(&self) -> Option<Place> {
        self.lesson.as_ref()?.place
    }

    pub fn text(&self, side: Side) -> &Text {
        &self.texts[side as usize]
    }

    pub fn set_text(&mut self, side: Side, text: &str) {
        self.texts[side as usize] = Text::new(text);
        self.draft.iter_mut().for_each(Draft::note_new_text);
        self.detach_from(side);
    }

    /// Takes what clang made of the source as the input.
    pub fn set_compiled(&mut self, module: &str) {
        let Some(source) = self.source.take() else { return };
        self.set_text(Side::Input, module);
        self.origins[Side::Input as usize] = Origin { name: source.file_name("ll"), ..Origin::default() };
        self.source = Some(Source { is_changed: false, ..source });
        self.draft.iter_mut().for_each(Draft::note_change);
    }

    /// Detaches a changed input from the source, so that clang does not overwrite it.
    fn detach_from(&mut self, changed: Side) {
        if let (Side::Input, Some(source)) = (changed, &mut self.source) {
            source.is_detached = true;
        }
    }

    pub fn exchange_with_other(&mut self, index: usize) {
        let Some(OtherModule { name, text }) = self.others.get(index).cloned() else { return };
        let name = std::mem::replace(&mut self.origins[0], Origin { name, ..Origin::default() }).name;
        Rc::make_mut(&mut self.others)[index] = OtherModule { name, text: self.text(Side::Input).into() };
        self.set_text(Side::Input, &text);
        self.source = None;
    }

    pub fn leave_out(&mut self, index: usize) {
        if index < self.others.len() {
            Rc::make_mut(&mut self.others).remove(index);
        }
    }

    /// The further modules, if the task is Diagnose, which alone reads them.
    pub fn linked(&self) -> &[OtherModule] {
        if self.settings.operation == Operation::Diagnose { &self.others } else { &[] }
    }

    pub fn swap(&mut self) {
        self.texts.swap(0, 1);
        self.origins.swap(0, 1);
        self.detach_from(Side::Input);
    }

    pub fn edit(&mut self, side: Side, edit: Edit) -> Option<Shift> {
        let shift = self.texts[side as usize].apply(&edit)?;
        self.is_edited = true;
        self.detach_from(side);
        if let Some(draft) = &mut self.draft {
            draft.note_edit(side, edit);
        }
        Some(shift)
    }

    pub fn is_log(&self) -> bool {
        matches!(self.settings.operation, Operation::PassLog { .. })
    }

    /// The log is the user's, and not one that clang makes.
    pub fn is_own_log(&self) -> bool {
        self.is_log() && self.pipeline.is_none()
    }

    /// The source, if the input follows it.
    pub fn followed_source(&self) -> Option<&Source> {
        self.source.as_ref().filter(|source| !source.is_detached)
    }

    pub fn is_comparing(&self) -> bool {
        self.settings.operation == Operation::Compare
    }

    /// Its texts are no longer those of its lesson's step.
    pub fn has_left_step(&self) -> bool {
        self.lesson.as_ref().is_some_and(|reading| reading.texts != self.texts)
    }

    /// The lesson, unless its step has no challenge and the texts are no longer the step's. Such a step has
    /// nothing to say about the new text, which may well be large.
    pub fn applicable_lesson(&self) -> Option<&Reading> {
        self.lesson
            .as_ref()
            .filter(|_| self.pipeline.is_none())
            .filter(|reading| reading.kind().is_some() || !self.has_left_step())
    }

    /// The second text and further modules are left out unless they are in use, so that a link holds no surprises.
    pub fn to_link(&self) -> View {
        let view = View {
            input: self.text(Side::Input).into(),
            others: self.linked().into(),
            ..self.without_texts()
        };
        match self.is_comparing() {
            true => View { second: self.text(Side::Result).into(), ..view },
            false => View { second_name: String::new(), second_producer: String::new(), ..view },
        }
    }

    /// Whether links to the two differ in no more than the viewpoint.
    pub fn has_same_link(&self, other: &Document) -> bool {
        let shown = 1 + usize::from(self.is_comparing());
        self.settings == other.settings
            && self.pipeline == other.pipeline
            && (&self.source, &self.note, self.linked()) == (&other.source, &other.note, other.linked())
            && self.texts[..shown] == other.texts[..shown]
    }

    fn without_texts(&self) -> View {
        let [input, second] = &self.origins;
        let Viewpoint { target, query, step, tab, figure, variable_search, variable } = &self.viewpoint;
        View {
            name: input.name.clone(),
            producer: input.producer.clone(),
            second_name: second.name.clone(),
            second_producer: second.producer.clone(),
            source: self.source.as_ref().map(Into::into),
            pipeline: self.pipeline,
            others: self
                .others
                .iter()
                .map(|other| OtherModule { name: other.name.clone(), text: String::new() })
                .collect(),
            note: self.note.clone(),
            lesson: self.lesson.as_ref().and_then(|reading| reading.view.lesson.clone()),
            settings: self.settings.clone(),
            selection: target.clone(),
            step: *step,
            graph: query.clone(),
            tab: tab.name().into(),
            figure: figure.map(Figure::name).unwrap_or_default().into(),
            variable_search: variable_search.clone(),
            variable: variable.clone(),
            ..View::default()
        }
    }

    /// How its draft is listed once it has been saved again.
    pub fn summary(&self) -> Option<Summary> {
        let draft = self.draft.as_ref()?;
        let (name, text) = match self.followed_source() {
            Some(source) => (&source.options.name, &source.text),
            None => (&self.origins[0].name, self.text(Side::Input)),
        };
        Some(Summary {
            id: draft.id.clone(),
            revision: draft.revision + 1,
            name: name.clone(),
            first_line: text.first_line(),
            edited: self.is_edited,
            lesson: self.place().map(Place::fragment),
            ..Summary::default()
        })
    }

    /// What to write, if a save is due.
    pub fn begin_save(&mut self) -> Option<Save> {
        let others = self.others.iter().map(|other| &other.text);
        let bytes = self.texts.iter().map(Text::bytes).chain(others.clone().map(String::len)).sum();
        let edits = self.draft.as_mut()?.begin_save(bytes)?;
        let texts =
            edits.is_none().then(|| self.texts.iter().map(String::from).chain(others.cloned()).collect());
        let head =
            Head { summary: self.summary()?, view: self.without_texts(), edits: edits.unwrap_or_default() };
        Some(Save { head, texts })
    }

    /// The input's name with another ending.
    pub fn file_name(&self, ending: &str) -> String {
        let name = &self.origins[0].name;
        let member = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
        let name = member.map_or(name.as_str(), |(_, member)| member);
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        format!("{}.{ending}", if stem.is_empty() { "input" } else { stem })
    }
}
