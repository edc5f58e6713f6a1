//! `lanner track`, on files made here.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use approx::assert_abs_diff_eq;
use lanner::tracking::Point;
use lanner::tracking::video::Camera;
use serde_json::Value;

use crate::command::{LANNER, complaint, json, lanner};
use crate::folder::Folder;

/// It looks down at the origin from 16 m, where a metre across is about 50 pixels.
const CAMERA: &str = r#"<Camera name="test">
  <Geometry width="800" height="600" dpx="0.01" dpy="0.01"/>
  <Intrinsic focal="8" kappa1="0.004" cx="400" cy="300" sx="1"/>
  <Extrinsic tx="0" ty="0" tz="16000" rx="1.95" ry="0" rz="0"/>
</Camera>"#;
const FRAMES: u32 = 50;

/// Two people pass each other, in `truth` and `seen` as `.xml` and `.txt`, and in `places.txt`.
fn scene() -> Folder {
    let folder = Folder::with(&[("camera.xml", CAMERA)]);
    let camera = Camera::load(&folder.join("camera.xml")).unwrap();
    let (mut xml, mut text, mut places) =
        ([""; 2].map(String::from), [""; 2].map(String::from), String::new());
    for frame in 1..=FRAMES {
        xml.iter_mut().for_each(|xml| *xml += &format!("<frame number='{}'>", frame - 1));
        let along = 0.16 * f64::from(frame) - 4.0;
        for (id, x, y) in [(1, along, 1.5), (2, -along, -1.5)] {
            let [u, v]: [f64; 2] = camera.pixel([x, y].into()).unwrap().map(f64::round).into();
            let shape = format!("<box h='90' w='30' xc='{u}' yc='{}'/>", v - 45.0);
            let row = format!("{},{},30,90", u - 15.0, v - 90.0);
            xml[0] += &format!("<object id='{id}'>{shape}</object>");
            xml[1] += &format!("<object confidence='0.9'>{shape}</object>");
            text[0] += &format!("{frame},{id},{row},1,1,0.8\n");
            text[1] += &format!("{frame},-1,{row},0.9,-1,-1,-1\n");
            places += &format!("{frame},{id},-1,-1,-1,-1,0.9,{x},{y},0\n");
        }
        xml.iter_mut().for_each(|xml| *xml += "</frame>\n");
    }
    for (index, name) in ["truth", "seen"].into_iter().enumerate() {
        folder.write(&format!("{name}.xml"), &format!("<dataset>{}</dataset>", xml[index]));
        folder.write(&format!("{name}.txt"), &text[index]);
    }
    folder.write("places.txt", &places);
    folder
}

#[test]
fn the_camera_agrees_with_a_projection_worked_by_hand() {
    let camera = Camera::load(&scene().join("camera.xml")).unwrap();
    // 200 pixels are 2 mm, which the lens stretches by 1.6%, at 16 m over 8 mm.
    let (pixel, place) = (Point::from([600.0, 300.0]), Point::from([4.064, 0.0]));
    assert_abs_diff_eq!(camera.ground(pixel).unwrap(), place, epsilon = 1e-9);
    assert_abs_diff_eq!(camera.pixel(place).unwrap(), pixel, epsilon = 1e-4);
    assert!(camera.ground([400.0, 200.0].into()).unwrap().y > 5.0);
    assert_eq!(camera.ground([400.0, -100.0].into()), None);
    assert_eq!(camera.pixel([0.0, -30.0].into()), None);
}

#[test]
fn every_kind_of_input_is_tracked_and_scored() {
    let folder = scene();
    for inputs in [
        "seen.xml --truth truth.xml --calibration camera.xml",
        "seen.xml --truth truth.txt --calibration camera.xml",
        "seen.txt --truth truth.xml",
        "places.txt --truth places.txt",
    ] {
        let report = json(&folder, &format!("track {inputs}"));
        let figure = |key: &str| report[key].as_f64().unwrap();
        assert!(figure("mota") >= 94.0 && figure("motp") > 90.0, "{inputs}: {report}");
        assert_eq!([figure("tracks"), figure("switches"), figure("frames")], [2.0, 0.0, 50.0]);
        assert!(figure("frames_per_second") > 0.0);
    }
}

#[test]
fn a_crop_applies_to_tracks_and_truth_and_seeds_give_intervals() {
    let options = "--truth truth.xml --calibration camera.xml --crop -9,9,-3,0 --seeds 3 --audit";
    let report = json(&scene(), &format!("track seen.xml {options}"));
    assert_eq!([&report["people"], &report["tracks"], &report["truth_boxes"]], [1.0, 1.0, 50.0]);
    assert!(report["interval"]["motp"][0].as_f64().unwrap() < report["motp"].as_f64().unwrap());
    assert_eq!(report["exact_terms"], 2.0);
}

