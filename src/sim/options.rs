//! Which `server::` and `player::` options the simulator can play by.

use std::ops::RangeInclusive;

use super::player_types::TYPES_MAX;
use crate::game::{ParameterTable, ParameterValue, PlayerParameters, ServerParameters, Speech};

/// Options that would change play on rcssserver and that the simulator leaves at their defaults.
/// Those about ports, logs and timing belong to whoever runs it.
pub const UNIMPLEMENTED_OPTIONS: &[&str] = &[
    "server::coach_msg_file",
    "server::keepaway",
    "server::keepaway_length",
    "server::keepaway_start",
    "server::keepaway_width",
    "server::kick_rand_factor_l",
    "server::kick_rand_factor_r",
    "server::landmark_file",
    "server::old_coach_hear",
    "server::prand_factor_l",
    "server::prand_factor_r",
    "server::slowness_on_top_for_left_team",
    "server::slowness_on_top_for_right_team",
    "server::team_actuator_noise",
    "server::wind_ang",
    "server::wind_dir",
    "server::wind_force",
    "server::wind_rand",
    "server::wind_random",
];

/// Far beyond any use, and small enough that no sum or product of options overflows.
const LARGE: f64 = 1e7;
const TINY: f64 = 1e-6;

/// Names, separated by spaces, and the values that make sense for them. The first match counts.
const RANGES: &[(&str, RangeInclusive<f64>)] = &[
    ("simulator_step send_step sense_body_step send_vi_step recv_step", 1.0..=60_000.0),
    ("slow_down_factor freeform_wait_period", 1.0..=LARGE),
    ("player_types", 1.0..=TYPES_MAX as f64),
    ("pt_max", 1.0..=LARGE),
    ("nr_normal_halfs nr_extra_halfs", 0.0..=1000.0),
    ("say_msg_size", 0.0..=Speech::new_const().capacity() as f64),
    ("ball_size player_size", TINY..=2.0),
    ("ball_decay player_decay", TINY..=1.0 - TINY),
    ("goal_width", 1.0..=68.0),
    ("visible_angle", TINY..=180.0),
    ("ball_speed_max player_speed_max ball_accel_max player_accel_max", TINY..=100.0),
    ("kickable_margin maxpower stamina_max tackle_width effort_init", TINY..=LARGE),
    ("max_dash_power dash_power_rate kick_power_rate", TINY..=LARGE),
    ("tackle_exponent foul_exponent", TINY..=LARGE),
    ("catch_probability foul_detect_probability red_card_probability", 0.0..=1.0),
    ("ball_rand player_rand kick_rand", 0.0..=1.0),
    ("quantize_step quantize_step_l", 0.0..=10.0),
    ("ckick_margin", 0.0..=34.0),
    ("catchable_area_l_stretch_min catchable_area_l_stretch_max", 1.0..=2.0),
    ("half_time goalie_max_moves say_coach_cnt_max stamina_capacity", -LARGE..=1e9),
    ("random_seed connect_wait", i32::MIN as f64..=i32::MAX as f64),
    (NEVER_NEGATIVE, 0.0..=LARGE),
];

const NEVER_NEGATIVE: &str = "audio_cut_dist catch_ban_cycle catchable_area_l catchable_area_w \
    clang_advice_win clang_define_win clang_del_win clang_info_win clang_meta_win clang_rule_win \
    dist_noise_rate effort_dec effort_inc effort_min extra_half_time extra_stamina \
    focus_dist_noise_rate foul_cycles hear_decay hear_inc hear_max illegal_defense_number \
    inertia_moment land_dist_noise_rate land_focus_dist_noise_rate pen_before_setup_wait \
    pen_max_extra_kicks pen_nr_kicks pen_ready_wait pen_setup_wait pen_taken_wait point_to_ban \
    point_to_duration recover_dec recover_min stamina_inc_max start_goal_l start_goal_r subs_max \
    tackle_back_dist tackle_cycles tackle_dist visible_distance";

