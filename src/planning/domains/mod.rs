//! Benchmark problems from the planning literature.

mod bits;
mod grid;
pub mod maze;
pub mod pocman;
pub mod racetrack;
pub mod rock_sample;
pub mod sailing;
pub mod taxi;
pub mod traveller;

/// What is wrong with the text of an instance.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{fault}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Malformed {
    pub line: Option<usize>,
    pub fault: String,
}

impl Malformed {
    fn whole(fault: impl Into<String>) -> Self {
        Self { line: None, fault: fault.into() }
    }

    fn at(line: usize, fault: impl Into<String>) -> Self {
        Self { line: Some(line), fault: fault.into() }
    }
}

/// The lines that hold something, trimmed, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}
