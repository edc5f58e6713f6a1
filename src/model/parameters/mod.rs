//! Every number that can be tuned, with its default and its range.
//!
//! Values are in expected goals, lengths in metres and times in cycles.

mod file;

use file::parameters;
pub use file::{Entry, Error};

parameters! {
    value: ValueParameters {
        /// How much a goal conceded weighs against a goal scored.
        caution = 2.0, 0.2..=5.0;
        /// The price of a cycle on the clock.
        cycle_price = 0.0001, 0.0..=0.002;
        /// The price of a cycle of his own work, which ranks the ways to do one thing.
        effort_price = 0.00002, 0.000001..=0.0005;
        /// The cost of dropping last cycle's choice, as a share of what possession is worth.
        switching = 0.022, 0.0..=0.3;
        /// The share of possession's worth that a ball loses for each cycle that it stays in one spot.
        impatience = 0.022, 0.0..=0.1;
    }
    race: RaceParameters {
        /// How long an opponent takes to start for a kicked ball.
        opponent_delay = 0.6, -1.0..=3.0;
        /// What tackles add to an opponent's reach.
        opponent_reach = 0.3, -0.3..=1.0;
        /// How long a teammate takes to start for a pass.
        teammate_delay = 1.2, 0.0..=4.0;
        /// What a teammate's reach loses to his need to control the ball.
        teammate_caution = 0.25, 0.0..=0.8;
        /// The margin that multiplies a runner's odds by e, at the kick.
        softness = 0.3, 0.05..=2.0;
        /// What each cycle of flight adds to that.
        softness_per_cycle = 0.025, 0.0..=0.2;
        /// What each metre of doubt in his place adds to it.
        softness_per_metre = 0.35, 0.0..=2.0;
        /// The share of that doubt that is counted against us.
        suspicion = 0.3, 0.0..=1.5;
        /// The deviation of a kicked ball to the side, for each metre that it rolls.
        scatter = 0.04, 0.005..=0.15;
    }
    pass: PassParameters {
        /// The fastest pass tried.
        top_speed = 2.7, 1.5..=3.0;
        /// The chance that a plan outlasts one more kick, with nobody near.
        second_kick = 0.96, 0.5..=1.0;
        /// How far short of the offside line a receiver must be believed to stand.
        offside_margin = 0.2, -1.0..=3.0;
    }
    dribble: DribbleParameters {
        /// The share of his top speed that he counts on with the ball.
        pace = 0.93, 0.5..=1.0;
        /// How far ahead of him the ball should be at the next touch.
        lead = 0.57, 0.4..=1.0;
    }
    shoot: ShootParameters {
        /// The greatest distance from goal at which shots are considered.
        range = 28.0, 10.0..=45.0;
    }
    intercept: InterceptParameters {
        /// How far inside his reach he wants the ball.
        caution = 0.15, 0.0..=0.6;
        /// The price of each cycle that he lets the ball run, as a share of what possession is worth.
        haste = 0.08, 0.0..=0.3;
        /// The head start that the named receiver of a pass has over his teammates.
        receiver_priority = 3.0, 0.0..=10.0;
    }
    position: PositionParameters {
        /// How far short of the offside line he stays.
        offside_margin = 0.65, 0.0..=4.0;
        /// The furthest that he looks for space from his place in the formation.
        roam = 5.5, 0.0..=15.0;
        /// How much of his reserve he spends to join an attack.
        urgency = 0.6, 0.0..=1.0;
        /// How far up the pitch the ball must be for that.
        urgent_from = 0.0, -50.0..=50.0;
        /// The share of the stake that he loses by standing where a pass to him is not on.
        availability = 0.6, 0.0..=1.0;
        /// The price of a metre from that place, as a share of what possession is worth.
        roam_price = 0.026, 0.0..=0.2;
    }
    defense: DefenseParameters {
        /// The speed at which an opponent is expected to dribble.
        dribble_speed = 0.7, 0.3..=1.1;
        /// The chance that a challenge wins the ball.
        challenge = 0.13, 0.0..=0.6;
        /// How much later than the holder he may reach the ball and still press.
        press_window = 4.5, 0.0..=15.0;
        /// The ground that a missed tackle gives away.
        tackle_miss = 16.0, 0.0..=30.0;
        /// The furthest from his place that he takes on a mark.
        mark_range = 13.0, 0.0..=25.0;
        /// How far from his mark's side he is content to stand, for each metre from the ball.
        mark_slack = 0.06, 0.0..=0.3;
        /// The cycles that each metre by which a back leaves the line counts against his making a block.
        hole = 0.5, 0.0..=2.0;
        /// How far from his mark he stands.
        mark_gap = 1.5, 0.3..=5.0;
        /// How far goal-side of his mark a back stands in the line.
        cushion = 3.7, 0.0..=8.0;
        /// How much marks are dealt by the formation, and not by where the markers are.
        anchor = 0.45, 0.0..=1.0;
        /// How much a marker stands in the way of a pass, and not of a run at goal.
        shade = 0.57, 0.0..=1.0;
        /// The distance from our goal within which a back leaves the line to stay with his mark.
        tight = 24.0, 10.0..=40.0;
        /// How many cycles of his mark's run he allows for.
        mark_lead = 3.0, 0.0..=8.0;
        /// How much nearer an attacker counts for each metre that he is within 25 of our goal.
        danger = 0.35, 0.0..=1.5;
        /// How much of his reserve a marker spends to keep up with a run at our goal.
        tracking = 0.9, 0.0..=1.0;
        /// How far a back follows his mark behind the line.
        line_drop = 5.0, 0.0..=15.0;
    }
    goalie: GoalieParameters {
        /// How far he stands from his line, as a share of the ball's distance.
        advance = 0.37, 0.0..=0.7;
        /// The furthest that he stands from it.
        furthest = 13.0, 2.0..=20.0;
        /// How far outside his box he will go for a loose ball.
        sweep_range = 9.0, 0.0..=20.0;
        /// The lead over every opponent that he needs to leave his goal for the ball.
        sweep_margin = 1.0, -2.0..=6.0;
    }
    stamina: StaminaParameters {
        /// What he keeps above the level at which recovery starts to fall.
        floor_margin = 200.0, 0.0..=2000.0;
        /// The share of a full tank, above that floor, from which he runs flat out to his place.
        comfort = 0.65, 0.1..=1.0;
        /// The share of the tank above that floor that he keeps for runs that cannot wait.
        reserve = 0.55, 0.0..=0.9;
        /// How far from his place he is content to stand, for each metre from the ball.
        slack = 0.16, 0.0..=0.3;
        /// The share of the half's even spending that he keeps in hand for the time left.
        thrift = 0.9, 0.0..=1.2;
    }
    motion: MotionParameters {
        /// The share of his last step that an unseen player repeats.
        persistence = 0.86, 0.4..=1.0;
        /// The deviation of what he adds to it, along one axis.
        swerve = 0.19, 0.05..=0.5;
        /// How much more of that lies along his body, and less across, if he was just seen.
        stretch = 1.3, 1.0..=3.0;
        /// The deviation of a player's velocity across his body.
        sidestep = 0.08, 0.02..=1.0;
        /// The speed at which each team's nearest player is taken to go for the ball.
        chase = 0.7, 0.0..=1.5;
        /// The speed at which a teammate is taken to go to his place.
        homing = 0.5, 0.0..=1.5;
        /// How much a teammate moves as those in view do.
        our_crowding = 0.4, 0.0..=2.0;
    }
    gaze: GazeParameters {
        /// The worth of a look at the ball, against that of a metre's doubt about a near opponent.
        ball = 3.7, 0.3..=20.0;
        /// The worth of a look in a direction, for each cycle since the last.
        scan = 0.003, 0.0..=0.2;
        /// The worth of a teammate's place, against an opponent's.
        teammate = 0.9, 0.0..=2.0;
        /// The distance at which a player's place is worth half as much.
        range = 25.0, 5.0..=60.0;
        /// The pull of the ball on the focus point, against a near player's.
        ball_focus = 3.0, 0.0..=30.0;
        /// How many times further away than its object the focus point lies.
        overshoot = 1.0, 0.0..=2.0;
    }
    radio: RadioParameters {
        /// The worth of news of the players round a teammate, against news of himself.
        neighbours = 0.25, 0.0..=1.0;
        /// The greatest spread of a player whom he still tells of.
        tellable = 0.7, 0.1..=2.0;
        /// The distance from the ball within which he tells of it.
        witness_range = 8.0, 0.0..=19.0;
    }
}
