//! Each loss gets the cause that the scene was staged to show.

use approx::assert_abs_diff_eq;
use lanner::analysis::Cause;
use lanner::game::{BodyCommand, Side, vector};
use lanner::model::Models;

use crate::play::Play;
use crate::scene::{left, right};

/// The side, the cause and the player.
fn losses(play: &Play) -> Vec<(Side, Cause, Option<u8>)> {
    play.analysis().losses.iter().map(|loss| (loss.side, loss.cause, loss.number)).collect()
}

/// A pass from left 2 to the feet of left 3.
fn pass() -> Play {
    let mut play = Play::new(-20.0, 0.0, &[(left(3), -2.0, 1.5)]);
    play.kick(left(2), 100.0, vector(0.0, 0.0));
    play
}

#[test]
fn a_lost_ball_costs_its_worth_to_both_sides() {
    let mut play = pass();
    let won_at = play.meet(right(2), 4).frame().ball.position;
    play.act(right(2), BodyCommand::Kick { power: 1.0, direction: 0.0 });
    let [loss] = play.analysis().losses[..] else { panic!("one loss") };
    let value = Models::default();
    assert_abs_diff_eq!(loss.cost, value.ours(vector(-20.0, 0.0)) + value.ours(-won_at));
    assert!(loss.cost > 0.0 && !loss.conceded);
    assert_eq!((loss.cycle, loss.cause), (play.frames[0].time, Cause::PassCutOut));
    assert_eq!(loss.duel.unwrap().winner, right(2));
}

#[test]
fn a_pass_that_arrives_is_no_loss_and_one_left_alone_is_the_receivers() {
    assert_eq!(losses(pass().take(left(3), 9)), []);
    assert_eq!(losses(pass().take(right(2), 20)), [(Side::Left, Cause::ReceiverLate, Some(3))]);
    let mut play = pass();
    play.meet(left(3), 6).take(right(2), 3);
    assert_eq!(losses(&play), [(Side::Left, Cause::NotTrapped, Some(3))]);
}

#[test]
fn the_referee_can_take_the_ball_away() {
    let mut out = Play::new(0.0, 25.0, &[]);
    out.kick(left(2), 100.0, vector(0.0, 40.0)).whistle();
    assert_eq!(losses(&out), [(Side::Left, Cause::OutOfPlay, Some(2))]);

    let others = [(left(3), 18.0, 2.0), (right(2), 10.0, 30.0), (right(3), 10.0, -30.0)];
    let mut offside = Play::new(0.0, 0.0, &others);
    offside.kick(left(2), 100.0, vector(20.0, 0.0)).take(left(3), 9);
    assert_eq!(losses(&offside), [(Side::Left, Cause::Offside, Some(2))]);
}

#[test]
fn a_goal_is_laid_on_the_goalie_or_the_marker() {
    let goal = vector(52.5, 4.0);
    for (y, cause) in [(0.0, Cause::ShotNotStopped), (-12.0, Cause::GoalieOutOfPlace)] {
        let mut play = Play::new(40.0, 0.0, &[(right(1), 50.0, y)]);
        play.kick(left(2), 100.0, goal).whistle();
        assert_eq!(losses(&play), [(Side::Right, cause, Some(1))]);
    }
    let mut play = Play::new(40.0, 14.0, &[(left(3), 39.0, 0.0)]);
    play.kick(left(2), 60.0, vector(40.0, 0.0)).meet(left(3), 12).kick(
        left(3),
        100.0,
        vector(52.5, 6.0),
    );
    assert_eq!(losses(play.whistle()), [(Side::Right, Cause::RunnerUnmarked, Some(2))]);
}

#[test]
fn a_goal_from_a_lost_ball_is_not_paid_for_twice() {
    let mut play = Play::new(-42.0, 10.0, &[]);
    play.kick(left(2), 30.0, vector(-42.0, 0.0)).meet(right(2), 12);
    let won_at = play.frame().ball.position;
    let analysis = play.kick(right(2), 100.0, vector(-52.5, 5.0)).whistle().analysis();
    let [ball, goal] = analysis.losses[..] else { panic!("{:?}", analysis.losses) };
    assert!(ball.conceded && goal.cause == Cause::GivenAway);
    assert_abs_diff_eq!(goal.cost, 1.0 - Models::default().ours(-won_at));
}
