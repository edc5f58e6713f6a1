//! The arguments that change the rules, as rcssserver takes them.

use crate::protocol::options::{OptionError, Options};

/// Flatten this into a command that takes `server::name=value`.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct RuleArguments {
    /// Rules, as on rcssserver: server::NAME=VALUE, player::NAME=VALUE or include=FILE
    #[arg(value_name = "RULE")]
    pub rules: Vec<String>,
}

impl RuleArguments {
    pub fn read(&self) -> Result<Options, OptionError> {
        Options::from_arguments(&self.rules)
    }
}

/// Drops the dashes that rcssserver allows before a rule, which would make it look like a flag.
pub(super) fn undash(argument: std::ffi::OsString) -> std::ffi::OsString {
    let bare = argument.to_str().map(|text| text.trim_start_matches('-'));
    match bare {
        Some(rule) if ["server::", "player::", "include="].iter().any(|s| rule.starts_with(s)) => {
            rule.into()
        }
        _ => argument,
    }
}
