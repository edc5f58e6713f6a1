//! Fits each model to some matches, and keeps it if it predicts the others better.

use super::regression::{Example, Link, Regression};
use super::returns::{self, Judge};
use super::samples::{Passage, Samples, Trial};
use super::score::{self, Prediction, Score, Standing};
use crate::model::{Forecast, Models};

/// The fewest samples that are fitted to, and the fewest that judge a fit.
pub const FEWEST: usize = 100;
pub const FEWEST_HELD_OUT: usize = 20;
/// Values are learned from goals, however many kicks there are.
pub const FEWEST_GOALS: usize = 10;

/// The first of each pair is fitted to, and the second is held out.
pub struct Study<'a> {
    matches: [Vec<&'a Samples>; 2],
    passages: [Vec<&'a Passage>; 2],
    start: &'a Models,
}

/// A model before it is judged.
struct Candidate {
    name: &'static str,
    link: Link,
    forecasts: Vec<Forecast>,
    /// The outcomes that it was fitted to.
    outcomes: Vec<f64>,
    /// None if there were too few.
    fitted: Option<Models>,
}

impl<'a> Study<'a> {
    pub fn new(matches: [Vec<&'a Samples>; 2], start: &'a Models) -> Self {
        let passages = |part: usize| matches[part].iter().flat_map(|it| &it.passages).collect();
        Self { passages: [0, 1].map(passages), matches, start }
    }

    pub fn run(&self) -> (Models, Vec<Score>) {
        let mut models = self.start.clone();
        let mut scores =
            Forecast::CHANCES.map(|forecast| self.chance(forecast, &mut models)).to_vec();
        scores.push(self.value(&mut models));
        scores.push(self.movement(&mut models));
        (models, scores)
    }

    fn trials(&self, part: usize, forecast: Forecast, believed: bool) -> Vec<&'a Trial> {
        let trials = self.passages[part].iter().flat_map(|passage| &passage.trials);
        let kind =
            |trial: &&Trial| (trial.appraisal.forecast, trial.believed) == (forecast, believed);
        trials.filter(kind).filter(|trial| trial.succeeded.is_some()).collect()
    }

    fn fit_chance(&self, forecast: Forecast, start: &Models, trials: &[&Trial]) -> Option<Models> {
        let examples: Vec<_> = trials.iter().map(|trial| example(trial)).collect();
        let mut models = (examples.len() >= FEWEST).then(|| start.clone())?;
        models[forecast] = Regression::of(forecast, start).fit(&examples);
        Some(models)
    }

    /// Players act on beliefs, so the true state is used only where there are too few of those.
    fn chance(&self, forecast: Forecast, models: &mut Models) -> Score {
        let [fitted, held_out] = [0, 1].map(|part| self.trials(part, forecast, true).len());
        let suffice = held_out >= FEWEST_HELD_OUT && (fitted >= FEWEST || self.is_check());
        let believed = suffice || held_out > self.trials(1, forecast, false).len();
        let [trials, held_out] = [0, 1].map(|part| self.trials(part, forecast, believed));
        let candidate = Candidate {
            name: forecast.name(),
            link: Link::Logistic,
            forecasts: vec![forecast],
            outcomes: trials.iter().map(|trial| example(trial).1).collect(),
            fitted: self.fit_chance(forecast, self.start, &trials),
        };
        let predict = |chance: &dyn Fn(&Trial) -> f64| -> Vec<Prediction> {
            held_out.iter().map(|trial| (chance(trial), example(trial).1)).collect()
        };
        let by =
            |models: &Models| predict(&|trial| models.chance(forecast, &trial.appraisal.reading));
        let score = self.judge(candidate, models, &by);
        let (calibration, hand_set) =
            (score::bins(&by(models)), predict(&|trial| trial.appraisal.hand_set));
        Score {
            believed,
            hand_set_loss: Some(score::loss(Link::Logistic, &hand_set)),
            calibration_error: Some(score::calibration_error(&calibration)),
            calibration,
            hand_set_calibration: score::bins(&hand_set),
            ..score
        }
    }

    fn value(&self, models: &mut Models) -> Score {
        // Whoever sees the true state has other chances than a player has.
        let onlooker =
            Forecast::CHANCES.into_iter().fold(Models::unfitted(), |models, forecast| {
                let trials = self.trials(usize::from(self.is_check()), forecast, false);
                self.fit_chance(forecast, &models, &trials).unwrap_or(models)
            });
        let player = models.clone();
        let judge: Judge = &|trial| {
            let models = if trial.believed { &player } else { &onlooker };
            models.chance(trial.appraisal.forecast, &trial.appraisal.reading)
        };
        let [passages, held_out] = &self.passages;
        let goals = passages.iter().filter(|passage| passage.goal.is_some() && !passage.forked);
        let mut fitted = (goals.count() >= FEWEST_GOALS).then(|| self.start.clone());
        fitted.iter_mut().for_each(|fitted| returns::fit(fitted, passages, judge));
        let outcomes = returns::predictions(passages, self.start, judge);
        let candidate = Candidate {
            name: "value",
            link: Link::Plain,
            forecasts: returns::FORECASTS.to_vec(),
            outcomes: outcomes.into_iter().map(|(_, outcome)| outcome).collect(),
            fitted,
        };
        self.judge(candidate, models, &|models| returns::predictions(held_out, models, judge))
    }

    fn movement(&self, models: &mut Models) -> Score {
        const AXES: [Forecast; 2] = [Forecast::StepAlong, Forecast::StepAcross];
        let examples = |part: usize, axis: usize| -> Vec<Example> {
            let steps = self.matches[part].iter().flat_map(|samples| &samples.steps);
            steps.map(|step| (&step[axis].0, step[axis].1)).collect()
        };
        let (mut fitted, mut outcomes) = (self.start.clone(), Vec::new());
        for (axis, forecast) in AXES.into_iter().enumerate() {
            let examples = examples(0, axis);
            fitted[forecast] = Regression::of(forecast, self.start).fit(&examples);
            outcomes.extend(examples.iter().map(|&(_, outcome)| outcome));
        }
        let fitted = (outcomes.len() >= FEWEST).then_some(fitted);
        let candidate = Candidate {
            name: "movement",
            link: Link::Plain,
            forecasts: AXES.to_vec(),
            outcomes,
            fitted,
        };
        self.judge(candidate, models, &|models| {
            let axes = AXES.into_iter().enumerate().flat_map(|(axis, forecast)| {
                let predict =
                    move |(reading, outcome)| (models[forecast].model.sum(reading), outcome);
                examples(1, axis).into_iter().map(predict)
            });
            axes.collect()
        })
    }

    fn is_check(&self) -> bool {
        self.matches[0].is_empty()
    }

    /// Puts the candidate into `models`, if it predicts better than what is there.
    fn judge(
        &self,
        Candidate { name, link, forecasts, outcomes, fitted }: Candidate,
        models: &mut Models,
        predict: &dyn Fn(&Models) -> Vec<Prediction>,
    ) -> Score {
        let previous = predict(self.start);
        let previous_loss = score::loss(link, &previous);
        let fitted = fitted.filter(|_| previous.len() >= FEWEST_HELD_OUT);
        let (standing, held_out_loss) = match fitted
            .map(|fitted| (score::loss(link, &predict(&fitted)), fitted))
        {
            Some((loss, fitted)) if loss < previous_loss => {
                forecasts.iter().for_each(|&forecast| models[forecast] = fitted[forecast].clone());
                (Standing::Fitted, loss)
            }
            Some(_) => (Standing::NoBetter, previous_loss),
            None if self.is_check() => (Standing::Checked, previous_loss),
            None => (Standing::TooFewSamples, previous_loss),
        };
        let constant = match outcomes.is_empty() {
            true => score::mean(previous.iter().map(|&(_, outcome)| outcome)),
            false => score::mean(outcomes.iter().copied()),
        };
        Score {
            name,
            standing,
            samples: outcomes.len(),
            held_out_samples: previous.len(),
            believed: false,
            held_out_loss,
            baseline_loss: score::mean(
                previous.iter().map(|&(_, outcome)| link.loss(constant, outcome)),
            ),
            previous_loss,
            hand_set_loss: None,
            calibration_error: None,
            calibration: Vec::new(),
            hand_set_calibration: Vec::new(),
        }
    }
}

fn example(trial: &Trial) -> Example<'_> {
    (&trial.appraisal.reading, f64::from(trial.succeeded == Some(true)))
}
