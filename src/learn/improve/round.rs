//! One round of the loop.

use super::{Crew, Error, MODELS, Plan, Progress};
use crate::arena::series::{self, Series, Shard};
use crate::arena::{Conditions, Entrant, Lineup, Team, nth_seed};
use crate::estimate::{Estimate, Mean};
use crate::learn::Verdict;
use crate::learn::fit::{self, Fit, Sources};
use crate::sim;
use crate::store::{self, At, Document};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub round: usize,
    pub outcome: Outcome,
    /// The models that predicted held-out matches better than before.
    pub fitted: Vec<String>,
    /// The new team's over the old, in goals a match.
    pub advantage: Estimate,
    pub verdict: Verdict,
}

impl Document for Round {
    const FORMAT: &'static str = "lanner round";
    const VERSION: u32 = 1;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Kept,
    /// It lost the test.
    Dropped,
    /// These two leave nothing to test.
    NoBetterFit,
    TooLittleData,
}

/// The parts of a round that draw seeds, so that no two share any.
#[derive(Clone, Copy)]
enum Part {
    Play,
    Fork,
    Duel,
    Tour,
}

pub(super) struct Attempt<'a> {
    pub plan: &'a Plan,
    pub home: &'a Path,
    pub number: usize,
    /// The first round that `team` played. Its fit takes in the matches of all since.
    pub since: usize,
    pub team: &'a Lineup,
    pub crew: Crew<'a>,
}

impl Attempt<'_> {
    pub fn conclude(&self) -> Result<Round, Error> {
        let path = self.folder(self.number).join("round.json");
        if path.exists() {
            return Ok(store::load(&path)?);
        }
        self.play()?;
        let fitted = self.fit()?;
        (self.crew.pulse)(0)?;
        let (advantage, outcome) = match &fitted {
            None => (Mean::default(), Outcome::TooLittleData),
            Some(names) if names.is_empty() => (Mean::default(), Outcome::NoBetterFit),
            Some(_) => {
                let advantage = self.test()?;
                let holds = advantage.mean().is_some_and(|mean| mean > -1e-9);
                (advantage, if holds { Outcome::Kept } else { Outcome::Dropped })
            }
        };
        let (fitted, advantage) = (fitted.unwrap_or_default(), advantage.estimate());
        let verdict = if fitted.is_empty() { Verdict::Unchanged } else { Verdict::of(&advantage) };
        let round = Round { round: self.number, outcome, fitted, advantage, verdict };
        store::save(&path, &round)?;
        Ok(round)
    }

    /// The team with this round's models.
    pub fn successor(&self) -> Lineup {
        Lineup { models: Some(self.folder(self.number).join(MODELS)), ..self.team.clone() }
    }

    fn folder(&self, round: usize) -> PathBuf {
        self.home.join(format!("round-{round}"))
    }

    fn recordings(&self, round: usize, index: usize) -> PathBuf {
        self.folder(round).join("recordings").join(Series::match_name(index))
    }

    fn seed(&self, part: Part) -> u64 {
        nth_seed(nth_seed(self.plan.seed, self.number), part as usize)
    }

    fn begin(&self, name: &str, plan: series::Plan) -> Result<Series, Error> {
        Ok(Series::begin(&self.folder(self.number).join(name), plan, self.crew.program)?)
    }

    fn play(&self) -> Result<(), Error> {
        let (old, record) =
            (entrant("old", self.team), self.folder(self.number).join("recordings"));
        let conditions = self.plan.conditions.clone();
        let plan = series::Plan {
            opponents: [std::slice::from_ref(&old), &self.plan.others].concat(),
            candidates: vec![old],
            games: self.plan.games,
            seed: self.seed(Part::Play),
            sprt: None,
            conditions: Conditions { keep_logs: true, record: Some(record), ..conditions },
        };
        let series = self.begin("play", plan)?;
        // A match that was interrupted has left half its recordings.
        for slot in series.pending(Shard::WHOLE) {
            let stale = self.recordings(self.number, slot.index);
            if stale.exists() {
                std::fs::remove_dir_all(&stale).at(&stale)?;
            }
        }
        self.crew.play(series, (self.number, "playing")).map(drop)
    }

    /// Writes the models, and names those that changed. None with too little data.
    fn fit(&self) -> Result<Option<Vec<String>>, Error> {
        let (mut logs, mut recordings) = (Vec::new(), Vec::new());
        for round in self.since..=self.number {
            for record in Series::load(&self.folder(round).join("play"))?.report().results {
                if let Some(log) = record.played().and_then(|played| played.log.clone()) {
                    logs.push(log);
                    recordings.push(self.recordings(round, record.slot.index));
                }
            }
        }
        let sources = Sources {
            simulated: self.plan.forked,
            options: self.plan.conditions.options()?,
            seed: self.seed(Part::Fork),
            ..Sources::of_logs(&logs, &recordings)?
        };
        let (setup, progress) = (self.team.setup()?, self.crew.progress);
        progress(Progress::Step { round: self.number, name: "fitting", matches: sources.count() });
        let corpus = sources.gather(&setup, &|| progress(Progress::MatchEnded))?;
        corpus.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let fit = match Fit::new(&corpus, &setup.models) {
            Err(fit::Error::TooFewMatches | fit::Error::TooFewSamples) => return Ok(None),
            fit => fit?,
        };
        let folder = self.folder(self.number);
        store::save(&folder.join(MODELS), &fit.models)?;
        store::write(&folder.join("report.html"), fit.page().as_bytes())?;
        let changed = fit.scores.iter().filter(|score| score.standing == fit::Standing::Fitted);
        Ok(Some(changed.map(|score| score.name.to_owned()).collect()))
    }

    /// The new team meets the old, and both meet the others on the same seeds.
    fn test(&self) -> Result<Mean, Error> {
        let (new, old) = (entrant("new", &self.successor()), entrant("old", self.team));
        let Plan { others, conditions, test_games, tour_games, .. } = self.plan;
        let series = |part, games, candidates, opponents, conditions| series::Plan {
            candidates,
            opponents,
            games,
            seed: self.seed(part),
            sprt: None,
            conditions,
        };
        let at_home = in_process(conditions)?;
        let duel = series(Part::Duel, *test_games, vec![new.clone()], vec![old.clone()], at_home);
        let tour =
            series(Part::Tour, *tour_games, vec![new, old], others.clone(), conditions.clone());
        let mut advantages = Vec::new();
        for (name, plan) in [("test", duel), ("test-others", tour)] {
            if !plan.opponents.is_empty() && plan.games > 0 {
                let series = self.crew.play(self.begin(name, plan)?, (self.number, "testing"))?;
                advantages.extend(series.advantages());
            }
        }
        Ok(advantages.into_iter().collect())
    }
}

/// A server would play ourselves at several times the cost, so it is kept only for rules that our
/// simulator lacks.
fn in_process(conditions: &Conditions) -> Result<Conditions, Error> {
    let options = conditions.options()?;
    Ok(match sim::check_options(&options.server, &options.player) {
        Ok(()) => Conditions { server: None, port: None, ..conditions.clone() },
        Err(_) => conditions.clone(),
    })
}

fn entrant(label: &str, lineup: &Lineup) -> Entrant {
    Entrant { label: label.to_owned(), team: Team::Lanner(lineup.clone()) }
}
