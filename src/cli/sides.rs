//! The sides that `--left` and `--right` name.

use crate::arena::{Entrant, Error, Lineup};
use crate::model::Budget;

const SIDES: &str = "\
A SIDE is one of:
  lanner                         this build
  lanner:KEY=VALUE,...           with parameters=FILE, models=FILE, formations=DIR,
                                 budget=fast|full, variant=full|random|hand-coded,
                                 without=TASK, build=PROGRAM
  DIR                            a team in the tournament manager's layout
  './start.sh -p {port}'         a command, with {host}, {port}, {coach_port}, {name} and {seed}";

/// The end of a command's help: what a side is, and then its examples.
pub fn help(examples: &str) -> String {
    format!("{SIDES}\n\n{examples}")
}

/// A Lanner side has this budget, unless it says otherwise.
pub fn entrant(side: &str, budget: Budget) -> Result<Entrant, Error> {
    Entrant::parse(side, &Lineup { budget, ..Lineup::default() })
}

pub fn entrants(sides: &[String], budget: Budget) -> Result<Vec<Entrant>, Error> {
    sides.iter().map(|side| entrant(side, budget)).collect()
}
