//! Running the session's texts once more, for the judge of a lesson.

use super::task::Task;
use super::{Session, TEST_NAME};
use crate::protocol::{Job, NodeKey, Settings, Verdict};
use crate::session::lesson::{Observation, Sighting};
use crate::session::lit;

/// The run is in a session of its own, so the one on screen stays as it is.
pub(crate) fn gather(task: &Task, settings: &Settings, nodes: &[NodeKey]) -> Result<Observation, Verdict> {
    let mut session = Session { task: task.clone(), ..Session::default() };
    let run = session.run(Job { settings: settings.clone(), ..Job::default() });
    let (Some(outcome), Some(viewer)) = (run.outcome, &session.viewer) else { return Err(run.verdict) };
    let panes = [(&outcome.input, &task.input), (&outcome.result, &task.second)];
    let texts =
        panes.map(|(pane, typed)| String::from_utf8_lossy(pane.text.as_ref().unwrap_or(typed)).into());
    let sight = |key: &NodeKey| Some(Sighting { asked: key.clone(), versions: viewer.versions(key)? });
    Ok(Observation {
        verdict: run.verdict,
        outcome,
        texts,
        test: lit::run(&task.input, TEST_NAME, session.task.behaviour),
        sightings: nodes.iter().filter_map(sight).collect(),
    })
}
