//! The `player_param` message.

use super::table::parameter_table;

parameter_table! {
    /// Every `player::` option: how player types are drawn and how they may be used.
    PlayerParameters {
        allow_mult_default_type: bool = false,
        catchable_area_l_stretch_max: f64 = 1.3,
        catchable_area_l_stretch_min: f64 = 1.0,
        dash_power_rate_delta_max: f64 = 0.0,
        dash_power_rate_delta_min: f64 = 0.0,
        effort_max_delta_factor: f64 = -0.004,
        effort_min_delta_factor: f64 = -0.004,
        extra_stamina_delta_max: f64 = 50.0,
        extra_stamina_delta_min: f64 = 0.0,
        foul_detect_probability_delta_factor: f64 = 0.0,
        inertia_moment_delta_factor: f64 = 25.0,
        kick_power_rate_delta_max: f64 = 0.0,
        kick_power_rate_delta_min: f64 = 0.0,
        kick_rand_delta_factor: f64 = 1.0,
        kickable_margin_delta_max: f64 = 0.1,
        kickable_margin_delta_min: f64 = -0.1,
        new_dash_power_rate_delta_max: f64 = 0.0008,
        new_dash_power_rate_delta_min: f64 = -0.0012,
        new_stamina_inc_max_delta_factor: f64 = -6000.0,
        player_decay_delta_max: f64 = 0.1,
        player_decay_delta_min: f64 = -0.1,
        player_size_delta_factor: f64 = -100.0,
        player_speed_max_delta_max: f64 = 0.0,
        player_speed_max_delta_min: f64 = 0.0,
        player_types: i32 = 18,
        pt_max: i32 = 1,
        random_seed: i32 = -1,
        stamina_inc_max_delta_factor: f64 = 0.0,
        subs_max: i32 = 3,
    }
}
