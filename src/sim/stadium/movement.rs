//! Moving everything one cycle on, and parting what then overlaps.

use arrayvec::ArrayVec;

use super::Stadium;
use crate::game::{
    Mobility, Motion, ORIGIN, Plane, PlayMode, PlayerId, REBOUND, Random, ServerParameters,
    TEAM_SIZE, Vector, contact, draw_noise,
};

const COLLISION_ROUNDS: usize = 10;

/// The ball's place in lists that hold the players first.
const BALL: usize = 2 * TEAM_SIZE;

/// For each object, the sum and the number of the places that its collisions would put it in.
type Proposals = [(Vector, u32); BALL + 1];

impl Stadium {
    /// Before kick-off players turn, but go nowhere.
    pub(super) fn turn_on_the_spot(&mut self) {
        for (state, body) in self.frame.players.iter_mut().zip(&mut self.bodies) {
            body.turn(state);
            state.motion.velocity = ORIGIN;
        }
    }

    pub(super) fn move_everything(&mut self) {
        let (server, random) = (&self.rules.server, &mut self.random);
        let push = std::mem::take(&mut self.ball_push);
        let rolling = Mobility::of_ball(server);
        advance(&mut self.frame.ball, push, rolling, server.ball_size, server, random);
        for (state, body) in self.frame.players.iter_mut().zip(&mut self.bodies) {
            if state.on_pitch {
                let kind = self.rules.player_type(state.player_type);
                let running = Mobility::of_player(server, kind);
                body.turn(state);
                body.collision.post |= advance(
                    &mut state.motion,
                    body.push,
                    running,
                    kind.player_size,
                    server,
                    random,
                );
            }
        }
        self.collide();
        if let Some(goalie) = self.holder {
            let arm = self.size(goalie) + self.rules.server.ball_size;
            self.frame.ball.position =
                self.position(goalie) + self.frame.player(goalie).body.unit() * arm;
        }
    }

    /// Sets overlapping things apart, and turns back all that were involved.
    pub fn collide(&mut self) {
        let mut bumped = [false; BALL + 1];
        for _ in 0..COLLISION_ROUNDS {
            let mut proposals: Proposals = [(ORIGIN, 0); BALL + 1];
            self.part_ball_from_players(&mut proposals);
            self.part_players(&mut proposals);
            if proposals.iter().all(|&(_, count)| count == 0) {
                break;
            }
            for (index, &(sum, count)) in proposals.iter().enumerate() {
                if count > 0 {
                    self.motion_mut(index).position = sum / f64::from(count);
                    bumped[index] = true;
                }
            }
        }
        for index in (0..=BALL).filter(|&index| bumped[index]) {
            self.motion_mut(index).velocity *= REBOUND;
        }
    }

    fn part_ball_from_players(&mut self, proposals: &mut Proposals) {
        for id in self.players() {
            let radii = self.rules.server.ball_size + self.size(id);
            if !contact::overlap(self.ball(), self.position(id), radii) || self.holder == Some(id) {
                continue;
            }
            self.bodies[id.index()].collision.ball = true;
            // This may stop play and move the ball. The player then goes with it.
            self.judge_bump(id);
            let (ball, player) = (self.ball(), self.position(id));
            let axis = self.axis(ball, player);
            let places = if self.frame.mode == PlayMode::PlayOn {
                contact::part(ball, player, axis, radii)
            } else {
                contact::part_from_fixed(ball, axis, radii)
            };
            propose(proposals, [BALL, id.index()], places);
        }
    }

    fn part_players(&mut self, proposals: &mut Proposals) {
        let discs: ArrayVec<(PlayerId, Vector, f64), BALL> =
            self.players().map(|id| (id, self.position(id), self.size(id))).collect();
        for (at, &(first, here, size)) in discs.iter().enumerate() {
            for &(second, there, other_size) in &discs[at + 1..] {
                if contact::overlap(here, there, size + other_size) {
                    let pair = [first.index(), second.index()];
                    let axis = self.axis(here, there);
                    propose(proposals, pair, contact::part(here, there, axis, size + other_size));
                    for index in pair {
                        self.bodies[index].collision.player = true;
                    }
                }
            }
        }
    }

    /// The line along which two things part; any at all if they are in one place.
    fn axis(&mut self, from: Vector, to: Vector) -> Vector {
        if from.distance(to) < 2e-10 {
            ORIGIN.toward(draw_noise(&mut self.random))
        } else {
            from.toward(to)
        }
    }

    fn motion_mut(&mut self, index: usize) -> &mut Motion {
        self.frame.players.get_mut(index).map_or(&mut self.frame.ball, |state| &mut state.motion)
    }
}

fn propose(proposals: &mut Proposals, pair: [usize; 2], places: [Vector; 2]) {
    for (index, place) in pair.into_iter().zip(places) {
        proposals[index].0 += place;
        proposals[index].1 += 1;
    }
}

/// Returns whether the object met a post.
fn advance(
    motion: &mut Motion,
    push: Vector,
    mobility: Mobility,
    radius: f64,
    server: &ServerParameters,
    random: &mut Random,
) -> bool {
    motion.velocity = mobility.displacement(motion.velocity, push, draw_noise(random));
    let touched = contact::travel(motion, radius, server);
    motion.velocity *= mobility.decay;
    touched
}
