//! What all matches of a run have in common.

use super::{Error, Signature};
use crate::game::{ParameterTable, ParameterValue};
use crate::protocol::options::Options;
use crate::sim;
use crate::store::At;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The user's rules come after these. A draw stays a draw unless they say otherwise.
const HOUSE_RULES: [&str; 4] = [
    "server::nr_extra_halfs=0",
    "server::penalty_shoot_outs=false",
    "server::synch_mode=true",
    "server::game_over_wait=1",
];

/// Options that start like this would undo how a server is run and watched.
const RESERVED: [&str; 10] = [
    "port=",
    "coach_port=",
    "olcoach_port=",
    "connect_wait=",
    "team_l_start=",
    "team_r_start=",
    "text_log",
    "game_log",
    "fixed_teamname",
    "coach=",
];

/// A server that runs as a process of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ServerKind {
    /// `lanner serve`.
    Serve,
    Rcssserver(PathBuf),
}

impl ServerKind {
    /// Reads `serve`, a path, or a bare name, which is looked up as a shell would.
    pub fn find(path: &Path) -> Result<Self, Error> {
        if path.as_os_str() == "serve" {
            return Ok(Self::Serve);
        }
        let folders =
            std::env::var_os("PATH").filter(|_| path.components().count() == 1).unwrap_or_default();
        let on_path = std::env::split_paths(&folders).map(|folder| folder.join(path));
        let found = std::iter::once(path.to_owned()).chain(on_path).find(|path| path.is_file());
        let missing = || Error::Setup(format!("--server: no program {}", path.display()));
        Ok(Self::Rcssserver(std::path::absolute(found.ok_or_else(missing)?).at(path)?))
    }
}

/// The server, the rules, and what is kept of each match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    /// Without one, Lanner plays Lanner in this process, and other teams play on `lanner serve`.
    pub server: Option<ServerKind>,
    /// Each rule that differs from rcssserver's default, as it would take it.
    pub rules: Vec<String>,
    /// The players' port on the machine's own network, instead of a free one.
    pub port: Option<u16>,
    /// The seconds that a team may take to join, and a server to answer.
    pub timeout: u64,
    pub keep_logs: bool,
    /// The folder for the recordings of Lanner's agents. A series makes one in it for each match.
    #[serde(default)]
    pub record: Option<PathBuf>,
}

impl Conditions {
    /// Takes `server::name=value`, `player::name=value` and `include=FILE`.
    pub fn new(server: Option<ServerKind>, arguments: &[impl AsRef<str>]) -> Result<Self, Error> {
        let all = HOUSE_RULES.into_iter().chain(arguments.iter().map(AsRef::as_ref));
        let options = Options::from_arguments(&all.collect::<Vec<_>>())?;
        let mut rules = changes("server", &options.server);
        let is_reserved =
            |rule: &&String| RESERVED.iter().any(|r| rule["server::".len()..].starts_with(r));
        if let Some(rule) = rules.iter().find(is_reserved) {
            return Err(Error::Setup(format!(
                "`{rule}` cannot be set: a match arranges its own ports, teams, referee and logs"
            )));
        }
        if !matches!(server, Some(ServerKind::Rcssserver(_))) {
            sim::check_options(&options.server, &options.player)?;
        }
        let clock = &options.server;
        if clock.half_cycles() <= 0 || clock.nr_normal_halfs < 0 || clock.simulator_step <= 0 {
            let cause = "the match would never end: half_time and simulator_step must be positive, \
                         and nr_normal_halfs not negative";
            return Err(Error::Setup(cause.into()));
        }
        rules.extend(changes("player", &options.player));
        Ok(Self { server, rules, port: None, timeout: 60, keep_logs: false, record: None })
    }

    /// Adds the rules and the server.
    pub fn sign(&self, signature: &mut Signature) -> Result<(), Error> {
        signature.add(self.rules.concat().as_bytes());
        match &self.server {
            Some(ServerKind::Rcssserver(path)) => signature.add(&std::fs::read(path).at(path)?),
            Some(ServerKind::Serve) => signature.add(b"serve"),
            None => {}
        }
        Ok(())
    }

    pub fn options(&self) -> Result<Options, Error> {
        Ok(Options::from_arguments(&self.rules)?)
    }
}

fn changes<T: ParameterTable + Default>(group: &str, table: &T) -> Vec<String> {
    let defaults = T::default();
    let pairs = table.entries().into_iter().zip(defaults.entries());
    let write = |((name, value), _)| match value {
        ParameterValue::Switch(value) => format!("{group}::{name}={value}"),
        ParameterValue::Whole(value) => format!("{group}::{name}={value}"),
        ParameterValue::Real(value) => format!("{group}::{name}={value}"),
        ParameterValue::Text(text) => format!("{group}::{name}='{}'", text.replace('\'', "\\'")),
    };
    pairs.filter(|(entry, default)| entry != default).map(write).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_rules_override_the_house_rules() {
        let rules =
            ["server::penalty_shoot_outs=on", "server::keepaway_log_dir=it's", "player::pt_max=3"];
        let Options { server, player } = Conditions::new(None, &rules).unwrap().options().unwrap();
        assert_eq!((server.penalty_shoot_outs, server.nr_extra_halfs, player.pt_max), (true, 0, 3));
        assert_eq!(server.keepaway_log_dir, "it's");
    }

    #[test]
    fn a_rule_that_would_break_the_match_is_refused() {
        for rule in ["server::port=7000", "server::text_logging=off", "server::half_time=-1"] {
            assert!(matches!(Conditions::new(None, &[rule]), Err(Error::Setup(_))), "{rule}");
        }
    }
}
