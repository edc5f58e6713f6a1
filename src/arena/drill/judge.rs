//! When an episode is over, and what it was worth.

use super::{Scene, Start};
use crate::game::{Call, GlobalPlayer, GlobalView, Plane, PlayMode, Side, Team};
use serde::{Deserialize, Serialize};

/// The cycles of control where a scene names none: more than a ball takes to roll past.
const CONTROL: u32 = 3;

/// As the drilled side sees it. Those from `Won` on end an episode only if its scene lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Scored,
    Conceded,
    /// By their goalie.
    Caught,
    /// By ours.
    Saved,
    /// The ball is out, or there was an offence.
    OurRestart,
    TheirRestart,
    DropBall,
    Time,
    /// We control the ball.
    Won,
    Lost,
    /// Both sides have it in reach.
    Contested,
    /// A second player of ours has it in reach, and no opponent has had it since the first.
    Passed,
    /// We alone have it in reach, as far up the pitch as the scene asks.
    Advanced,
    /// They have done that.
    Beaten,
}

pub(super) struct Judge<'a> {
    scene: &'a Scene,
    start: &'a Start,
    pub cycles: u32,
    /// How far up the pitch the ball has come, while it was in play.
    progress: f64,
    /// The last player to have the ball in reach unopposed, and his side's cycles of that.
    holder: Option<(Team, u8)>,
    control: u32,
}

impl<'a> Judge<'a> {
    pub fn new(scene: &'a Scene, start: &'a Start) -> Self {
        Self { scene, start, cycles: 0, progress: 0.0, holder: None, control: 0 }
    }

    /// Takes in one cycle. `reach` gives the distance at which a player can kick.
    pub fn watch(
        &mut self,
        view: &GlobalView,
        calls: &[Call],
        reach: impl Fn(&GlobalPlayer) -> f64,
    ) -> Option<Ending> {
        self.cycles += 1;
        if let Some(ending) = self.hear(calls) {
            return Some(ending);
        }
        let ball = view.ball.position;
        self.progress = ball.x - self.start.ball.position.x;
        let nearest = [Team::Ours, Team::Theirs].map(|team| {
            let gap = |player: &GlobalPlayer| player.motion.position.distance(ball);
            let near = view.players.iter().filter(|p| p.team == team && gap(p) <= reach(p));
            near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
        });
        let ending = match nearest {
            [Some(_), Some(_)] => {
                (self.holder, self.control) = (None, 0);
                Some(Ending::Contested).filter(|&ending| self.scene.score.lists(ending))
            }
            [Some(player), None] | [None, Some(player)] => self.hold(player),
            [None, None] => None,
        };
        ending.or((self.cycles >= self.scene.cycles).then_some(Ending::Time))
    }

    fn hear(&self, calls: &[Call]) -> Option<Ending> {
        let choose = |side, ours, theirs| if side == Side::Left { ours } else { theirs };
        // An offence undoes a catch, and a catch is followed by its free kick.
        let ranked = calls.iter().filter_map(|&call| match call {
            Call::Goal(side, _) => Some((0, choose(side, Ending::Scored, Ending::Conceded))),
            Call::Mode(PlayMode::Offence(_, side)) => {
                Some((1, choose(side, Ending::TheirRestart, Ending::OurRestart)))
            }
            Call::Catch(side) => Some((2, choose(side, Ending::Saved, Ending::Caught))),
            Call::Mode(mode) if self.cycles == 1 && mode == self.start.mode => None,
            Call::Mode(PlayMode::Restart(_, side)) => {
                Some((3, choose(side, Ending::OurRestart, Ending::TheirRestart)))
            }
            Call::Mode(PlayMode::DropBall) => Some((4, Ending::DropBall)),
            _ => None,
        });
        ranked.min().map(|(_, ending)| ending)
    }

    fn hold(&mut self, &GlobalPlayer { team, number, .. }: &GlobalPlayer) -> Option<Ending> {
        let score = &self.scene.score;
        let mate = self.holder.replace((team, number)).filter(|before| before.0 == team);
        self.control = if mate.is_some() { self.control + 1 } else { 1 };
        let controls = self.control >= score.control.unwrap_or(CONTROL);
        let advance = score.advance.map_or(f64::INFINITY, |metres| metres.0);
        let met: &[_] = match team {
            Team::Ours => &[
                (Ending::Advanced, self.progress >= advance),
                (Ending::Passed, mate.is_some_and(|mate| mate.1 != number)),
                (Ending::Won, controls),
            ],
            Team::Theirs => {
                &[(Ending::Beaten, -self.progress >= advance), (Ending::Lost, controls)]
            }
        };
        met.iter().find(|&&(ending, is_met)| is_met && score.lists(ending)).map(|met| met.0)
    }

