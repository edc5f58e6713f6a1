//! Whether two transcripts say the same, digit for digit, apart from what the server draws by lot.

use lanner::game::{PlayerSighting, Side, Sight, Sighting};
use lanner::protocol::message::{Message, sight};

use super::stage::{TEAMS, names};

/// The index of the first line that differs, and how.
pub fn first_difference(ours: &[String], theirs: &[String]) -> Option<(usize, String)> {
    let unequal = ours.iter().zip(theirs).enumerate().filter(|(_, (ours, theirs))| ours != theirs);
    let mut differences = unequal.filter_map(|(index, (ours, theirs))| {
        Some((index, difference(&without_lots(ours), &without_lots(theirs))?))
    });
    let lengths = format!("the simulator has {} lines, the server {}", ours.len(), theirs.len());
    differences
        .next()
        .or((ours.len() != theirs.len()).then_some((ours.len().min(theirs.len()), lengths)))
}

fn difference(ours: &str, theirs: &str) -> Option<String> {
    let [our_words, their_words] = [ours, theirs]
        .map(|line| line.split_inclusive([' ', '(', ')', ':', ',', '}']).collect::<Vec<_>>());
    let same =
        our_words.iter().zip(&their_words).take_while(|(ours, theirs)| same_word(ours, theirs));
    let at = same.count();
    let context = |words: &[&str]| words[at.saturating_sub(24)..words.len().min(at + 8)].concat();
    (at < our_words.len().max(their_words.len())).then(|| {
        let opening = their_words[..their_words.len().min(7)].concat();
        format!(
            "{opening}\nsimulator: {}\n   server: {}",
            context(&our_words),
            context(&their_words)
        )
    })
}

/// Zero has two signs and comes with dust from sines, and 180° is -180°.
fn same_word(ours: &str, theirs: &str) -> bool {
    let number = |word: &str| word.trim_end_matches([' ', ')', ',', '}']).parse::<f64>().ok();
    ours == theirs
        || number(ours).zip(number(theirs)).is_some_and(|(ours, theirs)| {
            (ours - theirs).abs() < 1e-9 || (ours.abs() == 180.0 && ours == -theirs)
        })
}

/// A sight with its landmarks in one order, and without the details that fade by chance.
fn without_lots(line: &str) -> String {
    let (who, text) = line.split_once(' ').unwrap_or_default();
    if who == "monitor" {
        // A catch sets the goalie touching the ball, and the last bit decides if that is a collision.
        return line.replace(" 0x459 ", " 0x19 ");
    }
    let Some(Message::Sight { time, mut sight }) = Message::parse(text, TEAMS[0]) else {
        return line.into();
    };
    let fading =
        |seen: Sighting, from: f64| from < seen.place.distance && seen.place.distance < from + 20.0;
    let Sight { landmarks, ball, players, .. } = &mut *sight;
    landmarks
        .sort_by_cached_key(|seen| format!("{:?} {}", seen.landmark, seen.sighting.place.distance));
    for seen in landmarks.iter_mut().map(|seen| &mut seen.sighting).chain(ball) {
        seen.change = seen.change.filter(|_| !fading(*seen, 20.0));
    }
    for player in players {
        player.pointing = player.pointing.map(|_| 0.0);
        let sighting = Sighting { change: None, ..player.sighting };
        if fading(sighting, 20.0) {
            *player =
                PlayerSighting { number: None, goalie: false, facing: None, sighting, ..*player };
        } else if who == "r3" && fading(sighting, 40.0) {
            *player = PlayerSighting { sighting, ..PlayerSighting::default() };
        }
    }
    format!("{who} {}", sight::text(time, &sight, names(Side::Left), 3.5))
}
