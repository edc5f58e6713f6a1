use std::process::ExitCode;

use lanner::game::Plane;
use lanner::model::value::OUR_GOAL;
use lanner::tasks::{Ending, Offer, OwnTask, Parent, Prospect, Survey};

const TASKS: &[OwnTask] = &[OwnTask { name: "Jockey", parent: Parent::Defense, propose: jockey }];

/// The nearest defender stays two metres goal-side of the ball, and waits for a loose touch.
fn jockey(survey: &Survey) -> Vec<Offer> {
    let (me, ball) = (&survey.world.me, survey.focus);
    let nearest = survey.my_arrival.cycles <= survey.teammate_arrival.cycles;
    if me.goalie || !nearest || me.motion.position.distance(ball) > 6.0 {
        return Vec::new();
    }
    // The bet: one time in five we win the ball, and otherwise it gets no further.
    let prospect = Prospect::new(0.2, Ending::Ours(ball), Ending::Theirs(ball));
    vec![Offer::run(ball + ball.toward(OUR_GOAL) * 2.0, prospect)]
}

fn main() -> ExitCode {
    lanner::cli::main_with(TASKS)
}
