//! One match to be played, and the choice of how to play it.

use super::launch::{LEAGUE_PORT, Network, Stage};
use super::{Conditions, Entrant, Error, Lineup, Played, Pulse, local};
use crate::game::Side;
use crate::store::{self, At};
use std::path::Path;

#[derive(Clone, Debug)]
pub struct Fixture<'a> {
    /// Left, then right.
    pub entrants: [&'a Entrant; 2],
    pub seed: u64,
    pub conditions: &'a Conditions,
    /// This build of `lanner`.
    pub program: &'a Path,
    /// Where logs go.
    pub out: &'a Path,
    /// What they are called; a number is added rather than overwrite any.
    pub name: String,
}

impl Fixture<'_> {
    pub fn play(&self, pulse: Pulse) -> Result<Played, Error> {
        match (self.lineups(), &self.conditions.server) {
            (Some(lineups), None) if lineups.iter().all(|lineup| lineup.build.is_none()) => {
                local::play(self, lineups, pulse)
            }
            _ => self.play_on_server(pulse),
        }
    }

    /// If both sides are Lanner.
    pub fn lineups(&self) -> Option<[&Lineup; 2]> {
        Some([self.entrants[0].lineup()?, self.entrants[1].lineup()?])
    }

    /// For those that let us choose.
    pub fn team_name(&self, side: Side) -> String {
        let stem = if self.entrants[side.index()].lineup().is_some() { "Lanner" } else { "Team" };
        format!("{stem}_{}", side.letter().to_ascii_uppercase())
    }

    /// Its own if a team needs that.
    pub fn network(&self) -> Result<Network, Error> {
        let stubborn = self.entrants.iter().find(|entrant| entrant.knows_only_port_6000());
        match (stubborn, self.conditions.port) {
            (Some(_), None) => Network::private(),
            // It would join whichever server is on that port.
            (Some(entrant), Some(port)) if port != LEAGUE_PORT => {
                Err(Error::Setup(format!("{entrant} only knows port {LEAGUE_PORT}, not {port}")))
            }
            (_, port) => Ok(Network::Shared(port)),
        }
    }

    fn play_on_server(&self, pulse: Pulse) -> Result<Played, Error> {
        let network = self.network()?;
        let folder = store::create_unused_folder(self.out, &self.name)?;
        let result = Stage::open(self, network, &folder, pulse).and_then(|mut stage| {
            Side::BOTH.into_iter().try_for_each(|side| stage.admit(side))?;
            stage.play_out()
        });
        if !(self.conditions.keep_logs || matches!(result, Err(Error::Failed(_)))) {
            std::fs::remove_dir_all(&folder).at(&folder)?;
        }
        result
    }
}
