//! Boxes in frames, as the XML of PETS and as MOTChallenge text.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::xml::{self, attribute, located};
use crate::complaint::tamed;
use crate::store;
use crate::tracking::Point;
use crate::tracking::sets::MOST_DETECTIONS;

const MOST_BYTES: u64 = 128 << 20;
const LAST_FRAME: f64 = 1e6;
const LARGEST_NUMBER: f64 = 1e9;
/// The columns of the text, and those of them whose names leave no doubt.
const COLUMN_COUNT: usize = 10;
const COLUMNS: [&str; 7] = ["frame", "id", "left", "top", "width", "height", "score"];

/// Why a file of boxes or a calibration is refused.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error("{}: {}", path.display(), tamed(complaint))]
    Content { path: PathBuf, complaint: String },
}

/// A detection, a true person or a track, in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Entry {
    pub id: Option<u64>,
    /// The middle of the box's base, and its width and height, in pixels.
    pub foot: Point<2>,
    pub size: Point<2>,
    pub score: Option<f64>,
    /// On the ground, in metres.
    pub place: Option<Point<2>>,
}

/// By frame, numbered as MOTChallenge does: frame 0 of the XML is frame 1.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sequence(pub BTreeMap<u32, Vec<Entry>>);

pub(super) fn read<T>(path: &Path, parse: fn(&str) -> Result<T, String>) -> Result<T, Error> {
    let text = store::read_text(path, MOST_BYTES)?;
    parse(&text).map_err(|complaint| Error::Content { path: path.to_owned(), complaint })
}

impl Sequence {
    /// Reads either format, told by its content.
    pub fn load(path: &Path) -> Result<Self, Error> {
        read(path, Self::parse)
    }

    /// Every box must have an id of its own in its frame. Those with a score of 0 are left out.
    pub fn load_truth(path: &Path) -> Result<Self, Error> {
        read(path, |text| {
            let mut truth = Self::parse(text)?;
            for (frame, entries) in &mut truth.0 {
                entries.retain(|entry| entry.score != Some(0.0));
                for (index, entry) in entries.iter().enumerate() {
                    let id = entry.id.ok_or("a box has no id; are these detections, not truth?")?;
                    if entries[..index].iter().any(|other| other.id == entry.id) {
                        return Err(format!("frame {frame} (counted from 1) has id {id} twice"));
                    }
                }
            }
            Ok(truth)
        })
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut sequence = Self::default();
        if text.trim_start().starts_with('<') {
            sequence.add_xml(text)?;
        } else {
            sequence.add_text(text)?;
        }
        if sequence.0.is_empty() { Err("has no frames".into()) } else { Ok(sequence) }
    }

