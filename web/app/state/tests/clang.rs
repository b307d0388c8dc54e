//! A stand-in for the compiler's worker, whose IR tells what it was made from.

use crate::state::clang::{Answer, Finished, Loaded, Order};
use crate::state::{CompilerEffect, CompilerNews, Held};
use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

#[derive(Default)]
pub struct Clang {
    orders: VecDeque<Order>,
    /// What happens in the page itself, and so outlasts the worker.
    others: VecDeque<CompilerEffect>,
    is_loaded: bool,
    /// How much of the log has been sent.
    halves: usize,
    pub runs: u32,
    pub stops: u32,
}

impl Clang {
    pub fn start(&mut self, effect: CompilerEffect) {
        match effect {
            CompilerEffect::Order(order) => {
                assert!(self.orders.is_empty(), "the worker is told one thing at a time");
                self.orders.push_back(order);
                self.halves = 0;
            }
            CompilerEffect::Stop => {
                (self.orders, self.is_loaded, self.stops) = (VecDeque::new(), false, self.stops + 1)
            }
            CompilerEffect::Seek | CompilerEffect::SetTimer(..) => self.others.push_back(effect),
        }
    }

    pub fn wait(&mut self, is_kept: bool) -> Option<CompilerNews> {
        Some(match self.others.pop_front()? {
            CompilerEffect::SetTimer(timer, _) => CompilerNews::Rang(timer),
            _ => CompilerNews::Sought { is_kept },
        })
    }

    pub fn work(&mut self, is_kept: &mut bool) -> Option<CompilerNews> {
        let answer = match self.orders.pop_front()? {
            Order::Load { may_fetch } => {
                *is_kept |= may_fetch;
                self.is_loaded = *is_kept;
                Answer::Loaded(if *is_kept { Loaded::Ready } else { Loaded::NotKept })
            }
            Order::Run { arguments, name, text, log_head } => {
                assert!(self.is_loaded);
                let finished = compile(&arguments, &name, &text);
                let log = finished.messages.clone();
                // A log comes in two halves, and then the end.
                if log_head.is_some() && self.halves < 2 {
                    self.halves += 1;
                    self.orders.push_back(Order::Run { arguments, name, text, log_head });
                    let size = (log.len() * self.halves / 2) as u64;
                    return Some(CompilerNews::Logged(Held { size, handle: Rc::new(log) }));
                }
                self.runs += 1;
                Answer::Finished(finished)
            }
        };
        Some(CompilerNews::Answered(Ok(answer)))
    }
}

pub fn compile(arguments: &[String], name: &str, text: &str) -> Finished {
    if text.starts_with("mistake") {
        return Finished { messages: format!("{name}:1:1: error: a mistake\n"), ..Finished::default() };
    }
    if text.starts_with("crash") {
        return Finished { crash: Some("unreachable".into()), ..Finished::default() };
    }
    let mut digest = DefaultHasher::new();
    (arguments, text).hash(&mut digest);
    let output = format!("; ModuleID = '{name}'\n@made_from = global i64 {}\n", digest.finish() >> 1);
    if arguments.iter().any(|word| word == "-print-changed") {
        let messages = format!(
            "*** IR Dump At Start ***\n; ModuleID = 'a'\n@a = global i8 0\n*** IR Dump After FirstPass on [module] ***\n{output}"
        );
        return Finished { output, messages, succeeded: true, crash: None };
    }
    Finished { output, succeeded: true, ..Finished::default() }
}
