//! Sharpens the causes of losses with what our players believed and meant, from their recordings.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Analysis, Cause, Error, Loss};
use crate::game::{Plane, PlayerId, Rules, World};
use crate::protocol::log::GameLogReader;
use crate::recording::{self, Header, Recording, Replay, Snapshot, Truth};
use crate::tasks::{Intention, IntentionKind};

/// He did not see what he placed this far from the truth, or a ball whose velocity he had so wrong.
const UNSEEN_DISTANCE: f64 = 2.0;
const UNSEEN_VELOCITY: f64 = 0.7;
/// By this cycle of a pass its receiver has had a look, however wide his view.
const LOOK_CYCLES: u32 = 3;
/// A kick that leaves this many degrees off its aim has failed.
const ASTRAY: f64 = 10.0;

/// Players' recordings, of any number of matches.
#[derive(Debug, Default)]
pub struct Recordings(Vec<Label>);

#[derive(Debug)]
struct Label {
    path: PathBuf,
    team: String,
    id: PlayerId,
    draw: Vec<f64>,
}

/// Each match draws its own player types, so these rule out most recordings unread.
fn draw(rules: &Rules) -> Vec<f64> {
    rules.types.iter().map(|kind| kind.kickable_margin).collect()
}

impl Recordings {
    /// Takes files, and folders as `--record` leaves them.
    pub fn find(paths: &[PathBuf]) -> Result<Self, recording::Error> {
        let files =
            paths.iter().map(|path| recording::find(path)).collect::<Result<Vec<_>, _>>()?;
        let label = |path: PathBuf| {
            let Header { team, agent, rules } = Header::open(&path)?;
            Ok(agent.id().map(|id| Label { path, team, id, draw: draw(&rules) }))
        };
        let labels = files.concat().into_par_iter().map(label).filter_map(Result::transpose);
        labels.collect::<Result<_, _>>().map(Self)
    }

    /// Those that may be of the match between these teams under these rules, and whose they are.
    pub fn of_match(&self, teams: &[String; 2], rules: &Rules) -> Vec<(PlayerId, &Path)> {
        self.labels(teams, rules).into_iter().map(|label| (label.id, &*label.path)).collect()
    }

    fn labels(&self, teams: &[String; 2], rules: &Rules) -> Vec<&Label> {
        let own_draw = draw(rules);
        let fits = |label: &&Label| {
            label.team == teams[label.id.side.index()]
                && label.draw.len() == own_draw.len()
                && label.draw.iter().zip(&own_draw).all(|(a, b)| (a - b).abs() < 1e-3)
        };
        self.0.iter().filter(fits).collect()
    }

    /// Replays each player to the moments of his losses in the game log at `path`.
    pub fn explain(&self, path: &Path, analysis: &mut Analysis) -> Result<(), Error> {
        if self.0.is_empty() || analysis.version.is_none() {
            return Ok(());
        }
        let mut log = GameLogReader::open(path)?;
        let labels = self.labels(&analysis.teams, log.rules());
        let asked = |loss: &Loss| {
            moment(loss).filter(|_| labels.iter().any(|label| blames(loss, label.id)))
        };
        let moments: HashSet<_> = analysis.losses.iter().filter_map(asked).collect();
        let truth = Truth::read(&mut log, |frame| moments.contains(&frame.time))?;

        let verdicts = labels.par_iter().map(|label| question(label, &analysis.losses, &truth));
        let verdicts = verdicts.collect::<Result<Vec<_>, _>>()?.concat();
        if labels.is_empty() || (verdicts.is_empty() && !moments.is_empty()) {
            analysis.warnings.push(format!("{}: no recording is of this match", analysis.log));
        }
        verdicts.into_iter().for_each(|(index, cause)| analysis.losses[index].cause = cause);
        Ok(())
    }
}

fn blames(loss: &Loss, id: PlayerId) -> bool {
    (loss.side, loss.number) == (id.side, Some(id.number))
}

/// The cycle in which its player's mind would tell more than the log does.
fn moment(loss: &Loss) -> Option<u32> {
    match loss.cause {
        Cause::PassCutOut | Cause::DribbleCutOut => Some(loss.cycle),
        Cause::ReceiverLate | Cause::NotTrapped => loss.cycle.checked_add(LOOK_CYCLES),
        _ => None,
    }
}

