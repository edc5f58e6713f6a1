//! What players, coaches and the trainer are sent after each step.

use super::Server;
use super::client::{Client, Seat};
use crate::game::{Call, Plane, PlayMode, PlayerId, Polar, Restart, Side};
use crate::protocol::message::fullstate::{self, FullPlayer, FullState};
use crate::protocol::message::global::{self, Marks, Occasion};
use crate::protocol::message::hearing::{self, Sound};
use crate::protocol::message::{body, sight};
use crate::sim::{Advice, AdviceKind, Simulator, Voice};

/// Rounding and noise can make something that is felt nearby seem this much further.
const FELT_STRETCH: f64 = 1.5;

impl Server {
    pub(super) fn send_senses(&mut self) {
        let mut clients = std::mem::take(&mut self.clients);
        for client in &mut clients {
            let thinks = match client.seat {
                Seat::Player(id) if self.simulator.frame().player(id).on_pitch => {
                    self.send_to_player(client, id);
                    true
                }
                Seat::Coach(_) | Seat::Trainer => {
                    self.send_to_staff(client);
                    client.eye
                }
                Seat::Player(_) | Seat::Monitor(_) => false,
            };
            if thinks && self.rules.server.synch_mode {
                client.ask_to_think();
            }
        }
        self.clients = clients;
        self.announcements.clear();
    }

    fn send_to_player(&self, client: &mut Client, id: PlayerId) {
        let (percept, server) = (self.simulator.percept(id), &self.rules.server);
        let (time, names) = (percept.time, self.teams.known_to(Some(id.side), server));
        for advice in self.simulator.advice(id.side) {
            let known = understands(client, advice);
            let clang = if known { clang(advice) } else { "(unsupported_clang)".to_owned() };
            client.send(hearing::text(advice.sent_at, Sound::Coach(id.side, &clang), names));
        }
        client.send(body::text(time, &percept.body, client.version));
        if [server.fullstate_l, server.fullstate_r][id.side.index()] {
            client.send(fullstate::text(&full_state(&self.simulator, id), client.version));
        }
        let announcements = self.announcements.iter().map(|words| Sound::Trainer(words));
        let voices = self.simulator.voices(id).iter().map(|voice| sound(voice, id.side));
        for sound in announcements.chain(voices) {
            client.send(hearing::text(time, sound, names));
        }
        if let Some(seen) = &percept.sight {
            client.send(sight::text(time, seen, names, FELT_STRETCH * server.visible_distance));
        }
    }

    fn send_to_staff(&self, client: &mut Client) {
        let overheard: &[Side] = if client.ear { &Side::BOTH } else { &[] };
        for &side in overheard {
            for advice in self.simulator.advice(side) {
                let (time, coach) = (advice.sent_at, hearing::coach_name(side));
                client.send(format_args!("(hear {time} {coach} \"{}\")", clang(advice)));
            }
        }
        if client.eye {
            let side = client.seat.side();
            let percept = self.simulator.coach_percept(side.unwrap_or(Side::Left));
            let names = self.teams.known_to(side, &self.rules.server);
            client.send(global::text(percept.time, &percept.view, names, Occasion::EachCycle));
        }
    }
}

fn sound(voice: &Voice, listener: Side) -> Sound<'_> {
    let teammate = |speaker: &PlayerId| (speaker.side == listener).then_some(speaker.number);
    match voice {
        Voice::Own(speech) => Sound::Own(speech),
        Voice::Complete { speaker, direction, speech } => {
            Sound::Player { direction: *direction as i32, teammate: teammate(speaker), speech }
        }
        Voice::Partial { speaker } => Sound::Partial { teammate: teammate(speaker) },
    }
}

fn clang(advice: &Advice) -> String {
    match advice.kind {
        AdviceKind::Freeform => format!("(freeform \"{}\")", advice.text),
        _ => advice.text.clone(),
    }
}

/// The coach language has versions 7 and 8, and 8 added rules and deleting them.
fn understands(player: &Client, advice: &Advice) -> bool {
    let needed = if matches!(advice.kind, AdviceKind::Rule | AdviceKind::Delete) { 8 } else { 7 };
    player.clang.is_some_and(|(oldest, newest)| oldest <= 8 && newest >= needed)
}

fn full_state(simulator: &Simulator, id: PlayerId) -> FullState {
    let frame = simulator.frame();
    let arm = |id: PlayerId| {
        let state = frame.player(id);
        let reach = state.pointing_at? - state.motion.position;
        Some(Polar {
            distance: reach.norm(),
            direction: (reach.direction() - state.face()).degrees(),
        })
    };
    let seen = &simulator.coach_percept(id.side).view.players;
    let present = PlayerId::all().filter(|&id| frame.player(id).on_pitch);
    let players = present.zip(seen).map(|(id, seen)| {
        let state = frame.player(id);
        FullPlayer {
            id,
            goalie: state.goalie,
            player_type: state.player_type,
            motion: state.motion,
            body: state.body.degrees(),
            neck: state.neck,
            // rcssserver forgets to turn this one angle into degrees.
            arm: arm(id).map(|arm| Polar { direction: arm.direction.to_radians(), ..arm }),
            focus: state.focus,
            stamina: state.stamina,
            marks: Marks {
                tackling: seen.tackling,
                kicked: seen.kicked,
                fouled: state.fouled,
                card: state.card,
            },
        }
    });
    let mode = match frame.mode {
        PlayMode::Restart(Restart::FreeKick, side) if simulator.holder().is_some() => {
            Call::Catch(side)
        }
        mode => Call::Mode(mode),
    };
    let mut body = simulator.percept(id).body;
    body.arm_target = arm(id).unwrap_or_default();
    body.arm_target.direction = body.arm_target.direction.round_ties_even() + 0.0;
    let [ours, theirs] = [id.side, id.side.other()].map(|side| frame.scores[side.index()].goals);
    FullState {
        time: frame.time,
        mode,
        body,
        goals: (ours, theirs),
        ball: frame.ball,
        players: players.collect(),
    }
}
