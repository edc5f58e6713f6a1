//! The `player_type` message.

use super::ServerParameters;
use super::table::parameter_table;

parameter_table! {
    /// One kind of body. The default is type 0 under default rules.
    PlayerType {
        id: usize = 0,
        player_speed_max: f64 = 1.05,
        stamina_inc_max: f64 = 45.0,
        player_decay: f64 = 0.4,
        inertia_moment: f64 = 5.0,
        dash_power_rate: f64 = 0.006,
        player_size: f64 = 0.3,
        kickable_margin: f64 = 0.7,
        kick_rand: f64 = 0.1,
        extra_stamina: f64 = 50.0,
        effort_max: f64 = 1.0,
        effort_min: f64 = 0.6,
        kick_power_rate: f64 = 0.027,
        foul_detect_probability: f64 = 0.5,
        catchable_area_l_stretch: f64 = 1.0,
        unum_far_length: f64 = 20.0,
        unum_too_far_length: f64 = 40.0,
        team_far_length: f64 = 125.096,
        team_too_far_length: f64 = 125.096,
        player_max_observation_length: f64 = 125.096,
        ball_vel_far_length: f64 = 20.0,
        ball_vel_too_far_length: f64 = 40.0,
        ball_max_observation_length: f64 = 125.096,
        flag_chg_far_length: f64 = 20.0,
        flag_chg_too_far_length: f64 = 40.0,
        flag_max_observation_length: f64 = 125.096,
        dist_noise_rate: f64 = 0.0125,
        focus_dist_noise_rate: f64 = 0.0125,
        land_dist_noise_rate: f64 = 0.00125,
        land_focus_dist_noise_rate: f64 = 0.00125,
    }
}

impl PlayerType {
    /// The greatest distance between centres at which he can kick.
    pub fn kick_reach(&self, server: &ServerParameters) -> f64 {
        self.player_size + server.ball_size + self.kickable_margin
    }

    /// The acceleration of a full forward dash at full effort.
    pub fn acceleration(&self, server: &ServerParameters) -> f64 {
        (server.max_dash_power * self.dash_power_rate * self.effort_max)
            .min(server.player_accel_max)
    }

    /// Metres a cycle that full dashes settle at.
    pub fn top_speed(&self, server: &ServerParameters) -> f64 {
        (self.acceleration(server) / (1.0 - self.player_decay)).min(self.player_speed_max)
    }
}
