//! Starts rcssserver or `lanner serve` for one match.

use super::{Group, Network, Ports, wait_until};
use crate::arena::{Error, Failure, Fixture, Pulse, ServerKind};
use crate::store::At;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Instant, SystemTime};

const LOG_NAME: &str = "match";

pub struct Server {
    pub group: Group,
    pub ports: Ports,
    folder: PathBuf,
    /// rcssserver reads and writes settings in its home, which must not be the user's.
    _home: tempfile::TempDir,
}

impl Server {
    /// Returns once it listens. It writes its logs in `folder`.
    pub fn start(
        fixture: &Fixture,
        network: &Network,
        folder: &Path,
        pulse: Pulse,
    ) -> Result<Self, Error> {
        let home = tempfile::tempdir().at(std::env::temp_dir())?;
        let _turn = take_turn(pulse)?;
        let ports = network.choose_ports()?;
        let group = Group::new(&folder.join("server.txt"))?;
        let mut command = command(fixture, network, ports);
        group.spawn(
            command.current_dir(folder).env("HOME", home.path()).env("RCSS_CONF_DIR", home.path()),
        )?;
        let mut server = Self { group, ports, folder: folder.into(), _home: home };

        let start = Instant::now();
        wait_until(pulse, || {
            if !server.group.is_running()?
                || start.elapsed().as_secs() >= fixture.conditions.timeout
            {
                return Err(server.failure("did not start"));
            }
            let bound = network.ports_in_use()?;
            Ok(bound.contains(&ports.player)
                && bound.contains(&ports.coach)
                && server.log("rcl").exists())
        })?;
        if matches!(fixture.conditions.server, Some(ServerKind::Rcssserver(_))) {
            // Its seed is the second in which it started, so the next must start in another.
            let second = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            let seed = second();
            wait_until(pulse, || Ok(second() != seed))?;
        }
        Ok(server)
    }

    pub fn log(&self, extension: &str) -> PathBuf {
        log_in(&self.folder, extension)
    }

    /// From the last line that it prints.
    pub fn score(&self) -> Result<[u32; 2], Error> {
        let output = std::fs::read(self.group.output()).at(self.group.output())?;
        let read = |line: &str| {
            let (left, right) = line.trim().strip_prefix("Score: ")?.split_once(" - ")?;
            Some([left.parse().ok()?, right.parse().ok()?])
        };
        let score = String::from_utf8_lossy(&output).lines().rev().find_map(read);
        score.ok_or_else(|| self.failure("ended without a score"))
    }

    pub fn failure(&self, cause: &str) -> Error {
        let evidence = Some(self.group.output().into());
        Failure { culprit: "the server".into(), cause: cause.into(), evidence }.into()
    }
}

pub fn log_in(folder: &Path, extension: &str) -> PathBuf {
    folder.join(LOG_NAME).with_extension(extension)
}

/// One server starts at a time, over all of this user's series, so no two choose the same ports.
fn take_turn(pulse: Pulse) -> Result<File, Error> {
    let name = format!("lanner-{}.lock", rustix::process::getuid().as_raw());
    let path = std::env::temp_dir().join(name);
    let lock = File::options().create(true).append(true).open(&path).at(&path)?;
    wait_until(pulse, || match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(false),
        locked => Ok(locked.map(|()| true).map_err(std::io::Error::from).at(&path)?),
    })?;
    Ok(lock)
}

fn command(fixture: &Fixture, network: &Network, ports: Ports) -> Command {
    let mut command;
    if let Some(ServerKind::Rcssserver(program)) = &fixture.conditions.server {
        command = network.command(program);
        // The seed can at least choose the player types.
        command.arg(format!("player::random_seed={}", fixture.seed % (1 << 31)));
    } else {
        command = network.command(fixture.program);
        command.args(["serve", "--seed", &fixture.seed.to_string()]);
        if fixture.is_lockstep() {
            // One late answer on a busy machine would make it another match.
            command.args(["--lockstep", "--answer-wait=10000"]);
        }
    }
    let arranged = [
        format!("port={}", ports.player),
        format!("coach_port={}", ports.trainer),
        format!("olcoach_port={}", ports.coach),
        "auto_mode=true".into(),
        // No kick-off without all 22.
        format!("connect_wait={}", i32::MAX),
        format!("game_logging={}", fixture.conditions.keep_logs),
        "game_log_fixed=true".into(),
        format!("game_log_fixed_name={LOG_NAME}"),
        "text_log_fixed=true".into(),
        format!("text_log_fixed_name={LOG_NAME}"),
    ];
    command.args(&fixture.conditions.rules).args(arranged.map(|rule| format!("server::{rule}")));
    command
}
