//! Why the simulator did not do as asked. Each case gives the server's words for it.

use super::AdviceKind;

/// A request that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// `(error no_more_player_or_goalie_or_illegal_client_version)`
    #[error("the team has eleven players already")]
    TeamFull,
    /// As [`Refusal::TeamFull`] to a joining player; `(error goalie_already_exists)` to a coach.
    #[error("the team has a goalie already")]
    SecondGoalie,
    /// `(warning no_such_player)`; `(error no_such_team_or_player)` to a reconnecting player.
    #[error("there is no such player")]
    NoSuchPlayer,
    /// `(error cannot_reconnect_while_playon)`
    #[error("nobody may reconnect while the ball is in play")]
    ReconnectInPlay,
    /// `(error red_carded_player)`
    #[error("the player was sent off")]
    SentOff,
    /// `(error illegal_command_form)`
    #[error("a command holds a number that is not finite")]
    NotFinite,
    /// `(error too_many_moves)`
    #[error("the goalie has used up his moves")]
    TooManyMoves,
    /// `(warning moving_to_opponent_field)`. The move is made all the same.
    #[error("the move ends in the opponents' half")]
    MoveToOpponentHalf,
    /// `(warning cannot_sub_while_playon)`
    #[error("nobody may be substituted while the ball is in play")]
    SubstitutionInPlay,
    /// `(warning cannot_sub_while_penalty_shootouts)`
    #[error("nobody may be substituted in a shoot-out")]
    SubstitutionInShootOut,
    /// `(warning no_subs_left)`
    #[error("the team has made all its substitutions")]
    NoSubstitutionsLeft,
    /// `(error out_of_range_player_type)`
    #[error("there is no such player type")]
    NoSuchType,
    /// `(warning no_left_of_that_type)`
    #[error("that player type has been used up")]
    TypeUsedUp,
    /// `(warning max_of_that_type_on_field)`
    #[error("that player type is on the pitch already")]
    TypeOnPitch,
    /// `(warning cannot_change_goalie_while_playon)`
    #[error("a goalie cannot be named while the ball is in play")]
    GoalieChangeInPlay,
    /// `(warning cannot_change_goalie_while_penalty_taken)`
    #[error("a goalie cannot be named during a penalty")]
    GoalieChangeInPenalty,
    /// `(error could_not_parse_say)`
    #[error("the freeform message is empty, too long or has a forbidden character")]
    MalformedFreeform,
    /// `(error cannot_say_freeform_while_playon)`
    #[error("a freeform message must wait for a break in play")]
    FreeformInPlay,
    /// `(error said_too_many_KIND_messages)`
    #[error("the coach has no messages of that kind left")]
    TooMuchAdvice(AdviceKind),
}
