//! The league's JSON format. Each check runs inside serde, so that its error has a line.

use super::{Flaw, Formation, Method, Role, Sample, lines, point};
use crate::game::{ORIGIN, TEAM_SIZE, Vector};
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::str::FromStr;

#[derive(Deserialize)]
struct File {
    #[serde(deserialize_with = "choice")]
    method: Method,
    role: Roles,
    data: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(try_from = "Vec<Numbered>")]
struct Roles([Role; TEAM_SIZE]);

#[derive(Deserialize)]
struct Numbered {
    number: usize,
    name: String,
    #[serde(rename = "type", default, deserialize_with = "choice")]
    kind: super::RoleKind,
    #[serde(default, deserialize_with = "choice")]
    side: super::Flank,
    #[serde(default)]
    pair: i32,
}

#[derive(Deserialize)]
struct Coordinates {
    x: f64,
    y: f64,
}

struct Entry(Sample);

pub fn read(text: &str) -> Result<Formation, Flaw> {
    // Comments are blanked, not removed, to keep the line numbers.
    let mut kept = vec![""; text.lines().count()];
    for (number, line) in lines::content(text) {
        kept[number - 1] = line;
    }
    let file: File = serde_json::from_str(&kept.join("\n")).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        Flaw { line: Some(error.line()), cause: error.to_string().replace(&place, "") }
    })?;
    if file.method == Method::Static && file.data.len() > 1 {
        let count = file.data.len();
        return Err(Flaw::overall(format!("a static formation has one sample, not {count}")));
    }
    Formation::new(file.role.0, file.data.into_iter().map(|entry| entry.0).collect())
}

pub fn write(formation: &Formation) -> String {
    let method = if formation.samples.len() == 1 { Method::Static } else { Method::Delaunay };
    let roles = (1..).zip(&formation.roles).map(|(number, role)| {
        format!(
            r#"{{"number": {number}, "name": {}, "type": "{}", "side": "{}", "pair": {}}}"#,
            serde_json::Value::from(role.name.as_str()),
            role.kind.code(),
            role.flank.code(),
            role.partner.unwrap_or(0),
        )
    });
    let place = |at: &Vector| format!(r#"{{"x": {:?}, "y": {:?}}}"#, at.x, at.y);
    let samples = formation.samples.iter().enumerate().map(|(index, sample)| {
        let players = (1..).zip(&sample.players).map(|(n, at)| format!(r#""{n}": {}"#, place(at)));
        let players = players.collect::<Vec<_>>().join(", ");
        format!(r#"{{"index": {index}, "ball": {}, {players}}}"#, place(&sample.ball))
    });
    let list = |items: Vec<String>| format!("[\n    {}\n  ]", items.join(",\n    "));
    format!(
        "{{\n  \"version\": \"1\",\n  \"method\": \"{}\",\n  \"role\": {},\n  \"data\": {}\n}}\n",
        method.name(),
        list(roles.collect()),
        list(samples.collect()),
    )
}

fn choice<'de, D: Deserializer<'de>, T: FromStr<Err = String>>(from: D) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(D::Error::custom)
}

impl TryFrom<Vec<Numbered>> for Roles {
    type Error = String;

    fn try_from(mut listed: Vec<Numbered>) -> Result<Self, String> {
        listed.sort_by_key(|role| role.number);
        if !listed.iter().map(|role| role.number).eq(1..=TEAM_SIZE) {
            return Err("`role` must hold each number from 1 to 11 once".into());
        }
        let mut roles: [Role; TEAM_SIZE] = Default::default();
        for (role, listed) in roles.iter_mut().zip(listed) {
            *role =
                Role { flank: listed.side, ..Role::new(&listed.name, listed.kind, listed.pair)? };
        }
        Ok(Self(roles))
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a sample, with `ball` and the keys 1 to 11")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Entry, M::Error> {
        const KEYS: [&str; 12] = ["ball", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11"];
        let mut places = [None; KEYS.len()];
        while let Some(key) = map.next_key::<String>()? {
            let Some(slot) = KEYS.iter().position(|known| *known == key) else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            let Coordinates { x, y } = map.next_value()?;
            if places[slot].replace(point(x, y).map_err(M::Error::custom)?).is_some() {
                return Err(M::Error::duplicate_field(KEYS[slot]));
            }
        }
        if let Some(slot) = places.iter().position(Option::is_none) {
            return Err(M::Error::missing_field(KEYS[slot]));
        }
        let [ball, players @ ..] = places.map(|place| place.unwrap_or(ORIGIN));
        Ok(Entry(Sample { ball, players }))
    }
}
