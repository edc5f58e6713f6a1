//! The lines that follow the header. What is in quotes here is the format, and never changes;
//! the Rust names beside it may.

use std::fmt::{self, Display};

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::Answer;
use super::form::{Form, Spelled, Stored, is_default};
use super::shapes::{array, choice, object, words};
use crate::game::pitch::{LANDMARK_COUNT, Landmark, Line};
use crate::game::*;
use crate::protocol::names::{call_name, call_named, side_named};
use crate::tasks::{Intention, IntentionKind};

#[derive(Serialize, Deserialize)]
pub enum Record {
    #[serde(rename = "percept")]
    Percept(Box<PerceptForm>),
    #[serde(rename = "answer")]
    Answer(Box<AnswerForm>),
    #[serde(rename = "coach_percept")]
    CoachPercept(CoachPerceptForm),
    #[serde(rename = "coach_answer")]
    CoachAnswer(Form<Vec<CoachCommand>>),
    #[serde(rename = "end")]
    End,
}

object!(Percept as PerceptForm {
    "time" => time: u32,
    "skipped" => skipped: u32,
    "body" => body: BodySense,
    "sight" => sight: Option<Sight>,
    "events" => events: Vec<Event>,
});
object!(BodySense as BodyForm {
    "view" => view_width: ViewWidth,
    "stamina" => stamina: f64,
    "effort" => effort: f64,
    "capacity" => capacity: f64,
    "speed" => velocity: Polar,
    "neck" => neck: f64,
    "counts" => counts: Counts,
    "arm_movable" => arm_movable: u32,
    "arm_expires" => arm_expires: u32,
    "arm_target" => arm_target: Polar,
    "attention" => attention: Option<PlayerId>,
    "tackle" => tackle_freeze: u32,
    "collision" => collision: Collision,
    "foul" => foul_freeze: u32,
    "card" => card: Card,
    "focus" => focus: Polar,
});
array!(Counts [
    kick: u32, dash: u32, turn: u32, catch: u32, moves: u32, turn_neck: u32, change_view: u32,
    say: u32, tackle: u32, point_to: u32, attention_to: u32, change_focus: u32
]);
object!(Collision as CollisionForm {
    "ball" => ball: bool,
    "player" => player: bool,
    "post" => post: bool,
});
object!(Sight as SightForm {
    "flags" => landmarks: ArrayVec<LandmarkSighting, LANDMARK_COUNT>,
    "lines" => lines: ArrayVec<(Line, Polar), 4>,
    "ball" => ball: Option<Sighting>,
    "players" => players: ArrayVec<PlayerSighting, { 2 * TEAM_SIZE }>,
});
array!(LandmarkSighting [landmark: SeenLandmark, sighting: Sighting]);
array!(Sighting [place: Polar, change: Option<Polar>]);
array!(Polar [distance: f64, direction: f64]);
object!(PlayerSighting as PlayerForm {
    "team" => team: Option<Team>,
    "number" => number: Option<u8>,
    "goalie" => goalie: bool,
    "at" => sighting: Sighting,
    "facing" => facing: Option<(f64, f64)>,
    "pointing" => pointing: Option<f64>,
    "tackling" => tackling: bool,
    "kicked" => kicked: bool,
});
choice!(Event as EventForm {
    "referee" => Referee(call: Call) = [Referee(call)],
    "heard" => Heard(team: Team, number: Option<u8>, speech: Speech) = [Heard { team, number, speech }],
    "advice" => Advice(words: String) = [Advice(words)],
    "substitution" => Substitution(team: Team, number: u8, player_type: Option<usize>) =
        [Substitution { team, number, player_type }],
});

object!(Answer as AnswerForm {
    "command" => command: Command,
    "plan" => plan: String,
    "intention" => intention: Option<Intention>,
});
object!(Command as CommandForm {
    "body" => body: Option<BodyCommand>,
    "turn_neck" => turn_neck: Option<f64>,
    "change_view" => change_view: Option<ViewWidth>,
    "change_focus" => change_focus: Option<Polar>,
    "say" => say: Option<Speech>,
    "attention" => attention: Option<Attention>,
    "arm" => arm: Option<Arm>,
});
choice!(BodyCommand as BodyCommandForm {
    "dash" => Dash(left: Leg, right: Leg) = [Dash { left, right }],
    "turn" => Turn(moment: f64) = [Turn { moment }],
    "kick" => Kick(power: f64, direction: f64) = [Kick { power, direction }],
    "tackle" => Tackle(direction: f64, foul: bool) = [Tackle { direction, foul }],
    "catch" => Catch(direction: f64) = [Catch { direction }],
    "move" => Move(to: Vector) = [Move(to)],
});
array!(Leg [power: f64, direction: f64]);
choice!(Attention as AttentionForm {
    "off" => Off() = [Off],
    "to" => To(team: Team, number: u8) = [To(team, number)],
});
choice!(Arm as ArmForm {
    "down" => Down() = [Down],
    "point" => Point(at: Polar) = [Point(at)],
});
object!(Intention as IntentionForm {
    "kind" => kind: IntentionKind,
    "receiver" => receiver: Option<u8>,
    "target" => target: Vector,
    "chance" => chance: f64,
});

