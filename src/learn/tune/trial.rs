//! One way to score a candidate: a drill or whole matches, against one opponent.

use super::{Ground, Plan, cuts};
use crate::arena::drill::{Drill, Moments, Practice, Scene};
use crate::arena::{Conditions, Entrant, Error, Fixture, Pulse, nth_seed};
use std::ops::Range;
use std::path::Path;

/// Episodes in one piece of work: enough to be worth a file, or a server's start.
const PIECE: usize = 50;

#[derive(Clone)]
pub struct Trial {
    /// None for matches.
    drill: Option<Drill>,
    pub opponent: Entrant,
    /// Times a score, it gives this trial's part in the number to maximise.
    pub weight: f64,
}

/// Where and how trials are played.
#[derive(Clone, Copy)]
pub struct Venue<'a> {
    pub conditions: &'a Conditions,
    pub program: &'a Path,
    /// For the logs of what fails.
    pub out: &'a Path,
    pub pulse: Pulse<'a>,
}

impl Trial {
    /// Those of the search, and those of the check. They differ only in their moments from logs.
    pub fn of(plan: &Plan) -> Result<[Vec<Self>; 2], Error> {
        let against_all = |drill: Option<Drill>, weight| {
            let trial = move |opponent| Self { drill: drill.clone(), opponent, weight };
            plan.opponents.iter().cloned().map(trial)
        };
        let Ground::Drills { scenes, cuts } = &plan.ground else {
            return Ok([(); 2].map(|()| against_all(None, 1.0).collect()));
        };
        let moments = (!cuts.is_empty()).then(|| cuts::read(cuts, plan.seed)).transpose()?;
        let mut stages = [Vec::new(), Vec::new()];
        for name in scenes {
            let drill = Drill::under(Scene::find(name)?, plan.seed, &plan.conditions)?;
            let scale = if scenes.len() > 1 { drill.scene.scale() } else { 1.0 };
            let weight = drill.scene.score.better.sign() / scale;
            for (stage, trials) in stages.iter_mut().enumerate() {
                let moments = moments.as_ref().map(|both| both[stage].clone());
                trials.extend(against_all(Some(Drill { moments, ..drill.clone() }), weight));
            }
        }
        Ok(stages)
    }

    pub fn name(&self) -> &str {
        self.drill.as_ref().map_or("matches", |drill| &drill.scene.name)
    }

    pub fn measure(&self) -> &str {
        match &self.drill {
            Some(drill) => drill.scene.score.measure.as_deref().unwrap_or("score"),
            None => "goal difference",
        }
    }

    /// After how many episodes the starts come round again, if they do.
    pub fn period(&self) -> Option<usize> {
        self.drill.as_ref()?.moments.as_ref().map(Moments::count)
    }

    pub fn pieces(&self, indices: Range<usize>) -> impl Iterator<Item = Range<usize>> + use<> {
        let (size, end) = (if self.drill.is_some() { PIECE } else { 1 }, indices.end);
        indices.step_by(size).map(move |first| first..end.min(first + size))
    }

    /// The candidate's score in each of these episodes or matches.
    pub fn play(
        &self,
        candidate: &Entrant,
        seed: u64,
        indices: Range<usize>,
        Venue { conditions, program, out, pulse }: Venue,
    ) -> Result<Vec<f64>, Error> {
        let entrants = [candidate, &self.opponent];
        if let Some(drill) = &self.drill {
            let practice = Practice { entrants, conditions, program, out, pulse, ended: &|_| {} };
            let episodes = Drill { seed, ..drill.clone() }.practise(practice, indices)?;
            return Ok(episodes.iter().map(|episode| episode.score).collect());
        }
        let play = |index: usize| {
            let (ours, theirs) = (index % 2, 1 - index % 2);
            let (entrants, seed) = ([entrants[ours], entrants[theirs]], nth_seed(seed, index));
            let name = format!("match-{seed}");
            let fixture = Fixture { entrants, seed, conditions, program, out, name };
            let goals = fixture.play(pulse)?.goals;
            Ok(f64::from(goals[ours]) - f64::from(goals[theirs]))
        };
        indices.map(play).collect()
    }
}
