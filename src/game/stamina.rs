//! What dashing costs, and how it comes back.

use super::{PlayerType, ServerParameters};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stamina {
    pub level: f64,
    /// Scales every dash.
    pub effort: f64,
    /// Scales the refill, and never rises in play.
    pub recovery: f64,
    /// What is left to refill from in this half; negative if the rules set no limit.
    pub capacity: f64,
}

impl Stamina {
    pub fn fresh(server: &ServerParameters, kind: &PlayerType) -> Self {
        Self {
            level: server.stamina_max,
            effort: kind.effort_max,
            // The server announces `recover_init` and never applies it.
            recovery: 1.0,
            capacity: server.stamina_capacity,
        }
    }

    /// Pays for this cycle's dash, then tires or recovers.
    pub fn step(&mut self, cost: f64, server: &ServerParameters, kind: &PlayerType) {
        self.level = (self.level - cost).max(0.0);
        if self.level <= server.recover_dec_thr * server.stamina_max {
            self.recovery = (self.recovery - server.recover_dec).max(server.recover_min);
        }
        if self.level <= server.effort_dec_thr * server.stamina_max {
            self.effort = (self.effort - server.effort_dec).max(kind.effort_min);
        }
        if self.level >= server.effort_inc_thr * server.stamina_max {
            self.effort = (self.effort + server.effort_inc).min(kind.effort_max);
        }
        let mut gain = (self.recovery * kind.stamina_inc_max).min(server.stamina_max - self.level);
        if server.stamina_capacity >= 0.0 {
            gain = gain.min(self.capacity);
            self.capacity -= gain;
        }
        self.level += gain;
    }
}
