//! The records of log versions 1 to 3: the server's C structs, big-endian and padded.

use super::Version;
use super::decoder::{RecordDecoder, Table, set_flags, set_view};
use super::error::Fault;
use super::source::Source;
use crate::game::{Angle, Motion, ORIGIN, Penalty, PlayMode, Vector, vector};
use crate::protocol::message::parameters::Assignments;
use crate::protocol::names::mode_numbered;

const SHOW: u16 = 1;
const MESSAGE: u16 = 2;
const DRAWING: u16 = 3;
const BLANK: u16 = 4;
const PLAY_MODE: u16 = 5;
const TEAMS: u16 = 6;
const PLAYER_TYPE: u16 = 7;
const SERVER_PARAMETERS: u16 = 8;
const PLAYER_PARAMETERS: u16 = 9;

/// In version 1 every record has this size after its kind.
const UNION_SIZE: usize = 2050;
/// A longer step is a placement by the referee.
const LONGEST_STEP: f64 = 3.5;

/// Fields in order: fixed-point reals, or 16-bit numbers where marked `#`. `_` is not a parameter.
const SERVER_FIELDS: &str = "goal_width inertia_moment player_size player_decay player_rand \
    player_weight player_speed_max player_accel_max stamina_max stamina_inc_max recover_init \
    recover_dec_thr recover_min recover_dec effort_init effort_dec_thr effort_min effort_dec \
    effort_inc_thr effort_inc kick_rand #team_actuator_noise prand_factor_l prand_factor_r \
    kick_rand_factor_l kick_rand_factor_r ball_size ball_decay ball_rand ball_weight \
    ball_speed_max ball_accel_max dash_power_rate kick_power_rate kickable_margin control_radius _ \
    maxpower minpower maxmoment minmoment maxneckmoment minneckmoment maxneckang minneckang \
    visible_angle visible_distance wind_dir wind_force wind_ang wind_rand _ catchable_area_l \
    catchable_area_w catch_probability #goalie_max_moves ckick_margin offside_active_area_size \
    #wind_none #wind_random #say_coach_cnt_max #say_coach_msg_size #clang_win_size \
    #clang_define_win #clang_meta_win #clang_advice_win #clang_info_win #clang_mess_delay \
    #clang_mess_per_cycle #half_time #simulator_step #send_step #recv_step #sense_body_step #_ \
    #say_msg_size #hear_max #hear_inc #hear_decay #catch_ban_cycle #slow_down_factor #use_offside \
    #forbid_kick_off_offside offside_kick_margin audio_cut_dist";
const TYPE_FIELDS: &str = "#id player_speed_max stamina_inc_max player_decay inertia_moment \
    dash_power_rate player_size kickable_margin kick_rand extra_stamina effort_max effort_min";

/// Reads the fields of a struct, each at its natural alignment.
struct Fields<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Fields<'_> {
    fn aligned<const SIZE: usize>(&mut self) -> [u8; SIZE] {
        self.at = self.at.next_multiple_of(SIZE) + SIZE;
        *self.bytes[..self.at].last_chunk().expect("the slice is at least this long")
    }

    fn count(&mut self) -> u32 {
        u16::from_be_bytes(self.aligned()).into()
    }

    fn short(&mut self) -> f64 {
        i16::from_be_bytes(self.aligned()).into()
    }

    fn fixed(&mut self) -> f64 {
        f64::from(i32::from_be_bytes(self.aligned())) / 65536.0
    }

    fn coarse_point(&mut self) -> Vector {
        vector(self.short(), self.short()) / 16.0
    }

    fn motion(&mut self) -> Motion {
        let [position, velocity] = [(); 2].map(|()| vector(self.fixed(), self.fixed()));
        Motion { position, velocity }
    }
}

/// Whether a file with no header starts as version 1 does: with a show or a message.
pub fn starts_version_1(start: &[u8]) -> bool {
    match *start {
        [0, 1, mode, ..] => mode_numbered(mode.into()).is_some(),
        [0, 2, 0, board, ..] => (1..=2).contains(&board),
        _ => false,
    }
}

impl RecordDecoder {
    /// Takes the next record, and says whether it was a show. `None` at the end of the file.
    pub(super) fn binary(
        &mut self,
        source: &mut Source,
        version: Version,
    ) -> Result<Option<bool>, Fault> {
        let Some(&[high, low]) = source.take(2)? else { return Ok(None) };
        let kind = u16::from_be_bytes([high, low]);
        let size = match (kind, version) {
            (..=BLANK, Version::One) => UNION_SIZE,
            (SHOW, Version::Two) => 316,
            (SHOW, _) => 1428,
            (MESSAGE, _) => match *source.peek(4)? {
                [_, _, high, low] => 4 + usize::from(u16::from_be_bytes([high, low])),
                _ => 4,
            },
            (DRAWING, _) => 74,
            (0 | BLANK, _) => 0,
            (PLAY_MODE, Version::Three) => 1,
            (TEAMS, Version::Three) => 36,
            (PLAYER_TYPE, Version::Three) => 88,
            (SERVER_PARAMETERS, Version::Three) => 396,
            (PLAYER_PARAMETERS, Version::Three) => 132,
            _ => return Err(Fault::Malformed(format!("unknown kind of record {kind}"))),
        };
        let Some(bytes) = source.take(size)? else {
            source.cut = true;
            return Ok(None);
        };
        let fields = &mut Fields { bytes, at: 0 };
        match kind {
            SHOW if version == Version::Three => self.fine_show(fields),
            SHOW => self.coarse_show(fields)?,
            MESSAGE => self.note_result(bytes),
            PLAY_MODE => self.numbered_mode(fields)?,
            TEAMS => self.binary_teams(fields),
            PLAYER_TYPE => self.binary_parameters(Table::PlayerType, TYPE_FIELDS, fields),
            SERVER_PARAMETERS => self.binary_parameters(Table::Server, SERVER_FIELDS, fields),
            _ => {}
        }
        Ok(Some(kind == SHOW))
    }

