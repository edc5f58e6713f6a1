//! Shows for monitors, and the commands of the person at one.

use super::Server;
use super::client::Seat;
use crate::game::ORIGIN;
use crate::protocol::log::{Audience, Board, Format};
use crate::protocol::request::{ILLEGAL_FORM, MonitorRequest};

/// A whole logo at once would overflow a monitor's socket.
const TILES_PER_CYCLE: usize = 32;

impl Server {
    pub(super) fn obey_monitor(&mut self, at: usize, text: &str) {
        let Some(request) = MonitorRequest::parse(text) else {
            return self.reply(at, format_args!("(error {ILLEGAL_FORM})"));
        };
        match request {
            MonitorRequest::Start => self.simulator.kick_off(),
            MonitorRequest::Restart(Some(side), spot) => self.simulator.give_free_kick(side, spot),
            MonitorRequest::Restart(None, spot) => self.simulator.drop_ball(spot),
            MonitorRequest::MovePlayer(id, to, body) => {
                self.move_player(id, to, Some(body), Some(ORIGIN))
            }
            MonitorRequest::Discard(id) => {
                let seated = self.clients.iter_mut().find(|client| client.seat == Seat::Player(id));
                seated.into_iter().for_each(|client| client.port.close());
            }
            MonitorRequest::ShowCard(id, card) => self.simulator.show_card(id, card),
            MonitorRequest::Compression(level) => self.compress(at, level),
            MonitorRequest::Bye => self.clients[at].port.close(),
        }
    }

    pub(super) fn send_shows(&mut self) {
        let frame = self.simulator.frame();
        for client in &mut self.clients {
            let Seat::Monitor(format) = client.seat else { continue };
            client.send(format.show(
                frame,
                self.teams.all(),
                &self.rules.server,
                Audience::Monitor,
            ));
            for (side, tile) in self.graphics[client.graphics_sent..].iter().take(TILES_PER_CYCLE) {
                match format {
                    Format::Json => client.send(tile.json(*side)),
                    _ => client.send(format.message(frame, Board::Message, &tile.text(*side))),
                }
                client.graphics_sent += 1;
            }
        }
    }
}
