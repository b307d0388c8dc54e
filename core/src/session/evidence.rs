//! Runs the session's texts once more, to collect the evidence on which a lesson's claims are judged.

use super::{Session, TEST_NAME};
use crate::protocol::{Job, NodeKey, VariableQuery, Verdict};
use crate::session::lesson::{Observation, Sighting};
use crate::session::lit;

/// The run is in a session of its own, so the one on screen stays as it is.
pub(crate) fn gather(shown: &Session, job: Job, nodes: &[NodeKey]) -> Result<Observation, Verdict> {
    let mut session =
        Session { task: shown.task.clone(), others: shown.others.clone(), ..Session::default() };
    let run = session.run(job);
    let task = &session.task;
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
        diagnoses: run.diagnoses,
        variables: session.variables(&VariableQuery::default()).variables,
        sightings: nodes.iter().filter_map(sight).collect(),
    })
}
