//! `lanner team`

use std::ffi::OsString;

use anyhow::Context;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::Reported;
use super::agent::AgentArguments;
use crate::game::TEAM_SIZE;
use crate::net::team::Roster;
use crate::net::{Interrupt, block_on};

const EXAMPLES: &str = "\
Examples:
  lanner team
  lanner team -h localhost -p 6000 -t Rival --budget fast";

#[derive(Args)]
#[command(after_help = EXAMPLES, args_override_self = true)]
pub struct Arguments {
    /// The server's port for players
    #[arg(short, long, default_value_t = 6000, value_parser = value_parser!(u16).range(1..))]
    port: u16,
    /// Its port for online coaches [default: the players' port + 2]
    #[arg(short = 'P', long, value_name = "PORT", value_parser = value_parser!(u16).range(1..))]
    coach_port: Option<u16>,
    /// How many players, goalie included
    #[arg(short, long, default_value_t = TEAM_SIZE as u8, value_parser = value_parser!(u8).range(1..=TEAM_SIZE as i64))]
    number: u8,
    /// Leave the coach out
    #[arg(short = 'C', long)]
    without_coach: bool,
    #[command(flatten)]
    passed_on: PassedOn,
}

/// The [`AgentArguments`] that the user gave, as words again.
struct PassedOn(Vec<OsString>);

impl Args for PassedOn {
    fn augment_args(command: Command) -> Command {
        AgentArguments::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        AgentArguments::augment_args_for_update(command)
    }
}

impl FromArgMatches for PassedOn {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut words = vec!["--verbose".into(); matches.get_count("verbose").into()];
        for option in Self::augment_args(Command::default()).get_arguments() {
            let (id, Some(name)) = (option.get_id().as_str(), option.get_long()) else { continue };
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            for value in matches.get_raw(id).into_iter().flatten() {
                let word = words.push_mut(OsString::from(format!("--{name}")));
                if option.get_action().takes_values() {
                    word.extend(["=".as_ref(), value]);
                }
            }
        }
        Ok(Self(words))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|update| *self = update)
    }
}

pub fn run(arguments: Arguments) -> anyhow::Result<()> {
    let Arguments { port, coach_port, number, without_coach, passed_on } = arguments;
    let coach_port = || coach_port.or(port.checked_add(2)).context("give the coach's port with -P");
    let coach_port = (!without_coach).then(coach_port).transpose()?;
    let roster = Roster { players: number.into(), port, coach_port, options: passed_on.0 };
    let program = std::env::current_exe()?;
    let went_well = block_on(async {
        let mut interrupt = Interrupt::catch()?;
        roster.field(&program, interrupt.received()).await
    })?
    .with_context(|| format!("cannot run {}", program.display()))?;
    if went_well { Ok(()) } else { Err(Reported.into()) }
}
