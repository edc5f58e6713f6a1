//! The arguments that say where matches and drills are played.

use super::rules::RuleArguments;
use crate::arena::slurm::Cluster;
use crate::arena::{Conditions, Error, ServerKind};
use clap::value_parser;
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ServerArguments {
    /// Play on this rcssserver, or with `serve` on `lanner serve`
    #[arg(long, value_name = "PATH", help_heading = "Servers")]
    server: Option<PathBuf>,
    /// Use this port and the next two, one server at a time, instead of free ones
    #[arg(long, value_parser = value_parser!(u16).range(1..=65533), help_heading = "Servers")]
    port: Option<u16>,
    /// How long a team may take to join, or a server stay silent [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..), help_heading = "Servers")]
    pub timeout: Option<u64>,
}

impl ServerArguments {
    pub fn conditions(&self, rules: &RuleArguments) -> Result<Conditions, Error> {
        let server = self.server.as_deref().map(ServerKind::find).transpose()?;
        let usual = Conditions::new(server, &rules.rules)?;
        Ok(Conditions { port: self.port, timeout: self.timeout.unwrap_or(usual.timeout), ..usual })
    }
}

#[derive(clap::Args)]
pub struct ClusterArguments {
    /// Episodes or matches at a time on this machine [default: one a core]
    #[arg(long, value_name = "N", help_heading = "Running")]
    pub jobs: Option<NonZeroUsize>,
    /// Play on Slurm, as job arrays of N tasks
    #[arg(long, value_name = "N", help_heading = "Running")]
    slurm: Option<NonZeroUsize>,
    /// An option for sbatch, such as --sbatch=--cpus-per-task=4
    #[arg(
        long,
        value_name = "OPTION",
        requires = "slurm",
        allow_hyphen_values = true,
        help_heading = "Running"
    )]
    sbatch: Vec<String>,
}

impl ClusterArguments {
    pub fn cluster(&self) -> Option<Cluster<'_>> {
        self.slurm.map(|tasks| Cluster { tasks: tasks.get(), options: &self.sbatch })
    }
}
