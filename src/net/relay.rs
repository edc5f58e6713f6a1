//! A bad network between clients and a server on this machine, to see what it does to a team.
//!
//! It looks at no clock, so it harms a synchronous match as it does one in real time. It does not
//! read compressed traffic, and does not pass on that a port has closed.

use std::future::poll_fn;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::task::{Context, Poll};

use rand::RngExt;
use tokio::io::ReadBuf;
use tokio::net::UdpSocket;

use crate::game::Random;
use crate::protocol::datagram::{self, MAX_BYTES};

/// Where a datagram is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    ToServer,
    ToClient,
}

/// What becomes of a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Delivered,
    Lost,
    Doubled,
    /// It follows the next one that goes its way.
    Overtaken,
    /// It arrives just after the next cycle has begun.
    Late,
}

/// The shares of datagrams that meet each fate.
#[derive(Clone, Copy, Debug, PartialEq, clap::Args)]
pub struct Weather {
    /// The share of datagrams that are lost
    #[arg(long, value_name = "SHARE", default_value_t = Self::BAD.lost)]
    pub lost: f64,
    /// The share that arrive twice
    #[arg(long, value_name = "SHARE", default_value_t = Self::BAD.doubled)]
    pub doubled: f64,
    /// The share that arrive after the next one
    #[arg(long, value_name = "SHARE", default_value_t = Self::BAD.overtaken)]
    pub overtaken: f64,
    /// The share that arrive a cycle late
    #[arg(long, value_name = "SHARE", default_value_t = Self::BAD.late)]
    pub late: f64,
}

impl Weather {
    pub const BAD: Self = Self { lost: 0.05, doubled: 0.02, overtaken: 0.02, late: 0.02 };

    /// It spares `(think)` and `(done)`, for each of which a synchronous server would wait 1.25 s.
    pub fn draw(&self, text: &str, random: &mut Random) -> Fate {
        let mut draw = if is_pacing(text) { f64::INFINITY } else { random.random() };
        let shares = [
            (self.lost, Fate::Lost),
            (self.doubled, Fate::Doubled),
            (self.overtaken, Fate::Overtaken),
            (self.late, Fate::Late),
        ];
        let hit = shares.into_iter().find(|(share, _)| {
            draw -= share;
            draw < 0.0
        });
        hit.map_or(Fate::Delivered, |(_, fate)| fate)
    }
}

/// Stands for one of the server's public ports.
pub struct Relay {
    door: UdpSocket,
    server: SocketAddr,
    lanes: Vec<Lane>,
}

/// One client's traffic. Like the server, it answers him from a port of his own.
struct Lane {
    client: SocketAddr,
    near: UdpSocket,
    far: UdpSocket,
    /// The port that the server keeps for him, once it has answered.
    seat: SocketAddr,
    held: Vec<(Fate, Datagram)>,
}

struct Datagram {
    way: Way,
    /// Whether it is to or from the public port.
    public: bool,
    text: String,
}

impl Relay {
    /// On a free loopback port, for the server's `port` there. It needs a tokio runtime.
    pub async fn open(port: u16) -> io::Result<Self> {
        let door = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        Ok(Self { door, server: (Ipv4Addr::LOCALHOST, port).into(), lanes: Vec::new() })
    }

    pub fn port(&self) -> io::Result<u16> {
        Ok(self.door.local_addr()?.port())
    }

    /// Carries datagrams until a socket fails. `judge` gives each its fate, and may rewrite it. A
    /// `(done)` is judged apart from the commands before it.
    pub async fn run(mut self, mut judge: impl FnMut(Way, &mut String) -> Fate) -> io::Result<()> {
        let mut buffer = vec![0; MAX_BYTES];
        loop {
            let (sender, mut datagram) = poll_fn(|context| self.poll(context, &mut buffer)).await?;
            let known = self.lanes.iter().position(|lane| lane.client == sender);
            let lane = match known {
                Some(index) => &mut self.lanes[index],
                None => self.lanes.push_mut(Lane::open(sender, self.server).await?),
            };
            let commands = datagram.text.strip_suffix("(done)").map(str::len);
            let done = commands.filter(|&length| length > 0).map(|length| {
                let text = datagram.text.split_off(length);
                Datagram { text, ..datagram }
            });
            for mut datagram in std::iter::once(datagram).chain(done) {
                let fate = judge(datagram.way, &mut datagram.text);
                for datagram in lane.arrivals(datagram, fate) {
                    let (socket, to) = match (datagram.way, datagram.public) {
                        (Way::ToServer, true) => (&lane.far, self.server),
                        (Way::ToServer, false) => (&lane.far, lane.seat),
                        (Way::ToClient, true) => (&self.door, lane.client),
                        (Way::ToClient, false) => (&lane.near, lane.client),
                    };
                    socket.send_to((datagram.text + "\0").as_bytes(), to).await?;
                }
            }
        }
    }

    /// The next datagram, and the client whose it is.
    fn poll(
        &mut self,
        context: &mut Context,
        buffer: &mut [u8],
    ) -> Poll<io::Result<(SocketAddr, Datagram)>> {
        let mut read = |socket: &UdpSocket| {
            let mut buffer = ReadBuf::new(buffer);
            let sender = socket.poll_recv_from(context, &mut buffer);
            sender.map_ok(|sender| (sender, datagram::text(buffer.filled()).into_owned()))
        };
        if let Poll::Ready((client, text)) = read(&self.door)? {
            return Poll::Ready(Ok((client, Datagram { way: Way::ToServer, public: true, text })));
        }
        for lane in &mut self.lanes {
            let (way, public, text) = if let Poll::Ready((_, text)) = read(&lane.near)? {
                (Way::ToServer, false, text)
            } else if let Poll::Ready((sender, text)) = read(&lane.far)? {
                lane.seat = if sender == self.server { lane.seat } else { sender };
                (Way::ToClient, sender == self.server, text)
            } else {
                continue;
            };
            return Poll::Ready(Ok((lane.client, Datagram { way, public, text })));
        }
        Poll::Pending
    }
}

impl Lane {
    async fn open(client: SocketAddr, server: SocketAddr) -> io::Result<Self> {
        let bind = || UdpSocket::bind((Ipv4Addr::LOCALHOST, 0));
        Ok(Self { client, near: bind().await?, far: bind().await?, seat: server, held: Vec::new() })
    }

    /// What arrives now, in order.
    fn arrivals(&mut self, datagram: Datagram, fate: Fate) -> Vec<Datagram> {
        let (way, is_pacing) = (datagram.way, is_pacing(&datagram.text));
        let starts_cycle = ["(sense_body ", "(see_global "].map(|s| datagram.text.starts_with(s));
        let starts_cycle = starts_cycle.contains(&true);
        let is_due = |(fate, held): &mut (Fate, Datagram)| {
            starts_cycle || (*fate == Fate::Overtaken && held.way == way)
        };
        let mut arrivals: Vec<_> = self.held.extract_if(.., is_due).map(|(_, held)| held).collect();
        // Nothing in a cycle comes after its pacing.
        let place = if is_pacing { arrivals.len() } else { 0 };
        match fate {
            Fate::Lost => {}
            Fate::Overtaken | Fate::Late => self.held.push((fate, datagram)),
            Fate::Delivered => arrivals.insert(place, datagram),
            Fate::Doubled => {
                let copy = Datagram { text: datagram.text.clone(), ..datagram };
                arrivals.splice(place..place, [datagram, copy]);
            }
        }
        arrivals
    }
}

fn is_pacing(text: &str) -> bool {
    matches!(text, "(think)" | "(done)")
}
