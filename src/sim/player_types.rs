//! Drawing the heterogeneous player types of a match.

use rand::{RngExt, SeedableRng};

use crate::game::{PlayerParameters, PlayerType, Random, Rules, ServerParameters};

pub(super) const TYPES_MAX: i32 = 256;

/// After this many unusable draws a type is the default one.
const DRAWS_MAX: usize = 1000;

/// The rules with their player types. `player::random_seed`, if set, takes the place of `seed`.
pub fn draw_rules(server: ServerParameters, player: PlayerParameters, seed: u64) -> Rules {
    let mut random = Random::seed_from_u64(u64::try_from(player.random_seed).unwrap_or(seed));
    let standard = default_type(&server);
    let mut types = vec![standard.clone()];
    for id in 1..player.player_types.clamp(1, TYPES_MAX) as usize {
        let draws = std::iter::repeat_with(|| vary(&standard, &player, &mut random));
        let usable = draws.take(DRAWS_MAX).find(|kind| is_usable(kind, &server));
        types.push(PlayerType { id, ..usable.unwrap_or_else(|| standard.clone()) });
    }
    Rules { server, player, types, two_leg_dash: true }
}

fn default_type(server: &ServerParameters) -> PlayerType {
    PlayerType {
        player_speed_max: server.player_speed_max,
        stamina_inc_max: server.stamina_inc_max,
        player_decay: server.player_decay,
        inertia_moment: server.inertia_moment,
        dash_power_rate: server.dash_power_rate,
        player_size: server.player_size,
        kickable_margin: server.kickable_margin,
        kick_rand: server.kick_rand,
        extra_stamina: server.extra_stamina,
        effort_max: server.effort_init,
        effort_min: server.effort_min,
        kick_power_rate: server.kick_power_rate,
        foul_detect_probability: server.foul_detect_probability,
        dist_noise_rate: server.dist_noise_rate,
        focus_dist_noise_rate: server.focus_dist_noise_rate,
        land_dist_noise_rate: server.land_dist_noise_rate,
        land_focus_dist_noise_rate: server.land_focus_dist_noise_rate,
        ..PlayerType::default()
    }
}

/// Each draw gives with one hand and takes with the other.
fn vary(base: &PlayerType, range: &PlayerParameters, random: &mut Random) -> PlayerType {
    let mut draw = |low: f64, high: f64| low + (high - low) * random.random::<f64>();
    let speed = draw(range.player_speed_max_delta_min, range.player_speed_max_delta_max);
    let decay = draw(range.player_decay_delta_min, range.player_decay_delta_max);
    let size = draw(range.dash_power_rate_delta_min, range.dash_power_rate_delta_max);
    let dash = draw(range.new_dash_power_rate_delta_min, range.new_dash_power_rate_delta_max);
    let reach = draw(range.kickable_margin_delta_min, range.kickable_margin_delta_max);
    let reserve = draw(range.extra_stamina_delta_min, range.extra_stamina_delta_max);
    let kick = draw(range.kick_power_rate_delta_min, range.kick_power_rate_delta_max);
    let stretch = draw(range.catchable_area_l_stretch_min, range.catchable_area_l_stretch_max);
    PlayerType {
        player_speed_max: base.player_speed_max + speed,
        player_decay: base.player_decay + decay,
        inertia_moment: base.inertia_moment + decay * range.inertia_moment_delta_factor,
        player_size: base.player_size + size * range.player_size_delta_factor,
        dash_power_rate: base.dash_power_rate + dash,
        stamina_inc_max: base.stamina_inc_max + dash * range.new_stamina_inc_max_delta_factor,
        kickable_margin: base.kickable_margin + reach,
        kick_rand: base.kick_rand + reach * range.kick_rand_delta_factor,
        extra_stamina: base.extra_stamina + reserve,
        effort_max: base.effort_max + reserve * range.effort_max_delta_factor,
        effort_min: base.effort_min + reserve * range.effort_min_delta_factor,
        kick_power_rate: base.kick_power_rate + kick,
        foul_detect_probability: base.foul_detect_probability
            + kick * range.foul_detect_probability_delta_factor,
        catchable_area_l_stretch: stretch,
        ..base.clone()
    }
}

fn is_usable(kind: &PlayerType, server: &ServerParameters) -> bool {
    let positive = [
        kind.stamina_inc_max,
        kind.player_decay,
        kind.dash_power_rate,
        kind.player_size,
        kind.kickable_margin,
        kind.effort_max,
        kind.effort_min,
    ];
    let speed =
        server.maxpower * kind.dash_power_rate * kind.effort_max / (1.0 - kind.player_decay);
    positive.iter().all(|&value| value > 0.0)
        && kind.inertia_moment.min(kind.kick_rand).min(kind.extra_stamina) >= 0.0
        && (server.player_speed_max_min - 1e-10..kind.player_speed_max + 1e-10).contains(&speed)
}
