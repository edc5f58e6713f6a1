//! A report as one number, written in the ten characters of `say`.
//!
//! The speaker's place comes first, and all else is measured from it. The three layouts share the
//! range of that number, and fill nine tenths of it.

use crate::belief::{BallReport, PlayerReport, Report};
use crate::game::{Motion, Speech, TEAM_SIZE, Team, Vector, vector};

/// All that `say` allows but the space.
const ALPHABET: &[u8; 73] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ().+-*/?<>_";
pub(super) const LENGTH: usize = 10;
const SHIRTS: u64 = TEAM_SIZE as u64;
/// The doubts in a watched ball's place that a message can state.
const DOUBTS: [f64; 4] = [0.2, 0.4, 0.8, 1.6];
/// How far along each axis from the speaker another player may be.
pub(super) const PLAYER_RANGE: f64 = 15.0;

/// Points centred on zero: the steps to either side in x and in y, and their length.
#[derive(Clone, Copy)]
struct Grid(u64, u64, f64);

const SPEAKER: Grid = Grid(105, 70, 0.5);
const PLAYER: Grid = Grid(22, 22, 0.7);

impl Grid {
    const fn size(self) -> u64 {
        (2 * self.0 + 1) * (2 * self.1 + 1)
    }

    fn index(self, value: Vector) -> u64 {
        let [x, y] = [(value.x, self.0), (value.y, self.1)]
            .map(|(value, half)| ((value / self.2 + half as f64 + 0.5) as u64).min(2 * half));
        x + (2 * self.0 + 1) * y
    }

    fn point(self, index: u64) -> Vector {
        let (x, y) = (index % (2 * self.0 + 1), index / (2 * self.0 + 1));
        vector(x as f64 - self.0 as f64, y as f64 - self.1 as f64) * self.2
    }
}

#[derive(Clone, Copy)]
struct Layout {
    /// The ball's place, its velocity, and how many receivers or doubts go with it.
    ball: Option<(Grid, Grid, u64)>,
    others: u32,
}

const PLAYERS: usize = 0;
const KICK: usize = 1;
const WATCHED_BALL: usize = 2;
const LAYOUTS: [Layout; 3] = [
    Layout { ball: None, others: 3 },
    Layout { ball: Some((Grid(28, 28, 0.15), Grid(50, 50, 0.06), SHIRTS)), others: 1 },
    Layout { ball: Some((Grid(100, 100, 0.2), Grid(30, 30, 0.1), DOUBTS.len() as u64)), others: 1 },
];

impl Layout {
    fn size(self) -> u64 {
        let ball = self.ball.map_or(1, |(place, speed, kinds)| place.size() * speed.size() * kinds);
        SPEAKER.size() * ball * (2 * SHIRTS * PLAYER.size()).pow(self.others)
    }
}

/// Digits of mixed bases in one integer, read back in the order written.
struct Digits {
    number: u64,
    scale: u64,
}

impl Digits {
    fn push(&mut self, digit: u64, base: u64) {
        self.number += digit * self.scale;
        self.scale *= base;
    }

    fn pop(&mut self, base: u64) -> u64 {
        let digit = self.number % base;
        self.number /= base;
        digit
    }
}

/// The first player is the speaker. Others past the layout's room are left out.
pub(super) fn encode(report: &Report) -> Speech {
    let kind = match report.ball {
        None => PLAYERS,
        Some(BallReport { kicked_to: Some(_), .. }) => KICK,
        Some(_) => WATCHED_BALL,
    };
    let number = LAYOUTS[..kind].iter().map(|layout| layout.size()).sum();
    let (mut digits, speaker) = (Digits { number, scale: 1 }, &report.players[0]);
    digits.push(SPEAKER.index(speaker.position), SPEAKER.size());
    let origin = SPEAKER.point(SPEAKER.index(speaker.position));
    if let Some((ball, (place, speed, kinds))) = report.ball.zip(LAYOUTS[kind].ball) {
        let doubt = DOUBTS[..3].iter().take_while(|&&doubt| ball.doubt > doubt).count() as u64;
        digits.push(ball.kicked_to.map_or(doubt, |number| u64::from(number) - 1), kinds);
        digits.push(place.index(ball.motion.position - origin), place.size());
        digits.push(speed.index(ball.motion.velocity), speed.size());
    }
    for slot in 1..=LAYOUTS[kind].others as usize {
        // His own shirt marks an empty slot.
        let player = report.players.get(slot).unwrap_or(speaker);
        digits.push(u64::from(player.number) - 1 + SHIRTS * player.team as u64, 2 * SHIRTS);
        digits.push(PLAYER.index(player.position - origin), PLAYER.size());
    }
    let mut speech = Speech::new();
    for _ in 0..LENGTH {
        speech.push(char::from(ALPHABET[digits.pop(ALPHABET.len() as u64) as usize]));
    }
    speech
}

