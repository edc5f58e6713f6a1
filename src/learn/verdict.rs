//! What a test on fresh seeds says of a change.

use crate::estimate::Estimate;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    NotSignificant,
    Worse,
    /// There was nothing to test.
    Unchanged,
}

impl Verdict {
    /// By the gain's 95% interval. A few results that all happen to be equal have no spread, and
    /// prove nothing.
    pub fn of(gain: &Estimate) -> Self {
        // So many equal signs in a row have a chance under 5%.
        const CONVINCING_RUN: usize = 6;
        match gain.interval {
            Some([low, high]) if low == high && gain.count < CONVINCING_RUN => Self::NotSignificant,
            Some([low, _]) if low > 0.0 => Self::Better,
            Some([_, high]) if high < 0.0 => Self::Worse,
            _ => Self::NotSignificant,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Better => "significantly better",
            Self::NotSignificant => "not significant",
            Self::Worse => "significantly worse",
            Self::Unchanged => "unchanged",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::estimate::Mean;

    #[test]
    fn only_an_interval_clear_of_zero_is_significant() {
        for (gains, verdict) in [
            (&[1.0, 2.0, 1.0, 2.0][..], Verdict::Better),
            (&[-1.0, -2.0, -1.0, -2.0], Verdict::Worse),
            (&[3.0, -1.0, 2.0, 0.0], Verdict::NotSignificant),
            (&[1.0, 1.0], Verdict::NotSignificant),
            (&[1.0], Verdict::NotSignificant),
            (&[1.0; 6], Verdict::Better),
        ] {
            assert_eq!(Verdict::of(&Mean::from_iter(gains.iter().copied()).estimate()), verdict);
        }
    }
}
