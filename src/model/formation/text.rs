//! The league's text formats: `Static`, and versions 1 to 3 of `DelaunayTriangulation`.

use super::lines::{Lines, eleven};
use super::role::pair_up;
use super::{Flaw, Formation, Method, Role, RoleKind, Sample};
use crate::game::{ORIGIN, TEAM_SIZE};

type Parts = ([Role; TEAM_SIZE], Vec<Sample>);

pub fn read(text: &str) -> Result<Formation, Flaw> {
    let lines = &mut Lines::new(text, |line| line.split_whitespace().collect());
    lines.open(&["Formation"])?;
    let method = lines.choice("the method")?;
    let version = if lines.words_left() > 0 { Some(lines.number("a version")?) } else { None };
    let (roles, samples) = match (method, version) {
        (Method::Static, None | Some(1)) => fixed(lines)?,
        (_, None | Some(1..=3)) => triangulated(lines, version)?,
        (_, Some(other)) => return Err(lines.flaw(format!("version {other} is not 1, 2 or 3"))),
    };
    lines.finish()?;
    Formation::new(pair_up(roles), samples)
}

fn fixed(lines: &mut Lines) -> Result<Parts, Flaw> {
    let mut players = [ORIGIN; TEAM_SIZE];
    let roles = eleven(|number| {
        lines.open(&[&number.to_string()])?;
        let name = lines.word("the role's name")?;
        players[number - 1] = lines.point()?;
        Role::new(name, RoleKind::Unknown, 0).map_err(Flaw::overall)
    })?;
    Ok((roles, vec![Sample { ball: ORIGIN, players }]))
}

fn triangulated(lines: &mut Lines, version: Option<u32>) -> Result<Parts, Flaw> {
    lines.open(&[])?;
    // Without a version, the line of all eleven roles tells version 1 from version 2.
    let parts = match version.unwrap_or(if lines.words_left() > 2 { 1 } else { 2 }) {
        1 => rows(lines)?,
        version => (role_section(lines, version)?, sample_section(lines)?),
    };
    if !lines.at_end() {
        lines.open(&["End"])?;
    }
    Ok(parts)
}

fn rows(lines: &mut Lines) -> Result<Parts, Flaw> {
    let roles = eleven(|_| role(lines, RoleKind::Unknown))?;
    let mut samples = Vec::new();
    while lines.continues() {
        lines.open(&[])?;
        samples.push(lines.sample()?);
    }
    Ok((roles, samples))
}

fn role_section(lines: &mut Lines, version: u32) -> Result<[Role; TEAM_SIZE], Flaw> {
    lines.keyword("Begin")?;
    lines.keyword("Roles")?;
    let roles = eleven(|number| {
        lines.open(&[&number.to_string()])?;
        if version == 2 {
            return role(lines, RoleKind::Unknown);
        }
        let kind = lines.choice("the role's type")?;
        let role = role(lines, kind);
        lines.skip_rest(); // Two marking flags, which Lanner has no use for.
        role
    })?;
    lines.open(&["End", "Roles"])?;
    Ok(roles)
}

fn role(lines: &mut Lines, kind: RoleKind) -> Result<Role, Flaw> {
    let name = lines.word("the role's name")?;
    Role::new(name, kind, lines.number("the role's pair")?).map_err(|cause| lines.flaw(cause))
}

fn sample_section(lines: &mut Lines) -> Result<Vec<Sample>, Flaw> {
    lines.open(&["Begin", "Samples"])?;
    lines.number::<u32>("the samples' version")?;
    let declared = lines.number("the number of samples")?;
    let mut samples = Vec::new();
    while lines.continues() {
        lines.open(&["-----"])?;
        lines.skip_rest();
        lines.open(&["Ball"])?;
        let ball = lines.point()?;
        let players = eleven(|number| {
            lines.open(&[&number.to_string()])?;
            lines.point()
        })?;
        samples.push(Sample { ball, players });
    }
    lines.open(&["End", "Samples"])?;
    lines.check_count(declared, samples.len())?;
    Ok(samples)
}
