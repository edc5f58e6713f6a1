//! The part of a player's state that a frame does not show: orders given, and timers running.

use crate::game::{Angle, Attempt, Collision, Leg, Offence, PlayerState, Rules, Vector};

/// Which leg a part of a dash is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foot {
    Left,
    Right,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// Whether he has had this cycle's body command, or is frozen.
    pub busy: bool,
    /// Whether a turn, tackle or move has used his legs this cycle. Kicks and catches do not.
    pub legs_used: bool,
    pub legs: [Option<Leg>; 2],
    pub push: Vector,
    pub dash_cost: f64,
    /// Where he will face after the step. Commands go by the angles in the frame until then.
    pub next_body: Angle,
    pub next_neck: Option<f64>,
    /// Above zero in the cycle of a kick or dash command and in the next.
    pub recent_kick: u32,
    pub recent_dash: u32,
    pub tackle_freeze: u32,
    pub foul_freeze: u32,
    pub catch_ban: u32,
    pub moves_since_catch: i32,
    pub arm_lock: u32,
    pub arm_expires: u32,
    /// What the next frame will show.
    pub attempt: Option<Attempt>,
    pub collision: Collision,
    pub fouled: bool,
    pub blame: Option<Offence>,
}

impl Body {
    /// Runs the timers and frees him for the next cycle's commands.
    pub fn count_down(&mut self, state: &mut PlayerState) {
        for timer in [
            &mut self.recent_kick,
            &mut self.recent_dash,
            &mut self.tackle_freeze,
            &mut self.foul_freeze,
            &mut self.catch_ban,
            &mut self.arm_lock,
            &mut self.arm_expires,
        ] {
            *timer = timer.saturating_sub(1);
        }
        self.busy = self.tackle_freeze > 0 || self.foul_freeze > 0;
        self.legs_used = false;
        if self.arm_expires == 0 {
            state.pointing_at = None;
        }
    }

    pub fn turn(&mut self, state: &mut PlayerState) {
        state.body = self.next_body;
        state.neck = self.next_neck.take().unwrap_or(state.neck);
    }

    /// Settles his stamina and shows in the frame what befell him.
    pub fn close_cycle(&mut self, state: &mut PlayerState, rules: &Rules) {
        let cost = std::mem::take(&mut self.dash_cost);
        if state.on_pitch {
            state.stamina.step(cost, &rules.server, rules.player_type(state.player_type));
        }
        state.attempt = self.attempt;
        state.collision = std::mem::take(&mut self.collision);
        state.fouled = self.fouled;
        state.blame = self.blame.take();
        self.attempt.take_if(|_| self.tackle_freeze == 0);
        self.fouled = self.foul_freeze > 0;
        self.next_neck = None;
    }
}
