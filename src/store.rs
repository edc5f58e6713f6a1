//! Files: bounded reads, atomic writes, and JSON documents that carry their format and version.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// How the name of a file that is being written starts. Only a kill leaves one behind.
const DRAFT: &str = ".lanner-draft-";

/// What went wrong, and with which file.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct Error {
    pub path: PathBuf,
    pub fault: Fault,
}

/// The cause in an [`Error`](struct@Error).
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("larger than the limit of {0} bytes")]
    TooLarge(u64),
    #[error("not UTF-8 text; save it as UTF-8")]
    Encoding,
    #[error("the folder is not empty; name a new one")]
    NotEmpty,
    #[error("holds a `{found}`, not a `{expected}`")]
    Format { found: String, expected: &'static str },
    #[error("has version {found}, and this build reads version {expected}")]
    Version { found: u32, expected: u32 },
}

/// Says which file an I/O error is about.
pub trait At<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T, Error>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: impl AsRef<Path>) -> Result<T, Error> {
        at(path.as_ref(), || Ok(self?))
    }
}

/// A value with a file format of its own. It must serialize as a map.
pub trait Document: Serialize + DeserializeOwned {
    const FORMAT: &'static str;
    const VERSION: u32;
    /// The largest file that [`load`] reads, in bytes. Parsing may take thirty times as many.
    const LIMIT: u64 = 4 << 20;
}

#[derive(Serialize, Deserialize)]
struct Stamped<T> {
    format: String,
    version: u32,
    #[serde(flatten)]
    body: T,
}

/// Reads a text file of at most `limit` bytes, without its byte order mark, with `\n` line ends.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Error> {
    at(path, || {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            return Err(Fault::TooLarge(limit));
        }
        let text = str::from_utf8(&bytes).map_err(|_| Fault::Encoding)?;
        Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
    })
}

/// Replaces the file in one step: a reader, or a crash, finds the old bytes or the new.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    at(path, || {
        let draft = draft(path.parent().unwrap_or(path), bytes)?;
        if let Ok(old) = path.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.persist(path).map_err(io::Error::from)?;
        Ok(())
    })
}

/// A hidden file that holds these bytes, safely on the disk. It is removed when dropped.
fn draft(folder: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // Opened as any other file, since a temporary one would be for its owner's eyes only.
    let draft =
        tempfile::Builder::new().prefix(DRAFT).make_in(folder, |draft| File::create_new(draft))?;
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Fails if the folder cannot take a file of this many bytes.
pub fn check_room(folder: &Path, bytes: usize) -> Result<(), Error> {
    draft(folder, &vec![0; bytes]).map(drop).at(folder)
}

/// Creates `stem.extension` in `folder`, or `stem-2.extension` and so on if that name is taken.
pub fn create_unused(folder: &Path, stem: &str, extension: &str) -> Result<(PathBuf, File), Error> {
    claim(folder, stem, extension, |path| File::create_new(path))
}

/// Writes the file, or another beside it with `-2` and so on if that name holds anything else.
pub fn write_unused(path: &Path, bytes: &[u8]) -> Result<PathBuf, Error> {
    let [stem, extension] =
        [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder).at(folder)?;
    // No name is taken until the bytes are there: an empty file could pass for a result.
    let mut draft = Some(draft(folder, bytes).at(path)?);
    let publish = |path: &Path| match std::fs::read(path) {
        Ok(held) if held == bytes => Ok(()),
        _ => draft.take().map_or(Ok(()), |whole| {
            whole.persist_noclobber(path).map(drop).map_err(|refusal| {
                draft = Some(refusal.file);
                refusal.error
            })
        }),
    };
    Ok(claim(folder, &stem, &extension, publish)?.0)
}

/// As [`create_unused`], for a folder.
pub fn create_unused_folder(folder: &Path, name: &str) -> Result<PathBuf, Error> {
    Ok(claim(folder, name, "", |path| std::fs::create_dir(path))?.0)
}

fn claim<T>(
    folder: &Path,
    stem: &str,
    extension: &str,
    mut create: impl FnMut(&Path) -> io::Result<T>,
) -> Result<(PathBuf, T), Error> {
    at(folder, || {
        std::fs::create_dir_all(folder)?;
        let (mut name, mut copy) = (stem.to_owned(), 1);
        loop {
            let path = folder.join(name).with_added_extension(extension);
            match create(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
                created => return Ok((path, created?)),
            }
            name = format!("{stem}-{copy}");
        }
    })
}

/// What a folder holds, in order of name, without the drafts of writes that were cut short.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let paths = folder.read_dir().at(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>().at(folder)?;
    paths.retain(|path| {
        !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAFT))
    });
    paths.sort();
    Ok(paths)
}

