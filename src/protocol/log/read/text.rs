//! The records of log versions 4 to 6.

use super::cursor::Cursor;
use super::decoder::{RecordDecoder, Table, set_flags, set_view};
use super::error::Fault;
use crate::game::{
    Angle, Counts, Motion, PlayerId, PlayerState, Polar, Score, Side, TEAM_SIZE, Vector, vector,
};
use crate::protocol::message::Message;
use crate::protocol::names::{mode_named, mode_numbered};

impl RecordDecoder {
    /// Takes a line of a log or a datagram to a monitor, of a text version. True if it was a show.
    pub fn text(&mut self, record: &[u8]) -> Result<bool, Fault> {
        let mut cursor = Cursor { rest: record };
        let kind = if cursor.eat(b'(') { cursor.word() } else { &[] };
        let read = match kind {
            b"show" => self.show(&mut cursor),
            b"playmode" => self.play_mode(&mut cursor),
            b"team" => cursor.whole().and_then(|_| self.standing(&mut cursor)),
            b"msg" | b"draw" => return Ok(false),
            _ => return self.parameters(kind, record).map(|()| false),
        };
        match read {
            Some(()) if cursor.peek().is_none() => self.check_counts().map(|()| kind == b"show"),
            _ => Err(Fault::at(&format!("bad `{}` record", kind.escape_ascii()), cursor.rest)),
        }
    }

    fn parameters(&mut self, kind: &[u8], record: &[u8]) -> Result<(), Fault> {
        let table = Table::named(kind).ok_or_else(|| Fault::at("unknown record", record))?;
        match Message::parse(String::from_utf8_lossy(record).trim_end_matches('\0'), "") {
            Some(
                Message::ServerParameters(values)
                | Message::PlayerParameters(values)
                | Message::PlayerType(values),
            ) => self.learn(table, &values),
            _ => return Err(Fault::at("bad parameters", record)),
        }
        Ok(())
    }

    fn play_mode(&mut self, cursor: &mut Cursor) -> Option<()> {
        cursor.whole()?;
        let mode = cursor.word_as(|name| mode_named(str::from_utf8(name).ok()?))?;
        cursor.close()?;
        self.frame.mode = mode;
        Some(())
    }

    /// `LEFT RIGHT goals goals [scored missed scored missed])`
    fn standing(&mut self, cursor: &mut Cursor) -> Option<()> {
        let names = [cursor.word(), cursor.word()];
        let goals = [cursor.whole()?, cursor.whole()?];
        let mut scores = goals.map(|goals| Score { goals, ..Score::default() });
        if !cursor.at_close() {
            for score in &mut scores {
                score.penalties_scored = cursor.whole()?;
                score.penalties_missed = cursor.whole()?;
            }
        }
        cursor.close()?;
        self.frame.scores = scores;
        for (side, name) in names.into_iter().enumerate().filter(|(_, name)| name != b"null") {
            self.name_team(side, name);
        }
        Some(())
    }

    fn show(&mut self, cursor: &mut Cursor) -> Option<()> {
        let time = cursor.whole()?;
        let mut shown = [false; 2 * TEAM_SIZE];
        while cursor.eat(b'(') {
            if !cursor.eat(b'(') {
                self.monitor_field(cursor)?;
            } else if cursor.eat(b'b') {
                cursor.close()?;
                self.frame.ball = motion(cursor)?;
                cursor.close()?;
            } else {
                let index = player_id(cursor)?.index();
                cursor.close()?;
                let visible_angle = self.rules.server.visible_angle;
                player(cursor, &mut self.frame.players[index], visible_angle)?;
                shown[index] = true;
            }
        }
        cursor.close()?;
        for (state, shown) in self.frame.players.iter_mut().zip(shown) {
            state.on_pitch &= shown;
        }
        self.tick(time);
        Some(())
    }

    fn monitor_field(&mut self, cursor: &mut Cursor) -> Option<()> {
        match cursor.word() {
            b"pm" => {
                self.frame.mode = mode_numbered(cursor.whole()? as usize)?;
                cursor.close()
            }
            b"tm" => self.standing(cursor),
            _ => None,
        }
    }
}

#[inline(always)]
fn point(cursor: &mut Cursor) -> Option<Vector> {
    Some(vector(cursor.real()?, cursor.real()?))
}

#[inline(always)]
fn motion(cursor: &mut Cursor) -> Option<Motion> {
    Some(Motion { position: point(cursor)?, velocity: point(cursor)? })
}

#[inline(always)]
fn player_id(cursor: &mut Cursor) -> Option<PlayerId> {
    let side = Side::BOTH.into_iter().find(|side| cursor.eat(side.letter() as u8))?;
    let number = cursor.whole().filter(|number| (1..=TEAM_SIZE as u32).contains(number))?;
    Some(PlayerId { side, number: number as u8 })
}

#[inline(always)]
fn hexadecimal(word: &[u8]) -> Option<u32> {
    let digits = Some(word.strip_prefix(b"0x").unwrap_or(word));
    let digits = digits.filter(|digits| (1..=8).contains(&digits.len()))?;
    digits.iter().try_fold(0, |sum, &digit| Some(sum << 4 | char::from(digit).to_digit(16)?))
}

/// What follows `((l 1)` in a show.
#[inline(always)]
fn player(cursor: &mut Cursor, state: &mut PlayerState, visible_angle: f64) -> Option<()> {
    state.player_type = cursor.whole()? as usize;
    set_flags(state, cursor.word_as(hexadecimal)?);
    state.motion = motion(cursor)?;
    state.body = Angle::new(cursor.real()?);
    state.neck = cursor.real()?;
    let points = !matches!(cursor.peek(), Some(b'(' | b')'));
    state.pointing_at = if points { Some(point(cursor)?) } else { None };
    state.attention = None;
    while cursor.eat(b'(') {
        match cursor.word() {
            b"v" => {
                cursor.word();
                set_view(state, cursor.real()? / visible_angle);
            }
            b"fp" => state.focus = Polar { distance: cursor.real()?, direction: cursor.real()? },
            b"s" => {
                state.stamina.level = cursor.real()?;
                state.stamina.effort = cursor.real()?;
                state.stamina.recovery = cursor.real()?;
                state.stamina.capacity = if cursor.at_close() { -1.0 } else { cursor.real()? };
            }
            b"f" => state.attention = Some(player_id(cursor)?),
            b"c" => state.counts = counts(cursor)?,
            _ => return None,
        }
        cursor.close()?;
    }
    cursor.close()
}

#[inline(always)]
fn counts(cursor: &mut Cursor) -> Option<Counts> {
    Some(Counts {
        kick: cursor.whole()?,
        dash: cursor.whole()?,
        turn: cursor.whole()?,
        catch: cursor.whole()?,
        moves: cursor.whole()?,
        turn_neck: cursor.whole()?,
        change_view: cursor.whole()?,
        say: cursor.whole()?,
        tackle: cursor.whole()?,
        point_to: cursor.whole()?,
        attention_to: cursor.whole()?,
        change_focus: if cursor.at_close() { 0 } else { cursor.whole()? },
    })
}
