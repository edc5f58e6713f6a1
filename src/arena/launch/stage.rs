//! A server and its teams, from their start to the final score.

use super::server::Server;
use super::watch::Watch;
use super::{Group, Network, Ports, team, wait_until};
use crate::arena::{Error, Failure, Fixture, Played, Pulse};
use crate::game::{PlayerId, Side, TEAM_SIZE};
use crate::store::At;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How often a match in play is looked at.
const GLANCE: Duration = Duration::from_millis(250);

/// A running server and the teams admitted to it. Dropping it ends them all.
pub struct Stage<'a> {
    fixture: &'a Fixture<'a>,
    folder: &'a Path,
    pulse: Pulse<'a>,
    /// Left, then right.
    teams: Vec<Group>,
    server: Server,
    network: Network,
    log: BufReader<File>,
    watch: Watch,
}

impl<'a> Stage<'a> {
    /// Starts the server. Logs, and all that the processes print, go to `folder`.
    pub fn open(
        fixture: &'a Fixture,
        network: Network,
        folder: &'a Path,
        pulse: Pulse<'a>,
    ) -> Result<Self, Error> {
        let watch = Watch::new(fixture.conditions.options()?.server.synch_mode);
        let server = Server::start(fixture, &network, folder, pulse)?;
        let log = BufReader::new(File::open(server.log("rcl")).at(server.log("rcl"))?);
        Ok(Self { fixture, folder, pulse, teams: Vec::new(), server, network, log, watch })
    }

    pub fn ports(&self) -> Ports {
        self.server.ports
    }

    /// Starts a team and waits for its eleven players. Admit the left one first.
    pub fn admit(&mut self, side: Side) -> Result<(), Error> {
        assert_eq!(side.index(), self.teams.len(), "sides go by arrival");
        self.teams.push(Group::new(&self.folder.join(["left.txt", "right.txt"][side.index()]))?);
        let start = Instant::now();
        for (mut command, players) in
            team::commands(self.fixture, side, &self.network, self.ports())
        {
            self.teams[side.index()].spawn(&mut command)?;
            wait_until(self.pulse, || self.has_joined(side, players, start))?;
        }
        Ok(())
    }

    /// Waits for the server to end the match.
    pub fn play_out(mut self) -> Result<Played, Error> {
        let mut last_news = Instant::now();
        loop {
            let is_running = self.server.group.is_running()?;
            for team in &mut self.teams {
                team.is_running()?;
            }
            if self.follow()? {
                last_news = Instant::now();
            }
            if let Some((id, time)) = self.watch.lost {
                return Err(self.loss(id, time));
            }
            let time = self.watch.time;
            match is_running {
                false if self.watch.is_over => return self.finish(),
                false => return Err(self.server.failure(&format!("quit at cycle {time}"))),
                true if self.has_timed_out(last_news) => {
                    return Err(self.server.failure(&format!("stalled at cycle {time}")));
                }
                true => (self.pulse)(time)?,
            }
            std::thread::sleep(GLANCE);
        }
    }

    /// For those who run the play themselves: fails if a player or the server has dropped out.
    pub fn check(&mut self) -> Result<(), Error> {
        self.follow()?;
        match self.watch.lost {
            Some((id, time)) => Err(self.loss(id, time)),
            None if self.server.group.is_running()? => Ok(()),
            None => Err(self.server.failure(&format!("quit at cycle {}", self.watch.time))),
        }
    }

    pub fn loss(&self, id: PlayerId, time: u32) -> Error {
        self.failure(id.side, format!("lost player {} at cycle {time}", id.number))
    }

    /// If one is kept.
    pub fn game_log(&self) -> Option<PathBuf> {
        self.fixture.conditions.keep_logs.then(|| self.server.log("rcg"))
    }

    fn has_joined(&mut self, side: Side, players: usize, start: Instant) -> Result<bool, Error> {
        let is_running = self.teams[side.index()].is_running()?;
        self.follow()?;
        let joined = self.watch.joined(side);
        if joined >= players {
            return Ok(true);
        }
        if !self.server.group.is_running()? {
            return Err(self.server.failure("quit before the kick-off"));
        }
        if is_running && !self.has_timed_out(start) {
            return Ok(false);
        }
        let end = if is_running { "time ran out" } else { "it quit" };
        let hint =
            if joined == 0 && side == Side::Right { " (is its name the left team's?)" } else { "" };
        Err(self.failure(
            side,
            format!("failed to start: {end} with {joined} of {TEAM_SIZE} players in{hint}"),
        ))
    }

    fn has_timed_out(&self, since: Instant) -> bool {
        since.elapsed().as_secs() >= self.fixture.conditions.timeout
    }

    fn follow(&mut self) -> Result<bool, Error> {
        Ok(self.watch.follow(&mut self.log).at(self.server.log("rcl"))?)
    }

    fn failure(&self, side: Side, cause: String) -> Error {
        let culprit = self.fixture.entrants[side.index()].to_string();
        Failure { culprit, cause, evidence: Some(self.teams[side.index()].output().into()) }.into()
    }

    fn finish(mut self) -> Result<Played, Error> {
        Ok(Played {
            teams: [0, 1].map(|side| self.watch.teams[side].clone()),
            goals: self.server.score()?,
            cycles: self.watch.time,
            signature: self.watch.signature(),
            usage: [0, 1].map(|side| self.teams[side].stop()),
            server_usage: self.server.group.stop(),
            log: self.game_log(),
            tally: self.watch.tally,
        })
    }
}