/// Fails if the folder exists and holds anything.
pub fn check_empty(folder: &Path) -> Result<(), Error> {
    let is_used = folder.exists() && !list(folder)?.is_empty();
    at(folder, || if is_used { Err(Fault::NotEmpty) } else { Ok(()) })
}

/// Writes a document as [`write()`] does.
pub fn save<T: Document>(path: &Path, body: &T) -> Result<(), Error> {
    write(path, stamp(path, body)?.as_bytes())
}

/// As [`write_unused`], for a document.
pub fn save_unused<T: Document>(path: &Path, body: &T) -> Result<PathBuf, Error> {
    write_unused(path, stamp(path, body)?.as_bytes())
}

fn stamp<T: Document>(path: &Path, body: &T) -> Result<String, Error> {
    let stamped = Stamped { format: T::FORMAT.to_owned(), version: T::VERSION, body };
    at(path, || Ok(serde_json::to_string_pretty(&stamped)? + "\n"))
}

/// Reads a document, and refuses one of another format or version.
pub fn load<T: Document>(path: &Path) -> Result<T, Error> {
    let text = read_text(path, T::LIMIT)?;
    at(path, || {
        let Stamped { format, version, body: () } = serde_json::from_str(&text)?;
        if format != T::FORMAT {
            return Err(Fault::Format { found: format, expected: T::FORMAT });
        }
        if version != T::VERSION {
            return Err(Fault::Version { found: version, expected: T::VERSION });
        }
        Ok(serde_json::from_str(&text)?)
    })
}

fn at<T>(path: &Path, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, Error> {
    work().map_err(|fault| Error { path: path.to_owned(), fault })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Note {
        seed: u64,
    }

    impl Document for Note {
        const FORMAT: &'static str = "note";
        const VERSION: u32 = 2;
    }

    #[test]
    fn a_document_is_replaced_whole_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note.json");
        save(&path, &Note { seed: 1 }).unwrap();
        save(&path, &Note { seed: u64::MAX }).unwrap();
        assert_eq!(load::<Note>(&path).unwrap(), Note { seed: u64::MAX });
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn another_format_or_version_is_refused_by_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("note.json");
        for (text, complaint) in [
            (r#"{"format": "note", "version": 3}"#, "note.json: has version 3"),
            (r#"{"format": "list", "version": 2}"#, "note.json: holds a `list`"),
        ] {
            write(&path, text.as_bytes()).unwrap();
            assert!(load::<Note>(&path).unwrap_err().to_string().contains(complaint));
        }
    }

    #[test]
    fn text_is_bounded_and_made_plain() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("text");
        write(&path, "\u{feff}a\r\n\r".as_bytes()).unwrap();
        assert_eq!(read_text(&path, 7).unwrap(), "a\n\n");
        assert!(matches!(read_text(&path, 6).unwrap_err().fault, Fault::TooLarge(6)));
    }

    #[test]
    fn a_result_takes_a_new_name_unless_it_is_there_already() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("best.toml");
        let paths = [b"a", b"b", b"a", b"b"].map(|bytes| write_unused(&path, bytes).unwrap());
        assert_eq!(paths[..2], [path, folder.path().join("best-2.toml")]);
        assert_eq!(paths[2..], paths[..2]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn a_taken_name_is_never_reused() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [(); 3].map(|()| create_unused(folder.path(), "log", "rcg").unwrap().0);
        assert_eq!(paths, ["log.rcg", "log-2.rcg", "log-3.rcg"].map(|n| folder.path().join(n)));
    }
}