#[test]
fn tracks_are_written_once_and_depend_on_no_later_frame_and_no_spelling() {
    let folder = &scene();
    let seen = folder.read("seen.txt");
    let track = |text: &str| {
        folder.write("input", text);
        json(folder, "track input --calibration camera.xml --out out.txt --plot out.svg --force");
        folder.read("out.txt")
    };
    let whole = track(&seen);
    assert_eq!(folder.read("out.svg").matches("<path").count(), 2);
    assert_eq!(track(&folder.read("seen.xml")), whole);
    let saved = seen.replace(',', " ; ").replace('\n', "\r\n\r\n");
    assert_eq!(track(&format!("\u{feff}Frame;Id\r\n{saved}")), whole);
    let start = track(&seen.split_inclusive('\n').take(40).collect::<String>());
    assert!(start.lines().count() > 30 && whole.starts_with(&start));

    let again = json(folder, "track seen.txt --calibration camera.xml --truth out.txt");
    assert!(again["misses"] == 0.0 && again["motp"].as_f64() > Some(99.9), "{again}");
    assert!(complaint(folder, "track seen.txt --out out.txt").contains("there already"));
    assert_eq!(folder.read("out.txt"), start);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let folder = scene();
    let throng = "1,-1,1,1,5,5\n".repeat(501);
    for (text, arguments, cause) in [
        ("", "bad", "bad: has no frames"),
        ("1,-1,1,1,5,5\n2,-1,1,NaN,5,5", "bad", "line 2: \"NaN\" is not a number"),
        ("frame,id,top,left,w,h\n1,-1,1,1,5,5", "bad", "line 1: `top` is out of place"),
        ("1,-1,1,1", "bad", "line 1: too few values"),
        ("1,-1,1,1,0,5", "bad", "must be above zero"),
        ("2000000,-1,1,1,5,5", "bad", "up to 1000000"),
        (&throng, "bad", "line 501: more than 500 boxes"),
        (
            "<a><frame number='0'>\n<object><box h='1'/></object></frame></a>",
            "bad",
            "line 2: <box>",
        ),
        ("<a><frame>", "bad", "not well-formed"),
        ("1,7,1,1,5,5\n1,7,9,9,5,5", "seen.txt --truth bad", "id 7 twice"),
        ("", "seen.txt --truth seen.xml", "has no id"),
        ("", "seen.txt --calibration truth.xml", "no <Geometry>"),
        ("", "seen.txt --crop 0,1,0,1", "needs a calibration"),
        ("", "seen.txt --crop 1,0,0,1", "x0 < x1"),
        ("", "places.txt --truth truth.txt", "the truth needs them too"),
        ("", "seen.txt --particles 0", "particles is 0"),
        ("", "seen.txt --rate 0", "rate is 0"),
    ] {
        folder.write("bad", text);
        let complaint = complaint(&folder, &format!("track {arguments}"));
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn live_frames_are_answered_one_by_one_and_a_bad_line_is_skipped() {
    let mut child = std::process::Command::new(LANNER);
    child.args(["track", "--live"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = child.stderr(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = |line: String| {
        writeln!(child.stdin.as_mut().unwrap(), "{line}\r").unwrap();
        serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()["tracks"].take()
    };
    let frame = |time: f64, heading: f64, detections: &str| {
        let pose = format!(r#""pose": {{"x": 10, "y": 20, "heading": {heading}}}"#);
        let view = r#""view": {"angle": 60, "range": 8}"#;
        format!(r#"{{"time": {time}, {pose}, {view}, "detections": [{detections}]}}"#)
    };
    let ahead = r#"{"x": 3, "y": 1, "confidence": 0.9}"#;
    let seen = (0..9).map(|tick| ask(frame(0.1 * f64::from(tick), 90.0, ahead))).last().unwrap();
    assert_abs_diff_eq!(seen[0]["x"].as_f64().unwrap(), 9.0, epsilon = 0.01);
    assert_abs_diff_eq!(seen[0]["y"].as_f64().unwrap(), 23.0, epsilon = 0.01);
    assert!(seen[0]["in_view"] == true && seen[0]["detection"] == 0);
    let behind = ask(format!("oops\n\n{}\n{}", frame(0.0, 0.0, ""), frame(3.0, -90.0, "")));
    assert!(behind[0]["id"] == 1 && behind[0]["in_view"] == false);
    let done = child.wait_with_output().unwrap();
    let complaints = String::from_utf8(done.stderr).unwrap();
    assert!(
        complaints.contains("line 10: not a frame") && complaints.contains("line 12: time goes")
    );
    assert!(!done.status.success());
}

#[test]
fn the_live_command_has_the_settings_of_a_robot() {
    use lanner::tracking::{live::Live, scene, sets::Settings};
    let mut tracker = Live::new(Settings::ROBOT, 1).unwrap();
    let (mut input, mut expected) = (String::new(), String::new());
    for frame in scene::errand(scene::Absence::RobotTurns, 1.0, 1) {
        input += &(serde_json::to_string(&frame.input).unwrap() + "\n");
        expected += &(serde_json::to_string(&tracker.step(&frame.input).unwrap()).unwrap() + "\n");
    }
    lanner(Path::new("."), "track --live").write_stdin(input).assert().success().stdout(expected);
}
