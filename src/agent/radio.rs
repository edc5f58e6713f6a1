//! What he says and whom he hears. A message is one number, written in the 73 characters of `say`.

use arrayvec::ArrayVec;

use crate::belief::{BallReport, PlayerReport, Report};
use crate::game::{
    Attention, Event, Motion, Other, Percept, Plane, PlayMode, ServerParameters, Speech, TEAM_SIZE,
    Team, Vector, World, vector,
};
use crate::tasks::Decision;

/// All that `say` allows but the space.
const ALPHABET: &[u8; 73] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ().+-*/?<>_";
const LENGTH: usize = 10;
/// The doubts in the ball's place that a message can state.
const DOUBTS: [f64; 4] = [0.2, 0.5, 1.0, 2.0];
/// Teammates further from the ball than this have nothing to add about it.
const WITNESS_RANGE: f64 = 25.0;

/// A grid centred on zero: the greatest x and y, and the step.
struct Grid(f64, f64, f64);

const BALL_PLACE: Grid = Grid(53.0, 34.5, 0.1);
const BALL_VELOCITY: Grid = Grid(3.0, 3.0, 0.04);
const PLAYER_PLACE: Grid = Grid(54.0, 35.4, 0.6);

/// Digits of mixed bases in one integer, read back in the order written.
struct Digits {
    number: u64,
    scale: u64,
}

impl Digits {
    fn push(&mut self, digit: u64, base: u64) {
        self.number += digit.min(base - 1) * self.scale;
        self.scale *= base;
    }

    fn pop(&mut self, base: u64) -> u64 {
        let digit = self.number % base;
        self.number /= base;
        digit
    }

    fn push_vector(&mut self, value: Vector, &Grid(x, y, step): &Grid) {
        for (value, limit) in [(value.x, x), (value.y, y)] {
            self.push(
                ((value + limit) / step).round() as u64,
                (2.0 * limit / step).round() as u64 + 1,
            );
        }
    }

    fn pop_vector(&mut self, &Grid(x, y, step): &Grid) -> Vector {
        let [x, y] = [x, y]
            .map(|limit| self.pop((2.0 * limit / step).round() as u64 + 1) as f64 * step - limit);
        vector(x, y)
    }
}

const SHIRTS: u64 = TEAM_SIZE as u64;

/// The ball and one player, or three players.
fn encode(report: &Report) -> Speech {
    let mut digits = Digits { number: 0, scale: 1 };
    digits.push(u64::from(report.ball.is_some()), 2);
    if let Some(ball) = report.ball {
        // A kick is always told with the least doubt, so the receiver and the doubt share a digit.
        let doubt =
            DOUBTS.iter().position(|&doubt| ball.doubt <= doubt).unwrap_or(DOUBTS.len() - 1) as u64;
        digits.push(
            ball.kicked_to.map_or(SHIRTS + doubt, |number| u64::from(number) - 1),
            SHIRTS + DOUBTS.len() as u64,
        );
        digits.push_vector(ball.motion.position, &BALL_PLACE);
        digits.push_vector(ball.motion.velocity, &BALL_VELOCITY);
    }
    for player in report.players.iter().take(if report.ball.is_some() { 1 } else { 3 }) {
        digits.push(
            u64::from(player.number) + SHIRTS * u64::from(player.team == Team::Theirs),
            2 * SHIRTS + 1,
        );
        digits.push_vector(player.position, &PLAYER_PLACE);
    }
    let mut speech = Speech::new();
    (0..LENGTH).for_each(|_| {
        speech.push(char::from(ALPHABET[digits.pop(ALPHABET.len() as u64) as usize]))
    });
    speech
}

fn decode(speech: &str) -> Option<Report> {
    if speech.len() != LENGTH {
        return None;
    }
    let mut digits = Digits { number: 0, scale: 1 };
    for letter in speech.bytes() {
        digits.push(
            ALPHABET.iter().position(|&known| known == letter)? as u64,
            ALPHABET.len() as u64,
        );
    }
    let ball = (digits.pop(2) == 1).then(|| {
        let kind = digits.pop(SHIRTS + DOUBTS.len() as u64);
        let motion = Motion {
            position: digits.pop_vector(&BALL_PLACE),
            velocity: digits.pop_vector(&BALL_VELOCITY),
        };
        BallReport {
            motion,
            doubt: DOUBTS[kind.saturating_sub(SHIRTS) as usize],
            kicked_to: (kind < SHIRTS).then_some(kind as u8 + 1),
        }
    });
    let players = std::iter::from_fn(|| {
        let shirt = digits.pop(2 * SHIRTS + 1).checked_sub(1)?;
        let team = if shirt < SHIRTS { Team::Ours } else { Team::Theirs };
        Some(PlayerReport {
            team,
            number: (shirt % SHIRTS) as u8 + 1,
            position: digits.pop_vector(&PLAYER_PLACE),
        })
    });
    Some(Report { ball, players: players.take(3).collect() })
}

