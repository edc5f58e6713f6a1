//! The league's CSV format.

use super::lines::{Lines, eleven};
use super::role::pair_up;
use super::{Flaw, Formation, Method, Role, RoleKind, Sample};
use crate::game::{ORIGIN, TEAM_SIZE};

/// The first line shows which separator the spreadsheet chose.
pub fn read(text: &str, first_line: &str) -> Result<Formation, Flaw> {
    let separator = first_line.chars().find(|c| ",;\t|".contains(*c)).unwrap_or(',');
    let lines = &mut Lines::new(text, move |line| {
        let cells = line.trim_end_matches([separator, '"', ' ']).split(separator);
        cells.map(|cell| cell.trim().trim_matches('"').trim()).collect()
    });
    lines.open(&["Method"])?;
    let method = lines.choice("the method")?;
    lines.open(&["RoleNumber"])?;
    eleven(|number| lines.keyword(&number.to_string()))?;
    lines.open(&["RoleName"])?;
    let names = eleven(|_| lines.word("a role's name"))?;
    let (roles, samples) = match method {
        Method::Static => {
            lines.open(&["Position"])?;
            let role = |name| Role::new(name, RoleKind::Unknown, 0).map_err(Flaw::overall);
            let sample = Sample { ball: ORIGIN, players: eleven(|_| lines.point())? };
            (eleven(|number| role(names[number - 1]))?, vec![sample])
        }
        Method::Delaunay => (roles(lines, names)?, samples(lines)?),
    };
    lines.finish()?;
    Formation::new(pair_up(roles), samples)
}

fn roles(lines: &mut Lines, names: [&str; TEAM_SIZE]) -> Result<[Role; TEAM_SIZE], Flaw> {
    lines.open(&["RoleType"])?;
    let kinds = eleven(|_| lines.choice("a role's type"))?;
    lines.open(&["SymmetryNumber"])?;
    eleven(|number| {
        let pair = lines.number("a role's pair")?;
        Role::new(names[number - 1], kinds[number - 1], pair).map_err(|cause| lines.flaw(cause))
    })
}

fn samples(lines: &mut Lines) -> Result<Vec<Sample>, Flaw> {
    for unused in ["Marker", "SetplayMarker", "SampleData"] {
        lines.open(&[unused])?;
        lines.skip_rest();
    }
    lines.open(&["Size"])?;
    let declared = lines.number("the number of samples")?;
    lines.open(&["idx"])?;
    lines.skip_rest();
    let mut samples = Vec::new();
    while !lines.at_end() {
        lines.open(&[])?;
        lines.number::<usize>("the sample's index")?;
        samples.push(lines.sample()?);
    }
    lines.check_count(declared, samples.len())?;
    Ok(samples)
}
