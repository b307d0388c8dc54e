//! What the state wants from the engine, and how it takes the answers.
//!
//! The state never calls the engine. It says which request it wants answered next, so whatever
//! the user has moved past by the time the engine is free is never asked.

use super::*;

impl State {
    /// The most urgent request without an answer. A run's texts are left for the caller to add.
    pub fn wanted(&self) -> Option<Request> {
        self.requests().into_iter().find(|request| !self.answered.contains(request))
    }

    fn requests(&self) -> Vec<Request> {
        if self.halted.is_some() {
            return Vec::new();
        }
        let job = Job { settings: self.settings.clone(), ..Job::default() };
        let mut requests = vec![Request::Run(job)];
        let fresh = !self.answers.stale;
        let step = self.lesson.as_ref().filter(|reading| reading.applies()).map(Reading::step);
        if fresh {
            let spotlight = step.map(|step| step.nodes.clone()).unwrap_or_default();
            requests.push(Request::Graph(GraphQuery { spotlight, ..self.query.clone() }));
            requests.extend(self.effective_target().map(Request::Select));
            if self.steps() > 0 && (self.step.is_some() || self.tab == Tab::Map) {
                requests.push(Request::Replay(self.step.unwrap_or(self.steps())));
            }
        }
        requests.extend(step.map(|step| Request::Lesson(step.exam(&self.settings).into())));
        requests.extend(self.has_tab(Tab::Test).then_some(Request::Test));
        match self.reducing {
            Some(Reducing::Starting(finding)) => requests.push(Request::Reduce(Some(finding))),
            Some(Reducing::Reached(Reduction { result: None, .. })) => requests.push(Request::Reduce(None)),
            _ => {}
        }
        requests.extend(fresh.then_some(Request::Survey));
        requests
    }

    /// Takes the answer to a request that [`State::wanted`] gave at that revision.
    pub fn receive(&mut self, revision: u32, request: Request, report: Report) {
        if revision != self.revision || !self.requests().contains(&request) {
            return;
        }
        // Work that comes in slices is asked for again.
        if !matches!(report, Report::Survey(Survey { done: false, .. }) | Report::Reduce(_)) {
            self.answered.retain(|old| discriminant(old) != discriminant(&request));
            self.answered.push(request);
        }
        match report {
            Report::Run(run) => self.receive_run(*run),
            Report::Graph(graph) => self.answers.graph = Some(Rc::new(graph)),
            Report::Select(selection) => self.receive_selection(selection),
            Report::Survey(mut survey) => {
                // A strip that regrew on every keystroke would flicker.
                let old = &mut self.answers.survey.releases;
                if !survey.done && old.last().map(|g| g.last) > survey.releases.last().map(|g| g.last) {
                    survey.releases = std::mem::take(old);
                }
                self.answers.survey = survey;
            }
            Report::Replay(replay) => self.answers.replay = Some(replay),
            Report::Lesson(judgement) => self.receive_judgement(judgement),
            Report::Test(test) => self.answers.test = Some(Rc::new(test)),
            Report::Reduce(reduction) => {
                self.reducing = Some(reduction.map_or(Reducing::Refused, Reducing::Reached))
            }
        }
    }

    fn receive_run(&mut self, mut run: Run) {
        if run.is_log != self.is_log() {
            let operation = match run.is_log {
                true => Operation::PassLog { pass: 0 },
                false => Operation::default(),
            };
            self.tab = if run.is_log { Tab::Passes } else { Tab::Why };
            return self.configure(self.with_operation(operation));
        }
        if self.is_veiled() {
            lesson::veil(&mut run);
        }
        self.answers.stale = run.outcome.is_none();
        if let Some(outcome) = run.outcome.take() {
            let first_mark =
                |side, pane: &Pane| Some((side, pane.marks.iter().position(|&mark| mark != 0)? as u32 + 1));
            let first_mark =
                first_mark(Side::Result, &outcome.result).or_else(|| first_mark(Side::Input, &outcome.input));
            self.answers.outcome = Some(Rc::new(outcome));
            self.select(self.target.clone());
            if self.follow_selection && self.effective_target().is_none() {
                self.scroll_to = first_mark;
            }
        } else if let Some(first) = run.diagnostics.first().filter(|_| self.follow_selection) {
            self.goto(first.side, first.line);
        }
        if !run.is_test {
            self.answers.test = None;
        }
        self.answers.run = Some(Rc::new(run));
    }

    fn receive_selection(&mut self, selection: Option<Selection>) {
        self.answers.selection = selection;
        let Some(selection) = &self.answers.selection else { return };
        let boxes = self.answers.graph.iter().flat_map(|graph| &graph.boxes);
        if selection.key.is_some() && !boxes.map(|b| Some(&b.key)).any(|key| key == selection.key.as_ref()) {
            self.query.reveal = selection.key.clone();
        }
        let lines = [(Side::Input, selection.input_line), (Side::Result, selection.result_line)];
        if std::mem::take(&mut self.follow_selection) {
            for (side, line) in lines {
                line.into_iter().for_each(|line| self.goto(side, line));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer_run(state: &mut State, revision: u32, outcome: Option<Outcome>) {
        let request = Request::Run(Job::default());
        state.receive(revision, request, Report::Run(Box::new(Run { outcome, ..Run::default() })));
    }

    fn edit(state: &mut State) {
        state.apply(Action::Editor(Side::Input, EditorEvent::Edited { line: 1, added: 0 }));
    }

    #[test]
    fn a_reduction_goes_on_slice_by_slice_until_it_is_stopped() {
        let mut state = State::default();
        state.apply(Action::Reduce(Some(2)));
        for request in [Request::Reduce(Some(2)), Request::Reduce(None), Request::Reduce(None)] {
            assert!(state.requests().contains(&request) && !state.answered.contains(&request));
            state.receive(0, request, Report::Reduce(Some(Reduction::default())));
        }
        state.apply(Action::Reduce(None));
        assert!(!state.requests().contains(&Request::Reduce(None)));
    }

    #[test]
    fn a_run_for_older_text_is_dropped_and_asked_again() {
        let mut state = State::default();
        edit(&mut state);
        answer_run(&mut state, 0, Some(Outcome::default()));
        assert!(state.answers.outcome.is_none());
        assert!(state.is_running());
    }

    #[test]
    fn unreadable_text_dims_the_last_outcome_and_asks_nothing_about_it() {
        let mut state = State::default();
        answer_run(&mut state, 0, Some(Outcome::default()));
        assert_eq!(state.wanted(), Some(Request::Graph(GraphQuery::default())));
        edit(&mut state);
        answer_run(&mut state, 1, None);
        assert!(state.is_dimmed() && state.answers.outcome.is_some());
        assert_eq!(state.wanted(), None);
    }

    #[test]
    fn a_halted_engine_rests_until_the_next_edit() {
        let mut state = State::default();
        state.apply(Action::Halt(Verdict::default()));
        assert_eq!(state.wanted(), None);
        edit(&mut state);
        assert!(state.is_running());
    }
}
