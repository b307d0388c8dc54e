//! The list of lessons, places in them, and the step on screen.

use super::text::Text;
use clonescope::lesson::{self, Challenge, ChallengeKind, Lesson, Step};
use clonescope::link::{OwnLesson, View};
use clonescope::protocol::*;
use serde::Deserialize;
use std::rc::Rc;
use std::sync::LazyLock;

const PREFIX: &str = "#lesson/";
/// After a step's link comes the side panel's tab, if that is not the step's own.
const TAB: &str = "?tab=";

/// A group of lessons in static/lessons/index.json.
#[derive(Deserialize)]
pub struct Part {
    pub title: String,
    pub lessons: Vec<Entry>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Entry {
    slug: String,
    pub title: String,
    pub about: String,
    /// The causes for which Diagnose links to this lesson.
    #[serde(default)]
    causes: Vec<String>,
}

pub static PARTS: LazyLock<Vec<Part>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../static/lessons/index.json")).expect("a valid index")
});

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    PARTS.iter().flat_map(|part| &part.lessons)
}

/// A step of a lesson, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub entry: &'static Entry,
    pub step: usize,
}

impl Place {
    pub fn start(slug: &str) -> Option<Place> {
        entries().find(|entry| entry.slug == slug).map(|entry| Place { entry, step: 0 })
    }

    pub fn of_cause(cause: &str) -> Option<Place> {
        entries()
            .find(|entry| entry.causes.iter().any(|name| name == cause))
            .map(|entry| Place { entry, step: 0 })
    }

    /// Reads `#lesson/SLUG` or `#lesson/SLUG/STEP`; nothing if the fragment is of another kind.
    pub fn from_fragment(fragment: &str) -> Option<Result<Place, String>> {
        let rest = fragment.strip_prefix(PREFIX)?.split(TAB).next()?;
        let (slug, number) = rest.split_once('/').unwrap_or((rest, ""));
        let step = number.parse::<usize>().map_or(0, |number| number.saturating_sub(1));
        let place = Place::start(slug).map(|start| Place { step, ..start });
        Some(place.ok_or("This link names no lesson. They are all listed under Lessons.".into()))
    }

    pub fn fragment(self) -> String {
        match self.step {
            0 => format!("{PREFIX}{}", self.entry.slug),
            step => format!("{PREFIX}{}/{}", self.entry.slug, step + 1),
        }
    }

    /// Its lesson's position among all of them, counted from 1.
    pub fn number(self) -> usize {
        entries().take_while(|&entry| entry != self.entry).count() + 1
    }

    /// Reads the step, given a way to get the files of static/lessons. A step past the end is the
    /// last one, so that a link outlives a shortened lesson.
    pub async fn read(
        self,
        fetch_text: impl AsyncFn(&str) -> Result<String, String>,
    ) -> Result<Reading, String> {
        let file = format!("{}.md", self.entry.slug);
        let mut lesson =
            lesson::read(&fetch_text(&file).await?).map_err(|reason| format!("{file}: {reason}."))?;
        let step = self.step.min(lesson.steps.len() - 1);
        for name in lesson.steps[step].files() {
            lesson.files.push((name.clone(), fetch_text(name).await?));
        }
        lesson.title = self.entry.title.clone();
        Ok(Reading { place: Some(Place { step, ..self }), ..Reading::new(lesson, step)? })
    }
}

/// The tab that a step's link asks for.
pub fn tab_in(fragment: &str) -> Option<String> {
    Some(fragment.strip_prefix(PREFIX)?.split_once(TAB)?.1.replace('+', " "))
}

#[derive(Clone)]
pub struct Reading {
    /// `None` for a lesson that is not one of the course's.
    pub place: Option<Place>,
    pub title: String,
    pub steps: Vec<Step>,
    /// That of the step on screen.
    pub index: usize,
    /// What the step opened with.
    pub view: View,
    /// The texts of that view.
    pub texts: [Text; 2],
    /// The panes should scroll to the highlighted lines, once the engine has found them.
    pub wants_scroll: bool,
    /// The engine's latest judgement of the step.
    pub judgement: Option<Rc<Judgement>>,
    /// That judgement says that the step's task is met.
    pub is_solved: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum LessonAction {
    Pick(usize),
    Predict,
    PredictAgain,
    /// Does the step's task.
    Solve,
    /// Opens a step as the reader left it.
    Go(usize),
    /// Opens a step as it was written.
    StartOver(usize),
    Close,
}

impl Reading {
    fn new(Lesson { title, steps, files }: Lesson, index: usize) -> Result<Self, String> {
        let view = steps[index].view(&files)?;
        let texts = [&view.input, &view.second].map(|text| Text::new(text));
        Ok(Reading {
            place: None,
            title,
            steps,
            index,
            view,
            texts,
            wants_scroll: true,
            judgement: None,
            is_solved: false,
        })
    }

    /// Reads a lesson of the user's own. The error is a sentence. All steps are checked for missing files at
    /// once, so that the author notices.
    pub fn own(own: OwnLesson) -> Result<Self, String> {
        let read = |markdown| {
            let lesson = lesson::read(markdown)?;
            lesson.steps.iter().try_for_each(|step| step.view(&lesson.files).map(drop))?;
            let index = own.step.min(lesson.steps.len() - 1);
            Reading::new(lesson, index)
        };
        let mut reading = read(&own.markdown).map_err(|reason| format!("The trouble is: {reason}."))?;
        reading.view.lesson = Some(own);
        Ok(reading)
    }

    pub fn step(&self) -> &Step {
        &self.steps[self.index]
    }

    pub fn kind(&self) -> Option<&ChallengeKind> {
        self.step().challenge.as_ref().map(|Challenge { kind, .. }| kind)
    }

    /// The storage key of the reader's progress in one of its steps.
    pub fn key(&self, step: usize) -> String {
        match self.place {
            Some(place) => Place { step, ..place }.fragment(),
            None => format!("{}/{}/{}", self.title, step + 1, self.steps[step].title),
        }
    }

    pub fn following_lesson(&self) -> Option<Place> {
        entries().nth(self.place?.number()).map(|entry| Place { entry, step: 0 })
    }

    /// The step's short link, if that can stand for the view.
    pub fn short_link(&self, view: &View, usual_tab: &str) -> Option<String> {
        let graph = GraphQuery { reveal: None, ..view.graph.clone() };
        let place =
            self.place.filter(|_| self.view == View { tab: self.view.tab.clone(), graph, ..view.clone() })?;
        let tab = (view.tab != usual_tab).then(|| format!("{TAB}{}", view.tab.replace(' ', "+")));
        Some(place.fragment() + &tab.unwrap_or_default())
    }
}

/// Removes from a run all that would give away the answer to a prediction. Syntax errors are still shown.
pub fn veil(run: &mut Run) {
    run.is_test = false;
    if run.outcome.take().is_some() {
        (run.diagnoses, run.diagnostics, run.needs_diagnosis) = Default::default();
        let detail = marked_up("The result stays hidden until you have answered the lesson’s question.");
        run.verdict = Verdict { tone: Tone::Neutral, headline: "What do you predict?".into(), detail };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_survives_its_link() {
        for place in entries().flat_map(|entry| [0, 2].map(|step| Place { entry, step })) {
            assert_eq!(Place::from_fragment(&place.fragment()), Some(Ok(place)));
        }
        assert!(matches!(Place::from_fragment("#lesson/../x"), Some(Err(_))));
        assert_eq!(Place::from_fragment("#v1/x"), None);
    }
}
