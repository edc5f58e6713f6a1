//! The game log in each version, and the text log.

use lanner::game::{Arm, Attention, Command, Polar, Team};

use super::stage::Stage;
use crate::scene::{left, right};

/// A whole short match, with a little of everything that a log shows.
fn logged_match(stage: &mut Stage) {
    let (arm, attention) =
        (Arm::Point(Polar { distance: 7.3, direction: 21.7 }), Attention::To(Team::Theirs, 1));
    let focus = Polar { distance: 3.3, direction: -11.1 };
    let command = Command {
        arm: Some(arm),
        attention: Some(attention),
        change_focus: Some(focus),
        ..Command::default()
    };
    stage.open().send(left(1), command).dash(right(1), 77.0, 31.0).step();
    stage.roll([52.1, 1.3], [1.1, 0.1]).until("kick_off_r").until("time_over").steps(2);
}

macro_rules! log_scene {
    ($name:ident, $version:literal) => {
        scene!(
            $name,
            1,
            concat!(
                "server::half_time=1 server::nr_normal_halfs=1 server::game_log_version=",
                $version
            ),
            logged_match
        );
    };
}

log_scene!(log_version_4, 4);
log_scene!(log_version_5, 5);
log_scene!(log_version_6, 6);
log_scene!(log_in_json, "-1");
