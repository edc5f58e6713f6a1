//! What the tracker assumes of people and of the detector.

use super::Pruning;

/// The defaults are for a fixed camera over walking people.
#[derive(Clone, Copy, Debug, PartialEq, clap::Args)]
#[command(next_help_heading = "The filter")]
pub struct Settings {
    /// How many sets of people are kept
    #[arg(long, value_name = "N", default_value_t = DEFAULT.particles)]
    pub particles: usize,
    /// The deviation of a detection across the line of sight
    #[arg(long, value_name = "METRES", default_value_t = DEFAULT.noise)]
    pub noise: f64,
    /// The chance in a frame of detecting someone in plain sight
    #[arg(long, value_name = "CHANCE", default_value_t = DEFAULT.recall)]
    pub recall: f64,
    /// False detections in a frame, on a square metre where they gather
    #[arg(long, value_name = "DENSITY", default_value_t = DEFAULT.clutter)]
    pub clutter: f64,
    /// Newcomers in a frame, on a square metre
    #[arg(long, value_name = "DENSITY", default_value_t = DEFAULT.births)]
    pub births: f64,
    /// How often in a second someone in view vanishes for good
    #[arg(long, value_name = "RATE", default_value_t = DEFAULT.deaths)]
    pub deaths: f64,
    /// People's typical speed along one axis, in metres a second
    #[arg(long, default_value_t = DEFAULT.speed)]
    pub speed: f64,
    /// How long they keep a course
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT.persistence)]
    pub persistence: f64,
    /// How long someone out of view is remembered, on average
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT.memory)]
    pub memory: f64,
    /// Report an identity that more than this share of the particles hold
    #[arg(long, value_name = "SHARE", default_value_t = DEFAULT.report)]
    pub report: f64,
    /// Which terms of the likelihood are summed
    #[arg(long, value_enum, default_value_t = DEFAULT.pruning)]
    pub pruning: Pruning,
    /// Also work out exact likelihoods, and report what pruning saves and loses
    #[arg(long)]
    pub audit: bool,
}

const DEFAULT: Settings = Settings {
    particles: 128,
    noise: 0.12,
    recall: 0.9,
    clutter: 0.1,
    births: 0.0005,
    deaths: 0.02,
    speed: 0.8,
    persistence: 4.0,
    memory: 2.0,
    report: 0.4,
    pruning: Pruning::Ranked,
    audit: false,
};

impl Default for Settings {
    fn default() -> Self {
        DEFAULT
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{name} is {value}, and must be from {low} to {high}")]
pub struct OutOfRange {
    name: &'static str,
    value: f64,
    low: f64,
    high: f64,
}

impl OutOfRange {
    pub fn check(name: &'static str, value: f64, low: f64, high: f64) -> Result<(), Self> {
        if (low..=high).contains(&value) { Ok(()) } else { Err(Self { name, value, low, high }) }
    }
}

impl Settings {
    /// For a robot among people, who stroll and turn more than in a street, and who mostly come
    /// back when they leave its view.
    pub const ROBOT: Self =
        Self { births: 0.0001, speed: 0.7, persistence: 3.0, memory: 60.0, ..DEFAULT };

    pub fn check(&self) -> Result<(), OutOfRange> {
        OutOfRange::check("particles", self.particles as f64, 1.0, 16384.0)?;
        OutOfRange::check("noise", self.noise, 0.001, 100.0)?;
        OutOfRange::check("recall", self.recall, 0.01, 0.999)?;
        OutOfRange::check("clutter", self.clutter, 1e-9, 100.0)?;
        OutOfRange::check("births", self.births, 1e-9, 100.0)?;
        OutOfRange::check("deaths", self.deaths, 0.0, 100.0)?;
        OutOfRange::check("speed", self.speed, 0.001, 100.0)?;
        OutOfRange::check("persistence", self.persistence, 0.01, 1000.0)?;
        OutOfRange::check("memory", self.memory, 0.01, 3600.0)?;
        OutOfRange::check("report", self.report, 0.0, 0.999)
    }
}
