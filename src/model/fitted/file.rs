//! Models as they are stored: by name, so that a build with more features still reads them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Additive, Feature, Fitted, Forecast, KNOTS, Models};
use crate::complaint::{nearest, tamed};

/// No fit comes near this, and no sum of such numbers overflows.
const TALLEST: f32 = 1000.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Form {
    models: BTreeMap<String, FittedForm>,
}

#[derive(Serialize, Deserialize)]
struct FittedForm {
    evidence: u64,
    curves: BTreeMap<String, Curve>,
}

#[derive(Serialize, Deserialize)]
struct Curve {
    range: [f32; 2],
    heights: [f32; KNOTS],
}

impl From<Models> for Form {
    fn from(models: Models) -> Self {
        let store = |forecast: Forecast| {
            let Fitted { model, evidence } = &models[forecast];
            let curves =
                forecast.features().iter().zip(&model.curves).map(|(feature, &heights)| {
                    (feature.name.to_owned(), Curve { range: feature.range, heights })
                });
            (
                forecast.name().to_owned(),
                FittedForm { evidence: *evidence, curves: curves.collect() },
            )
        };
        Self { models: Forecast::ALL.map(store).into() }
    }
}

impl TryFrom<Form> for Models {
    type Error = String;

    fn try_from(mut form: Form) -> Result<Self, String> {
        let mut models = Self::unfitted();
        for forecast in Forecast::ALL {
            let name = forecast.name();
            let stored =
                form.models.remove(name).ok_or(format!("the model `{name}` is missing"))?;
            models[forecast] =
                stored.restore(forecast.features()).map_err(|flaw| format!("`{name}`: {flaw}"))?;
        }
        match form.models.keys().next() {
            Some(name) => Err(format!("this build has no model `{}`", tamed(name))),
            None => Ok(models),
        }
    }
}

impl FittedForm {
    /// A feature without a curve has no effect.
    fn restore(self, features: &[Feature]) -> Result<Fitted, String> {
        let mut curves = vec![[0.0; KNOTS]; features.len()];
        for (name, Curve { range, heights }) in self.curves {
            let known = |feature: &Feature| feature.name == name && feature.range == range;
            let index = features.iter().position(known).ok_or_else(|| {
                let near = nearest(&name, features.iter().map(|feature| feature.name));
                let hint =
                    if near == name { String::new() } else { format!("; the nearest is `{near}`") };
                let (name, [from, to]) = (tamed(&name), range);
                format!("this build has no feature `{name}` from {from} to {to}{hint}")
            })?;
            if heights.iter().any(|height| height.abs() > TALLEST) {
                return Err(format!("the heights of `{name}` must be within ±{TALLEST}"));
            }
            curves[index] = heights;
        }
        Ok(Fitted { model: Additive { curves }, evidence: self.evidence })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_models_survive_a_file_and_flaws_are_named() {
        let text = serde_json::to_string(&Models::default()).unwrap();
        assert_eq!(serde_json::from_str::<Models>(&text).unwrap(), Models::default());
        for (from, to, complaint) in [
            ("\"tackle\"", "\"tickle\"", "the model `tackle` is missing"),
            ("\"hand_set\"", "\"hand\"", "`pass`: this build has no feature `hand`"),
            ("\"hand_set\"", "\"hand_sat\"", "the nearest is `hand_set`"),
        ] {
            let error = serde_json::from_str::<Models>(&text.replace(from, to)).unwrap_err();
            assert!(error.to_string().contains(complaint), "{error}");
        }
    }
}