    /// These versions have no shoot-out score, so it is counted from the modes. The deciding kick
    /// has none, and counts as missed until the result says otherwise.
    fn numbered_mode(&mut self, fields: &mut Fields) -> Result<(), Fault> {
        let [number] = fields.aligned();
        let mode = mode_numbered(usize::from(number.max(1)))
            .ok_or_else(|| Fault::Malformed(format!("unknown play mode {number}")))?;
        match (std::mem::replace(&mut self.frame.mode, mode), mode) {
            (before, after) if before == after => {}
            (_, PlayMode::ShootOut(Penalty::Score, side)) => {
                self.frame.scores[side.index()].penalties_scored += 1;
            }
            (_, PlayMode::ShootOut(Penalty::Miss, side))
            | (PlayMode::ShootOut(Penalty::Ready | Penalty::Taken, side), PlayMode::TimeOver) => {
                self.frame.scores[side.index()].penalties_missed += 1;
            }
            _ => {}
        }
        Ok(())
    }

    /// Finds `LEFT_goals_penalties` and its like in `(result DATE LEFT_0_1-vs-RIGHT_0_4)`.
    fn note_result(&mut self, message: &[u8]) {
        let text = String::from_utf8_lossy(message);
        let Some((_, result)) = text.split_once("(result ") else { return };
        for (side, lead) in [" ", "-vs-"].into_iter().enumerate() {
            let score = &mut self.frame.scores[side];
            let (goals, one_more) = (score.goals, score.penalties_scored + 1);
            let claim = format!("{lead}{}_{goals}_{one_more}", self.teams[side]);
            if score.penalties_missed > 0 && result.contains(&claim) {
                score.penalties_scored += 1;
                score.penalties_missed -= 1;
            }
        }
    }

    fn binary_teams(&mut self, fields: &mut Fields) {
        for side in 0..2 {
            let name = fields.bytes[fields.at..][..16].split(|&byte| byte == 0).next();
            let name = name.unwrap_or_default();
            self.name_team(side, name);
            fields.at += 16;
            // The server leaves the score of an absent team unset.
            let goals = fields.count();
            self.frame.scores[side].goals = if name.is_empty() { 0 } else { goals };
        }
    }

    fn binary_parameters(&mut self, table: Table, layout: &str, fields: &mut Fields) {
        let read = |name| match str::strip_prefix(name, '#') {
            Some(name) => (name, fields.short().to_string()),
            None => (name, fields.fixed().to_string()),
        };
        let values: Vec<_> = layout.split(' ').map(read).collect();
        let pairs = values.iter().map(|(name, text)| (*name, text.as_str()));
        self.learn(table, &Assignments(pairs.collect()));
    }

    /// Versions 1 and 2 give positions to 1/16 m, and no velocities: those come from the last step.
    fn coarse_show(&mut self, fields: &mut Fields) -> Result<(), Fault> {
        self.numbered_mode(fields)?;
        fields.at += 1;
        self.binary_teams(fields);
        let server = &self.rules.server;
        let moved = |motion: &mut Motion, position: Vector, decay: f64| {
            let step = position - motion.position;
            let travelled = self.shows > 0 && step.norm() < LONGEST_STEP;
            *motion = Motion { position, velocity: if travelled { step * decay } else { ORIGIN } };
        };
        fields.at += 8;
        moved(&mut self.frame.ball, fields.coarse_point(), server.ball_decay);
        for state in &mut self.frame.players {
            set_flags(state, fields.count());
            // His side and number, which his place already tells.
            fields.at += 4;
            state.body = Angle::new(fields.short());
            moved(&mut state.motion, fields.coarse_point(), server.player_decay);
        }
        self.tick(fields.count());
        Ok(())
    }

    fn fine_show(&mut self, fields: &mut Fields) {
        self.frame.ball = fields.motion();
        for state in &mut self.frame.players {
            set_flags(state, fields.count());
            state.player_type = fields.count() as usize;
            state.motion = fields.motion();
            state.body = Angle::new(fields.fixed().to_degrees());
            state.neck = fields.fixed().to_degrees();
            set_view(state, fields.fixed().to_degrees() / self.rules.server.visible_angle);
            let _quality = fields.count();
            let stamina = &mut state.stamina;
            [stamina.level, stamina.effort, stamina.recovery] = [(); 3].map(|()| fields.fixed());
            stamina.capacity = -1.0;
            let counts = &mut state.counts;
            [counts.kick, counts.dash, counts.turn, counts.say] = [(); 4].map(|()| fields.count());
            [counts.turn_neck, counts.catch, counts.moves, counts.change_view] =
                [(); 4].map(|()| fields.count());
        }
        self.tick(fields.count());
    }
}
