//! Small inputs that each target accepts, from which mutations start.

use std::io::Read;

use lanner::game::Rules;
use lanner::model::Parameters;
use lanner::protocol::log::Format;

macro_rules! files {
    ($($path:literal)*) => { vec![$(include_bytes!($path).to_vec()),*] };
}

pub const BOXES: &[u8] = include_bytes!("samples/boxes.csv");
pub const CAMERA: &[u8] = include_bytes!("samples/camera.xml");

/// For the target of this name.
pub fn samples(target: &str) -> Vec<Vec<u8>> {
    match target {
        "message" => messages(),
        "request" => files!("samples/commands.txt" "samples/staff.txt"),
        "log" => logs(),
        "formation" => files!(
            "samples/formation-v1.conf" "samples/formation-v2.conf" "samples/formation-v3.conf"
            "samples/formation-static.conf" "samples/formation.csv" "../../formations/kick-off.conf"
        ),
        "recording" => files!(
            "samples/attack.jsonl" "../replay/version-1-player.jsonl"
            "../replay/version-1-coach.jsonl"
        ),
        "options" => [files!("samples/server.conf"), every_option()].concat(),
        "settings" => {
            let files = files!(
                "samples/parameters.toml" "../../models/default.json" "../../drills/keepaway.toml"
                "../../drills/corners.toml" "../../drills/defending.toml"
            );
            [files, vec![Parameters::default().to_toml().into()]].concat()
        }
        "detections" => [files!("samples/boxes.xml"), vec![BOXES.into(), CAMERA.into()]].concat(),
        _ => panic!("no target is called {target}"),
    }
}

fn messages() -> Vec<Vec<u8>> {
    let mut plays = files!("samples/attack.txt" "samples/defense.txt");
    let goalie = [&plays[1][..], b"(hear 9 referee free_kick_l)\n", &plays[0]].concat();
    plays.push([b"(init l 1 play_on)\n", after_first_line(&goalie)].concat());
    for table in Format::Version6.parameters(&Rules::default()) {
        plays.push([table.as_bytes(), b"\n", &plays[0]].concat());
    }
    for session in
        [include_str!("../net/recorded/player19.txt"), include_str!("../net/recorded/coach19.txt")]
    {
        let lines: Vec<_> = session.lines().filter(|line| line.len() < 700).collect();
        plays.extend(lines.chunks(12).map(|lines| lines.join("\n").into()));
    }
    plays
}

fn after_first_line(bytes: &[u8]) -> &[u8] {
    bytes.splitn(2, |&byte| byte == b'\n').last().unwrap()
}

fn logs() -> Vec<Vec<u8>> {
    let packed = files!(
        "../logs/converted/1.rcg.gz" "../logs/converted/2.rcg.gz" "../logs/converted/3.rcg.gz"
    );
    let start = |packed: &Vec<u8>| {
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(&packed[..]).take(7000).read_to_end(&mut bytes).unwrap();
        bytes
    };
    let texts = files!("samples/goal.rcg" "samples/goal.json" "samples/calls.rcl");
    packed.iter().map(start).chain([packed[1].clone()]).chain(texts).collect()
}

/// Each option that is a number, a few to a file.
fn every_option() -> Vec<Vec<u8>> {
    let tables = Format::Version6.parameters(&Rules::default());
    let lines = ["server", "player"].into_iter().zip(&tables).flat_map(|(group, table)| {
        let pairs = table.split(['(', ')']).skip(2).filter_map(|pair| pair.split_once(' '));
        let numbers = pairs.filter(|(_, value)| !value.starts_with('"'));
        numbers.map(move |(name, value)| format!("{group}::{name} = {value}\n"))
    });
    lines.collect::<Vec<_>>().chunks(30).map(|lines| lines.concat().into()).collect()
}
