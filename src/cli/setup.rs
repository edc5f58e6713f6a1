//! The arguments that say how our team plays.

use std::path::PathBuf;

use crate::arena::Lineup;
use crate::model::{Budget, Setup, Variant};

/// How our team plays. Flatten this into a command that runs it.
#[derive(Clone, Debug, clap::Args)]
pub struct SetupArguments {
    /// How much it searches, and how many particles it keeps
    #[arg(long, value_enum, default_value_t)]
    pub budget: Budget,
    /// How a holder chooses between passing and dribbling
    #[arg(long, value_enum, default_value_t)]
    pub variant: Variant,
    /// A TOML file of parameters, merged over the defaults
    #[arg(long, value_name = "FILE")]
    pub parameters: Option<PathBuf>,
    /// A file from `lanner fit`, to use in place of the built-in models
    #[arg(long, value_name = "FILE")]
    pub models: Option<PathBuf>,
    /// A folder of formations, to use in place of those built in
    #[arg(short, long, value_name = "DIR")]
    pub formation: Option<PathBuf>,
    /// Leave out a task that this program adds to Lanner's; may be repeated
    #[arg(long, value_name = "TASK")]
    pub without: Vec<String>,
}

impl SetupArguments {
    pub fn lineup(&self) -> Lineup {
        let Self { budget, variant, parameters, models, formation, without } = self.clone();
        Lineup { build: None, parameters, models, formations: formation, budget, variant, without }
    }

    pub fn load(&self) -> anyhow::Result<Setup> {
        Ok(self.lineup().setup()?)
    }
}
