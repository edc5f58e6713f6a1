//! What a player knew when he acted: his beliefs where we have them, and else the true state.

use crate::game::{Ball, BodyCommand, Course, Frame, Myself, Other, PlayerId, Side, World};
use crate::tasks::{Action, Intention};

/// In his team's frame.
pub struct Account {
    pub world: World,
    pub action: Action,
    pub believed: bool,
}

pub struct Mind {
    pub world: World,
    pub command: Option<BodyCommand>,
    pub intention: Option<Intention>,
}

pub trait Witness {
    /// Whether he is one of ours, whose mind can be read.
    fn knows(&self, id: PlayerId) -> bool;

    /// When he decided on this frame. Frames are asked about in order.
    fn mind(&mut self, id: PlayerId, frame: &Frame) -> Option<Mind>;

    /// `action` is what an onlooker saw.
    fn account(&mut self, id: PlayerId, action: Action, frame: &Frame) -> Option<Account> {
        if !frame.player(id).on_pitch {
            return None;
        }
        let Some(Mind { world, command, intention }) = self.mind(id, frame) else {
            return Some(Account { world: true_world(id, frame), action, believed: false });
        };
        let action = match (action, command) {
            (Action::Seen(_), Some(kick @ BodyCommand::Kick { .. })) => {
                Action::Kick(kick, intention)
            }
            // A command that came late was not chosen in this world.
            (Action::Seen(_), _) => return None,
            _ => action,
        };
        Some(Account { world, action, believed: true })
    }
}

fn true_world(id: PlayerId, frame: &Frame) -> World {
    let other = |who: PlayerId| {
        let state = frame.player(who);
        (state.on_pitch && who != id).then(|| Other {
            number: who.number,
            identified: true,
            goalie: state.goalie,
            player_type: Some(state.player_type),
            motion: state.motion,
            heading: Some(state.body.unit()),
            frozen: state.is_down(),
            ..Other::default()
        })
    };
    let team = |side| PlayerId::all().filter(|who| who.side == side).filter_map(other).collect();
    let state = frame.player(id);
    let mut world = World {
        course: Course { time: frame.time, mode: frame.mode, ..Course::new(id.side) },
        me: Myself {
            number: id.number,
            goalie: state.goalie,
            player_type: state.player_type,
            motion: state.motion,
            body: state.body,
            stamina: state.stamina,
            ..Myself::default()
        },
        ball: Ball { motion: frame.ball, ..Ball::default() },
        teammates: team(id.side),
        opponents: team(id.side.other()),
    };
    if id.side == Side::Right {
        world.mirror();
    }
    world
}
