//! Scene files: who stands where, what ends an episode, and what each ending is worth.

use super::Ending;
use super::catalogue::SCENES;
use super::layout::{BallLayout, PlayerLayout};
use super::span::{Number, within};
use crate::arena::Error;
use crate::game::TEAM_SIZE;
use crate::game::pitch::{HALF_LENGTH, HALF_WIDTH};
use crate::{complaint, store};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const VERSION: u32 = 1;
const FILE_LIMIT: u64 = 64 << 10;
const CYCLES_LIMIT: u32 = 1000;
const LOOK_LIMIT: u32 = 60;
const BALL_SPEED_LIMIT: f64 = 3.0;

/// One drill, as its file describes it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    #[serde(skip)]
    pub name: String,
    /// The file's first line, if that is a comment.
    #[serde(skip)]
    pub about: String,
    #[serde(rename = "version")]
    _version: u32,
    /// The most that an episode lasts.
    pub cycles: u32,
    /// Cycles for looking around before it.
    #[serde(default = "default_look")]
    pub look: u32,
    /// A built-in scene whose layout is used as it is.
    like: Option<String>,
    /// The same, with the sides exchanged.
    opposite: Option<String>,
    #[serde(skip)]
    pub(super) is_turned: bool,
    pub(super) ball: Option<BallLayout>,
    #[serde(default)]
    pub(super) ours: Vec<PlayerLayout>,
    #[serde(default)]
    pub(super) theirs: Vec<PlayerLayout>,
    pub score: Scoring,
}

fn default_look() -> u32 {
    20
}

/// What an episode is worth.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    /// What the mean is, in words.
    pub measure: Option<String>,
    #[serde(default)]
    pub better: Better,
    #[serde(default)]
    pub(super) endings: BTreeMap<Ending, Number>,
    #[serde(default)]
    pub(super) per_cycle: Number,
    /// Endings for which `per_cycle` counts the scene's whole length.
    #[serde(default)]
    pub(super) full_length: Vec<Ending>,
    /// For the ball's progress toward their goal line.
    #[serde(default)]
    pub(super) per_metre: Number,
    /// For how many cycles one side alone must have the ball in reach to own it.
    pub(super) control: Option<u32>,
    /// How many metres up the pitch either side must bring it.
    pub(super) advance: Option<Number>,
}

/// Which way a score improves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Better {
    #[default]
    Higher,
    Lower,
}

impl Better {
    /// Times a score, it gives a number to maximise.
    pub fn sign(self) -> f64 {
        if self == Self::Higher { 1.0 } else { -1.0 }
    }
}

impl Scene {
    /// Every scene that is compiled in.
    pub fn all() -> impl Iterator<Item = Self> {
        SCENES.iter().filter_map(|(name, _)| Self::built_in(name))
    }

    pub fn built_in(name: &str) -> Option<Self> {
        let (name, text) = SCENES.iter().find(|scene| scene.0.eq_ignore_ascii_case(name.trim()))?;
        Some(Self::read(name, text).expect("the compiled-in scenes are tested"))
    }

    /// The most cycles that an episode takes, with its look around.
    pub fn length(&self) -> u32 {
        self.look + self.cycles
    }

    /// The size of a full score, by which scenes are weighed against each other. Never 0.
    pub fn scale(&self) -> f64 {
        let Scoring { endings, per_cycle, per_metre, .. } = &self.score;
        let rates = [per_cycle.0 * f64::from(self.cycles), per_metre.0 * HALF_LENGTH];
        let worths = endings.values().map(|worth| worth.0).chain(rates);
        worths.map(f64::abs).filter(|&worth| worth > 0.0).reduce(f64::max).unwrap_or(1.0)
    }

    /// The built-in scene of this name, or else the file.
    pub fn find(name: &str) -> Result<Self, Error> {
        match Self::built_in(name) {
            Some(scene) => Ok(scene),
            None if name.contains(['.', '/']) || Path::new(name).exists() => {
                let text = store::read_text(Path::new(name), FILE_LIMIT)?;
                Self::read(name, &text)
                    .map_err(|cause| Error::Setup(format!("{name}: {}", complaint::tamed(&cause))))
            }
            None => Err(Error::Setup(no_such_scene(name))),
        }
    }

