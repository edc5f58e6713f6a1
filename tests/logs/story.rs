//! A whole match in miniature, as frames and as a log.

use lanner::game::{Frame, Penalty, PlayMode, Restart, Rules, Side, vector};
use lanner::protocol::command::TeamName;
use lanner::protocol::log::{Format, GameLogWriter};

use crate::play::Play;
use crate::scene::{left, right};

pub const TEAMS: [&str; 2] = ["A_1_b", "Real_2"];

const SHORT: &str = "server::half_time=6 server::nr_normal_halfs=1 server::extra_half_time=1 \
    server::nr_extra_halfs=1 server::pen_nr_kicks=1 server::pen_before_setup_wait=2 \
    server::pen_setup_wait=2 server::pen_ready_wait=2 server::pen_taken_wait=2";

/// Left passes and scores, then loses the ball and concedes. After extra time left wins the
/// shoot-out 1-0.
fn story() -> Play {
    let mut play = Play::under(SHORT, 40.0, 14.0, &[(left(3), 39.0, 0.0)]);
    play.kick(left(2), 60.0, vector(40.0, 0.0)).meet(left(3), 12);
    play.kick(left(3), 100.0, vector(52.5, 6.0)).whistle();
    while !matches!(play.frame().mode, PlayMode::Restart(Restart::KickOff, _)) {
        play.wait(1);
    }
    play.scene.simulator.set_mode(PlayMode::PlayOn);
    play.scene.roll(-42.0, 10.0, vector(0.0, 0.0)).put(left(2), -42.6, 10.0, 0.0);
    play.wait(1).kick(left(2), 30.0, vector(-42.0, 0.0)).meet(right(2), 12);
    play.kick(right(2), 100.0, vector(-52.5, 5.0));
    while !play.scene.simulator.is_over() {
        let (mode, end) = (play.frame().mode, play.scene.ball().x.signum());
        match mode {
            PlayMode::BeforeKickOff => play.scene.simulator.kick_off(),
            PlayMode::ShootOut(Penalty::Ready, Side::Left) => {
                play.scene.simulator.set_mode(PlayMode::ShootOut(Penalty::Taken, Side::Left));
                play.scene.roll(52.0 * end, 5.0, vector(2.0 * end, 0.0));
            }
            _ => {}
        }
        assert!(play.wait(1).frames.len() < 1000, "it does not end");
    }
    play
}

pub fn write(frames: &[Frame], rules: &Rules, format: Format, teams: [&str; 2]) -> Vec<u8> {
    let names = teams.map(|name| name.parse::<TeamName>().unwrap());
    let teams = names.each_ref().map(Some);
    let mut log = GameLogWriter::new(Vec::new(), format, rules).unwrap();
    frames.iter().for_each(|frame| log.frame(frame, teams).unwrap());
    log.finish(frames.last().unwrap(), teams).unwrap()
}

pub fn log(format: Format, teams: [&str; 2]) -> String {
    let play = story();
    String::from_utf8(write(&play.frames, play.scene.simulator.rules(), format, teams)).unwrap()
}
