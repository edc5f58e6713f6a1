//! The tutorial's team. It needs a process of its own, since a program adopts its tasks once.

use std::sync::{Arc, Once};

use lanner::arena::drill::{Drill, Scene};
use lanner::arena::{Entrant, Lineup, Match};
use lanner::game::{PlayerId, Rules, Side};
use lanner::model::{Budget, Setup};

include!("../examples/my_team.rs");

/// Passes back to his own half whenever he can, which no built-in task would.
fn retreat(survey: &Survey) -> Vec<Offer> {
    let pass = |speed| Offer::pass(survey.focus.toward(OUR_GOAL) * speed, survey);
    // No one kick gives that, so it bears the risk of two, though nobody could cut it out.
    assert!(
        pass(30.0).is_none_or(|offer| offer.prospect.chance <= survey.parameters.pass.second_kick)
    );
    let mut offers = Vec::from_iter(pass(1.5));
    offers.iter_mut().for_each(|offer| offer.prospect.premium = 1.0);
    offers
}

const RETREAT: OwnTask = OwnTask { name: "Retreat", parent: Parent::Attack, propose: retreat };

fn side(settings: &str) -> Arc<Setup> {
    static ADOPTION: Once = Once::new();
    ADOPTION.call_once(|| OwnTask::adopt([TASKS, &[RETREAT]].concat().leak()));
    let base = Lineup { budget: Budget::Fast, ..Lineup::default() };
    let entrant = Entrant::parse(&format!("lanner:{settings}"), &base).unwrap();
    Arc::new(entrant.lineup().unwrap().setup().unwrap())
}

#[test]
fn the_page_shows_the_code_that_is_built() {
    assert!(include_str!("../docs/tutorial.md").contains(include_str!("../examples/my_team.rs")));
}

#[test]
fn jockeying_stops_more_dribblers() {
    let (with, without) = (side("without=Retreat"), side("without=retreat,without=Jockey"));
    let drill = Drill::new(Scene::find("blocking").unwrap(), 1);
    let through = |defender: &Arc<Setup>| -> f64 {
        let episodes = drill.run(&[defender.clone(), without.clone()], 0..100).unwrap();
        episodes.iter().map(|episode| episode.score).sum()
    };
    let (with, without) = (through(&with), through(&without));
    assert!(with < without / 2.0, "{with} against {without}");
}

#[test]
fn an_own_kick_is_planned_by_name_and_only_with_the_ball_in_reach() {
    let mut game = Match::new(Arc::new(Rules::default()), [side(""), side("without=Retreat")], 1);
    game.warm_up();
    let mut kicks = 0;
    for _ in 0..150 {
        game.step();
        for id in PlayerId::all() {
            let player = game.player(id);
            let plan = player.decision().map(|decision| decision.plan.to_string());
            if plan.is_some_and(|plan| plan.contains("Attack > Retreat > KickTo > kick")) {
                let world = player.world();
                assert!(world.ball.motion.position.distance(world.me.motion.position) < 1.1);
                assert_eq!(id.side, Side::Left);
                kicks += 1;
            }
        }
    }
    assert!(kicks > 0);
}
