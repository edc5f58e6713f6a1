//! The entries of the loss ledger.

use serde::Serialize;

use crate::game::{PlayerId, Side, Vector};

/// A lost ball or a goal conceded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Loss {
    /// Who lost.
    pub side: Side,
    /// When the touch that went wrong was chosen; for a goal, the shot.
    pub cycle: u32,
    pub cause: Cause,
    /// In expected goals. A lost ball costs its worth before that touch, plus its worth to the
    /// opponents where they got it. A goal costs one, less what that loss has already cost them.
    pub cost: f64,
    /// The player most concerned.
    pub number: Option<u8>,
    pub place: Vector,
    /// Whether the opponents scored before the ball was won back. True of a goal itself.
    pub conceded: bool,
    /// For a pass or a dribble that an opponent reached.
    pub duel: Option<Duel>,
}

/// The truth at a kick that an opponent cut out, to hold against what the kicker believed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duel {
    pub winner: PlayerId,
    /// The ball's first step.
    pub velocity: Vector,
}

macro_rules! causes {
    ($($name:ident: $words:literal,)*) => {
        /// Why a ball was lost or a goal conceded.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, clap::ValueEnum)]
        #[serde(rename_all = "snake_case")]
        #[value(rename_all = "snake_case")]
        pub enum Cause {
            $($name,)*
        }

        impl Cause {
            pub fn words(self) -> &'static str {
                match self {
                    $(Self::$name => $words,)*
                }
            }
        }
    };
}

// `docs/logs.md` defines each.
causes! {
    PassCutOut: "pass cut out",
    DribbleCutOut: "dribble cut out",
    DidNotSee: "did not see the opponent",
    DidNotSeeBall: "receiver did not see the ball",
    MisjudgedPass: "misjudged the pass",
    MisjudgedDribble: "misjudged the dribble",
    KickFailed: "kick failed",
    NotTrapped: "receiver let it by",
    ReceiverLate: "receiver late",
    OutOfStamina: "out of stamina",
    Dispossessed: "dispossessed",
    LooseBall: "loose ball",
    Cleared: "kicked to nobody",
    OutOfPlay: "out of play",
    Offside: "offside",
    Foul: "foul or fault",
    ShotSaved: "shot saved",
    ShotBlocked: "shot blocked",
    ShotMissed: "shot missed",
    OwnGoal: "goal: own goal",
    GivenAway: "goal: given away near goal",
    GoalieOutOfPlace: "goal: goalie out of place",
    TiredDefender: "goal: defender out of stamina",
    RunnerUnmarked: "goal: runner unmarked",
    DribbledPast: "goal: dribbled past",
    ShotNotStopped: "goal: shot not stopped",
}

impl Cause {
    pub fn is_goal(self) -> bool {
        self >= Self::OwnGoal
    }
}
