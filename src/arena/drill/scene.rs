//! Scene files: who stands where, what ends an episode, and what each ending is worth.

use super::Ending;
use super::catalogue::SCENES;
use crate::arena::Error;
use crate::game::pitch::{HALF_LENGTH, HALF_WIDTH};
use crate::game::{Random, TEAM_SIZE};
use crate::store;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const VERSION: u32 = 1;
const FILE_LIMIT: u64 = 64 << 10;
const CYCLES_LIMIT: u32 = 1000;
const LOOK_LIMIT: u32 = 60;
const NUMBER_LIMIT: f64 = 1000.0;
const BALL_SPEED_LIMIT: f64 = 3.0;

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
    /// A built-in scene whose layout is used with the sides exchanged.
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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BallLayout {
    pub x: Span,
    pub y: Span,
    /// The middle of their goal if none.
    pub aim: Option<Area>,
    #[serde(default)]
    pub speed: Span,
    pub restart: Option<SetPlay>,
    /// How near it a player may start, in metres.
    pub clearance: Option<f64>,
    /// Whether half of the episodes are on the other flank.
    pub mirror: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Area {
    pub x: Span,
    pub y: Span,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SetPlay {
    CornerKick,
    FreeKick,
    IndirectFreeKick,
    KickIn,
    GoalKick,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlayerLayout {
    pub number: u8,
    #[serde(default)]
    pub from: Origin,
    pub x: Span,
    pub y: Span,
    pub body: Option<Span>,
}

/// What a player's `x` and `y` are measured from.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Origin {
    #[default]
    #[serde(alias = "center")]
    Centre,
    /// With x toward its aim.
    Ball,
    /// The middle of his own, with x toward the ball.
    Goal,
}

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

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Number(pub f64);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let number = (value.abs() <= NUMBER_LIMIT).then_some(Self(value));
        number.ok_or_else(|| format!("{value} is not within ±{NUMBER_LIMIT}"))
    }
}

/// One value, or two between which it is drawn evenly.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "expected a number within ±1000, or two such as [-5, 5]")]
pub(super) enum Span {
    One(Number),
    Two(Number, Number),
}

impl Default for Span {
    fn default() -> Self {
        Self::One(Number(0.0))
    }
}

impl Span {
    fn ends(self) -> [f64; 2] {
        match self {
            Self::One(only) => [only.0; 2],
            Self::Two(first, second) => [first.0, second.0],
        }
    }

    pub fn draw(self, random: &mut Random) -> f64 {
        let [first, second] = self.ends();
        first + (second - first) * random.random::<f64>()
    }

    fn check(self, name: &str, least: f64, most: f64) -> Result<(), String> {
        self.ends().into_iter().try_for_each(|end| within(name, end, least, most))
    }
}

fn within(name: &str, value: impl Into<f64>, least: f64, most: f64) -> Result<(), String> {
    let value = value.into();
    let fits = (least..=most).contains(&value).then_some(());
    fits.ok_or_else(|| format!("`{name}` goes from {least} to {most}, not {value}"))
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

    /// The built-in scene of this name, or else the file.
    pub fn find(name: &str) -> Result<Self, Error> {
        match Self::built_in(name) {
            Some(scene) => Ok(scene),
            None if name.contains(['.', '/']) || Path::new(name).exists() => {
                let text = store::read_text(Path::new(name), FILE_LIMIT)?;
                Self::read(name, &text).map_err(|cause| Error::Setup(format!("{name}: {cause}")))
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
        let explain = |error: toml::de::Error| {
            let line = 1 + error.span().map_or(0, |span| text[..span.start].matches('\n').count());
            format!("line {line}: {}", error.message())
        };
        // First, since another version may have other keys.
        match toml::from_str::<Stamp>(&lower).map_err(explain)?.version {
            Some(VERSION) => {}
            Some(other) => return Err(format!("version {other}; this build reads {VERSION}")),
            None => return Err(format!("a scene starts with `version = {VERSION}`")),
        }
        let mut scene: Self = toml::from_str(&lower).map_err(explain)?;
        let comment = text.trim_start().lines().next().and_then(|line| line.strip_prefix('#'));
        (scene.name, scene.about) = (name.into(), comment.unwrap_or_default().trim().into());
        if let Some(other) = &scene.opposite {
            if scene.ball.is_some() || !scene.ours.is_empty() || !scene.theirs.is_empty() {
                return Err("a scene with `opposite` has no `ball`, `ours` or `theirs`".into());
            }
            let other = Self::built_in(other).ok_or_else(|| no_such_scene(other))?;
            (scene.ball, scene.ours, scene.theirs) = (other.ball, other.ours, other.theirs);
            scene.is_turned = !other.is_turned;
        }
        scene.check().map(|()| scene)
    }

    fn check(&self) -> Result<(), String> {
        within("cycles", self.cycles, 1.0, CYCLES_LIMIT.into())?;
        within("look", self.look, 1.0, LOOK_LIMIT.into())?;
        let ball = self.ball.as_ref().ok_or("a scene needs `ball` or `opposite`")?;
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
    format!("no scene is called `{name}`; there are {}", names.join(", "))
}
