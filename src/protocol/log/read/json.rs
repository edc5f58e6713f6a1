//! The records of both JSON layouts: server 19's `{"show":{...}}`, and the `{"type":"show",...}`
//! of servers 17 and 18.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::decoder::{RecordDecoder, Table, set_flags, set_view};
use super::error::Fault;
use super::source::Source;
use crate::game::{
    Angle, Counts, Motion, PlayerId, PlayerState, Polar, Score, Stamina, TEAM_SIZE, vector,
};
use crate::protocol::message::parameters::Assignments;
use crate::protocol::names::{mode_named, side_named};

/// The deepest nesting inside a record. The server's is 4.
pub const MAX_NESTING: usize = 16;

/// Cuts the array into its objects, however they are spread over lines.
pub struct Splitter {
    /// Line breaks passed.
    breaks: u64,
    /// Whether the array has been closed.
    pub closed: bool,
}

impl Splitter {
    pub fn after(breaks: u64) -> Self {
        Self { breaks, closed: false }
    }

    pub fn next<'a>(&mut self, source: &'a mut Source) -> Result<Option<&'a [u8]>, Fault> {
        let mut stray = None;
        source.until(|bytes| {
            let end = bytes.iter().position(|byte| !b"[], \t\r\n".contains(byte));
            let between = &bytes[..end.unwrap_or(bytes.len())];
            self.breaks += memchr::memchr_iter(b'\n', between).count() as u64;
            self.closed |= between.contains(&b']');
            stray = end.map(|end| bytes[end]);
            Ok(end)
        })?;
        source.line = self.breaks + 1;
        match stray {
            None => return Ok(None),
            Some(b'{') => source.unread_byte(),
            Some(byte) => return Err(Fault::at("expected a JSON object", &[byte])),
        }
        let (mut depth, mut quoted, mut escaped) = (0, false, false);
        let record = source.until(|bytes| {
            for (index, byte) in bytes.iter_mut().enumerate() {
                self.breaks += u64::from(*byte == b'\n');
                match *byte {
                    _ if escaped => escaped = false,
                    b'"' => quoted = !quoted,
                    b'\\' if quoted => escaped = true,
                    // The server leaves a client's control characters unescaped.
                    ..b' ' if quoted => *byte = b' ',
                    _ if quoted => {}
                    b'{' | b'[' if depth == MAX_NESTING => return Err(Fault::Nesting),
                    b'{' | b'[' => depth += 1,
                    b'}' | b']' if depth == 1 => {
                        depth = 0;
                        return Ok(Some(index));
                    }
                    b'}' | b']' => depth -= 1,
                    _ => {}
                }
            }
            Ok(None)
        })?;
        Ok((depth == 0).then_some(record))
    }
}

/// The members of any record. The newer layout puts them inside the one that names the kind.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Record {
    #[serde(rename = "type")]
    kind: String,
    #[serde(alias = "playmode", alias = "team")]
    show: Option<Box<Record>>,
    server_param: Option<Map<String, Value>>,
    player_param: Option<Map<String, Value>>,
    player_type: Option<Map<String, Value>>,
    params: Option<Map<String, Value>>,
    id: Option<Value>,
    time: Option<u32>,
    mode: Option<String>,
    l: Option<Team>,
    r: Option<Team>,
    teams: Option<[Team; 2]>,
    ball: Option<Ball>,
    players: Vec<Player>,
}

#[derive(Deserialize)]
struct Team {
    name: Option<String>,
    score: u32,
    #[serde(default)]
    pen_score: u32,
    #[serde(default)]
    pen_miss: u32,
}

#[derive(Deserialize)]
struct Ball {
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Player {
    side: String,
    unum: u8,
    #[serde(rename = "type")]
    player_type: usize,
    state: u32,
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
    body: f64,
    neck: f64,
    px: Option<f64>,
    py: Option<f64>,
    vw: f64,
    fdist: f64,
    fdir: f64,
    stamina: f64,
    effort: f64,
    recovery: f64,
    capacity: f64,
    fside: String,
    fnum: u8,
    /// The older layout keeps the counts in here.
    count: Option<Box<Player>>,
    kick: u32,
    dash: u32,
    turn: u32,
    catch: u32,
    #[serde(rename = "move")]
    moves: u32,
    turn_neck: u32,
    change_view: u32,
    say: u32,
    tackle: u32,
    pointto: u32,
    attentionto: u32,
    change_focus: u32,
}

impl RecordDecoder {
    /// Takes one object of a JSON log, or a datagram to a JSON monitor. True if it was a show.
    pub fn json(&mut self, record: &[u8]) -> Result<bool, Fault> {
        let record = serde_json::from_slice(record).map_err(|error| {
            let text = error.to_string();
            let cause = text.rsplit_once(" at line").map_or(&*text, |(cause, _)| cause);
            Fault::Malformed(format!("bad JSON record: {cause}"))
        })?;
        let shown = self.record(record)?;
        self.check_counts().map(|()| shown)
    }