    fn add_xml(&mut self, text: &str) -> Result<(), String> {
        for frame in xml::parse(text)?.descendants().filter(|node| node.has_tag_name("frame")) {
            let number = attribute(frame, "number")? + 1.0;
            self.frame(number).map_err(|fault| located(frame, fault))?;
            for object in frame.descendants().filter(|node| node.has_tag_name("object")) {
                let optional = |name| object.has_attribute(name).then(|| attribute(object, name));
                let [id, score] = ["id", "confidence"].map(|name| optional(name).transpose());
                let shape = object.children().find(|node| node.has_tag_name("box"));
                let shape = shape.ok_or_else(|| located(object, "no <box>".into()))?;
                let [x, y, w, h] = ["xc", "yc", "w", "h"].map(|name| attribute(shape, name));
                let size = Point::from([w?, h?]);
                let foot = [x?, y? + size.y / 2.0].into();
                let entry =
                    Entry { id: id?.and_then(whole), foot, size, score: score?, place: None };
                self.add(number, entry).map_err(|fault| located(object, fault))?;
            }
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) -> Result<(), String> {
        let is_remark = |cell: &&str| cell.starts_with('#') || cell.starts_with("sep=");
        let lines = (1..).zip(text.lines().map(cells));
        let rows = lines.filter(|(_, cells)| cells.first().is_some_and(|cell| !is_remark(cell)));
        for (index, (line, cells)) in rows.enumerate() {
            let is_header =
                index == 0 && cells.iter().any(|c| c.to_lowercase().starts_with("frame"));
            let read = if is_header { check_header(&cells) } else { self.add_row(&cells) };
            read.map_err(|fault| format!("line {line}: {fault}"))?;
        }
        Ok(())
    }

    fn add_row(&mut self, cells: &[&str]) -> Result<(), String> {
        let numbers = cells.iter().map(|cell| number(cell));
        let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
        let [frame, id, left, top, width, height, ref rest @ ..] = numbers[..] else {
            return Err("too few values for frame,id,left,top,width,height".into());
        };
        // With nine columns, the last two are a class and a visibility.
        let place = match *rest {
            [_, x, y, _] if (x, y) != (-1.0, -1.0) => Some([x, y].into()),
            _ => None,
        };
        let (foot, size) = ([left + width / 2.0, top + height].into(), [width, height].into());
        self.add(frame, Entry { id: whole(id), foot, size, score: rest.first().copied(), place })
    }

    fn frame(&mut self, number: f64) -> Result<&mut Vec<Entry>, String> {
        let frame = whole(number).filter(|_| number <= LAST_FRAME);
        let frame =
            frame.ok_or_else(|| format!("a frame must be a whole number up to {LAST_FRAME}"))?;
        Ok(self.0.entry(frame as u32).or_default())
    }

    fn add(&mut self, frame: f64, entry: Entry) -> Result<(), String> {
        if entry.place.is_none() && !entry.has_box() {
            return Err("a box's width and height must be above zero".into());
        }
        let entries = self.frame(frame)?;
        entries.push(entry);
        if entries.len() > MOST_DETECTIONS {
            return Err(format!("more than {MOST_DETECTIONS} boxes in one frame"));
        }
        Ok(())
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.0.values().flatten()
    }

    /// As MOTChallenge text, where -1 stands for what is not known.
    pub fn text(&self) -> String {
        let line = |frame: u32, entry: &Entry| {
            let ([x, y], [width, height]) = (entry.foot.into(), entry.size.into());
            let shape = match entry.has_box() {
                true => format!("{:.2},{:.2},{width:.2},{height:.2}", x - width / 2.0, y - height),
                false => "-1,-1,-1,-1".into(),
            };
            let id = entry.id.map_or("-1".into(), |id| id.to_string());
            let place =
                entry.place.map_or("-1,-1,-1".into(), |p| format!("{:.4},{:.4},0", p.x, p.y));
            format!("{frame},{id},{shape},{:.3},{place}\n", entry.score.unwrap_or(1.0))
        };
        self.0
            .iter()
            .flat_map(|(&frame, all)| all.iter().map(move |one| line(frame, one)))
            .collect()
    }
}

impl Entry {
    pub fn has_box(&self) -> bool {
        self.size > Point::zeros()
    }
}

/// Columns go by their place, so a header that puts a known one elsewhere must not be passed over.
fn check_header(cells: &[&str]) -> Result<(), String> {
    for (place, cell) in cells.iter().enumerate() {
        let cell = cell.to_lowercase();
        let name = match cell.trim_start_matches("bb_") {
            "w" => "width",
            "h" => "height",
            "conf" | "confidence" => "score",
            name if name.starts_with("frame") => "frame",
            name => name,
        };
        if COLUMNS.iter().position(|&known| known == name).is_some_and(|due| due != place) {
            return Err(format!("`{cell}` is out of place; the order is {}", COLUMNS.join(",")));
        }
    }
    Ok(())
}

/// Split at semicolons, or else at commas, or else at white space.
fn cells(line: &str) -> Vec<&str> {
    let mut cells: Vec<&str> = match [';', ','].into_iter().find(|&mark| line.contains(mark)) {
        Some(mark) => line.split(mark).take(COLUMN_COUNT).collect(),
        None => line.split_whitespace().take(COLUMN_COUNT).collect(),
    };
    cells.iter_mut().for_each(|cell| *cell = cell.trim().trim_matches('"'));
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

pub(super) fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.abs() <= LARGEST_NUMBER);
    number.ok_or_else(|| format!("{:?} is not a number such as 12.5", format!("{text:.40}")))
}

fn whole(number: f64) -> Option<u64> {
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}
