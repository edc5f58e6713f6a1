use super::*;
use crate::game::Random;
use approx::assert_abs_diff_eq;
use rand::{RngExt, SeedableRng};
use std::fs;

const ROLES: [(&str, &str, i32); TEAM_SIZE] = [
    ("G", "Goalie", 0),
    ("DF", "CenterBack", -1),
    ("DF", "CenterBack", 2),
    ("DF", "SideBack", -1),
    ("DF", "SideBack", 4),
    ("MF", "DefensiveHalf", 0),
    ("MF", "OffensiveHalf", -1),
    ("MF", "OffensiveHalf", 7),
    ("FW", "SideForward", -1),
    ("FW", "SideForward", 9),
    ("FW", "CenterForward", 0),
];
const BALLS: [Vector; 3] = [vector(0.0, 0.0), vector(40.0, 0.0), vector(0.0, -20.0)];

/// Linear in the ball, so that interpolation must reproduce it.
fn linear(ball: Vector) -> [Vector; TEAM_SIZE] {
    std::array::from_fn(|index| ball * 0.5 + vector(index as f64, -1.5))
}

fn linear_formation(balls: &[Vector]) -> Formation {
    let samples = balls.iter().map(|&ball| Sample { ball, players: linear(ball) });
    Formation::new(Default::default(), samples.collect()).unwrap()
}

fn each<T>(items: impl IntoIterator<Item = T>, write: impl Fn(usize, T) -> String) -> String {
    (1..).zip(items).map(|(number, item)| write(number, item)).collect()
}

fn places(ball: Vector, gap: char) -> String {
    each(linear(ball), |_, at| format!("{gap}{}{gap}{}", at.x, at.y))
}

fn version_1() -> String {
    let roles = each(ROLES, |_, (_, name, pair)| format!("{name} {pair} "));
    let rows = each(BALLS, |_, ball| format!("{} {}{}\n", ball.x, ball.y, places(ball, ' ')));
    format!("Formation DelaunayTriangulation\n{roles}\n{rows}End\n")
}

fn sectioned(version: u32) -> String {
    let roles = each(ROLES, |number, (kind, name, pair)| match version {
        2 => format!("{number} {name} {pair}\n"),
        _ => format!("{number} {kind} {name} {pair} marker x\n"),
    });
    let blocks = each(BALLS, |index, ball| {
        let players = each(linear(ball), |number, at| format!("{number} {} {}\n", at.x, at.y));
        format!("----- {} -----\nBall {} {}\n{players}", index - 1, ball.x, ball.y)
    });
    format!(
        "Formation DelaunayTriangulation {version}\nBegin Roles\n{roles}End Roles\n\
         Begin Samples 2 3\n{blocks}End Samples\nEnd\n"
    )
}

fn csv_head(method: &str) -> String {
    let numbers = each(ROLES, |number, _| format!(",{number}"));
    let names = each(ROLES, |_, role| format!(",{}", role.1));
    format!("Method,{method}\nRoleNumber{numbers}\nRoleName{names}\n")
}

fn csv() -> String {
    format!(
        "{}RoleType{}\nSymmetryNumber{}\nMarker,0\nSetplayMarker,0\nSampleData\nSize,3\nidx\n{}",
        csv_head("DelaunayTriangulation"),
        each(ROLES, |_, role| format!(",{}", role.0)),
        each(ROLES, |_, role| format!(",{}", role.2)),
        each(BALLS, |n, ball| format!("{},{},{}{}\n", n - 1, ball.x, ball.y, places(ball, ','))),
    )
}

fn reference() -> Formation {
    sectioned(3).parse().unwrap()
}

fn every_format() -> [String; 5] {
    [version_1(), sectioned(2), sectioned(3), csv(), reference().to_json()]
}

#[test]
fn every_format_reads_the_same() {
    let reference = reference();
    assert_eq!(reference.samples(), linear_formation(&BALLS).samples());
    let (name, kind) = ("SideBack".into(), RoleKind::Defender);
    assert_eq!(reference.roles()[3], Role { name, kind, flank: Flank::Left, partner: Some(5) });
    for text in every_format() {
        assert_eq!(text.parse::<Formation>().unwrap(), reference, "{text}");
    }
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("attack.conf");
    let spreadsheet = csv().replace(',', "\";\"").replace('\n', "\";;\n\"");
    for text in every_format().into_iter().chain([format!("sep=;\n\"{spreadsheet}")]) {
        let text = text.replace("Begin", "BEGIN").replace("Delaunay", "delaunay");
        fs::write(&path, format!("\u{feff}# mine\n{text}").replace('\n', " \r\n\r\n\t")).unwrap();
        assert_eq!(Formation::load(&path).unwrap(), reference(), "{text}");
    }
}

#[test]
fn a_static_formation_ignores_the_ball() {
    let places_of = linear(BALLS[0]);
    let rows = each(places_of, |n, at| format!("{n} {} {} {}\n", ROLES[n - 1].1, at.x, at.y));
    let text: Formation = format!("Formation Static\n{rows}").parse().unwrap();
    let table = format!("{}Position{}", csv_head("Static"), places(BALLS[0], ','));
    assert_eq!(text.positions(vector(30.0, 9.0)), places_of);
    assert_eq!(table.parse::<Formation>().unwrap(), text);
    assert_eq!(text.to_json().parse::<Formation>().unwrap(), text);
}

