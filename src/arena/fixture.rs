//! One match to be played, and the choice of how to play it.

use super::launch::{self, LEAGUE_PORT, Network, Stage};
use super::{Conditions, Entrant, Error, Played, Pulse, ServerKind, local};
use crate::game::Side;
use crate::protocol::log::discard_if_useless;
use crate::store::{self, At};
use std::path::Path;

/// A disk that cannot take this many bytes counts as full.
const ROOM_FOR_LOGS: usize = 1 << 18;

/// Two sides, a seed and the conditions under which they meet.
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
    /// Plays in this process if both sides are this build and no server is named.
    pub fn play(&self, pulse: Pulse) -> Result<Played, Error> {
        self.play_in_public(pulse, &|_| {})
    }

    /// Tells `announce` where the game log is being written, before the kick-off.
    pub fn play_in_public(&self, pulse: Pulse, announce: &dyn Fn(&Path)) -> Result<Played, Error> {
        match (self.entrants.map(Entrant::this_build), &self.conditions.server) {
            ([Some(left), Some(right)], None) => local::play(self, [left, right], pulse, announce),
            _ => self.on_server(|network, folder| {
                let mut stage = Stage::open(self, network, folder, pulse)?;
                stage.game_log().iter().for_each(|log| announce(log));
                Side::BOTH.into_iter().try_for_each(|side| stage.admit(side))?;
                stage.play_out()
            }),
        }
    }

    /// Whether both sides are Lanner on our own server, which can then repeat a match by seed.
    pub fn is_lockstep(&self) -> bool {
        self.entrants.iter().all(|entrant| entrant.lineup().is_some())
            && !matches!(self.conditions.server, Some(ServerKind::Rcssserver(_)))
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

    /// Lends `play` a network and a new folder, which is kept if logs are wanted or someone failed.
    pub(super) fn on_server<T>(
        &self,
        play: impl FnOnce(Network, &Path) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let network = self.network()?;
        let folder = store::create_unused_folder(self.out, &self.name)?;
        let result = play(network, &folder);
        if matches!(result, Err(Error::Failed(_))) {
            // A match is followed through its log, so a full disk looks like a breakdown.
            store::check_room(&folder, ROOM_FOR_LOGS).inspect_err(|_| {
                for kind in ["rcg", "rcl"] {
                    discard_if_useless(&launch::log_in(&folder, kind));
                }
            })?;
        }
        if !(self.conditions.keep_logs || matches!(result, Err(Error::Failed(_)))) {
            std::fs::remove_dir_all(&folder).at(&folder)?;
        }
        result
    }
}
