//! A whole team, one process an agent.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::unix::pipe;
use tokio::process::{Child, ChildStdin, Command};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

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
        let (in_service, mut agents) = (watch::Sender::new(()), JoinSet::new());
        let play = async {
            let program = Arc::<Path>::from(program);
            for arguments in self.agents() {
                let agent =
                    Agent { program: program.clone(), arguments, service: in_service.subscribe() };
                let (process, (joined, has_joined)) = (agent.start(None)?, oneshot::channel());
                agents.spawn(agent.supervise(process, joined));
                if has_joined.await.is_err() {
                    return Ok(false);
                }
            }
            let mut went_well = true;
            while let Some(outcome) = agents.join_next().await {
                went_well &= outcome??;
            }
            Ok(went_well)
        };
        let outcome = tokio::select! {
            biased;
            () = stop => Ok(true),
            outcome = play => outcome,
        };
        drop(in_service);
        agents.join_all().await;
        outcome
    }
}

/// For an agent whom [`Roster::field`] started: completes when he should leave. The sign is that
/// his input closes, which it also does if the team's process is killed.
pub async fn dismissal() -> io::Result<()> {
    read_line(io::stdin().as_fd().try_clone_to_owned()?).await.map(drop)
}

struct Agent {
    program: Arc<Path>,
    arguments: Vec<OsString>,
    /// Closes when the team is dismissed.
    service: watch::Receiver<()>,
}

impl Agent {
    fn start(&self, reconnect: Option<u8>) -> io::Result<Child> {
        let mut command = Command::new(&*self.program);
        command.args(&self.arguments).arg("--supervised").stdin(Stdio::piped());
        match reconnect {
            Some(number) => command.arg(format!("--reconnect={number}")).spawn(),
            None => command.stdout(Stdio::piped()).spawn(),
        }
    }

    /// Stays with him until he has ended for good or is dismissed. False if he failed.
    async fn supervise(self, mut process: Child, joined: oneshot::Sender<()>) -> io::Result<bool> {
        // Kept apart, since waiting for a process would close its input.
        let (mut input, mut service) = (process.stdin.take(), self.service.clone());
        let outcome = tokio::select! {
            _ = service.changed() => Ok(true),
            outcome = self.follow((&mut process, &mut input), joined) => outcome,
        };
        drop(input);
        if timeout(GRACE, process.wait()).await.is_err() {
            process.kill().await?;
        }
        outcome
    }

    async fn follow(
        &self,
        (process, input): (&mut Child, &mut Option<ChildStdin>),
        joined: oneshot::Sender<()>,
    ) -> io::Result<bool> {
        // Such as `Lanner 7 joined on the left`.
        let line = read_line(process.stdout.take().expect("it was piped").into_owned_fd()?).await?;
        if line.is_empty() {
            let status = process.wait().await?;
            if status.code() != Some(GAVE_UP) {
                tracing::error!("an agent ended before he had joined ({status})");
            }
            return Ok(false);
        }
        // Nobody need be reading.
        io::stdout().write_all(line.as_bytes()).ok();
        joined.send(()).ok();

        let number = line.split(' ').nth(1).and_then(|number| number.parse::<u8>().ok());
        let mut restarts = 0..MOST_RESTARTS;
        loop {
            let status = process.wait().await?;
            match number {
                _ if matches!(status.code(), Some(0 | GAVE_UP)) => return Ok(status.success()),
                None => tracing::error!("the coach died ({status})"),
                Some(number) if restarts.next().is_none() => {
                    tracing::error!("player {number} died ({status}) once too often");
                }
                Some(number) => {
                    tracing::warn!(
                        "player {number} died ({status}), and will reconnect at a stoppage"
                    );
                    sleep(RESTART_AFTER).await;
                    match self.start(Some(number)) {
                        Ok(mut successor) => {
                            (*input, *process) = (successor.stdin.take(), successor);
                            continue;
                        }
                        // The others play on.
                        Err(cause) => tracing::error!("cannot restart player {number}: {cause}"),
                    }
                }
            }
            return Ok(false);
        }
    }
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