/// Why no match can be played by these options.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum OptionError {
    #[error("`{0}` is not implemented; leave it at its default")]
    Unimplemented(String),
    #[error("`{name}` must be from {} to {}, not {value}", range.start(), range.end())]
    OutOfRange { name: String, value: f64, range: RangeInclusive<f64> },
    #[error("`{low}` is above `{high}`, which leaves nothing between them")]
    EmptyRange { low: String, high: String },
}

/// Refuses options that are not implemented, and values with which no match can be played.
pub fn check_options(
    server: &ServerParameters,
    player: &PlayerParameters,
) -> Result<(), OptionError> {
    check_table("server", server)?;
    check_table("player", player)
}

fn check_table<T: ParameterTable + Default>(space: &str, table: &T) -> Result<(), OptionError> {
    let (entries, standard) = (table.entries(), T::default());
    let full = |name: &str| format!("{space}::{name}");
    for (&(name, value), (_, default)) in entries.iter().zip(standard.entries()) {
        if value != default && UNIMPLEMENTED_OPTIONS.contains(&full(name).as_str()) {
            return Err(OptionError::Unimplemented(full(name)));
        }
        let Some(value) = number(value) else { continue };
        let listed = RANGES.iter().find(|(names, _)| names.split(' ').any(|known| known == name));
        let range = listed.map_or(-LARGE..=LARGE, |(_, range)| range.clone());
        if !range.contains(&value) {
            return Err(OptionError::OutOfRange { name: full(name), value, range });
        }
        // A lower bound's partner has the same name with "max" for "min".
        let bound = name.starts_with("min") || name.ends_with("_min");
        let Some(at) = name.rfind("min").filter(|_| bound) else { continue };
        let high = format!("{}max{}", &name[..at], &name[at + 3..]);
        let limit = entries.iter().find(|entry| entry.0 == high).and_then(|entry| number(entry.1));
        if limit.is_some_and(|limit| value > limit) {
            return Err(OptionError::EmptyRange { low: full(name), high: full(&high) });
        }
    }
    Ok(())
}

fn number(value: ParameterValue) -> Option<f64> {
    match value {
        ParameterValue::Whole(whole) => Some(whole as f64),
        ParameterValue::Real(real) => Some(real),
        ParameterValue::Switch(_) | ParameterValue::Text(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(name: &str, text: &str) -> String {
        let (mut server, mut player) = (ServerParameters::default(), PlayerParameters::default());
        server.set(name, text).or_else(|_| player.set(name, text)).unwrap();
        check_options(&server, &player).map_or_else(|error| error.to_string(), |()| "fine".into())
    }

    #[test]
    fn refusals_name_the_option() {
        assert_eq!(verdict("half_time", "-1"), "fine");
        assert_eq!(verdict("wind_force", "0"), "fine");
        assert!(verdict("wind_force", "3").starts_with("`server::wind_force` is not implemented"));
        assert_eq!(
            verdict("simulator_step", "0"),
            "`server::simulator_step` must be from 1 to 60000, not 0"
        );
        assert!(verdict("player_types", "0").starts_with("`player::player_types` must"));
        assert!(verdict("minmoment", "200").contains("is above `server::maxmoment`"));
        assert!(verdict("player_decay_delta_min", "0.2").contains("player_decay_delta_max"));
    }

    #[test]
    fn every_listed_name_is_an_option() {
        let unimplemented = UNIMPLEMENTED_OPTIONS.iter().filter_map(|name| name.split("::").last());
        let (server, player) = (ServerParameters::default(), PlayerParameters::default());
        let known = [server.entries(), player.entries()].concat();
        for name in RANGES.iter().flat_map(|(names, _)| names.split(' ')).chain(unimplemented) {
            assert!(known.iter().any(|entry| entry.0 == name), "{name}");
        }
    }
}
