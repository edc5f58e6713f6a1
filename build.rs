//! Links the binaries statically on Linux, so that `lanner package` needs no compiler, and turns
//! on the tests that need rcssserver when `RCSSSERVER` names its binary.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

/// All that decides how an agent plays.
const SOURCES: [&str; 3] = ["src", "formations", "models"];

/// What Rust's standard library asks the linker for, and the archives that stand in for each.
const ARCHIVES: [(&str, &str); 7] = [
    ("gcc_s", "-l:libgcc_eh.a -l:libgcc.a"),
    ("c", "-l:libc.a -l:libgcc_eh.a -l:libgcc.a"),
    ("m", "-l:libm.a"),
    ("dl", "-l:libdl.a"),
    ("pthread", "-l:libpthread.a"),
    ("rt", "-l:librt.a"),
    ("util", "-l:libutil.a"),
];

/// A static glibc would load the machine's plug-ins to look up a host, and may crash in them.
const BUILT_IN_RESOLVER: &str = r#"
int __nss_configure_lookup(const char *, const char *);
__attribute__((constructor)) static void resolver(void) { __nss_configure_lookup("hosts", "files dns"); }
"#;

fn main() -> io::Result<()> {
    println!("cargo::rustc-check-cfg=cfg(rcssserver)");
    println!("cargo::rerun-if-env-changed=RCSSSERVER");
    if !variable("RCSSSERVER").is_empty() {
        println!("cargo::rustc-cfg=rcssserver");
    }

    println!("cargo::rustc-check-cfg=cfg(static_binaries)");
    println!("cargo::rerun-if-env-changed=LANNER_DYNAMIC");
    if variable("TARGET").ends_with("-linux-gnu") && variable("LANNER_DYNAMIC").is_empty() {
        let out = PathBuf::from(variable("OUT_DIR"));
        let arguments = static_arguments(&out)?;
        if links_and_runs(&out, &arguments)? {
            arguments.iter().for_each(|word| println!("cargo::rustc-link-arg-bins={word}"));
            println!("cargo::rustc-cfg=static_binaries");
        }
    }
    Ok(())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// A package cannot ask for `crt-static`. So linker scripts take the shared libraries' names, in a
/// folder that is searched first.
fn static_arguments(out: &Path) -> io::Result<[String; 4]> {
    for (library, archives) in ARCHIVES {
        fs::write(out.join(format!("lib{library}.so")), format!("GROUP({archives})\n"))?;
    }
    let mut hasher = DefaultHasher::new();
    for folder in SOURCES {
        println!("cargo::rerun-if-changed={folder}");
        hash_files(Path::new(folder), &mut hasher)?;
    }
    // By this mark `lanner package` knows a `lanner-agent` that was built from the same sources.
    let mark = format!("#ident \"lanner sources {:016x}\"", hasher.finish());
    let extra = out.join("static.c");
    fs::write(&extra, mark + BUILT_IN_RESOLVER)?;
    let (out, extra) = (out.display(), extra.display());
    Ok([format!("-L{out}"), "-static".into(), "-no-pie".into(), extra.to_string()])
}

fn hash_files(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if !path.is_dir() {
        // An editor's lock may be a link to nowhere.
        fs::read(path).ok().hash(hasher);
        return Ok(());
    }
    let entries = path.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| hash_files(entry, hasher))
}

/// Not without glibc's archives, with a sanitizer, or for another machine.
fn links_and_runs(out: &Path, arguments: &[String]) -> io::Result<bool> {
    let (source, program) = (out.join("probe.rs"), out.join("probe"));
    fs::write(&source, "fn main() {}")?;
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(&source).arg("-o").arg(&program).args(["--target", &variable("TARGET")]);
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(arguments.iter().map(|word| format!("-Clink-arg={word}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|it| it.status.success());
    // Built for coverage or profiling, it leaves a file where it runs.
    Ok(succeeds(&mut rustc) && succeeds(Command::new(program).current_dir(out)))
}