/// What a teammate said last cycle. After a missed cycle it would be out of date.
pub(super) fn listen(percept: &Percept) -> Option<Report> {
    percept.events.iter().rev().filter(|_| percept.skipped == 0).find_map(|event| match event {
        Event::Heard { team: Team::Ours, speech, .. } => decode(speech),
        _ => None,
    })
}

/// The ball if he has just seen or is kicking it, and the players who matter most to its holder.
pub(super) fn speak(
    world: &World,
    decision: &Decision,
    server: &ServerParameters,
) -> Option<Speech> {
    let (ball, next) = (&world.ball, &decision.next);
    let from_ball = ball.motion.position.distance(world.me.motion.position);
    let live = matches!(world.course.mode, PlayMode::PlayOn | PlayMode::Restart(..));
    if !live || from_ball > WITNESS_RANGE || server.say_msg_size < LENGTH as i32 {
        return None;
    }
    let undisturbed = world
        .teammates
        .iter()
        .all(|mate| mate.motion.position.distance(ball.motion.position) > 1.5);
    let informed =
        decision.kicked_to.is_some() || (ball.age == 0 && from_ball < 20.0 && undisturbed);
    let ball = informed.then_some(BallReport {
        motion: next.ball,
        doubt: 0.1 + 2.0 * ball.spread,
        kicked_to: decision.kicked_to,
    });

    let fresh = |team: Team| {
        move |other: &Other| {
            let position = other.motion.position + other.motion.velocity;
            (other.identified && other.age == 0 && other.spread < 0.8).then_some(PlayerReport {
                team,
                number: other.number,
                position,
            })
        }
    };
    let mut seen: ArrayVec<PlayerReport, { 2 * TEAM_SIZE }> = world
        .opponents
        .iter()
        .filter_map(fresh(Team::Theirs))
        .chain(world.teammates.iter().filter_map(fresh(Team::Ours)))
        .collect();
    seen.sort_unstable_by(|a, b| {
        a.position.distance(next.me.position).total_cmp(&b.position.distance(next.me.position))
    });
    let me = PlayerReport { team: Team::Ours, number: world.me.number, position: next.me.position };
    let players = std::iter::once(me).chain(seen).take(3).collect();
    Some(encode(&Report { ball, players }))
}

/// Off the ball he listens to the teammate nearest it; on the ball, to anyone.
pub(super) fn attend(world: &World, percept: &Percept) -> Option<Attention> {
    let ball = world.ball.motion.position + world.ball.motion.velocity;
    let from_ball = |mate: &&Other| mate.motion.position.distance(ball);
    let nearest = world.teammates.iter().min_by(|a, b| from_ball(a).total_cmp(&from_ball(b)));
    let wanted = nearest
        .filter(|mate| from_ball(mate) < world.me.motion.position.distance(ball) + 1.0)
        .map(|mate| mate.number);
    (wanted != percept.body.attention.map(|id| id.number))
        .then(|| wanted.map_or(Attention::Off, |number| Attention::To(Team::Ours, number)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(heard: &Report, said: &Report) {
        assert_eq!(
            heard.ball.map(|ball| (ball.doubt, ball.kicked_to)),
            said.ball.map(|ball| (ball.doubt, ball.kicked_to))
        );
        if let Some((heard, said)) = heard.ball.zip(said.ball) {
            assert!(heard.motion.position.distance(said.motion.position) < 0.08);
            assert!(heard.motion.velocity.distance(said.motion.velocity) < 0.03);
        }
        assert_eq!(heard.players.len(), said.players.len());
        for (heard, said) in heard.players.iter().zip(&said.players) {
            assert_eq!((heard.team, heard.number), (said.team, said.number));
            assert!(heard.position.distance(said.position) < 0.43);
        }
    }

    #[test]
    fn reports_survive_ten_characters_even_at_their_extremes() {
        for corner in [vector(53.0, 34.5), vector(-53.0, -34.5), vector(12.34, -5.67)] {
            let player = PlayerReport { team: Team::Theirs, number: 11, position: corner };
            let motion = Motion { position: corner, velocity: corner / 18.0 };
            for (doubt, kicked_to) in [(0.2, Some(11)), (2.0, None)] {
                let said = Report {
                    ball: Some(BallReport { motion, doubt, kicked_to }),
                    players: [player].into_iter().collect(),
                };
                assert_near(&decode(&encode(&said)).unwrap(), &said);
            }
            for count in 0..=3 {
                let said =
                    Report { ball: None, players: std::iter::repeat_n(player, count).collect() };
                assert_near(&decode(&encode(&said)).unwrap(), &said);
            }
        }
    }

    #[test]
    fn other_talk_is_ignored() {
        assert_eq!(decode("hello"), None);
        assert_eq!(decode("0123456#89"), None);
    }
}
