//! Where a match's sockets live: on this machine's loopback, or on a loopback of their own.

use crate::arena::Error;
use crate::store::At;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::Read;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

pub const HOST: &str = "127.0.0.1";
pub const LEAGUE_PORT: u16 = 6000;
/// Below the ports that the kernel hands to clients.
const FREE_PORTS: std::ops::Range<u16> = 20_000..32_000;

/// The loopback on which a server and its teams meet.
pub enum Network {
    /// The machine's own, with the players' port if it is not to be chosen freely.
    Shared(Option<u16>),
    /// A namespace in which port 6000 is free. This process holds it open until its input closes.
    Private(Child),
}

/// A server's three public ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ports {
    pub player: u16,
    pub trainer: u16,
    pub coach: u16,
}

impl Network {
    pub fn private() -> Result<Self, Error> {
        let refusal = |cause: &str| {
            Error::Setup(format!(
                "a team that only knows port {LEAGUE_PORT} plays in a network namespace, and none \
                 can be made ({}); with --port {LEAGUE_PORT} it plays without, one match at a time",
                cause.trim()
            ))
        };
        let script = "PATH=$PATH:/usr/sbin:/sbin ip link set lo up && echo && read -r _";
        let mut unshare = Command::new("unshare");
        unshare.args(["--user", "--map-root-user", "--net", "sh", "-c", script]).process_group(0);
        unshare.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut holder = unshare.spawn().map_err(|cause| refusal(&format!("unshare: {cause}")))?;
        if holder.stdout.as_mut().is_some_and(|ready| ready.read_exact(&mut [0]).is_ok()) {
            return Ok(Self::Private(holder));
        }
        Err(refusal(&String::from_utf8_lossy(&holder.wait_with_output().at("unshare")?.stderr)))
    }

    /// A command that will run in this network.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let Self::Private(holder) = self else { return Command::new(program) };
        let mut command = Command::new("nsenter");
        command.arg(format!("--target={}", holder.id()));
        command.args(["--user", "--net", "--preserve-credentials", "--"]).arg(program);
        command
    }

    /// Three free ports in a row, as teams expect them.
    pub(super) fn choose_ports(&self) -> Result<Ports, Error> {
        let taken = self.ports_in_use()?;
        let mut choices: Vec<_> = match *self {
            Self::Private(_) => vec![LEAGUE_PORT],
            Self::Shared(Some(port)) => vec![port],
            Self::Shared(None) => FREE_PORTS.step_by(3).collect(),
        };
        // Other users do not share our lock, so each process starts its search elsewhere.
        let start = std::process::id() as usize % choices.len();
        choices.rotate_left(start);
        let is_free = |&&port: &&u16| taken.range(port..=port + 2).next().is_none();
        let busy =
            || Error::Setup(format!("UDP port {} or one of the next two is in use", choices[0]));
        let &player = choices.iter().find(is_free).ok_or_else(busy)?;
        Ok(Ports { player, trainer: player + 1, coach: player + 2 })
    }

    pub(super) fn ports_in_use(&self) -> Result<BTreeSet<u16>, Error> {
        let path = match self {
            Self::Shared(_) => "/proc/self/net/udp".to_owned(),
            Self::Private(holder) => format!("/proc/{}/net/udp", holder.id()),
        };
        let version_6 = std::fs::read_to_string(format!("{path}6")).unwrap_or_default();
        let table = std::fs::read_to_string(&path).at(&path)? + &version_6;
        let local_port = |row: &str| {
            u16::from_str_radix(row.split_whitespace().nth(1)?.split_once(':')?.1, 16).ok()
        };
        Ok(table.lines().filter_map(local_port).collect())
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        if let Self::Private(holder) = self {
            // Waiting closes its input, which ends it.
            let _ = holder.wait();
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_port_in_use_is_passed_over_or_refused() {
        let first = Network::Shared(None).choose_ports().unwrap();
        let _socket = std::net::UdpSocket::bind((HOST, first.coach)).unwrap();
        assert_ne!(Network::Shared(None).choose_ports().unwrap(), first);
        let refusal = Network::Shared(Some(first.player)).choose_ports().unwrap_err();
        assert!(refusal.to_string().contains("is in use"));
    }
}
