//! Tuning: a search over some parameters, then a check on fresh seeds.
//!
//! A run is kept in a folder, as its plan and the scores so far. The search itself is never saved:
//! it follows from the seed and those scores, so to resume is to run it again.

mod batch;
mod cma;
mod crew;
mod cuts;
mod effects;
mod plan;
mod report;
mod space;
mod trial;

pub use crew::{Crew, Hands, Progress};
pub use cuts::{Cut, Half, Moment, Selection};
pub use effects::Effect;
pub use plan::{Finish, Ground, Plan};
pub use report::{Change, Check, Report, Row};

use crate::arena::{Charter, Error, Signature, fingerprint, nth_seed, pin};
use crate::store::{self, At, Document};
use batch::{Batch, fitness};
use cma::Search;
use effects::Effects;
use space::Space;
use std::path::{Path, PathBuf};
use trial::Trial;

const PLAN: &str = "tune.json";
/// The result is the average of the search's means over this last part of it.
const SETTLED: usize = 3;
/// A change is kept if its effect is so many standard errors above zero.
const EVIDENCE: f64 = 1.0;

impl Document for Plan {
    const FORMAT: &'static str = "lanner tuning";
    const VERSION: u32 = 1;
}

/// A [`Plan`] that has been checked, and is ready to run.
pub struct Tuning {
    plan: Plan,
    space: Space,
    /// The search's, then the check's.
    trials: [Vec<Trial>; 2],
}

impl Tuning {
    /// Reads what the plan names, and writes nothing.
    pub fn new(plan: Plan) -> Result<Self, Error> {
        let space = Space::new(plan.lineup()?.setup()?.parameters, &plan.tasks)?;
        Ok(Self { trials: Trial::of(&plan)?, space, plan })
    }

    /// Whether a run has begun in this folder.
    pub fn is_in(folder: &Path) -> bool {
        folder.join(PLAN).exists()
    }

    pub fn stored_plan(folder: &Path) -> Result<Plan, Error> {
        Ok(store::load::<Charter<Plan>>(&folder.join(PLAN))?.plan)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.space.names()
    }

    /// In the search and the check together.
    pub fn episodes(&self) -> usize {
        let Plan { population, episodes, finish, .. } = &self.plan;
        let search = finish.generations * population * self.share(*episodes);
        (search + 2 * self.share(finish.check)) * self.trials[0].len()
    }

    fn share(&self, episodes: usize) -> usize {
        episodes.div_ceil(self.trials[0].len())
    }

    /// Begins in `folder`, or goes on with the run there if it is the same. A shard plays its part
    /// of one batch, and has no report.
    pub fn run(&self, folder: &Path, crew: Crew) -> Result<Option<Report>, Error> {
        let Self { plan, space, trials } = self;
        std::fs::create_dir_all(folder).at(folder)?;
        let home = folder.canonicalize().at(folder)?;
        let program = pin(crew.program, &home)?;
        let (crew, build) = (Crew { program: &program, ..crew }, fingerprint(&program)?);
        let batch = |name: String, stage: usize, stream, candidates, indices| {
            // A file edited in the night must not change the run halfway.
            self.claim(folder, build)?;
            let (folder, seed) = (home.join(name), nth_seed(plan.seed, stream));
            let (lineup, trials) = (plan.lineup()?, &trials[stage][..]);
            let batch = Batch { folder, candidates, lineup, trials, seed, indices };
            let scores = crew.complete(&batch, plan, &home)?;
            Ok::<_, Error>(scores.map(|scores| (scores, batch.episodes())))
        };

        let origin = space.origin();
        let mut search = Search::new(&origin, plan.step, plan.population, plan.seed);
        let (mut effects, mut centre) = (Effects::new(origin.len()), vec![0.0; origin.len()]);
        let (generations, share) = (plan.finish.generations, self.share(plan.episodes));
        let (mut history, mut episodes) = (Vec::new(), 0);
        for number in 1..=generations {
            let points = search.ask();
            let files = points.iter().map(|point| space.file(&space.values(point))).collect();
            let (name, indices) =
                (format!("generation-{number}"), (number - 1) * share..number * share);
            let Some((scores, played)) = batch(name, 0, 0, files, indices)? else {
                return Ok(None);
            };
            let scores: Vec<_> = scores.iter().map(|one| fitness(&trials[0], one)).collect();
            search.tell(&scores);
            effects.add(&points, &scores);
            let settled = generations.div_ceil(SETTLED);
            if number + settled > generations {
                let sums = centre.iter_mut().zip(search.mean());
                sums.for_each(|(sum, at)| *sum += at / settled as f64);
            }
            let score = scores.iter().sum::<f64>() / scores.len() as f64;
            (crew.progress)(Progress::Generation { number, score });
            history.push(score);
            episodes += played;
        }

        let parameters = self.changes(&centre, &effects);
        let tuned: Vec<_> = parameters.iter().map(|change| change.tuned).collect();
        let [start, tuned] = [space.start_values(), tuned].map(|values| space.file(&values));
        let mut check = Check::unneeded();
        if start != tuned {
            // A longer search gets new seeds for its check.
            let (name, files) = (format!("check-{generations}"), vec![start, tuned.clone()]);
            let indices = 0..self.share(plan.finish.check);
            let Some((scores, played)) = batch(name, 1, generations, files, indices)? else {
                return Ok(None);
            };
            check = Check::new(&trials[1], &scores);
            episodes += played;
        }
        if matches!(crew.hands, Hands::Shard(_)) {
            return Ok(None);
        }
        Ok(Some(Report {
            tasks: plan.tasks.clone(),
            file: self.write(&tuned, &check)?,
            folder: folder.to_owned(),
            seed: plan.seed,
            generations,
            episodes,
            moments: match &plan.ground {
                Ground::Drills { cuts, .. } => cuts::count(cuts),
                Ground::Matches => 0,
            },
            history,
            parameters,
            check,
        }))
    }

    /// Stores the plan, unless the folder holds another run's.
    fn claim(&self, folder: &Path, build: Signature) -> Result<(), Error> {
        let charter = Charter { identity: self.plan.identity(build)?, plan: self.plan.clone() };
        if charter.claim(&folder.join(PLAN))? {
            return Ok(());
        }
        Err(Error::Setup(format!(
            "{} belongs to another run: an option, a side, one of its files, a scene or this \
             build of lanner differs",
            folder.display()
        )))
    }

    fn changes(&self, centre: &[f64], effects: &Effects) -> Vec<Change> {
        let effects = effects.of_move(&self.space.origin(), centre);
        let values = self.space.start_values().into_iter().zip(self.space.values(centre));
        let change = |(index, (name, (start, found))): (usize, _)| {
            let effect = effects.as_ref().map(|effects| effects[index]);
            let helps = effect.is_none_or(|effect| effect.gain > EVIDENCE * effect.stderr);
            Change { name, start, found, tuned: if helps { found } else { start }, effect }
        };
        self.names().zip(values).enumerate().map(change).collect()
    }

    fn write(&self, parameters: &str, check: &Check) -> Result<PathBuf, Error> {
        let (tasks, verdict) = (self.plan.tasks.join(","), check.verdict.words());
        let text =
            format!("# From `lanner tune --task {tasks}`. Its check: {verdict}.\n{parameters}");
        Ok(store::write_unused(&self.plan.finish.out, text.as_bytes())?)
    }
}
