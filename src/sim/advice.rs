//! An online coach's messages: how many he may send, and when they arrive.

use std::collections::VecDeque;

use super::Refusal;
use super::stadium::Stadium;
use crate::game::{PlayMode, ServerParameters};

/// The server takes any number of messages while play is stopped; we hold this many a cycle.
const QUEUE_MAX: usize = 1024;

/// The kinds of message in the coach language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdviceKind {
    Freeform,
    Meta,
    Info,
    Advice,
    Define,
    Delete,
    Rule,
}

/// A message from an online coach to his players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub kind: AdviceKind,
    pub text: String,
    pub said_at: u32,
    /// The time on the message as players get it, which is before the step that carries it.
    pub sent_at: u32,
}

#[derive(Clone, Debug)]
pub struct Adviser {
    waiting: VecDeque<Advice>,
    delivered: Vec<Advice>,
    /// By kind. Freeforms are counted over the match, the rest in play and over a window.
    allowance: [i32; 7],
    window_start: u32,
}

impl Adviser {
    pub fn new(server: &ServerParameters) -> Self {
        let freeforms = u16::try_from(server.say_coach_cnt_max).map_or(i32::MAX, i32::from);
        Self {
            waiting: VecDeque::new(),
            delivered: Vec::new(),
            allowance: allowance(freeforms, server),
            window_start: 0,
        }
    }

    pub fn delivered(&self) -> &[Advice] {
        &self.delivered
    }

    pub fn queue(
        &mut self,
        kind: AdviceKind,
        text: &str,
        stadium: &Stadium,
    ) -> Result<(), Refusal> {
        let in_play = stadium.frame.mode == PlayMode::PlayOn;
        let freeform = kind == AdviceKind::Freeform;
        if freeform && !is_sayable(text, stadium.rules.server.say_coach_msg_size) {
            return Err(Refusal::MalformedFreeform);
        }
        if freeform && in_play && !in_freeform_window(stadium) {
            return Err(Refusal::FreeformInPlay);
        }
        let cost = i32::from(freeform || in_play);
        if self.allowance[kind as usize] < cost || self.waiting.len() >= QUEUE_MAX {
            return Err(Refusal::TooMuchAdvice(kind));
        }
        self.allowance[kind as usize] -= cost;
        let time = stadium.frame.time;
        self.waiting.push_back(Advice { kind, text: text.into(), said_at: time, sent_at: time });
        Ok(())
    }

    /// Lets through every message that is due. The server means to pass `clang_mess_per_cycle`
    /// of them, but counts the wrong way.
    pub fn deliver(&mut self, stadium: &Stadium) {
        let (server, time) = (&stadium.rules.server, stadium.frame.time);
        let due = |advice: &mut Advice| {
            let waited = time.saturating_sub(advice.said_at) as i32;
            server.clang_mess_per_cycle > 0
                && (stadium.frame.mode != PlayMode::PlayOn || waited >= server.clang_mess_delay)
        };
        self.delivered.clear();
        while let Some(advice) = self.waiting.pop_front_if(due) {
            self.delivered.push(Advice { sent_at: time, ..advice });
        }
        if time.saturating_sub(self.window_start) as i32 >= server.clang_win_size {
            self.window_start = time;
            self.allowance = allowance(self.allowance[AdviceKind::Freeform as usize], server);
        }
    }

    /// Grants more freeforms each time that the length of a normal match has been played.
    pub fn renew_freeforms(&mut self, stadium: &Stadium) {
        let (server, frame) = (&stadium.rules.server, &stadium.frame);
        let on_time = (frame.time as i32).checked_rem(server.normal_cycles()) == Some(0);
        if on_time && frame.time > 0 && frame.stopped == 0 {
            let left = &mut self.allowance[AdviceKind::Freeform as usize];
            *left = left.saturating_add(server.say_coach_cnt_max.max(0));
        }
    }
}

fn allowance(freeforms: i32, server: &ServerParameters) -> [i32; 7] {
    [
        freeforms,
        server.clang_meta_win,
        server.clang_info_win,
        server.clang_advice_win,
        server.clang_define_win,
        server.clang_del_win,
        server.clang_rule_win,
    ]
}

fn is_sayable(text: &str, length_max: i32) -> bool {
    (1..=length_max.max(0) as usize).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" ().+-*/?<>_".contains(&byte))
}

fn in_freeform_window(stadium: &Stadium) -> bool {
    let server = &stadium.rules.server;
    let unbroken = stadium.frame.time.saturating_sub(stadium.play_on_since) as i32;
    unbroken > server.freeform_wait_period
        && unbroken % server.freeform_wait_period.max(1) < server.freeform_send_period
}
