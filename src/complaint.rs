//! Words for what is wrong with a user's file.

/// The characters kept at each end of a long message.
const KEPT: usize = 200;
/// No name is longer, and the distance costs time for each character.
const LONGEST_NAME: usize = 64;

/// A message that quotes a file, made short and unable to steer the terminal.
pub fn tamed(message: &str) -> String {
    let left_out = KEPT..message.chars().count().saturating_sub(KEPT);
    let mut text = String::new();
    for (index, letter) in message.chars().enumerate() {
        if left_out.contains(&index) {
            text.extend((index == KEPT).then_some('…'));
        } else if letter.is_control() {
            text.extend(letter.escape_debug());
        } else {
            text.push(letter);
        }
    }
    text
}

/// The known name that is the fewest slips of the keyboard away.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    let name: String = name.chars().take(LONGEST_NAME).collect();
    let slips = |known: &&str| strsim::damerau_levenshtein(&name, known);
    known.into_iter().min_by_key(slips).unwrap_or_default()
}

/// The line of `text` that is at fault, the cause, and for an unknown name the nearest right one.
pub fn of_toml(text: &str, error: &toml::de::Error) -> String {
    let start = error.span().map_or(0, |span| span.start);
    let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
    let message = error.message();
    // Serde tells the choices only in its words: unknown field `x`, expected one of `a`, `b`.
    let cause = match message.rsplit_once("`, expected ") {
        Some((fault, choices)) if fault.starts_with("unknown ") && choices.contains('`') => {
            let name = fault.split_once('`').unwrap_or_default().1;
            let nearest = nearest(name, choices.split('`').skip(1).step_by(2));
            format!("{fault}`; the nearest is `{nearest}` (expected {choices})")
        }
        _ => message.to_owned(),
    };
    format!("line {line}: {cause}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_is_shortened_in_its_middle_and_steers_no_terminal() {
        assert_eq!(tamed("found `\u{1b}[2Jé`"), "found `\\u{1b}[2Jé`");
        let long = tamed(&format!("found `{}`; try again", "é".repeat(9000)));
        assert!(long.starts_with("found `é") && long.ends_with("é`; try again"));
        assert_eq!(long.chars().count(), 2 * KEPT + 1);
    }
}