    pub fn score(&self, ending: Ending) -> f64 {
        let score = &self.scene.score;
        let in_full = score.full_length.contains(&ending);
        let cycles = if in_full { self.scene.cycles } else { self.cycles };
        score.endings.get(&ending).map_or(0.0, |worth| worth.0)
            + score.per_cycle.0 * f64::from(cycles)
            + score.per_metre.0 * self.progress
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Angle, Card, Motion, ORIGIN, Offence, Restart, vector};

    const US: (Team, u8) = (Team::Ours, 7);
    const MATE: (Team, u8) = (Team::Ours, 8);
    const THEM: (Team, u8) = (Team::Theirs, 7);

    /// A cycle: the ball's x, who stands on it, and the calls.
    type Cycle<'a> = (f64, &'a [(Team, u8)], &'a [Call]);

    fn judge(ball: &str, score: &str, cycles: &[Cycle]) -> Option<(Ending, u32, f64)> {
        let text = format!(
            "version = 1\ncycles = 6\nball = {{ x = 0, y = 0, {ball} }}\n\
             ours = [{{ number = 7, x = 9, y = 0 }}]\n[score]\n{score}"
        );
        let scene = Scene::read("test", &text).unwrap();
        let start = scene.draw(0);
        let mut judge = Judge::new(&scene, &start);
        let ending = cycles.iter().find_map(|&(x, near, calls)| {
            let motion = Motion { position: vector(x, 0.0), velocity: ORIGIN };
            let player = |&(team, number)| GlobalPlayer {
                team,
                number,
                goalie: false,
                motion,
                body: Angle::ZERO,
                neck: 0.0,
                pointing: None,
                tackling: false,
                kicked: false,
                fouled: false,
                card: Card::None,
            };
            let view = GlobalView { ball: motion, players: near.iter().map(player).collect() };
            judge.watch(&view, calls, |_| 1.0)
        })?;
        Some((ending, judge.cycles, judge.score(ending)))
    }

    fn held_by(score: &str, holders: &[&[(Team, u8)]]) -> Option<(Ending, u32, f64)> {
        judge("", score, &holders.iter().map(|&near| (0.0, near, &[][..])).collect::<Vec<_>>())
    }

    #[test]
    fn control_survives_a_rolling_ball_but_not_an_opponent() {
        let score = "endings = { lost = -1 }\nper_cycle = 0.5";
        assert_eq!(held_by(score, &[&[THEM], &[], &[THEM], &[THEM]]), Some((Ending::Lost, 4, 1.0)));
        let disputed = [&[THEM][..], &[THEM], &[US, THEM], &[THEM], &[THEM], &[US]];
        assert_eq!(held_by(score, &disputed), Some((Ending::Time, 6, 3.0)));
    }

    #[test]
    fn a_pass_takes_two_of_ours_with_no_opponent_between() {
        let score = "endings = { passed = 1 }";
        assert_eq!(held_by(score, &[&[US], &[US], &[], &[MATE]]), Some((Ending::Passed, 4, 1.0)));
        assert_eq!(held_by(score, &[&[US], &[THEM], &[MATE]]), None);
    }

    #[test]
    fn the_line_counts_only_with_the_ball_in_reach() {
        let score = "endings = { advanced = 1, beaten = -1 }\nadvance = 10\nper_metre = 0.25";
        let run = |x, near| judge("", score, &[(x, &[], &[]), (x, near, &[])]);
        assert_eq!(run(12.0, &[US]), Some((Ending::Advanced, 2, 4.0)));
        assert_eq!(run(-12.0, &[THEM]), Some((Ending::Beaten, 2, -4.0)));
        assert_eq!(run(12.0, &[THEM]), None);
    }

    #[test]
    fn the_gravest_call_counts_and_the_opening_one_does_not() {
        let restart = |restart| Call::Mode(PlayMode::Restart(restart, Side::Left));
        let (corner, catch) = (restart(Restart::CornerKick), Call::Catch(Side::Left));
        let back_pass = Call::Mode(PlayMode::Offence(Offence::BackPass, Side::Left));
        for (calls, ending, score) in [
            (&[corner][..], Ending::OurRestart, 2.0),
            (&[catch, restart(Restart::FreeKick)], Ending::Saved, 6.0),
            (&[catch, back_pass], Ending::TheirRestart, 2.0),
            (&[Call::Goal(Side::Right, 1)], Ending::Conceded, 2.0),
        ] {
            let cycles = [(0.0, &[][..], &[corner][..]), (0.0, &[], calls)];
            let scoring = "per_cycle = 1\nfull_length = ['saved']";
            assert_eq!(
                judge("restart = 'corner_kick'", scoring, &cycles),
                Some((ending, 2, score))
            );
        }
    }
}
