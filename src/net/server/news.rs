//! Passing on what the referee announces, and the words for what the simulator refuses.

use std::fmt;

use super::Server;
use super::client::Seat;
use crate::game::{PlayerId, Side};
use crate::protocol::log::Board;
use crate::protocol::names::call_name;
use crate::protocol::request::{ILLEGAL_FORM, Reason};
use crate::sim::{AdviceKind, News, Notice, Refusal};

/// The first protocol version that is told of a new goalie.
const NEW_GOALIE_VERSION: u32 = 16;

impl Server {
    /// Sends what has been announced since the last call.
    pub(super) fn relay_news(&mut self) {
        while let Some(&notice) = self.simulator.pending_notices().get(self.relayed) {
            self.relayed += 1;
            self.broadcast(notice);
        }
    }

    /// In lockstep it waits for the step, or it might reach a player before or after he decides.
    pub(super) fn relay_news_between_steps(&mut self) {
        if !self.waits.lockstep {
            self.relay_news();
        }
    }

    /// Sends what the step itself announced.
    pub(super) fn relay_step(&mut self) {
        for index in std::mem::take(&mut self.relayed)..self.simulator.notices().len() {
            self.broadcast(self.simulator.notices()[index]);
        }
    }

    fn broadcast(&mut self, Notice { time, stopped, news }: Notice) {
        if let News::Call(call) = news {
            self.logs.call(time, stopped, call);
        }
        for client in &mut self.clients {
            let change = |id: PlayerId, to: &dyn fmt::Display| {
                format!("(change_player_type {} {} {to})", id.side.letter(), id.number)
            };
            let on_board = |words: String| match client.seat {
                Seat::Monitor(format) => {
                    format.message(self.simulator.frame(), Board::Message, &words).to_string()
                }
                _ => words,
            };
            let text = match (news, client.seat, client.seat.side()) {
                (News::Call(call), _, Some(_)) => {
                    format!("(hear {time} referee {})", call_name(call))
                }
                (News::Call(call), Seat::Trainer, _) if client.ear => {
                    format!("(hear referee {time} {})", call_name(call))
                }
                (News::Call(_), ..) | (_, Seat::Trainer, _) => continue,
                (News::Substitution(id, kind), _, Some(side)) => substitution(id, kind, side),
                (News::Substitution(id, kind), _, None) => on_board(change(id, &kind)),
                (News::NewGoalie(_), ..) if client.version < NEW_GOALIE_VERSION => continue,
                (News::NewGoalie(id), ..) => on_board(change(id, &"goalie")),
            };
            client.send(text);
        }
    }
}

/// Only the player's own side learns the type.
pub fn substitution(id: PlayerId, player_type: usize, listener: Side) -> String {
    if id.side == listener {
        format!("(change_player_type {} {player_type})", id.number)
    } else {
        format!("(change_player_type {})", id.number)
    }
}

/// The server's whole reply.
pub fn complaint(refusal: Refusal) -> String {
    let (severity, reason) = words(refusal);
    format!("({severity} {reason})")
}

pub fn reason(refusal: Refusal) -> Reason {
    words(refusal).1
}

fn words(refusal: Refusal) -> (&'static str, Reason) {
    let (error, warning) = (|reason| ("error", reason), |reason| ("warning", reason));
    match refusal {
        Refusal::TeamFull => error("no_more_player_or_goalie_or_illegal_client_version"),
        Refusal::SecondGoalie => error("goalie_already_exists"),
        Refusal::NoSuchPlayer => warning("no_such_player"),
        Refusal::ReconnectInPlay => error("cannot_reconnect_while_playon"),
        Refusal::SentOff => error("red_carded_player"),
        Refusal::NotFinite => error(ILLEGAL_FORM),
        Refusal::TooManyMoves => error("too_many_moves"),
        Refusal::MoveToOpponentHalf => warning("moving_to_opponent_field"),
        Refusal::SubstitutionInPlay => warning("cannot_sub_while_playon"),
        Refusal::SubstitutionInShootOut => warning("cannot_sub_while_penalty_shootouts"),
        Refusal::NoSubstitutionsLeft => warning("no_subs_left"),
        Refusal::NoSuchType => error("out_of_range_player_type"),
        Refusal::TypeUsedUp => warning("no_left_of_that_type"),
        Refusal::TypeOnPitch => warning("max_of_that_type_on_field"),
        Refusal::GoalieChangeInPlay => warning("cannot_change_goalie_while_playon"),
        Refusal::GoalieChangeInPenalty => warning("cannot_change_goalie_while_penalty_taken"),
        Refusal::MalformedFreeform => error("could_not_parse_say"),
        Refusal::FreeformInPlay => error("cannot_say_freeform_while_playon"),
        Refusal::TooMuchAdvice(kind) => error(match kind {
            AdviceKind::Freeform => "said_too_many_freeform_messages",
            AdviceKind::Meta => "said_too_many_meta_messages",
            AdviceKind::Info => "said_too_many_info_messages",
            AdviceKind::Advice => "said_too_many_advice_messages",
            AdviceKind::Define => "said_too_many_define_messages",
            AdviceKind::Delete => "said_too_many_del_messages",
            AdviceKind::Rule => "said_too_many_rule_messages",
        }),
    }
}
