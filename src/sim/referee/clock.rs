//! Halves, extra time and the final whistle.

use crate::game::{Call, ORIGIN, PlayMode, Side};
use crate::sim::stadium::Stadium;

impl Stadium {
    pub(super) fn scores_level(&self) -> bool {
        self.frame.scores[0].goals == self.frame.scores[1].goals
    }

    /// The cycle at which this many halves have been played.
    fn end_of_half(&self, halves: i32) -> i32 {
        let server = &self.rules.server;
        let normal = halves.min(server.nr_normal_halfs);
        let extra = server.extra_half_cycles().saturating_mul(halves - normal);
        server.half_cycles().saturating_mul(normal).saturating_add(extra)
    }

    pub(super) fn judge_time(&mut self) {
        let (server, time) = (&self.rules.server, self.frame.time as i32);
        if self.frame.mode.stops_clock() || server.half_cycles() <= 0 {
            return;
        }
        let half = self.referee.halves_played + 1;
        let (half_over, level) = (time >= self.end_of_half(half), self.scores_level());
        if time >= server.full_cycles() {
            if !(level && server.penalty_shoot_outs) {
                self.end_match(Call::TimeUp);
            }
        } else if time < server.normal_cycles() {
            if half_over {
                self.end_half(Call::HalfTime);
            }
        } else if !Side::BOTH.iter().all(|&side| self.has_team(side)) {
            self.end_match(Call::TimeUpWithoutATeam);
        } else if !level && (server.golden_goal || half == server.nr_normal_halfs) {
            self.end_match(Call::TimeUp);
        } else if half_over {
            self.end_half(Call::TimeExtended);
        }
    }

    fn end_match(&mut self, call: Call) {
        self.call(call);
        self.change_mode(PlayMode::TimeOver);
    }

    fn end_half(&mut self, call: Call) {
        self.referee.halves_played += 1;
        let halves = self.referee.halves_played;
        self.call(call);
        self.holder = None;
        self.spot_ball(ORIGIN, Some(Side::BOTH[halves as usize % 2]));
        self.change_mode(PlayMode::BeforeKickOff);
        // A stop in the last cycle lets the clock overrun.
        self.frame.time = self.end_of_half(halves) as u32;
        if halves == self.rules.server.nr_normal_halfs {
            for id in self.players() {
                self.frame.players[id.index()].stamina.capacity =
                    self.rules.server.stamina_capacity;
            }
        }
        self.send_to_own_halves();
    }

    /// Who kicks off, if the clock stands at the start of a half.
    pub fn side_to_kick_off(&self) -> Option<Side> {
        let (server, time) = (&self.rules.server, self.frame.time as i32);
        if server.half_cycles() <= 0 {
            return Some(Side::Left);
        }
        let (elapsed, half) = match time - server.normal_cycles() {
            extra @ 1.. => (extra, server.extra_half_cycles()),
            _ => (time, server.half_cycles()),
        };
        (half > 0 && elapsed % half == 0).then(|| Side::BOTH[(elapsed / half) as usize % 2])
    }
}
