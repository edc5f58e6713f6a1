//! The true state of a match, and the order of a cycle. The referee's files add their own methods.

mod actions;
mod ball_actions;
mod body;
mod movement;

use std::sync::Arc;

use rand::RngExt;

pub use body::{Body, Foot};

use super::Refusal;
use super::referee::Referee;
use crate::game::{
    Angle, Call, Card, Frame, Motion, ORIGIN, PlayMode, PlayerId, PlayerType, Random, Rules, Side,
    Stamina, TEAM_SIZE, Vector, contact, pitch, vector,
};

/// Something that everyone is told, and when.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notice {
    pub time: u32,
    pub stopped: u32,
    pub news: News,
}

/// What a [`Notice`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    Call(Call),
    /// A player and his new type.
    Substitution(PlayerId, usize),
    NewGoalie(PlayerId),
}

#[derive(Clone, Debug)]
pub struct Stadium {
    pub rules: Arc<Rules>,
    pub random: Random,
    pub frame: Frame,
    pub bodies: [Body; 2 * TEAM_SIZE],
    /// The sum of this cycle's kicks.
    pub ball_push: Vector,
    /// The goalie who has the ball in his hands.
    pub holder: Option<PlayerId>,
    /// Who restarts play; nobody at a drop ball.
    pub restarting: Option<Side>,
    pub play_on_since: u32,
    pub referee: Referee,
    /// Announced since the last step.
    pub notices: Vec<Notice>,
    /// How many have joined each side.
    joined: [u8; 2],
}

impl Stadium {
    pub fn new(rules: Arc<Rules>, random: Random) -> Self {
        let mut stadium = Self {
            rules,
            random,
            frame: Frame::default(),
            bodies: Default::default(),
            ball_push: ORIGIN,
            holder: None,
            restarting: Some(Side::Left),
            play_on_since: 0,
            referee: Referee::default(),
            notices: Vec::new(),
            joined: [0; 2],
        };
        stadium.frame.scores[0].goals = stadium.rules.server.start_goal_l.max(0) as u32;
        stadium.frame.scores[1].goals = stadium.rules.server.start_goal_r.max(0) as u32;
        for id in PlayerId::all() {
            stadium.remove(id);
            stadium.refresh(id);
            // Until he joins, his seat shows the view cone of the oldest protocol.
            stadium.frame.players[id.index()].asynchronous_sight = true;
        }
        stadium
    }

