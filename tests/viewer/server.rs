//! What the server gives out, and to whom.

use std::fs;

use crate::{NAME, Site, folder_with_log, lanner};

#[test]
fn a_log_is_served_on_loopback_and_nothing_beside_it() {
    let folder = folder_with_log();
    let site = Site::open(lanner(folder.path(), &["view", "game.rcg", "--frame=5", "--player=r2"]));
    assert!(site.host.starts_with("127.0.0.1:"));
    assert_eq!(site.fragment, "#cycle=5&player=r2");
    let summary = site.final_summary();
    assert_eq!((summary["teams"][0].as_str(), summary["frames"].as_u64()), (Some(NAME), Some(19)));
    assert!(summary["notice"].as_str().unwrap().contains("cut short after cycle 20"));
    for path in ["/game.rcg", "/../game.rcg", "/%2e%2e%2fgame.rcg", "/api/formations/0"] {
        assert_eq!(site.get(path).0, 404, "{path}");
    }
    assert_eq!(site.ask("GET /api/match?from=0", &["Host: other.example".into()], "").0, 403);
}

#[test]
fn a_port_in_use_is_named() {
    let folder = folder_with_log();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = lanner(folder.path(), &["view", "game.rcg", "--port", &port]).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("listen on port {port}")));
}

#[test]
fn only_the_page_with_the_printed_key_saves_a_formation() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("attack.conf");
    let original = fs::copy("formations/attack.conf", &path).and(fs::read(&path)).unwrap();
    let site = Site::open(lanner(folder.path(), &["view", "--formation", "."]));
    let mut sheet = site.json("/api/formations/0");
    sheet["samples"][0]["players"][1]["x"] = 12.5.into();
    let save = |origin: &str, key: &str| {
        let headers = [("Host", &*site.host), ("Origin", origin), ("Lanner-Key", key)];
        let headers = headers.map(|(name, value)| format!("{name}: {value}"));
        site.ask("PUT /api/formations/0", &headers, &sheet.to_string()).0
    };
    let (own, key) = (format!("http://{}", site.host), &site.fragment["#key=".len()..]);
    assert_eq!([save("http://other.example", key), save("null", key), save(&own, "")], [403; 3]);
    let (host, proof) = (format!("Host: {}", site.host), format!("Lanner-Key: {key}"));
    let renamed =
        ["Host: other.example".into(), "Origin: http://other.example".into(), proof.clone()];
    for headers in [&[host.clone(), proof.clone()][..], &renamed] {
        assert_eq!(site.ask("PUT /api/formations/0", headers, &sheet.to_string()).0, 403);
    }
    assert_eq!([save("http://127.0.0.1", key), save(&own, &key[1..])], [403; 2]);

    let page = [host, format!("Origin: {own}"), proof];
    let mut astray = sheet.clone();
    astray["samples"][0]["ball"]["x"] = 1e300.into();
    let deep = format!("{{\"samples\":{}", "[".repeat(100_000));
    for (body, status) in [(" ".repeat((1 << 20) + 1), 413), (deep, 422), (astray.to_string(), 422)]
    {
        assert_eq!(site.ask("PUT /api/formations/0", &page, &body).0, status);
    }
    assert_eq!(fs::read(&path).unwrap(), original);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);

    assert_eq!(save(&own, key), 200);
    assert_eq!(site.json("/api/formations/0")["samples"], sheet["samples"]);
    assert_eq!(save(&own, key), 409, "the file has changed since this sheet was read");
    assert_eq!(site.get("/api/formations/1").0, 404);
}

#[test]
fn one_formation_is_served_without_its_neighbours() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["attack.conf", "defense.conf"] {
        fs::copy("formations/attack.conf", folder.path().join(name)).unwrap();
    }
    let site = Site::open(lanner(folder.path(), &["view", "--formation", "attack.conf"]));
    assert_eq!(site.json("/api/formations"), serde_json::json!(["attack.conf"]));
    for path in ["/api/formations/1", "/defense.conf", "/attack.conf", "/api/match?from=0"] {
        assert_eq!(site.get(path).0, 404, "{path}");
    }
    assert_eq!(site.get("/api/formations/defense.conf").0, 400);
    assert!(!site.get("/").1.contains(&site.fragment["#key=".len()..]));

    let file = fs::File::options().write(true).open(folder.path().join("attack.conf")).unwrap();
    file.set_len(4 << 30).unwrap();
    assert!(site.get("/api/formations/0").1.contains("larger than the limit"));
}
