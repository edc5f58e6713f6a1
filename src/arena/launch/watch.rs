//! Follows a match through the `.rcl` that its server writes, which costs the server nothing more.

use crate::arena::{Count, Signature, Tally};
use crate::game::{Call, PlayMode, PlayerId, Side, TEAM_SIZE};
use crate::protocol::names;
use std::io::{self, BufRead};

/// In synchronous mode every player answers every cycle, and rcssserver quits after 20 misses.
const SYNCHRONOUS_SILENCE: u32 = 10;
/// In real time a player may have nothing to send.
const REAL_TIME_SILENCE: u32 = 100;

#[derive(Debug, Default)]
pub struct Watch {
    /// In order of arrival, which is left, then right.
    pub teams: Vec<String>,
    pub time: u32,
    pub tally: Tally,
    pub is_over: bool,
    /// The first player who fell silent, and the time at which he was last heard.
    pub lost: Option<(PlayerId, u32)>,
    synchronous: bool,
    stopped: u32,
    /// Cycles since the first kick-off in which players owed an answer.
    step: u32,
    players: [Presence; 2 * TEAM_SIZE],
    /// Of the lines' hashes, since the order in which commands arrive is no part of the play.
    sum: u64,
    unfinished_line: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Presence {
    #[default]
    Absent,
    Heard {
        step: u32,
        time: u32,
    },
    SentOff,
}

impl Watch {
    pub fn new(synchronous: bool) -> Self {
        Self { synchronous, ..Self::default() }
    }

    /// Takes in what has been written since the last call, and says whether there was anything.
    pub fn follow(&mut self, log: &mut impl BufRead) -> io::Result<bool> {
        let mut line = std::mem::take(&mut self.unfinished_line);
        let mut news = false;
        while log.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            self.read(&String::from_utf8_lossy(&line));
            line.clear();
            news = true;
        }
        self.unfinished_line = line;
        Ok(news)
    }

    /// Hashes every command and call since the kick-off.
    pub fn signature(&self) -> Signature {
        Signature::of(&self.sum.to_le_bytes())
    }

    /// How many of this side's players have joined.
    pub fn joined(&self, side: Side) -> usize {
        let joined =
            |id: &PlayerId| id.side == side && self.players[id.index()] != Presence::Absent;
        PlayerId::all().filter(joined).count()
    }

    /// Lines of other kinds are passed over.
    fn read(&mut self, line: &str) -> Option<()> {
        let (clock, entry) = line.trim_end().split_once('\t').filter(|_| !self.is_over)?;
        let (time, stopped) = clock.split_once(',')?;
        self.advance(time.parse().ok()?, stopped.parse().ok()?);
        // A client asks these only to learn whether a slow server is still there.
        let is_probe = entry.ends_with(": (score)") || entry.ends_with(": (team_names)");
        if self.time > 0 && !is_probe {
            self.sum = self.sum.wrapping_add(Signature::of(line.as_bytes()).value());
        }
        if let Some(call) = entry.strip_prefix("(referee ") {
            self.hear(names::call_named(call.strip_suffix(')')?)?);
        } else {
            let (sender, commands) = entry.strip_prefix("Recv ")?.split_once(": ")?;
            let id = self.identify(sender)?;
            self.receive(id, commands);
        }
        Some(())
    }

    fn advance(&mut self, time: u32, stopped: u32) {
        if (time, stopped) == (self.time, self.stopped) || time == 0 {
            return;
        }
        self.step += time.saturating_sub(self.time).max(u32::from(self.synchronous));
        (self.time, self.stopped) = (time, stopped);
        let limit = if self.synchronous { SYNCHRONOUS_SILENCE } else { REAL_TIME_SILENCE };
        let silent = PlayerId::all().find_map(|id| match self.players[id.index()] {
            Presence::Heard { step, time } if self.step - step > limit => Some((id, time)),
            _ => None,
        });
        self.lost = self.lost.or(silent);
    }

