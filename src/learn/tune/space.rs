//! The parameters under search, as coordinates from 0 to 1.

use crate::arena::Error;
use crate::model::Parameters;
use crate::model::parameters::Entry;

/// A default that is nearer than this to the bottom of its range has the range bent round it, so
/// that small numbers get small steps.
const LOWEST_DEFAULT: f64 = 0.3;
const MOST_BEND: f64 = 3.0;

pub struct Space {
    pub start: Parameters,
    axes: Vec<Axis>,
}

struct Axis {
    /// In the parameter table.
    index: usize,
    name: &'static str,
    low: f64,
    high: f64,
    /// The share of the range is the coordinate to this power.
    bend: f64,
}

impl Space {
    /// Each task is a section, one parameter's full name, or `all`.
    pub fn new(start: Parameters, tasks: &[String]) -> Result<Self, Error> {
        let mut defaults = Parameters::default();
        let entries = defaults.entries();
        let covers = |task: &str, name: &str| ["all", name, section(name)].contains(&task);
        if let Some(task) = tasks.iter().find(|task| !entries.iter().any(|e| covers(task, e.name)))
        {
            let mut sections: Vec<_> = entries.iter().map(|entry| section(entry.name)).collect();
            sections.dedup();
            return Err(Error::Setup(format!(
                "no task is called `{task}`; name one of {}, or all, or a parameter from \
                 `lanner parameters` as SECTION.KEY",
                sections.join(", ")
            )));
        }
        let chosen = entries.iter().enumerate();
        let chosen = chosen.filter(|(_, entry)| tasks.iter().any(|task| covers(task, entry.name)));
        Ok(Self { start, axes: chosen.map(|(index, entry)| Axis::new(index, entry)).collect() })
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.axes.iter().map(|axis| axis.name)
    }

    pub fn start_values(&self) -> Vec<f64> {
        let mut start = self.start.clone();
        let entries = start.entries();
        self.axes.iter().map(|axis| *entries[axis.index].value).collect()
    }

    pub fn origin(&self) -> Vec<f64> {
        let place = |(axis, value): (&Axis, f64)| libm::pow(axis.share(value), 1.0 / axis.bend);
        self.axes.iter().zip(self.start_values()).map(place).collect()
    }

    /// To three significant digits.
    pub fn values(&self, point: &[f64]) -> Vec<f64> {
        let value = |(axis, &at): (&Axis, &f64)| {
            let exact = axis.low + (axis.high - axis.low) * libm::pow(at, axis.bend);
            format!("{exact:.2e}").parse().unwrap_or(exact).clamp(axis.low, axis.high)
        };
        self.axes.iter().zip(point).map(value).collect()
    }

    /// A parameter file: the start with these values, less what is as by default.
    pub fn file(&self, values: &[f64]) -> String {
        let mut parameters = self.start.clone();
        let mut entries = parameters.entries();
        for (axis, &value) in self.axes.iter().zip(values) {
            *entries[axis.index].value = value;
        }
        parameters.changes_to_toml()
    }
}

impl Axis {
    fn new(index: usize, default: &Entry) -> Self {
        let (&low, &high) = (default.range.start(), default.range.end());
        let straight = Self { index, name: default.name, low, high, bend: 1.0 };
        let bend = libm::log(straight.share(*default.value)) / libm::log(LOWEST_DEFAULT);
        Self { bend: bend.clamp(1.0, MOST_BEND), ..straight }
    }

    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }
}

pub fn section(name: &str) -> &str {
    name.split_once('.').map_or(name, |(section, _)| section)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_parameter_comes_back_from_its_coordinate_and_stays_in_range() {
        let space = Space::new(Parameters::default(), &["all".into()]).unwrap();
        let starts = space.start_values();
        for (back, value) in space.values(&space.origin()).iter().zip(&starts) {
            assert!((back - value).abs() <= 0.005 * value.abs() + 1e-12, "{back} for {value}");
        }
        for corner in [0.0, 1.0] {
            for (name, value) in space.names().zip(space.values(&vec![corner; starts.len()])) {
                Parameters::default().set(name, value).unwrap();
            }
        }
    }
}