    /// Those who are on the pitch now. The list does not borrow the stadium.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        let present = self.frame.players.each_ref().map(|state| state.on_pitch);
        PlayerId::all().filter(move |id| present[id.index()])
    }

    pub fn team(&self, side: Side) -> impl Iterator<Item = PlayerId> + use<> {
        self.players().filter(move |id| id.side == side)
    }

    pub fn has_team(&self, side: Side) -> bool {
        self.joined[side.index()] > 0
    }

    pub fn has_joined(&self, id: PlayerId) -> bool {
        (1..=self.joined[id.side.index()]).contains(&id.number)
    }

    pub fn is_on_pitch(&self, id: PlayerId) -> bool {
        self.has_joined(id) && self.frame.player(id).on_pitch
    }

    pub fn kind(&self, id: PlayerId) -> &PlayerType {
        self.rules.player_type(self.frame.player(id).player_type)
    }

    pub fn size(&self, id: PlayerId) -> f64 {
        self.kind(id).player_size
    }

    pub fn position(&self, id: PlayerId) -> Vector {
        self.frame.player(id).motion.position
    }

    /// Shifts a player, leaving his velocity as it is.
    pub fn put(&mut self, id: PlayerId, position: Vector) {
        self.frame.players[id.index()].motion.position = position;
    }

    /// Shifts a player and stops him.
    pub fn stand(&mut self, id: PlayerId, position: Vector) {
        self.frame.players[id.index()].motion = Motion { position, velocity: ORIGIN };
    }

    pub fn ball(&self) -> Vector {
        self.frame.ball.position
    }

    pub fn can_kick(&self, id: PlayerId) -> bool {
        let reach = self.kind(id).kick_reach(&self.rules.server);
        contact::overlap(self.position(id), self.ball(), reach.next_up())
    }

    /// Lays the ball dead, undoing this cycle's kicks.
    pub fn spot_ball(&mut self, position: Vector, restarting: Option<Side>) {
        self.frame.ball = Motion { position, velocity: ORIGIN };
        self.ball_push = ORIGIN;
        self.restarting = restarting;
    }

    pub fn happens(&mut self, chance: f64) -> bool {
        self.random.random::<f64>() < chance
    }

    pub fn announce(&mut self, news: News) {
        self.notices.push(Notice { time: self.frame.time, stopped: self.frame.stopped, news });
    }

    pub fn call(&mut self, call: Call) {
        self.announce(News::Call(call));
    }

    pub fn enter(&mut self, side: Side, goalie: bool) -> Result<PlayerId, Refusal> {
        let id = PlayerId { side, number: self.joined[side.index()] + 1 };
        if usize::from(id.number) > TEAM_SIZE {
            return Err(Refusal::TeamFull);
        }
        if goalie && PlayerId::all().any(|id| id.side == side && self.frame.player(id).goalie) {
            return Err(Refusal::SecondGoalie);
        }
        self.joined[side.index()] = id.number;
        let state = &mut self.frame.players[id.index()];
        (state.on_pitch, state.goalie, state.asynchronous_sight) = (true, goalie, false);
        // This lasts only until the first step, which turns everyone to 0°.
        state.body = if side == Side::Left { Angle::ZERO } else { Angle::HALF_TURN };
        Ok(id)
    }

    /// Sends a player to his seat above the top touch line.
    pub fn remove(&mut self, id: PlayerId) {
        self.holder.take_if(|holder| *holder == id);
        self.frame.players[id.index()].on_pitch = false;
        let along = -3.0 * f64::from(id.number) * id.side.sign();
        self.stand(id, vector(along, -pitch::HALF_WIDTH - 3.0));
    }

    pub fn readmit(&mut self, id: PlayerId) {
        // The server forgets a yellow card when it sets a player up anew.
        let state = &mut self.frame.players[id.index()];
        (state.on_pitch, state.card) = (true, Card::None);
    }

    pub fn refresh(&mut self, id: PlayerId) {
        self.frame.players[id.index()].stamina = Stamina::fresh(&self.rules.server, self.kind(id));
    }

    pub fn appoint_goalie(&mut self, id: PlayerId) -> Result<(), Refusal> {
        if self.team(id.side).any(|mate| self.frame.player(mate).goalie) {
            return Err(Refusal::SecondGoalie);
        }
        if !self.is_on_pitch(id) {
            return Err(Refusal::NoSuchPlayer);
        }
        self.frame.players[id.index()].goalie = true;
        self.readmit(id);
        self.announce(News::NewGoalie(id));
        Ok(())
    }

    pub fn step(&mut self) {
        self.resolve_commands();
        let mode = self.frame.mode;
        match mode {
            PlayMode::TimeOver => self.frame.stopped += 1,
            PlayMode::BeforeKickOff => {
                self.turn_on_the_spot();
                self.frame.stopped += 1;
                self.judge();
            }
            _ if mode.stops_clock() => {
                self.holder = None;
                self.move_everything();
                self.frame.stopped += 1;
                self.judge();
                if self.frame.mode != mode {
                    self.tick();
                }
            }
            _ => {
                self.move_everything();
                self.tick();
                self.judge();
            }
        }
        for (state, body) in self.frame.players.iter_mut().zip(&mut self.bodies) {
            body.close_cycle(state, &self.rules);
        }
    }

    fn tick(&mut self) {
        self.frame.time += 1;
        self.frame.stopped = 0;
    }
}
