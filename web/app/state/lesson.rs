//! The list of lessons, places in them, and how far the reader has come with the step on screen.

use super::text::Text;
use clonescope::lesson::{self, Challenge, ChallengeKind, Step};
use clonescope::link::View;
use clonescope::protocol::*;
use serde::Deserialize;
use std::rc::Rc;
use std::sync::LazyLock;

const PREFIX: &str = "#lesson/";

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

    /// Reads `#lesson/SLUG` or `#lesson/SLUG/STEP`; nothing if the fragment is of another kind.
    pub fn from_fragment(fragment: &str) -> Option<Result<Place, String>> {
        let rest = fragment.strip_prefix(PREFIX)?;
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
        mut self,
        fetch_text: impl AsyncFn(&str) -> Result<String, String>,
    ) -> Result<Reading, String> {
        let file = format!("{}.md", self.entry.slug);
        let steps = lesson::read(&fetch_text(&file).await?).map_err(|reason| format!("{file}: {reason}."))?;
        self.step = self.step.min(steps.len() - 1);
        let step = &steps[self.step];
        let mut view = View {
            name: step.input.clone(),
            input: fetch_text(&step.input).await?,
            settings: step.settings.clone(),
            tab: step.tab.clone(),
            ..View::default()
        };
        if let Some(second) = &step.second {
            (view.second_name, view.second) = (second.clone(), fetch_text(second).await?);
        }
        Ok(Reading::new(self, steps, view))
    }
}

#[derive(Clone)]
pub struct Reading {
    pub place: Place,
    pub steps: Vec<Step>,
    /// What the step opened with.
    pub view: View,
    /// The texts of that view.
    pub texts: [Text; 2],
    /// The panes should scroll to the highlighted lines, once the engine has found them.
    pub wants_scroll: bool,
    /// The positions of the choices that the reader has picked.
    pub picks: Vec<usize>,
    pub progress: Progress,
    /// The engine's latest word on the step.
    pub judgement: Option<Rc<Judgement>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    Open,
    /// The prediction is made, and the engine has yet to rule.
    Predicted,
    /// The rulings at the time of the prediction, or when the goals were first met. They stand
    /// while the reader goes on to try other things.
    Done(Vec<Ruling>),
}

#[derive(Clone, Copy, Debug)]
pub enum LessonAction {
    Pick(usize),
    Predict,
    /// Does the step's task.
    Solve,
    Close,
}

impl Reading {
    fn new(place: Place, steps: Vec<Step>, view: View) -> Self {
        let (picks, progress) = (Vec::new(), Progress::Open);
        let texts = [&view.input, &view.second].map(|text| Text::new(text));
        Reading { place, steps, view, texts, wants_scroll: true, picks, progress, judgement: None }
    }

    pub fn step(&self) -> &Step {
        &self.steps[self.place.step]
    }

    pub fn kind(&self) -> Option<&ChallengeKind> {
        self.step().challenge.as_ref().map(|Challenge { kind, .. }| kind)
    }

    /// The next step, which after the last is the next lesson's first.
    pub fn next(&self) -> Option<Place> {
        match self.place.step + 1 {
            step if step < self.steps.len() => Some(Place { step, ..self.place }),
            _ => entries().nth(self.place.number()).map(|entry| Place { entry, step: 0 }),
        }
    }

    /// A prediction is pending, so nothing may show what the run did.
    pub fn is_veiled(&self) -> bool {
        self.progress == Progress::Open && self.kind().is_some_and(ChallengeKind::is_prediction)
    }

    /// The step's short link stands for this view.
    pub fn stands_for(&self, view: &View) -> bool {
        let graph = GraphQuery { reveal: None, ..view.graph.clone() };
        self.view == View { tab: self.view.tab.clone(), graph, ..view.clone() }
    }

    pub fn pick(&mut self, choice: usize) {
        let was_picked = self.picks.contains(&choice);
        let is_single = self.kind() == Some(&ChallengeKind::Choose);
        self.picks.retain(|&other| other != choice && !is_single);
        self.picks.extend((is_single || !was_picked).then_some(choice));
    }

    pub fn receive(&mut self, judgement: Judgement) {
        let is_task = self.kind().is_some_and(|kind| !kind.is_prediction());
        let is_solved = is_task && judgement.rulings.iter().all(|ruling| ruling.holds);
        if self.progress == Progress::Predicted || (self.progress == Progress::Open && is_solved) {
            self.progress = Progress::Done(judgement.rulings.clone());
        }
        self.judgement = Some(Rc::new(judgement));
    }
}

/// Takes all that would give the answer away out of a run. A text that cannot be read still says so.
pub fn veil(run: &mut Run) {
    run.is_test = false;
    if run.outcome.take().is_some() {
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