    fn hear(&mut self, call: Call) {
        self.tally.hear(call);
        match call {
            Call::RedCard(id) => self.players[id.index()] = Presence::SentOff,
            Call::Mode(PlayMode::TimeOver) => self.is_over = true,
            _ => {}
        }
    }

    fn identify(&mut self, sender: &str) -> Option<PlayerId> {
        let (team, number) = sender.rsplit_once('_')?;
        let number = number.parse().ok().filter(|number| (1..=TEAM_SIZE as u8).contains(number))?;
        let index = self.teams.iter().position(|known| known == team).unwrap_or_else(|| {
            self.teams.push(team.to_owned());
            self.teams.len() - 1
        });
        Some(PlayerId { side: *Side::BOTH.get(index)?, number })
    }

    fn receive(&mut self, id: PlayerId, commands: &str) {
        if self.players[id.index()] != Presence::SentOff {
            self.players[id.index()] = Presence::Heard { step: self.step, time: self.time };
        }
        for (opening, count) in [("(kick ", Count::Kicks), ("(tackle ", Count::Tackles)] {
            // Every second piece is inside the quotes of a `say`.
            if commands.split('"').step_by(2).any(|piece| piece.contains(opening)) {
                self.tally.add(count);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KICK_OFF: &str = "0,1\tRecv My_Team_1: (init My_Team (version 19))\n\
                            0,2\tRecv My_Team_Coach: (eye on)\n\
                            0,9\tRecv B_1: (init B (version 19))\n\
                            0,400\t(referee kick_off_l)\n";

    fn watch(play: &str) -> Watch {
        let mut watch = Watch::new(true);
        // A server's writes end anywhere in a line.
        for mut piece in format!("{KICK_OFF}{play}").as_bytes().chunks(7) {
            watch.follow(&mut piece).unwrap();
        }
        watch
    }

    fn left_alone(cycles: u32) -> String {
        (1..=cycles).map(|time| format!("{time},0\tRecv My_Team_1: (done)\n")).collect()
    }

    #[test]
    fn it_counts_commands_and_calls_until_the_end() {
        let watch = watch(
            "1,0\tRecv B_1: (kick 100 0)(done)\n1,0\tRecv My_Team_1: (say \"(kick 1)\")\n\
             2,0\t(referee foul_charge_r)\n2,1\t(referee free_kick_l)\n\
             3,0\t(referee penalty_score_r)\n3,0\t(referee time_over)\n3,1\tRecv B_1: (kick 1 0)\n",
        );
        let counts = [Count::Kicks, Count::Fouls, Count::Restarts, Count::Tackles];
        assert_eq!(counts.map(|count| watch.tally.counts[&count]), [1, 1, 2, 0]);
        assert_eq!(watch.tally.penalties, [0, 1]);
        assert_eq!(watch.teams, ["My_Team", "B"]);
        assert_eq!((Side::BOTH.map(|side| watch.joined(side)), watch.is_over), ([1, 1], true));
    }

    #[test]
    fn the_signature_sees_commands_but_not_their_order_within_a_cycle() {
        let [ours, theirs] = ["1,0\tRecv My_Team_1: (turn 1)\n", "1,0\tRecv B_1: (turn 2)\n"];
        let signature = |lines: [&str; 2]| watch(&lines.concat()).signature();
        assert_eq!(signature([ours, theirs]), signature([theirs, ours]));
        assert_ne!(signature([ours, theirs]), signature([ours, &theirs.replace('2', "3")]));
    }

    #[test]
    fn a_silent_player_is_lost_unless_he_was_sent_off() {
        assert_eq!(watch(&left_alone(10)).lost, None);
        let right_goalie = PlayerId { side: Side::Right, number: 1 };
        assert_eq!(watch(&left_alone(11)).lost, Some((right_goalie, 0)));
        assert_eq!(watch(&format!("0,401\t(referee red_card_r_1)\n{}", left_alone(50))).lost, None);
        assert!(watch("600,0\t(referee time_over)\n").lost.is_some());
    }
}
