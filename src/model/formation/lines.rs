//! A cursor over lines of words, for the text and CSV formats.

use super::{Flaw, Sample, point};
use crate::game::{TEAM_SIZE, Vector};
use std::collections::VecDeque;
use std::str::FromStr;

/// The lines that are neither blank nor comments, trimmed, each with its number. A spreadsheet's
/// `sep=;` counts as a comment.
pub fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| {
        let line = line.trim_start_matches(['"', ',', ';']);
        !(line.is_empty() || ["#", "//", "sep="].iter().any(|mark| line.starts_with(mark)))
    })
}

/// The choice that `word` names, in any case.
pub fn one_of<T: Copy, const N: usize>(
    word: &str,
    what: &str,
    choices: [T; N],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    let found = choices.into_iter().find(|&choice| name(choice).eq_ignore_ascii_case(word.trim()));
    found.ok_or_else(|| format!("{what} `{word}` is not one of {}", choices.map(name).join(", ")))
}

/// Reads one item for each shirt number.
pub fn eleven<T: Default>(
    mut read: impl FnMut(usize) -> Result<T, Flaw>,
) -> Result<[T; TEAM_SIZE], Flaw> {
    let mut items: [T; TEAM_SIZE] = Default::default();
    for (number, item) in (1..).zip(&mut items) {
        *item = read(number)?;
    }
    Ok(items)
}

pub struct Lines<'a> {
    ahead: VecDeque<(usize, &'a str)>,
    split: Box<dyn Fn(&'a str) -> VecDeque<&'a str>>,
    number: usize,
    /// What is left of the current line.
    words: VecDeque<&'a str>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, split: impl Fn(&'a str) -> VecDeque<&'a str> + 'static) -> Self {
        let ahead = content(text).collect();
        Self { ahead, split: Box::new(split), number: 0, words: VecDeque::new() }
    }

    pub fn flaw(&self, cause: String) -> Flaw {
        Flaw { line: Some(self.number), cause }
    }

    /// Leaves the current line, which must be used up, for one that opens with these keywords.
    pub fn open(&mut self, keywords: &[&str]) -> Result<(), Flaw> {
        self.close()?;
        let next = self.ahead.pop_front();
        let (number, line) = next.ok_or_else(|| self.flaw("the file ends too early".into()))?;
        (self.number, self.words) = (number, (self.split)(line));
        keywords.iter().try_for_each(|keyword| self.keyword(keyword))
    }

    /// Checks that nothing but comments is left.
    pub fn finish(&mut self) -> Result<(), Flaw> {
        if !self.at_end() {
            self.open(&[])?;
        }
        self.close()
    }

    fn close(&self) -> Result<(), Flaw> {
        self.words.front().map_or(Ok(()), |word| Err(self.flaw(format!("unexpected `{word}`"))))
    }

    /// Whether there is another line, and it does not open with `End`.
    pub fn continues(&self) -> bool {
        let opening = self.ahead.front().and_then(|&(_, line)| (self.split)(line).pop_front());
        opening.is_some_and(|word| !word.eq_ignore_ascii_case("End"))
    }

    pub fn at_end(&self) -> bool {
        self.ahead.is_empty()
    }

    pub fn words_left(&self) -> usize {
        self.words.len()
    }

    pub fn skip_rest(&mut self) {
        self.words.clear();
    }

    pub fn word(&mut self, what: &str) -> Result<&'a str, Flaw> {
        self.words.pop_front().ok_or_else(|| self.flaw(format!("the line ends before {what}")))
    }

    pub fn keyword(&mut self, keyword: &str) -> Result<(), Flaw> {
        match self.word(&format!("`{keyword}`"))? {
            word if word.eq_ignore_ascii_case(keyword) => Ok(()),
            word => Err(self.flaw(format!("expected `{keyword}`, found `{word}`"))),
        }
    }

    pub fn number<T: FromStr>(&mut self, what: &str) -> Result<T, Flaw> {
        let word = self.word(what)?;
        word.parse().map_err(|_| self.flaw(format!("expected {what}, found `{word}`")))
    }

    /// A word from a fixed set.
    pub fn choice<T: FromStr<Err = String>>(&mut self, what: &str) -> Result<T, Flaw> {
        self.word(what)?.parse().map_err(|cause| self.flaw(cause))
    }

    pub fn point(&mut self) -> Result<Vector, Flaw> {
        let (x, y) = (self.number("a number for x")?, self.number("a number for y")?);
        point(x, y).map_err(|cause| self.flaw(cause))
    }

    /// The ball and the players on one line.
    pub fn sample(&mut self) -> Result<Sample, Flaw> {
        Ok(Sample { ball: self.point()?, players: eleven(|_| self.point())? })
    }

    /// Catches a file that was cut short or pasted into.
    pub fn check_count(&self, declared: usize, found: usize) -> Result<(), Flaw> {
        if declared == found {
            return Ok(());
        }
        Err(self.flaw(format!("{found} samples end here, but the file declares {declared}")))
    }
}