    fn record(&mut self, mut record: Record) -> Result<bool, Fault> {
        let older = Table::named(record.kind.as_bytes()).map(|table| (table, record.params));
        let newer = [
            (Table::Server, record.server_param),
            (Table::Player, record.player_param),
            (Table::PlayerType, record.player_type),
        ];
        for (table, values) in newer.into_iter().chain(older) {
            if let Some(mut values) = values {
                values.extend(record.id.take().map(|id| ("id".to_owned(), id)));
                self.json_parameters(table, &values);
            }
        }
        if let Some(name) = record.mode {
            let unknown = || Fault::at("unknown play mode", name.as_bytes());
            self.frame.mode = mode_named(&name).ok_or_else(unknown)?;
        }
        let teams = record.teams.map_or([record.l, record.r], |teams| teams.map(Some));
        for (side, team) in teams.into_iter().enumerate() {
            let Some(Team { name, score, pen_score, pen_miss }) = team else { continue };
            self.name_team(side, name.unwrap_or_default().as_bytes());
            self.frame.scores[side] =
                Score { goals: score, penalties_scored: pen_score, penalties_missed: pen_miss };
        }
        let inner = record.show.map_or(Ok(false), |inner| self.record(*inner))?;
        let Some(Ball { x, y, vx, vy }) = record.ball else { return Ok(inner) };
        self.frame.ball = Motion { position: vector(x, y), velocity: vector(vx, vy) };
        self.frame.players.fill(PlayerState::default());
        for player in record.players {
            let unknown = || Fault::Malformed("a player has a bad side or number".into());
            let id = player_id(&player.side, player.unum).ok_or_else(unknown)?;
            self.frame.players[id.index()] = player.state(self.rules.server.visible_angle);
        }
        self.tick(record.time.ok_or_else(|| Fault::Malformed("a show has no time".into()))?);
        Ok(true)
    }

    fn json_parameters(&mut self, table: Table, values: &Map<String, Value>) {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let texts: Vec<_> = values.values().map(text).collect();
        let pairs = values.keys().zip(&texts).map(|(name, text)| (name.as_str(), text.as_str()));
        self.learn(table, &Assignments(pairs.collect()));
    }
}

fn player_id(side: &str, number: u8) -> Option<PlayerId> {
    let side = side_named(side).filter(|_| (1..=TEAM_SIZE as u8).contains(&number))?;
    Some(PlayerId { side, number })
}

impl Player {
    fn state(&self, visible_angle: f64) -> PlayerState {
        let Self { effort, recovery, capacity, .. } = *self;
        let mut state = PlayerState {
            player_type: self.player_type,
            motion: Motion { position: vector(self.x, self.y), velocity: vector(self.vx, self.vy) },
            body: Angle::new(self.body),
            neck: self.neck,
            focus: Polar { distance: self.fdist, direction: self.fdir },
            stamina: Stamina { level: self.stamina, effort, recovery, capacity },
            pointing_at: self.px.zip(self.py).map(|(x, y)| vector(x, y)),
            attention: player_id(&self.fside, self.fnum),
            counts: self.count.as_deref().unwrap_or(self).counts(),
            ..PlayerState::default()
        };
        set_flags(&mut state, self.state);
        set_view(&mut state, self.vw / visible_angle);
        state
    }

    fn counts(&self) -> Counts {
        Counts {
            kick: self.kick,
            dash: self.dash,
            turn: self.turn,
            catch: self.catch,
            moves: self.moves,
            turn_neck: self.turn_neck,
            change_view: self.change_view,
            say: self.say,
            tackle: self.tackle,
            point_to: self.pointto,
            attention_to: self.attentionto,
            change_focus: self.change_focus,
        }
    }
}
