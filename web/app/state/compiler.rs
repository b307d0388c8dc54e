//! Fetches the compiler, and gives it the jobs that the open document needs.
//!
//! Like the engine, it does one job at a time, and never gets a job that later typing has made obsolete.

use super::clang::{
    Answer, Finished, Job, Loaded, Message, Order, drops_debug_info, first_error, read_messages,
};
use super::{Effect, Held, State};
use clonescope_web::worker::Failure;

/// Typing has paused after this many milliseconds. Until then no error is shown, and no slow job is started.
const PAUSE: u32 = 200;
/// A job is slow if it takes longer than this many milliseconds.
const SLOW: u32 = 500;
/// A job that is no longer wanted is stopped once it has run for this many milliseconds. Before that, waiting
/// for it is quicker than starting clang again.
const PATIENCE: u32 = 3000;

#[derive(Default)]
pub struct Compiler {
    pub supply: Supply,
    /// The last job that failed, until another succeeds.
    pub failed: Option<(Job, Setback)>,
    /// The last job that made IR or tried to, and what clang said.
    pub compiled: Option<(Job, Vec<Message>)>,
    pub running: Option<Job>,
    /// Counts the timers that were set.
    timers: u32,
    /// The pending timers: one for the user's last keystroke, and two for the running job.
    pause: Option<u32>,
    slowness: Option<u32>,
    patience: Option<u32>,
    /// The last job was slow.
    was_slow: bool,
    /// The next job need not wait for typing to pause.
    is_eager: bool,
}

/// Whether the compiler has been downloaded and can be used.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Supply {
    #[default]
    Unknown,
    /// The browser's cache is being searched for it.
    Sought,
    NotDeployed,
    /// It takes a click to fetch it.
    Offered {
        has_failed: bool,
    },
    /// This many bytes have arrived.
    Fetching(u32),
    /// It is in the browser's cache, and starts when there is a job.
    Kept,
    Starting,
    Ready,
}

/// Why a job gave no usable result.
#[derive(Clone, Debug, PartialEq)]
pub enum Setback {
    /// With clang's first error.
    Refused(String),
    /// The flags had it print something else, or nothing.
    NoModule,
    Crashed(String),
    /// It found the module's debug info invalid, and went on without.
    DroppedDebugInfo,
    LogTooLong,
    Cancelled,
}

/// What keeps the page from doing a job that the document needs.
#[derive(Debug, PartialEq)]
pub enum Holdup<'a> {
    /// The compiler is not here.
    Supply,
    Setback(&'a Setback),
}

pub enum CompilerEffect {
    /// Looks for the compiler in the browser's cache.
    Seek,
    /// Starts the worker if need be.
    Order(Order),
    Stop,
    /// Starts the timer with this number, for this many milliseconds.
    SetTimer(u32, u32),
}

pub enum CompilerNews {
    Sought {
        is_kept: bool,
    },
    Answered(Result<Answer, Failure>),
    /// All that the running job has printed of its log.
    Logged(Held),
    Rang(u32),
}

impl Compiler {
    fn is_at_hand(&self) -> bool {
        !matches!(self.supply, Supply::NotDeployed | Supply::Offered { .. } | Supply::Fetching(_))
    }

    /// Why this job failed, if it was the last to.
    fn setback_of(&self, job: &Job) -> Option<&Setback> {
        self.failed.as_ref().filter(|(failed, _)| failed == job).map(|(_, setback)| setback)
    }
}

impl State {
    /// The job without which the page is out of date.
    pub(super) fn needed_job(&self) -> Option<Job> {
        let ahead = self.document.source.as_ref().filter(|source| source.is_ahead());
        ahead.map(|source| source.job()).or_else(|| self.unlogged_job())
    }

    /// The needed job, unless it has failed already.
    pub(super) fn wanted_job(&self) -> Option<Job> {
        self.needed_job().filter(|job| self.halted.is_none() && self.compiler.setback_of(job).is_none())
    }

    /// Clang is at work for the open document, or is about to be.
    pub fn is_compiling(&self) -> bool {
        self.compiler.is_at_hand() && self.wanted_job().is_some()
    }

