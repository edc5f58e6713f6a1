//! A whole team, one process an agent.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tokio::net::unix::pipe;
use tokio::time::sleep;

/// How often the agents are looked at.
const POLL: Duration = Duration::from_millis(50);
/// rcssserver learns of a death when it next writes to the player, in synchronous mode up to
/// 1.25 s later. One who reconnects before then is sent everything twice for the rest of the match.
const RESTART_AFTER: Duration = Duration::from_millis(1500);
const MOST_RESTARTS: u32 = 10;
/// How long agents have to leave before they are killed.
const GRACE: Duration = Duration::from_secs(5);
/// The status of an agent who has said why he cannot go on. A restart would not help him.
const GAVE_UP: i32 = 1;

/// Who is to be started, and how.
#[derive(Clone, Debug)]
pub struct Roster {
    /// Goalie included.
    pub players: usize,
    pub port: u16,
    /// `None` for no coach.
    pub coach_port: Option<u16>,
    /// For every agent, as `lanner player` and `lanner coach` take them.
    pub options: Vec<OsString>,
}

impl Roster {
    /// Each agent's arguments. Start one only when the one before has joined: shirts go by
    /// arrival, and a coach may only follow a player.
    pub fn agents(&self) -> impl Iterator<Item = Vec<OsString>> {
        let players = (0..self.players).map(|index| ("player", self.port, index == 0));
        let coach = self.coach_port.map(|port| ("coach", port, false));
        players.chain(coach).map(|(role, port, goalie)| {
            let mut arguments = vec![role.into(), format!("--port={port}").into()];
            arguments.extend(goalie.then(|| "--goalie".into()));
            arguments.extend_from_slice(&self.options);
            arguments
        })
    }

    /// Runs the agents as processes of `program` until all have ended or `stop` completes, and
    /// restarts players who die. False if an agent failed for good; he or this has logged why.
    pub async fn field(&self, program: &Path, stop: impl Future<Output = ()>) -> io::Result<bool> {
        let mut team = Team { program, agents: Vec::new() };
        let outcome = tokio::select! {
            biased;
            () = stop => Ok(true),
            outcome = team.play(self) => outcome,
        };
        team.dismiss().await;
        outcome
    }
}

/// For an agent whom [`Roster::field`] started: completes when he should leave. The sign is that
/// his input closes, which it also does if the team's process is killed.
pub async fn dismissal() -> io::Result<()> {
    read_line(io::stdin().as_fd().try_clone_to_owned()?).await.map(drop)
}

struct Team<'a> {
    program: &'a Path,
    agents: Vec<Agent>,
}

struct Agent {
    process: Child,
    arguments: Vec<OsString>,
    /// His shirt; `None` for the coach.
    number: Option<u8>,
    restarts: u32,
    state: State,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Running,
    Dead { since: Instant },
    Ended { well: bool },
}

impl Team<'_> {
    async fn play(&mut self, roster: &Roster) -> io::Result<bool> {
        for arguments in roster.agents() {
            let mut process = command(self.program, &arguments).stdout(Stdio::piped()).spawn()?;
            let output = process.stdout.take().expect("it was piped");
            let state = State::Running;
            let agent = self.agents.push_mut(Agent {
                process,
                arguments,
                number: None,
                restarts: 0,
                state,
            });
            // Such as `Lanner 7 joined on the left`.
            let line = read_line(output.into()).await?;
            if line.is_empty() {
                let status = agent.process.wait()?;
                if status.code() != Some(GAVE_UP) {
                    tracing::error!("an agent ended before he had joined ({status})");
                }
                return Ok(false);
            }
            agent.number = line.split(' ').nth(1).and_then(|number| number.parse().ok());
            // Nobody need be reading.
            io::stdout().write_all(line.as_bytes()).ok();
        }
        while !self.agents.iter().all(|agent| matches!(agent.state, State::Ended { .. })) {
            sleep(POLL).await;
            self.agents.iter_mut().try_for_each(|agent| agent.tend(self.program))?;
        }
        Ok(self.agents.iter().all(|agent| agent.state == State::Ended { well: true }))
    }

    async fn dismiss(mut self) {
        self.agents.iter_mut().for_each(|agent| agent.process.stdin = None);
        let start = Instant::now();
        for Agent { mut process, .. } in self.agents {
            while matches!(process.try_wait(), Ok(None)) && start.elapsed() < GRACE {
                sleep(POLL).await;
            }
            // This sends nothing to one who has ended, whose id may be another's by now.
            process.kill().and_then(|()| process.wait()).ok();
        }
    }
}

impl Agent {
    fn tend(&mut self, program: &Path) -> io::Result<()> {
        match (self.state, self.number) {
            (State::Running, _) => {
                self.state = self.process.try_wait()?.map_or(self.state, |end| self.judge(end));
            }
            (State::Dead { since }, Some(number)) if since.elapsed() >= RESTART_AFTER => {
                self.restarts += 1;
                let mut command = command(program, &self.arguments);
                // The others play on even if he cannot be started.
                match command.arg(format!("--reconnect={number}")).spawn() {
                    Ok(process) => (self.process, self.state) = (process, State::Running),
                    Err(cause) => {
                        tracing::error!("cannot restart player {number}: {cause}");
                        self.state = State::Ended { well: false };
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn judge(&self, status: ExitStatus) -> State {
        match self.number {
            _ if matches!(status.code(), Some(0 | GAVE_UP)) => {}
            Some(number) if self.restarts < MOST_RESTARTS => {
                tracing::warn!("player {number} died ({status}), and will reconnect at a stoppage");
                return State::Dead { since: Instant::now() };
            }
            Some(number) => tracing::error!("player {number} died ({status}) once too often"),
            None => tracing::error!("the coach died ({status})"),
        }
        State::Ended { well: status.success() }
    }
}

fn command(program: &Path, arguments: &[OsString]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).arg("--supervised").stdin(Stdio::piped());
    command
}

/// Reads from a pipe until a line has ended, or the pipe.
async fn read_line(pipe: std::os::fd::OwnedFd) -> io::Result<String> {
    let (pipe, mut line) = (pipe::Receiver::from_owned_fd(pipe)?, Vec::new());
    while !line.ends_with(b"\n") {
        pipe.readable().await?;
        let mut piece = [0; 64];
        match pipe.try_read(&mut piece) {
            Ok(0) => break,
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => {}
            read => line.extend_from_slice(&piece[..read?]),
        }
    }
    Ok(String::from_utf8_lossy(&line).into_owned())
}
