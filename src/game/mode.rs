//! Play modes and the referee's other calls. Their wire names are in `protocol`.

use super::{PlayerId, Side};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayMode {
    #[default]
    BeforeKickOff,
    TimeOver,
    PlayOn,
    /// Lasts no time: play goes on at once.
    DropBall,
    /// Names the side that scored.
    AfterGoal(Side),
    /// Names the side that kicks.
    Restart(Restart, Side),
    /// Names the offender. The clock stops, then the other side restarts.
    Offence(Offence, Side),
    /// Names the side that shoots.
    ShootOut(Penalty, Side),
    /// The three that only a person sets: `first_half_over`, `pause` and `human_judge`.
    Halted(Halt),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restart {
    KickOff,
    KickIn,
    FreeKick,
    IndirectFreeKick,
    CornerKick,
    GoalKick,
    PenaltyKick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offence {
    Offside,
    FoulCharge,
    FoulPush,
    FoulMultipleAttack,
    FoulBallOut,
    BackPass,
    FreeKickFault,
    CatchFault,
    IllegalDefense,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    Setup,
    Ready,
    Taken,
    Miss,
    Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    FirstHalfOver,
    Pause,
    HumanJudge,
}

impl PlayMode {
    /// Whether time stands still, and kicks do nothing.
    pub fn stops_clock(self) -> bool {
        matches!(
            self,
            Self::BeforeKickOff | Self::TimeOver | Self::AfterGoal(_) | Self::Offence(..)
        )
    }

    /// Whether any player may use `move`.
    pub fn allows_move(self) -> bool {
        matches!(self, Self::BeforeKickOff | Self::AfterGoal(_))
    }
}

/// Anything that the referee says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Mode(PlayMode),
    /// The scorer and his new total. It also starts [`PlayMode::AfterGoal`].
    Goal(Side, u32),
    /// The goalie of this side holds the ball.
    Catch(Side),
    /// A foul by this side, given from a monitor.
    Foul(Side),
    YellowCard(PlayerId),
    RedCard(PlayerId),
    HalfTime,
    TimeExtended,
    TimeUp,
    TimeUpWithoutATeam,
    /// The shoot-out uses the goal that this side defends.
    PenaltyOnField(Side),
    PenaltyFoul(Side),
    PenaltyWinner(Side),
    PenaltyDraw,
}