pub(super) fn decode(speech: &str, speaker: u8) -> Option<Report> {
    if speech.len() != LENGTH {
        return None;
    }
    let mut digits = Digits { number: 0, scale: 1 };
    for letter in speech.bytes() {
        digits.push(memchr::memchr(letter, ALPHABET)? as u64, ALPHABET.len() as u64);
    }
    let kind = LAYOUTS.iter().position(|layout| {
        digits.number.checked_sub(layout.size()).map(|rest| digits.number = rest).is_none()
    })?;
    let origin = SPEAKER.point(digits.pop(SPEAKER.size()));
    let ball = LAYOUTS[kind].ball.map(|(place, speed, kinds)| {
        let detail = digits.pop(kinds);
        let position = origin + place.point(digits.pop(place.size()));
        BallReport {
            motion: Motion { position, velocity: speed.point(digits.pop(speed.size())) },
            doubt: DOUBTS[if kind == KICK { 0 } else { detail as usize }],
            kicked_to: (kind == KICK).then_some(detail as u8 + 1),
        }
    });
    let himself = PlayerReport { team: Team::Ours, number: speaker, position: origin, doubt: 0.32 };
    let others = (0..LAYOUTS[kind].others).filter_map(|_| {
        let shirt = digits.pop(2 * SHIRTS);
        let team = if shirt < SHIRTS { Team::Ours } else { Team::Theirs };
        let (number, position) =
            ((shirt % SHIRTS) as u8 + 1, origin + PLAYER.point(digits.pop(PLAYER.size())));
        ((team, number) != (Team::Ours, speaker)).then_some(PlayerReport {
            team,
            number,
            position,
            doubt: 0.8,
        })
    });
    Some(Report { ball, players: std::iter::once(himself).chain(others).collect() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Plane;

    #[test]
    fn the_layouts_fit_ten_characters_and_nearly_fill_them() {
        let used: u64 = LAYOUTS.iter().map(|layout| layout.size()).sum();
        let room = (ALPHABET.len() as u64).pow(LENGTH as u32);
        assert!(used <= room && used > room / 10 * 9, "{used} of {room}");
    }

    #[test]
    fn reports_survive_even_at_their_extremes() {
        for corner in [vector(52.5, 35.0), vector(-52.5, -35.0), vector(12.34, -5.67)] {
            let way = corner / 52.5;
            let speaker =
                PlayerReport { team: Team::Ours, number: 4, position: corner, doubt: 0.0 };
            let position = corner + way * PLAYER_RANGE;
            let other = PlayerReport { team: Team::Theirs, number: 11, position, doubt: 0.0 };
            let ball = |range: f64, doubt, kicked_to| {
                let motion = Motion { position: corner + way * range, velocity: way * 3.0 };
                Some(BallReport { motion, doubt, kicked_to })
            };
            let cases =
                [(None, 0), (None, 3), (ball(4.0, 0.2, Some(11)), 1), (ball(19.0, 1.6, None), 1)];
            for (ball, others) in cases {
                let players = [speaker].into_iter().chain([other].repeat(others)).collect();
                let said = Report { ball, players };
                let heard = decode(&encode(&said), 4).unwrap();
                let details = |ball: BallReport| (ball.doubt, ball.kicked_to);
                assert_eq!(heard.ball.map(details), ball.map(details));
                if let Some((heard, said)) = heard.ball.zip(ball) {
                    assert!(heard.motion.position.distance(said.motion.position) < 0.15);
                    assert!(heard.motion.velocity.distance(said.motion.velocity) < 0.08);
                }
                assert_eq!(heard.players.len(), said.players.len());
                for (heard, said) in heard.players.iter().zip(&said.players) {
                    assert_eq!((heard.team, heard.number), (said.team, said.number));
                    assert!((heard.position - said.position).amax() < heard.doubt);
                }
            }
        }
    }

    #[test]
    fn other_talk_is_ignored() {
        for speech in ["hello", "0123456#89", "__________"] {
            assert_eq!(decode(speech, 2), None);
        }
    }
}
