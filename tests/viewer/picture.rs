//! `--frame T --out FILE`

use std::fs;
use std::path::Path;

use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

use crate::{NAME, around_centre, folder_with_log, lanner};

/// What it prints, or its complaint.
fn draw(folder: &Path, arguments: &[&str]) -> Result<String, String> {
    let output = lanner(folder, &["view", "game.rcg"]).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn an_svg_shows_the_cycle_or_the_next_and_names_stay_text() {
    let folder = folder_with_log();
    let said = draw(folder.path(), &["--frame=10", "--out=a.svg", "--json"]).unwrap();
    assert_eq!(said.trim(), r#"{"cycle":11,"picture":"a.svg"}"#);
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let svg = Document::parse(&svg).unwrap();
    let part = |id| svg.descendants().find(|node| node.attribute("id") == Some(id)).unwrap();
    assert!(part("ball").attribute("transform").unwrap().starts_with("translate(11.000 0.000)"));
    assert_eq!(["l7", "l8"].map(|id| part(id).attribute("display").unwrap()), ["inline", "none"]);
    assert!(svg.descendants().any(|node| node.text() == Some(NAME)));
}

#[test]
fn a_png_is_zoomed_on_the_selected_player_and_has_his_number() {
    let folder = folder_with_log();
    draw(folder.path(), &["--frame=5", "--player=L7", "--zoom=4", "--out=a.PNG"]).unwrap();
    let pixels = Pixmap::load_png(folder.path().join("a.PNG")).unwrap();
    let colours = around_centre(&pixels, 16);
    let count = |red| colours.iter().filter(|colour| colour.red() == red).count();
    let (shirt, ink) = (count(0xff), count(0x0d));
    assert!(shirt > 600 && ink > 50, "{shirt} {ink}");
}

#[test]
fn a_file_is_replaced_only_on_demand() {
    let folder = folder_with_log();
    let path = folder.path().join("mine.svg");
    fs::write(&path, "mine").unwrap();
    assert!(draw(folder.path(), &["--frame=1", "--out=mine.svg"]).unwrap_err().contains("--force"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "mine");
    draw(folder.path(), &["--frame=1", "--out=mine.svg", "--force"]).unwrap();
    assert!(fs::read_to_string(&path).unwrap().starts_with("<svg"));
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let folder = folder_with_log();
    for (arguments, complaint) in [
        (&["--frame=21", "--out=a.png"][..], "no cycle 21; it ends at 20"),
        (&["--frame=1", "--out=a.gif"], "a.gif: a picture's name ends in .svg or .png"),
        (&["--frame=1", "--out=a.png", "--zoom=NaN"], "from 1 to 40"),
        (&["--frame=1", "--out=a.png", "--player=l12"], "l1 to l11"),
    ] {
        let said = draw(folder.path(), arguments).unwrap_err();
        assert!(said.contains(complaint), "{said}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
