//! Datagrams, one a line.

use std::sync::{Arc, LazyLock};

use lanner::agent::{Coach, Player};
use lanner::game::*;
use lanner::protocol::message::{Message, hearing, hearing::Sound};
use lanner::protocol::request::*;
use lanner::protocol::{command, datagram};
use lanner::sim::{AdviceKind, Foot, Simulator};

use super::{SETUP, goal_mouth, step};

fn datagrams(bytes: &[u8]) -> impl Iterator<Item = String> {
    let mut decoder = datagram::Decoder::default();
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
    lines.map(move |line| datagram::text(decoder.unpack(line)).into_owned())
}

/// From a server, and on into a player, his radio and a coach.
pub fn message(bytes: &[u8]) -> bool {
    let (mut rules, mut id) = (Rules::default(), PlayerId::from_index(6));
    let (mut player, mut coach) = (None, None);
    let (mut percept, mut accepted) = (Percept::default(), true);
    for text in datagrams(bytes) {
        let Some(message) = Message::parse(&text, "Us") else {
            accepted = false;
            continue;
        };
        match message {
            Message::PlayerJoined(joined, mode) => {
                id = joined;
                percept.events.push(Event::Referee(Call::Mode(mode)));
            }
            Message::ServerParameters(values) => drop(values.apply(&mut rules.server)),
            Message::PlayerParameters(values) => drop(values.apply(&mut rules.player)),
            Message::PlayerType(values) => drop(values.apply(&mut rules.types[0])),
            Message::Body { time, body } => (percept.time, percept.body) = (time, body),
            Message::Hear { sound, .. } => percept.events.extend(event(sound)),
            Message::Substitution { number, player_type } => {
                percept.events.push(Event::Substitution { team: Team::Ours, number, player_type });
            }
            Message::Sight { sight, .. } => {
                let make =
                    || Player::new(SETUP.clone(), rules.clone().into(), id, id.number == 1, 1);
                percept.sight = Some(*sight);
                let sent =
                    command::text(&player.get_or_insert_with(make).decide(&percept)).to_string();
                assert!(
                    sent.is_empty() || PlayerRequest::all(&sent).all(|it| it.is_some()),
                    "{sent}"
                );
                percept.events.clear();
            }
            Message::GlobalView { time, view } => {
                let coach = coach.get_or_insert_with(|| Coach::new(rules.clone().into(), id.side));
                let events = std::mem::take(&mut percept.events);
                coach.decide(&CoachPercept { time, view: *view, events });
            }
            _ => {}
        }
    }
    accepted
}

fn event(sound: Sound) -> Option<Event> {
    Some(match sound {
        Sound::Referee(call) => Event::Referee(call),
        Sound::Coach(_, clang) => Event::Advice(hearing::freeform(clang)?.into()),
        Sound::Player { teammate: number, speech, .. } => {
            Event::Heard { team: Team::Ours, number, speech: speech.parse().ok()? }
        }
        _ => return None,
    })
}

/// From any kind of client, and on into the simulator.
pub fn request(bytes: &[u8]) -> bool {
    static START: LazyLock<(Simulator, [PlayerId; 3])> = LazyLock::new(|| {
        goal_mouth(Arc::new(lanner::sim::draw_rules(Default::default(), Default::default(), 1)))
    });
    let (mut simulator, ids) = START.clone();
    let mut accepted = true;
    for text in datagrams(bytes) {
        let simulator = &mut simulator;
        let readers = [
            as_newcomer(&text, simulator),
            ids.map(|id| as_player(&text, id, simulator))[0],
            CoachRequest::parse(&text).map(|request| as_coach(request, simulator)).is_ok(),
            TrainerRequest::parse(&text).map(|request| as_trainer(request, simulator)).is_ok(),
            MonitorRequest::parse(&text).map(|request| as_monitor(request, simulator)).is_some(),
        ];
        if readers.contains(&true) { step(simulator) } else { accepted = false }
    }
    accepted
}

fn as_newcomer(text: &str, simulator: &mut Simulator) -> bool {
    let joins = [Join::player_or_monitor(text), Join::coach(text), Join::trainer(text)];
    match joins[0] {
        Ok(Join::Player { goalie, .. }) => _ = simulator.join(Side::Left, goalie),
        Ok(Join::Reconnect { number, .. }) => _ = simulator.reconnect(left(number)),
        _ => {}
    }
    joins.iter().any(Result::is_ok)
}

fn as_player(text: &str, id: PlayerId, simulator: &mut Simulator) -> bool {
    PlayerRequest::all(text).all(|request| {
        match request {
            Some(PlayerRequest::Act(command)) => _ = simulator.submit(id, &command),
            Some(PlayerRequest::AttendTo(_, number)) => {
                let attention = Some(Attention::To(Team::Theirs, number));
                simulator.submit(id, &Command { attention, ..Command::default() });
            }
            Some(PlayerRequest::Legs(legs)) => {
                for (foot, leg) in [Foot::Left, Foot::Right].into_iter().zip(legs) {
                    leg.into_iter().for_each(|leg| simulator.dash_leg(id, foot, leg));
                }
            }
            Some(PlayerRequest::Bye) => simulator.leave(id),
            _ => {}
        }
        request.is_some()
    })
}

fn as_coach(request: CoachRequest, simulator: &mut Simulator) {
    match request {
        CoachRequest::Say { clang, .. } => {
            let words = hearing::freeform(clang).unwrap_or(clang);
            _ = simulator.advise(Side::Left, AdviceKind::Freeform, words);
        }
        CoachRequest::Change(number, TypeChange::To(player_type)) => {
            let change = CoachCommand::ChangePlayerType { number, player_type };
            _ = simulator.submit_coach(Side::Left, &change);
        }
        CoachRequest::Change(number, _) => _ = simulator.request_goalie(left(number)),
        CoachRequest::Graphic(tile) => {
            _ = tile.size();
            serde_json::from_str::<serde_json::Value>(&tile.json(Side::Left)).unwrap();
        }
        CoachRequest::Staff(_) => {}
    }
}

fn as_trainer(request: TrainerRequest, simulator: &mut Simulator) {
    match request {
        TrainerRequest::Start => simulator.kick_off(),
        TrainerRequest::Recover => simulator.recover(),
        TrainerRequest::ChangeMode(mode) => simulator.set_mode(mode),
        TrainerRequest::MoveBall(motion) => simulator.place_ball(motion),
        TrainerRequest::MovePlayer { number, to, body, velocity, .. } => {
            let motion = Motion { position: to, velocity: velocity.unwrap_or(ORIGIN) };
            simulator.place_player(left(number), motion, Angle::new(body.unwrap_or(0.0)));
        }
        TrainerRequest::Change(_, number, TypeChange::To(kind)) => {
            _ = simulator.substitute(left(number), kind);
        }
        TrainerRequest::Change(_, number, _) => _ = simulator.appoint_goalie(left(number)),
        _ => {}
    }
}

fn as_monitor(request: MonitorRequest, simulator: &mut Simulator) {
    match request {
        MonitorRequest::Restart(Some(side), spot) => simulator.give_free_kick(side, spot),
        MonitorRequest::Restart(None, spot) => simulator.drop_ball(spot),
        MonitorRequest::MovePlayer(id, position, body) => {
            simulator.place_player(id, Motion { position, velocity: ORIGIN }, Angle::new(body));
        }
        MonitorRequest::ShowCard(id, card) => simulator.show_card(id, card),
        _ => {}
    }
}

fn left(number: u8) -> PlayerId {
    PlayerId { side: Side::Left, number }
}
