//! What the fitted chances look at. Each starts from the hand-set chance, and corrects it.

use super::fitted::features;

features! {
    /// A rolling ball that a teammate, or the player himself, is to get to.
    Roll {
        /// The log odds from the race alone.
        hand_set: -5.0..11.0 Good,
        /// The square root of the cycles until it is met.
        flight: 1.0..5.0 Bad,
        /// Its first step.
        speed: 0.0..3.0 Either,
        /// The cycles that the nearest opponent needs to where it is now.
        pressure: -1.5..6.5 Good,
        /// The cycles by which the nearest opponent is late where it is met.
        contest: -4.0..8.0 Good,
        /// The same, if he need only get near enough to tackle.
        tackling: -4.0..4.0 Good,
        /// The doubt in that opponent's arrival, in cycles.
        opponent_doubt: 0.3..1.5 Either,
        /// The cycles that the receiver has to spare.
        slack: -2.0..6.0 Good,
        /// How far he has to run.
        run: 0.0..16.0 Bad,
        /// The doubt in his arrival, in cycles.
        receiver_doubt: 0.3..1.5 Bad,
        /// How far short of the offside line he is.
        onside: -1.0..3.0 Good,
        /// How far inside the pitch it is met.
        depth: 0.0..4.0 Good,
        /// How far up the pitch it is met.
        along: -52.0..52.0 Either,
        /// The doubt in the ball's place.
        ball_doubt: 0.0..0.4 Bad,
    }
}

features! {
    Shot {
        /// The log odds from the race and the posts alone.
        hand_set: -6.0..6.0 Good,
        /// The log odds that it is between the posts.
        on_target: -2.0..6.0 Either,
        /// From the ball to the middle of the goal.
        distance: 4.0..28.0 Bad,
        /// Its first step.
        speed: 1.0..3.0 Either,
        /// The cycles that the nearest opponent needs to where it is now.
        pressure: -1.5..6.5 Good,
        /// The doubt in the arrival of the opponent nearest to the goal, in cycles.
        goalie_doubt: 0.3..1.5 Either,
    }
}

features! {
    Tackle {
        /// The log odds by the server's rule.
        hand_set: -4.0..8.0 Good,
        /// The doubt in the ball's place.
        ball_doubt: 0.0..0.8 Bad,
    }
}