object!(CoachPercept as CoachPerceptForm {
    "time" => time: u32,
    "view" => view: GlobalView,
    "events" => events: Vec<Event>,
});
object!(GlobalView as ViewForm {
    "ball" => ball: Motion,
    "players" => players: ArrayVec<GlobalPlayer, { 2 * TEAM_SIZE }>,
});
object!(GlobalPlayer as GlobalPlayerForm {
    "team" => team: Team,
    "number" => number: u8,
    "goalie" => goalie: bool,
    "motion" => motion: Motion,
    "body" => body: Angle,
    "neck" => neck: f64,
    "pointing" => pointing: Option<Angle>,
    "tackling" => tackling: bool,
    "kicked" => kicked: bool,
    "fouled" => fouled: bool,
    "card" => card: Card,
});
array!(Motion [position: Vector, velocity: Vector]);
choice!(CoachCommand as CoachCommandForm {
    "change_player_type" => Change(number: u8, player_type: usize) = [ChangePlayerType { number, player_type }],
    "freeform" => Freeform(words: String) = [SayFreeform(words)],
});

words!(Side as SideForm { "left" => Left, "right" => Right, });
words!(Team as TeamForm { "our" => Ours, "opp" => Theirs, });
words!(ViewWidth as WidthForm { "normal" => Normal, "narrow" => Narrow, "wide" => Wide, });
words!(Card as CardForm { "none" => None, "yellow" => Yellow, "red" => Red, });
words!(Line as LineForm { "l" => Left, "r" => Right, "t" => Top, "b" => Bottom, });
words!(IntentionKind as KindForm { "pass" => Pass, "dribble" => Dribble, "shoot" => Shoot, });

impl Stored for Vector {
    type Form = Form<(f64, f64)>;

    fn store(&self) -> Self::Form {
        (self.x, self.y).store()
    }

    fn restore((x, y): &Self::Form) -> Self {
        vector(f64::restore(x), f64::restore(y))
    }
}

impl Stored for Angle {
    type Form = Form<f64>;

    fn store(&self) -> Self::Form {
        self.degrees().store()
    }

    fn restore(degrees: &Self::Form) -> Self {
        Self::new(f64::restore(degrees))
    }
}

impl Spelled for Call {
    const EXPECTED: &str = "a referee's call";

    fn spell(&self) -> impl Display {
        call_name(*self)
    }

    fn read(text: &str) -> Option<Self> {
        call_named(text)
    }
}

impl Spelled for SeenLandmark {
    const EXPECTED: &str = "a flag or a goal";

    fn spell(&self) -> impl Display {
        match self {
            Self::Known(landmark) => landmark.name(),
            Self::SomeFlag => "F",
            Self::SomeGoal => "G",
        }
    }

    fn read(text: &str) -> Option<Self> {
        match text {
            "F" => Some(Self::SomeFlag),
            "G" => Some(Self::SomeGoal),
            _ => Landmark::all().find(|landmark| landmark.name() == text).map(Self::Known),
        }
    }
}

impl Spelled for PlayerId {
    const EXPECTED: &str = "a player from l1 to r11";

    fn spell(&self) -> impl Display {
        fmt::from_fn(|out| write!(out, "{}{}", self.side.letter(), self.number))
    }

    fn read(text: &str) -> Option<Self> {
        let (side, number) = text.split_at_checked(1)?;
        let id = Self { side: side_named(side)?, number: number.parse().ok()? };
        Self::all().find(|&known| known == id)
    }
}

impl Spelled for Speech {
    const EXPECTED: &str = "a short message";

    fn spell(&self) -> impl Display {
        self
    }

    fn read(text: &str) -> Option<Self> {
        Self::from(text).ok()
    }
}