    /// Reads a scene file's text, in any case.
    pub fn read(name: &str, text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Stamp {
            version: Option<u32>,
        }

        let lower = text.to_ascii_lowercase();
        let explain = |error| complaint::of_toml(text, &error);
        // First, since another version may have other keys.
        match toml::from_str::<Stamp>(&lower).map_err(explain)?.version {
            Some(VERSION) => {}
            Some(other) => return Err(format!("version {other}; this build reads {VERSION}")),
            None => return Err(format!("a scene starts with `version = {VERSION}`")),
        }
        let mut scene: Self = toml::from_str(&lower).map_err(explain)?;
        let comment = text.trim_start().lines().next().and_then(|line| line.strip_prefix('#'));
        (scene.name, scene.about) = (name.into(), comment.unwrap_or_default().trim().into());
        if let Some(other) = scene.opposite.as_ref().or(scene.like.as_ref()) {
            if scene.opposite.is_some() && scene.like.is_some() {
                return Err("a scene has `like` or `opposite`, not both".into());
            }
            if scene.ball.is_some() || !scene.ours.is_empty() || !scene.theirs.is_empty() {
                return Err(
                    "a scene with `like` or `opposite` has no `ball`, `ours` or `theirs`".into()
                );
            }
            let other = Self::built_in(other).ok_or_else(|| no_such_scene(other))?;
            (scene.ball, scene.ours, scene.theirs) = (other.ball, other.ours, other.theirs);
            scene.is_turned = other.is_turned != scene.opposite.is_some();
        }
        scene.check().map(|()| scene)
    }

    fn check(&self) -> Result<(), String> {
        within("cycles", self.cycles, 1.0, CYCLES_LIMIT.into())?;
        within("look", self.look, 1.0, LOOK_LIMIT.into())?;
        let ball = self.ball.as_ref().ok_or("a scene needs `ball`, `like` or `opposite`")?;
        ball.x.check("ball.x", -HALF_LENGTH, HALF_LENGTH)?;
        ball.y.check("ball.y", -HALF_WIDTH, HALF_WIDTH)?;
        ball.speed.check("ball.speed", 0.0, BALL_SPEED_LIMIT)?;
        within("ball.clearance", ball.clearance.unwrap_or_default(), 0.0, HALF_WIDTH)?;
        if self.ours.is_empty() && self.theirs.is_empty() {
            return Err("a scene needs a player in `ours` or `theirs`".into());
        }
        for (name, team) in [("ours", &self.ours), ("theirs", &self.theirs)] {
            for (at, &PlayerLayout { number, .. }) in team.iter().enumerate() {
                within("number", number, 1.0, TEAM_SIZE as f64)?;
                if team[..at].iter().any(|earlier| earlier.number == number) {
                    return Err(format!("`{name}` has number {number} twice"));
                }
            }
        }
        let score = &self.score;
        within("score.control", score.control.unwrap_or(1), 1.0, CYCLES_LIMIT.into())?;
        let ends_by_advance = [Ending::Advanced, Ending::Beaten].map(|end| score.lists(end));
        if ends_by_advance.contains(&true) && score.advance.is_none() {
            return Err("the endings `advanced` and `beaten` need `score.advance`".into());
        }
        if score.endings.is_empty() && score.per_cycle.0 == 0.0 && score.per_metre.0 == 0.0 {
            return Err("`score` needs `endings`, `per_cycle` or `per_metre`".into());
        }
        Ok(())
    }
}

impl Scoring {
    pub(super) fn lists(&self, ending: Ending) -> bool {
        self.endings.contains_key(&ending)
    }
}

fn no_such_scene(name: &str) -> String {
    let names: Vec<_> = SCENES.iter().map(|scene| scene.0).collect();
    let nearest = complaint::nearest(name, names.iter().copied());
    format!(
        "no scene is called `{name}`; there are {}; the nearest is `{nearest}`",
        names.join(", ")
    )
}