/// The cause of each of his losses that the recording covers, by its place in `losses`.
fn question(label: &Label, losses: &[Loss], truth: &Truth) -> Result<Vec<(usize, Cause)>, Error> {
    let own = losses.iter().enumerate().filter(|(_, loss)| blames(loss, label.id));
    let mut own: Vec<_> = own.filter_map(|(index, loss)| Some((moment(loss)?, index))).collect();
    if own.is_empty() {
        return Ok(Vec::new());
    }
    own.sort_unstable();
    let recording = Recording::open(&label.path)?;
    let Some(mut replay) = Replay::new(&recording) else { return Ok(Vec::new()) };
    let verdict = |(time, index): (u32, usize)| {
        // While the clock is stopped, only the last cycle's kick can count.
        let step = recording.index(recording::Stamp { time, stopped: u32::MAX })?;
        let percept = recording.percept(step).filter(|percept| percept.time == time)?;
        let frame = truth.moment(label.id, &percept)?;
        replay.advance_to(step + 1);
        let intention = recording.answer(step)?.intention;
        Some((index, judge(&losses[index], &replay.player().world(), intention, frame)))
    };
    Ok(own.into_iter().filter_map(verdict).collect())
}

/// `world` and `intention` are its player's at the [`moment`], and `frame` the truth.
fn judge(loss: &Loss, world: &World, intention: Option<Intention>, frame: &Snapshot) -> Cause {
    let sign = loss.side.sign();
    let Some(duel) = loss.duel else {
        let ball = world.ball.motion;
        let seen = ball.position.distance(frame.ball.position * sign) <= UNSEEN_DISTANCE
            && ball.velocity.distance(frame.ball.velocity * sign) <= UNSEEN_VELOCITY;
        return if seen { loss.cause } else { Cause::DidNotSeeBall };
    };
    let winner = frame.player(duel.winner).position * sign;
    let mut believed = world.opponents.iter().map(|opponent| opponent.motion.position);
    let astray = intention.is_some_and(|intention| {
        let aim = intention.target * sign - loss.place;
        (aim.direction() - duel.velocity.direction()).abs() > ASTRAY
    });
    match intention.map(|intention| intention.kind) {
        _ if !believed.any(|place| place.distance(winner) <= UNSEEN_DISTANCE) => Cause::DidNotSee,
        Some(IntentionKind::Pass) if astray => Cause::KickFailed,
        Some(IntentionKind::Pass) => Cause::MisjudgedPass,
        Some(IntentionKind::Dribble) => Cause::MisjudgedDribble,
        Some(IntentionKind::Shoot) => Cause::ShotBlocked,
        // He meant only to set the ball up for another kick.
        None => Cause::Dispossessed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Duel;
    use crate::game::{Course, Frame, Motion, ORIGIN, Other, Side, Vector, vector};

    /// The right team's ball at the centre, kicked toward -x and won by a player at (-8, 1).
    fn cause(opponent: Vector, target: Vector, ball: Vector, is_cut_out: bool) -> Cause {
        let winner = PlayerId { side: Side::Left, number: 4 };
        let mut frame = Frame::default();
        frame.players[winner.index()].motion.position = vector(-8.0, 1.0);
        let loss = Loss {
            side: Side::Right,
            cycle: 1,
            cause: if is_cut_out { Cause::PassCutOut } else { Cause::ReceiverLate },
            cost: 0.1,
            number: Some(2),
            place: ORIGIN,
            conceded: false,
            duel: is_cut_out.then_some(Duel { winner, velocity: vector(-2.0, 0.0) }),
        };
        let at = |position| Motion { position, velocity: ORIGIN };
        let world = World {
            course: Course::new(Side::Right),
            me: Default::default(),
            ball: crate::game::Ball { motion: at(ball), ..Default::default() },
            teammates: Default::default(),
            opponents: [Other { motion: at(opponent), ..Other::default() }].into_iter().collect(),
        };
        let pass = Intention { kind: IntentionKind::Pass, receiver: Some(3), target, chance: 0.9 };
        judge(&loss, &world, Some(pass), &Snapshot::from(&frame))
    }

    #[test]
    fn beliefs_are_held_against_the_truth_in_the_teams_frame() {
        let (rightly, ahead) = (vector(8.5, -1.0), vector(20.0, 0.0));
        assert_eq!(cause(rightly, ahead, ORIGIN, true), Cause::MisjudgedPass);
        assert_eq!(cause(vector(8.0, -5.0), ahead, ORIGIN, true), Cause::DidNotSee);
        assert_eq!(cause(rightly, vector(20.0, 8.0), ORIGIN, true), Cause::KickFailed);
        assert_eq!(cause(rightly, ahead, ORIGIN, false), Cause::ReceiverLate);
        assert_eq!(cause(rightly, ahead, vector(3.0, 0.0), false), Cause::DidNotSeeBall);
    }
}