    /// A source's error stands until it has been compiled again, so that it does not flicker.
    pub fn holdup(&self) -> Option<Holdup<'_>> {
        let needed = self.needed_job()?;
        match self.compiler.is_at_hand() {
            true => {
                let (failed, setback) = self.compiler.failed.as_ref()?;
                (*failed == needed || !failed.is_logged && !needed.is_logged)
                    .then_some(Holdup::Setback(setback))
            }
            false => Some(Holdup::Supply),
        }
    }

    /// Clang's messages about the source, unless the source has changed and will not be compiled again.
    pub fn source_messages(&self) -> &[Message] {
        let source = self.document.followed_source();
        let last = self.compiler.compiled.as_ref().zip(source);
        last.filter(|((job, _), source)| self.is_compiling() || *job == source.job())
            .map_or(&[], |((_, messages), _)| messages)
    }

    /// The size of the compiler's download.
    pub fn compiler_bytes(&self) -> u32 {
        self.visit.compiler_bytes
    }

    pub(super) fn is_compiler_busy(&self) -> bool {
        matches!(self.compiler.supply, Supply::Sought | Supply::Fetching(_)) || self.is_compiling()
    }

    pub(super) fn await_source_pause(&mut self) {
        self.compiler.pause = Some(self.set_timer(PAUSE));
        self.compiler.is_eager = !self.compiler.was_slow;
    }

    fn set_timer(&mut self, milliseconds: u32) -> u32 {
        self.compiler.timers += 1;
        self.effects.push(Effect::Compiler(CompilerEffect::SetTimer(self.compiler.timers, milliseconds)));
        self.compiler.timers
    }

    fn order(&mut self, order: Order) {
        self.effects.push(Effect::Compiler(CompilerEffect::Order(order)));
    }

    fn stop_compiler(&mut self, supply: Supply) {
        self.effects.push(Effect::Compiler(CompilerEffect::Stop));
        (self.compiler.supply, self.compiler.running) = (supply, None);
    }

    pub(super) fn fetch_compiler(&mut self) {
        if let Supply::Offered { .. } = self.compiler.supply {
            self.compiler.supply = Supply::Fetching(0);
            self.order(Order::Load { may_fetch: true });
        }
    }

    pub(super) fn cancel_fetch(&mut self) {
        if let Supply::Fetching(_) = self.compiler.supply {
            self.stop_compiler(Supply::Offered { has_failed: false });
        }
    }

    pub(super) fn abandon_job(&mut self, setback: Setback) {
        let Some(job) = self.wanted_job() else { return };
        if self.compiler.running.is_some() {
            self.stop_compiler(Supply::Kept);
        }
        self.give_up(job, setback);
    }

    fn give_up(&mut self, job: Job, setback: Setback) {
        self.compiler.compiled.take_if(|(compiled, _)| !job.is_logged && *compiled != job);
        self.compiler.failed = Some((job, setback));
        self.suspect(false);
        self.do_deferred_export();
    }

    pub(super) fn ask_compiler(&mut self) {
        let wanted = self.wanted_job();
        let Compiler { running, patience, .. } = &self.compiler;
        if running.is_some() && *running != wanted && patience.is_none() {
            self.stop_compiler(Supply::Kept);
        }
        match (self.compiler.supply, wanted) {
            (Supply::Unknown, _) if self.compiler_bytes() == 0 => self.compiler.supply = Supply::NotDeployed,
            (Supply::Unknown, wanted) if wanted.is_some() || self.document.source.is_some() => {
                self.compiler.supply = Supply::Sought;
                self.effects.push(Effect::Compiler(CompilerEffect::Seek));
            }
            (Supply::Kept, Some(_)) => {
                self.compiler.supply = Supply::Starting;
                self.order(Order::Load { may_fetch: false });
            }
            (Supply::Ready, Some(job))
                if self.compiler.running.is_none()
                    && (self.compiler.is_eager || self.compiler.pause.is_none()) =>
            {
                self.order(job.order());
                self.compiler.slowness = Some(self.set_timer(SLOW));
                self.compiler.patience = Some(self.set_timer(PATIENCE));
                self.compiler.running = Some(job);
                self.suspect(true);
            }
            _ => {}
        }
    }

    pub(super) fn hear_compiler(&mut self, news: CompilerNews) {
        let compiler = &mut self.compiler;
        match news {
            CompilerNews::Sought { is_kept: true } => compiler.supply = Supply::Kept,
            CompilerNews::Sought { is_kept: false } => {
                compiler.supply = Supply::Offered { has_failed: false }
            }
            CompilerNews::Logged(held) => self.receive_log(held),
            CompilerNews::Rang(timer) => {
                compiler.pause.take_if(|pause| *pause == timer);
                compiler.was_slow |= compiler.slowness.take_if(|slowness| *slowness == timer).is_some();
                compiler.patience.take_if(|patience| *patience == timer);
            }
            CompilerNews::Answered(Ok(Answer::Fetched(bytes))) => {
                if let Supply::Fetching(so_far) = &mut compiler.supply {
                    *so_far = bytes;
                }
            }
            CompilerNews::Answered(Ok(Answer::Loaded(loaded))) => match loaded {
                Loaded::Ready => compiler.supply = Supply::Ready,
                Loaded::NotDeployed => self.stop_compiler(Supply::NotDeployed),
                Loaded::NotKept => self.stop_compiler(Supply::Offered { has_failed: false }),
                Loaded::Broken => self.stop_compiler(Supply::Offered { has_failed: true }),
            },
            CompilerNews::Answered(Ok(Answer::Finished(finished))) => self.finish_job(finished),
            CompilerNews::Answered(Err(Failure::Crashed(reason))) if compiler.running.is_some() => {
                self.finish_job(Finished { crash: Some(reason), ..Finished::default() });
                self.stop_compiler(Supply::Kept);
            }
            CompilerNews::Answered(Err(_)) => self.stop_compiler(Supply::Offered { has_failed: true }),
        }
    }

    fn finish_job(&mut self, Finished { output, messages: printed, succeeded, crash }: Finished) {
        self.compiler.was_slow = self.compiler.slowness.take().is_none();
        let Some(job) = self.compiler.running.take().filter(|job| Some(job) == self.wanted_job().as_ref())
        else {
            return;
        };
        let before_log = printed.split("*** IR Dump").next().unwrap_or_default();
        let messages = read_messages(before_log, &job.name);
        let setback = match crash {
            Some(reason) => Some(Setback::Crashed(reason)),
            None if !succeeded => Some(Setback::Refused(first_error(&messages, before_log))),
            None if !job.is_logged => (!output.starts_with("; ModuleID")).then_some(Setback::NoModule),
            None => drops_debug_info(&messages).then_some(Setback::DroppedDebugInfo),
        };
        if setback.is_some() && self.compiler.pause.is_some() {
            // The line may be half typed. The job is done again if it is not.
            return self.compiler.is_eager = false;
        }
        if !job.is_logged {
            self.compiler.compiled = Some((job.clone(), messages));
        }
        self.compiler.failed = None;
        self.suspect(false);
        match setback {
            Some(setback) => self.give_up(job, setback),
            None if job.is_logged => self.end_log(job, printed),
            None => self.take_compiled(&output),
        }
    }
}
