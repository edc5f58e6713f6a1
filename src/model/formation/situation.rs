//! A team's set of formations, one for each situation.

use super::{Error, Formation};
use crate::store;
use std::path::{Path, PathBuf};
use std::sync::Arc;

macro_rules! situations {
    ($($situation:ident: $ours:literal $(, $helios:literal)*,)*) => {
        /// A state of play that has a formation of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Situation {
            $($situation,)*
        }

        impl Situation {
            pub const ALL: &[Self] = &[$(Self::$situation,)*];

            /// The files that can hold it, best first: our name, then helios-base's.
            pub fn file_names(self) -> &'static [&'static str] {
                match self {
                    $(Self::$situation => &[concat!($ours, ".conf") $(, concat!($helios, ".conf"))*],)*
                }
            }

            fn compiled_in(self) -> &'static str {
                match self {
                    $(Self::$situation => include_str!(concat!("../../../formations/", $ours, ".conf")),)*
                }
            }
        }
    };
}

situations! {
    KickOff: "kick-off", "before-kick-off",
    Attack: "attack", "offense-formation", "normal-formation",
    Defense: "defense", "defense-formation", "normal-formation",
    OurKickIn: "our-kick-in", "kickin-our-formation",
    TheirKickIn: "their-kick-in", "setplay-opp-formation",
    OurCorner: "our-corner", "kickin-our-formation",
    TheirCorner: "their-corner", "setplay-opp-formation",
    OurGoalKick: "our-goal-kick", "goal-kick-our",
    TheirGoalKick: "their-goal-kick", "goal-kick-opp",
    OurFreeKick: "our-free-kick", "setplay-our-formation",
    TheirFreeKick: "their-free-kick", "setplay-opp-formation",
    OurCatch: "our-catch", "goalie-catch-our",
    TheirCatch: "their-catch", "goalie-catch-opp",
}

/// One for each [`Situation`]. Cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Formations(Arc<[Formation]>);

impl Formations {
    /// Reads a folder in our layout or helios-base's. A situation without a file keeps our default.
    pub fn load(folder: &Path) -> Result<Self, Error> {
        let files = store::list(folder)?;
        for (file, meant) in files.iter().filter_map(|file| Some((file, misspelling_of(file)?))) {
            tracing::warn!("{} is not used; is it meant to be {meant}?", file.display());
        }
        let chosen = Situation::ALL.iter().map(|&situation| choose(situation, &files));
        let chosen = chosen.collect::<Result<Vec<_>, _>>()?;
        if chosen.iter().all(Option::is_none) {
            return Err(Error::Empty(folder.to_owned()));
        }
        Self::gather(|situation| chosen[situation as usize].map(Formation::load).transpose())
    }

    /// Asks for each situation's formation. One that is not given keeps our default.
    pub fn gather<E>(given: impl Fn(Situation) -> Result<Option<Formation>, E>) -> Result<Self, E> {
        let each = |&situation| Ok(given(situation)?.unwrap_or_else(|| default(situation)));
        Situation::ALL.iter().map(each).collect::<Result<_, _>>().map(Self)
    }

    pub fn get(&self, situation: Situation) -> &Formation {
        &self.0[situation as usize]
    }
}

impl Default for Formations {
    fn default() -> Self {
        Self(Situation::ALL.iter().copied().map(default).collect())
    }
}

fn default(situation: Situation) -> Formation {
    situation.compiled_in().parse().expect("the compiled-in formations are tested")
}

/// The name that this one misses by one slip, or by its ending alone.
pub(super) fn misspelling_of(file: &Path) -> Option<&'static str> {
    let name = file.file_name()?.to_str()?.to_ascii_lowercase();
    let mut known = Situation::ALL.iter().flat_map(|situation| situation.file_names()).copied();
    let is_close = |known: &&str| {
        strsim::damerau_levenshtein(&name, known) == 1
            || Path::new(&name).file_stem() == Path::new(known).file_stem()
    };
    known.find(is_close).filter(|&meant| name != meant && !file.with_file_name(meant).exists())
}

fn choose(situation: Situation, files: &[PathBuf]) -> Result<Option<&Path>, Error> {
    for name in situation.file_names() {
        let is_named =
            |file: &&PathBuf| file.file_name().is_some_and(|n| n.eq_ignore_ascii_case(name));
        let mut named = files.iter().filter(is_named);
        match (named.next(), named.next()) {
            (Some(one), Some(other)) => return Err(Error::Ambiguous(one.clone(), other.clone())),
            (Some(file), None) => return Ok(Some(file)),
            (None, _) => {}
        }
    }
    Ok(None)
}
