//! A monitor: a client that is shown every cycle, and takes no part.

use std::time::Duration;

use tokio::time::timeout;

use super::client::link::Link;
use super::client::{ClientError, Connection};
use crate::game::{PlayMode, ServerParameters};
use crate::protocol::log::RecordDecoder;
use crate::protocol::message::Message;

/// The newest text protocol, which matches log version 6.
const INIT: &str = "(dispinit version 5)";

/// A connection over which a server shows its match.
pub struct Monitor {
    link: Link,
    decoder: RecordDecoder,
    patience: Duration,
}

impl Monitor {
    /// `patience` bounds the wait for a server that is not up yet, and later any silence.
    pub async fn join(host: &str, port: u16, patience: Duration) -> Result<Self, ClientError> {
        let team = "monitor".parse().expect("a lawful name");
        let connection = Connection { host: host.into(), port, team, compression: None, patience };
        let (link, server) = Link::join(&connection, INIT, |message| {
            let Message::ServerParameters(values) = message else { return None };
            let mut server = ServerParameters::default();
            values.apply(&mut server);
            Some(server)
        })
        .await?;
        let mut decoder = RecordDecoder::default();
        decoder.rules.server = server;
        Ok(Self { link, decoder, patience })
    }

    /// Waits for the next show. `None` after the final whistle's, or if the server falls silent.
    pub async fn next_show(&mut self) -> Result<Option<&RecordDecoder>, ClientError> {
        while self.decoder.frame.mode != PlayMode::TimeOver {
            let Ok(datagram) = timeout(self.patience, self.link.receive()).await else { break };
            let datagram = datagram?;
            match self.decoder.text(datagram.strip_suffix(b"\0").unwrap_or(datagram)) {
                Ok(true) => return Ok(Some(&self.decoder)),
                Ok(false) => {}
                Err(fault) => tracing::debug!("the monitor passes over a datagram: {fault}"),
            }
        }
        Ok(None)
    }

    /// Frees its place, of which a server may have few.
    pub async fn leave(mut self) {
        // A server that has gone needs no farewell.
        let _ = self.link.send("(dispbye)").await;
    }
}
