//! What a text log tells: the referee's calls, and the cycles in which a player sent nothing.

use super::Analysis;
use super::event::{Event, EventKind};
use crate::game::{Call, Card, Penalty, PlayMode, PlayerId, Side, TEAM_SIZE};
use crate::protocol::log::{Entry, LogError, TextLogReader};

#[derive(Default)]
struct Listener {
    found: Analysis,
    mode: PlayMode,
    /// Whether play has been open since before this cycle began.
    open_play: bool,
    /// For each player who is on the pitch, whether he has sent a command in this cycle.
    acted: [Option<bool>; 2 * TEAM_SIZE],
}

pub fn analyse(mut log: TextLogReader) -> Result<Analysis, LogError> {
    let mut listener = Listener::default();
    while let Some(line) = log.next_line()? {
        if line.time != listener.found.cycles {
            listener.end_cycle();
            listener.found.cycles = line.time;
        }
        match line.entry {
            Entry::Received { team, number: Some(number), text } => {
                listener.hear(team, number, &text)
            }
            Entry::Referee(call) => listener.note_call(call),
            _ => {}
        }
    }
    let mut found = listener.found;
    found.log = log.name().to_owned();
    found.finished = listener.mode == PlayMode::TimeOver;
    if log.cut_short() || !found.finished {
        found
            .warnings
            .push(format!("{}: the log is cut short after cycle {}", found.log, found.cycles));
    }
    Ok(found)
}

impl Listener {
    fn end_cycle(&mut self) {
        for (id, acted) in PlayerId::all().zip(&mut self.acted) {
            let missed = self.open_play && *acted == Some(false);
            self.found.workloads[id.side.index()].missed_cycles += u64::from(missed);
            *acted = acted.map(|_| false);
        }
        self.open_play = self.mode == PlayMode::PlayOn;
    }

    /// The first team to speak is the left one.
    fn hear(&mut self, team: &str, number: u8, text: &str) {
        let teams = &mut self.found.teams;
        let Some(side) = teams.iter().position(|name| name == team || name.is_empty()) else {
            return;
        };
        team.clone_into(&mut teams[side]);
        if (1..=TEAM_SIZE as u8).contains(&number) {
            let acted = &mut self.acted[PlayerId { side: Side::BOTH[side], number }.index()];
            *acted = (!text.starts_with("(bye")).then(|| *acted == Some(true) || text != "(done)");
        }
    }

    fn note_call(&mut self, call: Call) {
        let scores = &mut self.found.scores;
        let card = |id: PlayerId, card| (id.side, EventKind::Card { number: id.number, card });
        if let Call::Mode(mode) = call {
            self.mode = mode;
            self.open_play &= mode == PlayMode::PlayOn;
        }
        let (side, kind) = match call {
            Call::Goal(side, total) => {
                scores[side.index()].goals = total;
                (self.mode, self.open_play) = (PlayMode::AfterGoal(side), false);
                (side, EventKind::Goal { scorer: None })
            }
            Call::Mode(PlayMode::ShootOut(Penalty::Score, side)) => {
                return scores[side.index()].penalties_scored += 1;
            }
            Call::Mode(PlayMode::ShootOut(Penalty::Miss, side)) => {
                return scores[side.index()].penalties_missed += 1;
            }
            Call::Mode(PlayMode::Offence(offence, side)) => (side, EventKind::Offence(offence)),
            Call::Mode(PlayMode::Restart(restart, side)) => (side, EventKind::Restart(restart)),
            Call::YellowCard(id) => card(id, Card::Yellow),
            Call::RedCard(id) => {
                self.acted[id.index()] = None;
                card(id, Card::Red)
            }
            _ => return,
        };
        self.found.events.push(Event { cycle: self.found.cycles, side, kind });
    }
}
