//! Joining, leaving, substitutions and the coach's messages.

use lanner::game::{BodyCommand, Call, CoachCommand, Event, PlayMode, Side};
use lanner::sim::{Refusal, Simulator};

use crate::scene::{Scene, fill, left, right, simulator};

fn change(simulator: &mut Simulator, number: u8, player_type: usize) -> Result<(), Refusal> {
    simulator.submit_coach(Side::Left, &CoachCommand::ChangePlayerType { number, player_type })
}

#[test]
fn a_team_has_eleven_players_and_one_goalie() {
    let mut simulator = simulator("", 1);
    fill(&mut simulator, 10);
    assert_eq!(simulator.join(Side::Left, true), Err(Refusal::SecondGoalie));
    assert_eq!(simulator.join(Side::Left, false), Ok(left(11)));
    assert_eq!(simulator.join(Side::Left, false), Err(Refusal::TeamFull));
    let mode = Event::Referee(Call::Mode(PlayMode::BeforeKickOff));
    assert_eq!(simulator.percept(left(11)).events, [mode]);
}

#[test]
fn a_player_who_left_comes_back_only_in_a_break() {
    let Scene { mut simulator } = Scene::new("");
    simulator.leave(right(1));
    assert_eq!(simulator.reconnect(right(1)), Err(Refusal::ReconnectInPlay));
    simulator.give_free_kick(Side::Left, lanner::game::ORIGIN);
    assert_eq!(simulator.reconnect(right(9)), Err(Refusal::NoSuchPlayer));
    assert_eq!(simulator.reconnect(right(1)), Ok(()));
    assert!(simulator.frame().player(right(1)).on_pitch);
}

#[test]
fn each_type_plays_once_and_three_players_may_be_changed() {
    let mut simulator = simulator("", 1);
    fill(&mut simulator, 11);
    assert_eq!(change(&mut simulator, 2, 17), Ok(()));
    assert_eq!(change(&mut simulator, 3, 17), Err(Refusal::TypeOnPitch));
    assert_eq!(change(&mut simulator, 3, 18), Err(Refusal::NoSuchType));
    assert_eq!(change(&mut simulator, 0, 4), Err(Refusal::NoSuchPlayer));
    simulator.kick_off();
    simulator.step();
    let types = simulator.frame().players.map(|state| state.player_type);
    assert_eq!(types[..11], [0, 17, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    for player_type in [10, 11, 12] {
        assert_eq!(change(&mut simulator, 2, 17), Err(Refusal::TypeUsedUp));
        assert_eq!(change(&mut simulator, 2, player_type), Ok(()));
    }
    assert_eq!(change(&mut simulator, 2, 13), Err(Refusal::NoSubstitutionsLeft));
    simulator.set_mode(PlayMode::PlayOn);
    assert_eq!(change(&mut simulator, 2, 13), Err(Refusal::SubstitutionInPlay));
}

#[test]
fn a_freeform_message_waits_for_a_break_and_reaches_one_team() {
    let Scene { mut simulator } = Scene::new("");
    let say = |text: &str| CoachCommand::SayFreeform(text.into());
    assert_eq!(simulator.submit_coach(Side::Left, &say("go")), Err(Refusal::FreeformInPlay));
    simulator.give_free_kick(Side::Left, lanner::game::ORIGIN);
    assert_eq!(simulator.submit_coach(Side::Left, &say("\"")), Err(Refusal::MalformedFreeform));
    assert_eq!(simulator.submit_coach(Side::Left, &say("go")), Ok(()));
    simulator.step();
    let advised = |id| simulator.percept(id).events.contains(&Event::Advice("go".into()));
    assert_eq!([left(2), right(2)].map(advised), [true, false]);
}

#[test]
fn auto_mode_waits_longer_for_missing_players() {
    for (players, wait) in [(11, 100), (10, 300)] {
        let mut scene = Scene { simulator: simulator("server::auto_mode=true", 1) };
        fill(&mut scene.simulator, players);
        assert_eq!(scene.next_call(), (wait, "kick_off_l".into()));
    }
}

#[test]
fn a_command_that_is_not_a_number_does_nothing() {
    let mut scene = Scene::new("");
    assert_eq!(scene.order(left(1), BodyCommand::dash(f64::NAN, 0.0)), Some(Refusal::NotFinite));
    scene.step();
    assert_eq!(scene.simulator.percept(left(1)).body.counts.dash, 0);
}
