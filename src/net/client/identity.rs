//! Finding out who we are, when the server's one answer to `init` was lost.

use tokio::time::{Instant, timeout, timeout_at};

use super::join::RETRY_SILENT;
use super::link::Link;
use super::{ClientError, Connection};
use crate::game::{BodySense, PlayerId, Side, TEAM_SIZE};
use crate::protocol::datagram;
use crate::protocol::message::Message;

/// Cycles after which a question that has had no effect is put again.
const CYCLES_TO_ANSWER: u32 = 3;

/// No command asks for a player's number or side. But `sense_body` names the player whom he attends
/// to, and counts each `attentionto` unless it named himself or someone who has not joined.
pub(super) async fn player(link: &mut Link, to: &Connection) -> Result<PlayerId, ClientError> {
    within_patience(to, async {
        let (body, _) = attend(link, to, "(attentionto off)(attentionto opp 1)").await?;
        // The first team to come is the left one.
        let side = body.attention.map_or(Side::Left, |opponent| opponent.side.other());
        let name_each = |number| format!("(attentionto our {number})").repeat(number);
        let roll_call: String = (1..=TEAM_SIZE).map(name_each).collect();
        let (_, counted) = attend(link, to, &roll_call).await?;
        // Number n is named n times, so the count is 1 + 2 + ... + the team's size, less his own.
        let mut sums = (1..=TEAM_SIZE as u32).map(|size| size * (size + 1) / 2);
        let sum = sums.find(|&sum| sum > counted).ok_or(ClientError::WelcomeLost)?;
        Ok(PlayerId { side, number: (sum - counted) as u8 })
    })
    .await
}

pub(super) async fn coach(link: &mut Link, to: &Connection) -> Result<Side, ClientError> {
    let on_the_left = format!("(team l {})", to.team.as_str());
    let side = |message: &Message| match message {
        Message::Ok(words) if words.starts_with("team_names") => {
            Some(if words.contains(&on_the_left) { Side::Left } else { Side::Right })
        }
        _ => None,
    };
    within_patience(to, async {
        loop {
            link.send("(team_names)").await?;
            let again = Instant::now() + RETRY_SILENT;
            if let Ok(side) = timeout_at(again, next(link, to, side)).await {
                return side;
            }
        }
    })
    .await
}

/// Sends the commands until they are carried out exactly once. Returns what he then senses, and
/// how many of them counted.
async fn attend(
    link: &mut Link,
    to: &Connection,
    commands: &str,
) -> Result<(BodySense, u32), ClientError> {
    let body = |message: &Message| match *message {
        Message::Body { body, .. } => Some(body),
        _ => None,
    };
    loop {
        let before = next(link, to, body).await?.counts;
        // This one is always counted, and changes nothing.
        link.send(&format!("(change_view normal){commands}")).await?;
        let mut after = BodySense::default();
        for _ in 0..CYCLES_TO_ANSWER {
            after = next(link, to, body).await?;
        }
        if after.counts.change_view.checked_sub(before.change_view) == Some(1) {
            return Ok((after, after.counts.attention_to.saturating_sub(before.attention_to)));
        }
    }
}

/// The next message that `pick` wants. Those that last are kept for the session.
async fn next<T>(
    link: &mut Link,
    to: &Connection,
    pick: impl Fn(&Message) -> Option<T>,
) -> Result<T, ClientError> {
    loop {
        let (bytes, _) = link.receive_from().await?;
        let text = datagram::text(&bytes);
        let Some(message) = Message::parse(&text, to.team.as_str()) else { continue };
        if let Some(picked) = pick(&message) {
            return Ok(picked);
        }
        match message {
            Message::Think => link.send("(done)").await?,
            Message::Sight { .. } => {}
            _ => link.keep(bytes.clone()),
        }
    }
}

async fn within_patience<T>(
    to: &Connection,
    inquiry: impl Future<Output = Result<T, ClientError>>,
) -> Result<T, ClientError> {
    tracing::info!("the server's welcome was lost; asking who we are");
    timeout(to.patience, inquiry).await.map_err(|_| ClientError::WelcomeLost)?
}
