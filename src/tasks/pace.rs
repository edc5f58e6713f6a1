//! How hard to run, so that stamina lasts the half.

use super::survey::Survey;

impl Survey<'_> {
    /// The level under which recovery falls for good, and a margin.
    fn stamina_floor(&self) -> f64 {
        let threshold = self.server.recover_dec_thr.max(self.server.effort_dec_thr);
        threshold * self.server.stamina_max + self.parameters.stamina.floor_margin
    }

    /// The most that he can dash with and stay above the floor.
    pub(super) fn sprint_power(&self) -> f64 {
        let stamina = &self.world.me.stamina;
        // With nothing left to refill from, there is no recovery to protect.
        let floor = if stamina.capacity == 0.0 { 0.0 } else { self.stamina_floor() };
        (stamina.level - floor).max(0.9 * self.kind.stamina_inc_max).min(self.server.max_dash_power)
    }

    /// The power for a run that can wait. `urgency`, from 0 to 1, spends the reserve sooner.
    pub(super) fn cruise_power(&self, urgency: f64) -> f64 {
        let (server, stamina) = (self.server, &self.world.me.stamina);
        let mut level = stamina.level;
        if server.stamina_capacity >= 0.0 && server.half_cycles() > 0 {
            let half = f64::from(server.half_cycles());
            let left = half - f64::from(self.world.course.time) % half;
            let needed = self.parameters.stamina.thrift * server.stamina_capacity * left / half;
            level += (1.0 - urgency) * (stamina.capacity - needed).min(0.0);
        }
        let (parameters, floor) = (&self.parameters.stamina, self.stamina_floor());
        let kept = parameters.reserve * (1.0 - urgency) * (server.stamina_max - floor);
        let comfort =
            parameters.comfort * (1.0 - 0.8 * urgency) * (server.stamina_max - floor - kept);
        let share = ((level - floor - kept) / comfort).clamp(0.0, 1.0);
        let idle = 0.5 * self.kind.stamina_inc_max;
        (idle + share * share * (server.max_dash_power - idle)).min(self.sprint_power())
    }
}
