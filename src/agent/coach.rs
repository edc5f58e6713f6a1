//! The online coach: deals the player types, replaces those who have run most, and tells the
//! team what he has learned of the opponents.

use std::sync::Arc;

use super::scout::Scout;
use crate::game::{
    Call, Card, CoachCommand, CoachPercept, Event, Plane, PlayMode, PlayerType, Rules,
    ServerParameters, Side, TEAM_SIZE, Team, Vector,
};

/// Who gets the best bodies: the striker, the centre backs, the wingers, and so on.
const DEALING_ORDER: [u8; TEAM_SIZE] = [11, 2, 3, 10, 9, 4, 5, 6, 7, 8, 1];
/// The share of normal time after which fresh legs are worth more than a better body.
const LATE: f64 = 0.85;

#[derive(Clone, Debug)]
pub struct Coach {
    rules: Arc<Rules>,
    side: Side,
    mode: PlayMode,
    /// Types not yet used, the best last.
    bench: Vec<usize>,
    squad: [Member; TEAM_SIZE],
    substitutions: i32,
    scout: Scout,
    messages: i32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    dealt: bool,
    /// Metres run in this half, and where he was last cycle.
    run: f64,
    place: Option<Vector>,
}

/// Metres covered in a ten-cycle race for the ball, with a little for lasting the match.
fn merit(kind: &PlayerType, server: &ServerParameters) -> f64 {
    let lag = kind.player_decay / (1.0 - kind.player_decay);
    kind.top_speed(server) * (10.0 - lag) + kind.kick_reach(server) + 0.02 * kind.stamina_inc_max
}

impl Coach {
    pub fn new(rules: Arc<Rules>, side: Side) -> Self {
        // Type 0 is left for the goalie, whose catch it makes sure.
        let mut bench: Vec<usize> = (1..rules.types.len()).collect();
        bench.sort_by(|&a, &b| {
            merit(&rules.types[a], &rules.server).total_cmp(&merit(&rules.types[b], &rules.server))
        });
        Self {
            rules,
            side,
            mode: PlayMode::BeforeKickOff,
            bench,
            squad: Default::default(),
            substitutions: 0,
            scout: Scout::default(),
            messages: 0,
        }
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn decide(&mut self, percept: &CoachPercept) -> Vec<CoachCommand> {
        percept.events.iter().for_each(|event| self.follow(event));
        for player in percept.view.players.iter().filter(|player| player.team == Team::Ours) {
            if let Some(member) = self.squad.get_mut(usize::from(player.number).wrapping_sub(1)) {
                let step = member
                    .place
                    .replace(player.motion.position)
                    .map_or(0.0, |last| last.distance(player.motion.position));
                // A longer step is a move, which costs nothing.
                member.run += if step < 1.5 { step } else { 0.0 };
            }
        }
        self.scout.watch(&percept.view, &percept.events, &self.rules);
        match percept.time {
            // The server then refuses even the changes before the kick-off.
            0 if self.rules.player.subs_max <= 0 => Vec::new(),
            0 if self.mode == PlayMode::BeforeKickOff => self.deal(percept),
            _ if self.has_a_break(percept) => {
                self.substitute(percept).into_iter().chain(self.brief()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether a long stoppage has just begun, so that a command cannot arrive after it has ended.
    fn has_a_break(&self, percept: &CoachPercept) -> bool {
        let called = percept.events.iter().any(|event| matches!(event, Event::Referee(_)));
        let stopped = matches!(
            self.mode,
            PlayMode::AfterGoal(_) | PlayMode::Offence(..) | PlayMode::BeforeKickOff
        ) || matches!(self.mode, PlayMode::Restart(_, side) if side == self.side);
        called && stopped
    }

    fn brief(&mut self) -> Option<CoachCommand> {
        let server = &self.rules.server;
        let allowed = |news: &String| {
            news.len() as i32 <= server.say_coach_msg_size
                && self.messages < server.say_coach_cnt_max
        };
        let news = self.scout.news().filter(allowed)?;
        self.messages += 1;
        Some(CoachCommand::SayFreeform(news))
    }

    fn follow(&mut self, event: &Event) {
        match *event {
            Event::Referee(Call::Mode(mode)) => self.mode = mode,
            Event::Referee(Call::Goal(side, _)) => self.mode = PlayMode::AfterGoal(side),
            Event::Referee(Call::HalfTime) => {
                self.squad.iter_mut().for_each(|member| member.run = 0.0)
            }
            Event::Substitution { team: Team::Ours, player_type: Some(used), .. } => {
                self.bench.retain(|&id| id != used)
            }
            _ => {}
        }
    }

    /// Deals to those who have joined, keeping the better types back for those still to come.
    fn deal(&mut self, percept: &CoachPercept) -> Vec<CoachCommand> {
        let (mut commands, mut kept_back) = (Vec::new(), 0);
        for number in DEALING_ORDER {
            let member = &mut self.squad[usize::from(number) - 1];
            let joined = percept
                .view
                .players
                .iter()
                .find(|player| player.team == Team::Ours && player.number == number);
            match joined {
                _ if member.dealt => {}
                None => kept_back += 1,
                Some(player) => {
                    member.dealt = true;
                    let place =
                        self.bench.len().checked_sub(1 + kept_back).filter(|_| !player.goalie);
                    let player_type = if player.goalie {
                        Some(0)
                    } else {
                        place.map(|place| self.bench.remove(place))
                    };
                    commands.extend(
                        player_type.map(|player_type| CoachCommand::ChangePlayerType {
                            number,
                            player_type,
                        }),
                    );
                }
            }
        }
        commands
    }

    /// One change a stoppage, late on.
    fn substitute(&mut self, percept: &CoachPercept) -> Option<CoachCommand> {
        let (server, time) = (&self.rules.server, f64::from(percept.time));
        let end = f64::from(server.full_cycles());
        let late = time > LATE * f64::from(server.normal_cycles()) && time < end - 1.0;
        if !late || self.substitutions >= self.rules.player.subs_max {
            return None;
        }
        let field = percept.view.players.iter().filter(|player| {
            player.team == Team::Ours && !player.goalie && player.card != Card::Red
        });
        let weariness = |number: u8| {
            self.squad.get(usize::from(number).wrapping_sub(1)).map_or(0.0, |member| member.run)
        };
        let number = field
            .map(|player| player.number)
            .max_by(|&a, &b| weariness(a).total_cmp(&weariness(b)))?;
        // Under about this distance, a half's stamina is not used up.
        if weariness(number) < 0.008 * server.stamina_capacity {
            return None;
        }
        let player_type = self.bench.pop()?;
        self.squad.get_mut(usize::from(number) - 1)?.run = 0.0;
        self.substitutions += 1;
        Some(CoachCommand::ChangePlayerType { number, player_type })
    }
}
