//! Finds the team that the user named among those in the logs.

use crate::game::Side;
use std::collections::BTreeSet;

/// How many of the names that were met an error lists.
const LISTED: usize = 12;

#[derive(Clone)]
pub struct Roster<'a> {
    wanted: Option<&'a str>,
    is_found: bool,
    others: BTreeSet<String>,
}

impl<'a> Roster<'a> {
    /// With no name, every team is wanted.
    pub fn new(wanted: Option<&'a str>) -> Self {
        Self { wanted: wanted.map(str::trim), is_found: false, others: BTreeSet::new() }
    }

    /// On which it plays in one log. A name may have its side's letter before or after it.
    pub fn sides(&mut self, teams: &[String; 2]) -> Vec<Side> {
        let plays = |side: &Side| {
            let name = &teams[side.index()];
            self.wanted.is_none_or(|wanted| {
                let letter = side.letter();
                let forms =
                    [wanted.into(), format!("{wanted}_{letter}"), format!("{letter}_{wanted}")];
                forms.iter().any(|form| name.eq_ignore_ascii_case(form))
            })
        };
        let sides: Vec<_> = Side::BOTH.into_iter().filter(plays).collect();
        self.is_found |= !sides.is_empty();
        if self.others.len() < LISTED {
            self.others.extend(teams.iter().map(|name| name.escape_debug().to_string()));
        }
        sides
    }

    /// Fails if it was in none of the logs.
    pub fn check(&self) -> Result<(), String> {
        let others = Vec::from_iter(self.others.iter().map(String::as_str)).join(", ");
        match self.wanted {
            _ if self.is_found => Ok(()),
            Some(wanted) if !self.others.is_empty() => {
                Err(format!("no team in the logs is called `{wanted}`; there are {others}"))
            }
            _ => Err("no game log could be read".into()),
        }
    }
}
