//! Each field of each sensor, hearing, and the coach.

use lanner::game::{
    Arm, Attention, CoachCommand, Command, PlayerId, Polar, Random, Side, Speech, Team, ViewWidth,
};
use rand::SeedableRng;

use super::draw_uneven;
use super::stage::{Act, Stage, VETERAN};
use crate::scene::{left, right};

/// Scatters everyone over a box of this size, running, looking about and pointing.
fn scatter(stage: &mut Stage, size: [f64; 2], seed: u64) {
    let mut random = Random::seed_from_u64(seed);
    for cycle in 0..36 {
        let mut draw = |size| draw_uneven(&mut random, size);
        stage.roll(size.map(|size| draw(size * 0.8)), [draw(1.0), draw(1.0)]);
        for id in [left(1), left(2), left(3), right(1), right(2), VETERAN] {
            stage.run(id, size.map(&mut draw), [draw(0.5), draw(0.5)], draw(180.0));
            let polar = Polar { distance: draw(15.0), direction: draw(70.0) };
            let turn = cycle + id.index();
            let command = Command {
                turn_neck: Some(draw(100.0)),
                change_view: turn
                    .is_multiple_of(2)
                    .then(|| ViewWidth::ALL[(draw(1.49) + 1.5) as usize]),
                change_focus: (cycle > 12).then_some(polar),
                arm: [Some(Arm::Point(polar)), None, Some(Arm::Down), None, None, None, None]
                    [turn % 7],
                ..Command::default()
            };
            stage.send(id, command);
        }
        match cycle % 12 {
            0 => stage.tackle(right(1), 0.0, false),
            _ => stage.kick(left(3), 0.0, 0.0),
        };
        stage.step();
    }
}

const ANYTHING_GOES: &str = "server::use_offside=false server::tackle_exponent=10000";

scene!(far_sights, 3, ANYTHING_GOES, |stage| {
    stage.act(Act::SynchSee(VETERAN)).open().watch(&[left(2), VETERAN]);
    scatter(stage, [57.0, 38.0], 1);
});

scene!(near_sights, 3, ANYTHING_GOES, |stage| {
    stage.act(Act::SynchSee(VETERAN)).open().watch(&[left(2), right(2)]);
    scatter(stage, [5.0, 4.0], 2);
    stage.put(left(2), 51.13, 0.71, 171.3).put(right(2), 55.3, 36.1, -131.7).steps(3);
});

scene!(arm, 2, "", |stage| {
    stage.open().put(left(2), -3.17, 4.31, 23.3).watch(&[left(2)]);
    let point = |arm| Command { arm: Some(arm), ..Command::default() };
    stage.send(left(2), point(Arm::Point(Polar { distance: 11.3, direction: -47.7 }))).step();
    stage.send(left(2), point(Arm::Down)).dash(left(2), 100.0, 0.0).steps(21);
});

fn say(stage: &mut Stage, id: PlayerId, words: &str) {
    stage.send(id, Command { say: Speech::from(words).ok(), ..Command::default() });
}

fn attend(stage: &mut Stage, attention: Attention) {
    stage.send(left(1), Command { attention: Some(attention), ..Command::default() });
}

scene!(hearing, 3, "", |stage| {
    stage.open().put(left(1), -20.13, 1.07, 31.7).put(left(2), -3.3, 9.1, 0.7);
    stage.put(left(3), -30.7, -8.3, 3.1).put(right(1), 29.3, 3.3, 1.9);
    stage.put(right(2), 30.4, 1.3, 7.7);
    stage.watch(&[left(1)]).step();
    for (id, words) in [
        (left(1), "me"),
        (left(2), "(a b)<*>"),
        (left(2), "elevenchars"),
        (right(1), "near"),
        (right(2), "far"),
    ] {
        say(stage, id, words);
        stage.step();
    }
    for (number, side, partial, on) in
        [(2, Side::Right, false, false), (3, Side::Left, true, true), (2, Side::Right, true, true)]
    {
        attend(stage, Attention::To(Team::Ours, number));
        [left(2), left(3), right(1)]
            .into_iter()
            .for_each(|id| say(stage, id, &format!("n{}", id.index())));
        stage.step().act(Act::Ear { id: left(1), side, partial, on });
    }
    for attention in [
        Attention::To(Team::Ours, 1),
        Attention::To(Team::Theirs, 7),
        Attention::To(Team::Theirs, 2),
        Attention::Off,
    ] {
        attend(stage, attention);
        say(stage, right(1), "muted");
        stage.step();
    }
});

scene!(slow_hearing, 2, "server::hear_max=3 server::hear_decay=3", |stage| {
    stage.open().put(left(1), -20.13, 1.07, 31.7).watch(&[left(1)]);
    for _ in 0..8 {
        say(stage, left(2), "again");
        stage.step();
    }
});

/// Every type but the default is this one.
const ONE_OTHER_BODY: &str = "player::allow_mult_default_type=false player::subs_max=2 \
    player::player_decay_delta_min=0.07 player::player_decay_delta_max=0.07 \
    player::new_dash_power_rate_delta_min=-0.0005 player::new_dash_power_rate_delta_max=-0.0005 \
    player::kickable_margin_delta_min=0.06 player::kickable_margin_delta_max=0.06 \
    player::kick_rand_delta_factor=0 \
    player::extra_stamina_delta_min=31 player::extra_stamina_delta_max=31";

scene!(substitutions, 3, ONE_OTHER_BODY, |stage| {
    let change = |stage: &mut Stage, changes: &[(u8, usize)]| {
        for &(number, player_type) in changes {
            stage.act(Act::Coach(CoachCommand::ChangePlayerType { number, player_type }));
        }
        stage.step();
    };
    change(stage, &[(2, 5), (2, 5), (3, 5), (3, 18), (7, 6), (2, 1)]);
    stage.open().put(left(2), 0.31, 29.33, 13.7).dash(left(2), 100.0, 0.0).step();
    stage.turn(left(2), 70.0).step().kick(left(2), 70.0, -90.0).step();
    change(stage, &[(2, 7)]);
    stage.ball(0.0, 0.0).mode("free_kick_l").act(Act::Substitute(right(2), 9));
    // The goalie was left with type 0, so his change is announced and not made.
    change(stage, &[(1, 9), (3, 1), (2, 7), (3, 1), (3, 8), (3, 10)]);
});

const SHORT_WINDOWS: &str = "server::freeform_wait_period=6 server::freeform_send_period=3 \
    server::clang_mess_delay=4 server::say_coach_cnt_max=4 server::say_coach_msg_size=9";

scene!(coach_messages, 1, SHORT_WINDOWS, |stage| {
    let advise = |words: &str| Act::Coach(CoachCommand::SayFreeform(words.into()));
    stage
        .watch(&[left(1)])
        .act(advise("one"))
        .act(advise("two"))
        .act(advise("far too long"))
        .step()
        .open();
    for cycle in 0..14 {
        stage.act(advise(&format!("at {cycle}"))).step();
    }
});