#[test]
fn a_flaw_names_its_line_and_cause() {
    let json = reference().to_json();
    for (text, from, to, complaint) in [
        (sectioned(2), "Ball 40 0", "Ball 4o 0", "line 30: expected a number for x, found `4o`"),
        (sectioned(2), "Ball 40 0", "Ball NaN 0", "line 30: (NaN, 0) is not within 200 m"),
        (sectioned(2), "Ball 40 0", "Ball 40 0 1", "line 30: unexpected `1`"),
        (sectioned(2), "Ball 40 0", "Ball 0 0", "samples 0 and 1 disagree on the ball at (0, 0)"),
        (sectioned(2), "4 SideBack -1\n", "", "line 6: expected `4`, found `5`"),
        (sectioned(2), "Samples 2 3", "Samples 2 4", "line 55: 3 samples end here, but the file"),
        (sectioned(2), "End Samples\nEnd\n", "", "line 54: the file ends too early"),
        (sectioned(2), "tion 2", "tion 4", "line 1: version 4 is not 1, 2 or 3"),
        (sectioned(3), "1 G ", "1 GK ", "line 3: role type `GK` is not one of G, DF"),
        (version_1(), "DelaunayTriangulation", "NGNet", "line 1: method `NGNet` is not one of"),
        (csv(), "-1,2,", "-1,12,", "line 5: a pair is -1, 0 or a shirt number, not 12"),
        (csv(), "Method", "Title", "line 1: a formation starts with"),
        (json.clone(), "\"7\":", "\"8\":", "line 18: duplicate field `8`"),
        (json.clone(), "\"ball\"", "\"bal\"", "line 18: missing field `ball`"),
        (json.clone(), "40.0", "4000.0", "line 19: (4000, 0) is not within"),
        (json.clone(), "DelaunayTriangulation", "Static", "a static formation has one sample"),
    ] {
        let flaw = text.replace(from, to).parse::<Formation>().unwrap_err().to_string();
        assert!(flaw.starts_with(complaint), "{flaw}");
    }
}

#[test]
fn a_file_cut_anywhere_never_panics_and_a_counted_one_is_refused() {
    for text in every_format() {
        let uncounted = text == version_1();
        for end in 0..text.len() * 3 / 4 {
            assert!(text[..end].parse::<Formation>().is_err() || uncounted, "{}", &text[..end]);
        }
    }
}

#[test]
fn interpolation_is_exact_for_a_linear_rule() {
    let mut random = Random::seed_from_u64(1);
    let mut draw = || vector(random.random_range(-50.0..50.0), random.random_range(-30.0..30.0));
    let corners = [(-50.0, -30.0), (50.0, -30.0), (50.0, 30.0), (-50.0, 30.0)];
    let mut balls = corners.map(|(x, y)| vector(x, y)).to_vec();
    balls.extend((0..120).map(|_| draw()));
    let formation = linear_formation(&balls);
    for ball in balls.into_iter().chain([vector(50.0, 1.0)]).chain((0..2000).map(|_| draw())) {
        assert_abs_diff_eq!(formation.positions(ball)[10], linear(ball)[10], epsilon = 1e-9);
    }
}

#[test]
fn interpolation_follows_the_delaunay_diagonal() {
    let balls = [vector(-9.0, 0.0), vector(9.0, 0.0), vector(0.0, -2.0), vector(0.0, 2.0)];
    let samples = balls.map(|ball| Sample { ball, players: [ball.abs(); TEAM_SIZE] });
    let formation = Formation::new(Default::default(), samples.to_vec()).unwrap();
    assert_abs_diff_eq!(formation.positions(vector(0.0, 0.0))[0], vector(0.0, 2.0));
}

#[test]
fn without_a_triangle_the_nearest_sample_holds() {
    let [a, b, c] = BALLS;
    for balls in [&[b][..], &[a, b], &[a, b, b, a], &[-b, a, b], &[a, b, c]] {
        let formation = linear_formation(balls);
        assert_eq!(formation.positions(vector(45.0, 3.0)), linear(b));
        assert!(formation.positions(vector(f64::NAN, 0.0))[0].x.is_finite());
    }
}

#[test]
fn our_formations_survive_writing_and_can_cross_threads() {
    fn shared(formations: impl Send + Sync + Clone + Into<Formations>) -> Formations {
        formations.into()
    }
    let ours = shared(Formations::default());
    assert_eq!(Formations::load(Path::new("formations")).unwrap(), ours);
    for formation in Situation::ALL.iter().map(|&situation| ours.get(situation)) {
        assert_eq!(&formation.to_json().parse::<Formation>().unwrap(), formation);
    }
}

#[test]
fn a_file_that_just_misses_a_name_is_noticed() {
    let meant = |name| situation::misspelling_of(&Path::new("absent").join(name));
    assert_eq!(["atack.conf", "Attack.json"].map(meant), [Some("attack.conf"); 2]);
    assert_eq!(meant("defence.conf"), Some("defense.conf"));
    assert_eq!(["Attack.conf", "attack.conf.orig", "goalie-formation.conf"].map(meant), [None; 3]);
}

#[test]
fn a_folder_may_use_either_naming_and_leave_gaps() {
    let folder = tempfile::tempdir().unwrap();
    let load = || Formations::load(folder.path());
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("notes.conf", "");
    assert!(matches!(load(), Err(Error::Empty(_))));

    let other = linear_formation(&BALLS[..2]);
    write("normal-formation.conf", &sectioned(2));
    write("Attack.conf", &other.to_json());
    let loaded = load().unwrap();
    assert_eq!(loaded.get(Situation::Attack), &other);
    assert_eq!(loaded.get(Situation::Defense), &reference());
    assert_eq!(loaded.get(Situation::KickOff), Formations::default().get(Situation::KickOff));

    write("goal-kick-our.conf", "Formation Static\n1 Goalie\n");
    assert!(load().unwrap_err().to_string().contains("goal-kick-our.conf: line 2:"));
}
