//! What he says, and whom he hears: one teammate a cycle.

mod code;

use arrayvec::ArrayVec;

use super::gaze::relevance;
use crate::belief::{BallReport, PlayerReport, Report};
use crate::game::{
    Attention, Event, Other, Percept, Plane, PlayMode, ServerParameters, Speech, TEAM_SIZE, Team,
    World,
};
use crate::model::Parameters;
use crate::tasks::Decision;

/// Beyond this distance from the ball, a kick can wait until he sees it.
const KICK_NEWS_RANGE: f64 = 30.0;

/// What a teammate said last cycle. After a missed cycle it would be out of date. The server names
/// the speaker's team, so an opponent who repeats our words is not believed.
pub(super) fn listen(percept: &Percept) -> Option<Report> {
    percept.events.iter().rev().filter(|_| percept.skipped == 0).find_map(|event| match event {
        Event::Heard { team: Team::Ours, number, speech } => code::decode(speech, (*number)?),
        _ => None,
    })
}

/// Himself, the ball if he kicks it or has a good view of it, and those whom he has just seen.
pub(super) fn speak(
    world: &World,
    decision: &Decision,
    parameters: &Parameters,
    server: &ServerParameters,
) -> Option<Speech> {
    let (ball, next) = (&world.ball, &decision.next);
    let live = matches!(world.course.mode, PlayMode::PlayOn | PlayMode::Restart(..));
    if !live || server.say_msg_size < code::LENGTH as i32 {
        return None;
    }
    let from_ball = ball.motion.position.distance(world.me.motion.position);
    let witness = ball.age == 0 && from_ball < parameters.radio.witness_range;
    let ball = (decision.kicked_to.is_some() || (witness && holder(world).is_none())).then_some(
        BallReport {
            motion: next.ball,
            doubt: 0.1 + 2.0 * ball.spread,
            kicked_to: decision.kicked_to,
        },
    );

    let teams = [(Team::Theirs, &world.opponents), (Team::Ours, &world.teammates)];
    let everyone =
        teams.into_iter().flat_map(|(team, others)| others.iter().map(move |other| (team, other)));
    let tellable =
        everyone.filter(|(_, other)| other.identified && other.spread < parameters.radio.tellable);
    let mut others: ArrayVec<(u32, PlayerReport), { 2 * TEAM_SIZE }> = tellable
        .map(|(team, other)| {
            let position = other.motion.position + other.motion.velocity * 2.2;
            (other.age, PlayerReport { team, number: other.number, position, doubt: other.spread })
        })
        .filter(|(_, other)| (other.position - next.me.position).amax() < code::PLAYER_RANGE)
        .collect();
    others.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.doubt.total_cmp(&b.1.doubt)));
    let me = PlayerReport {
        team: Team::Ours,
        number: world.me.number,
        position: next.me.position,
        doubt: 0.0,
    };
    let players = std::iter::once(me).chain(others.into_iter().map(|(_, other)| other));
    Some(code::encode(&Report { ball, players: players.take(4).collect() }))
}

/// The teammate who may be kicking the ball in this cycle.
fn holder(world: &World) -> Option<&Other> {
    let gap = |mate: &&Other| mate.motion.position.distance(world.ball.motion.position);
    let nearest = world.teammates.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
    nearest.filter(|mate| gap(mate) < 1.2 + (mate.spread + world.ball.spread).min(2.0))
}

/// He listens to a teammate on the ball, or else to the one who can clear up most doubt.
pub(super) fn attend(
    world: &World,
    percept: &Percept,
    parameters: &Parameters,
    server: &ServerParameters,
) -> Option<Attention> {
    let me = world.me.motion.position;
    let doubt = |other: &Other| {
        relevance(other.motion.position.distance(me), parameters)
            * (other.spread - 0.3).clamp(0.0, 4.0)
    };
    let others: ArrayVec<_, { 2 * TEAM_SIZE }> = world
        .teammates
        .iter()
        .chain(&world.opponents)
        .map(|other| (other.motion.position, doubt(other)))
        .collect();
    let worth = |mate: &Other| {
        let near = others
            .iter()
            .filter(|(place, _)| (place - mate.motion.position).norm_squared() < 150.0);
        doubt(mate) + parameters.radio.neighbours * near.map(|(_, doubt)| doubt).sum::<f64>()
    };
    let audible = world
        .teammates
        .iter()
        .filter(|mate| mate.motion.position.distance(me) < server.audio_cut_dist - 5.0);
    let best =
        || Some(audible.map(|mate| (worth(mate), mate)).max_by(|a, b| a.0.total_cmp(&b.0))?.1);
    let speaker = holder(world).filter(|mate| mate.motion.position.distance(me) < KICK_NEWS_RANGE);
    let wanted = speaker.or_else(best).map(|mate| mate.number);
    (wanted != percept.body.attention.map(|id| id.number))
        .then(|| wanted.map_or(Attention::Off, |number| Attention::To(Team::Ours, number)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::ORIGIN;

    #[test]
    fn an_opponent_who_repeats_our_message_is_not_believed() {
        let speaker = PlayerReport { team: Team::Ours, number: 7, position: ORIGIN, doubt: 0.0 };
        let speech = code::encode(&Report { ball: None, players: [speaker].into_iter().collect() });
        let hear = |team| {
            let events = vec![Event::Heard { team, number: Some(7), speech }];
            listen(&Percept { events, ..Percept::default() })
        };
        assert_eq!(hear(Team::Ours).unwrap().players[0].number, 7);
        assert_eq!(hear(Team::Theirs), None);
    }
}
