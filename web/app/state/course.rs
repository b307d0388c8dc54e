//! What the reader has answered and done in the lessons. The browser keeps each step's record under
//! a key of its own, so that two tabs never undo each other. docs/lessons.md gives the format.

use super::Effect;
use super::lesson::{Entry, Place, entries};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// Its value is the link to the step that was last open.
const LAST_STEP: &str = "last";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StepRecord {
    /// The positions of the choices that the reader has picked.
    pub picks: Vec<usize>,
    /// Its prediction is made, its task was met at some time, or it has neither and was read.
    pub done: bool,
    /// How many steps its lesson has.
    pub steps: usize,
}

#[derive(Default)]
pub struct Course {
    remembered: HashMap<String, String>,
}

impl Course {
    pub fn new(remembered: Vec<(String, String)>) -> Self {
        Course { remembered: remembered.into_iter().collect() }
    }

    pub fn record(&self, key: &str) -> StepRecord {
        self.remembered.get(key).and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default()
    }

    pub fn keep(&mut self, key: String, record: &StepRecord) -> Option<Effect> {
        self.remember(key, serde_json::to_string(record).ok()?)
    }

    pub fn keep_last(&mut self, place: Place) -> Option<Effect> {
        self.remember(LAST_STEP.into(), place.fragment())
    }

    fn remember(&mut self, key: String, value: String) -> Option<Effect> {
        let old = self.remembered.insert(key.clone(), value.clone());
        (old.as_ref() != Some(&value)).then_some(Effect::Remember(key, value))
    }

    pub fn last(&self) -> Option<Place> {
        Place::from_fragment(self.remembered.get(LAST_STEP)?)?.ok()
    }

    /// `None` if the whole lesson is done.
    pub fn first_undone(&self, entry: &'static Entry) -> Option<Place> {
        let mut places =
            (0..).map(|step| (Place { entry, step }, self.record(&Place { entry, step }.fragment())));
        let (place, record) =
            places.find(|(place, record)| !record.done || place.step + 1 >= record.steps)?;
        (!record.done).then_some(place)
    }

    /// For each unfinished lesson, the step at which to continue.
    pub fn undone(&self) -> Vec<Place> {
        entries().filter_map(|entry| self.first_undone(entry)).collect()
    }
}
