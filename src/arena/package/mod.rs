//! A team's folder for the league's tournament manager.

mod executable;

use super::{Error, Lineup};
use crate::model::formation::Situation;
use crate::protocol::command::TeamName;
use crate::store::{self, At};
use executable::Executable;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// What the program is called in the folder, whichever it is.
const AGENT: &str = "lanner-agent";
const START: &str = include_str!("start.sh");
const KILL: &str = include_str!("kill.sh");

/// A team as it is entered.
#[derive(Clone, Debug)]
pub struct Package {
    pub name: TeamName,
    pub country: String,
    /// Its files are copied into the folder.
    pub lineup: Lineup,
}

/// What [`Package::write`] has put in the folder.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Packed {
    /// The program that was copied.
    pub program: PathBuf,
    /// Within the folder.
    pub files: Vec<PathBuf>,
}

struct Entry {
    name: PathBuf,
    bytes: Vec<u8>,
    is_program: bool,
}

impl Package {
    /// Fills a new or empty folder. `program` must be linked statically. A `lanner-agent` beside it
    /// takes its place, if that was built from the same sources.
    pub fn write(&self, folder: &Path, program: &Path) -> Result<Packed, Error> {
        store::check_empty(folder)?;
        self.lineup.setup()?;
        let Executable { path: program, bytes } = Executable::for_agents(program)?;
        let (lineup, mut entries) = self.gather_files()?;
        // A JSON string is a YAML string too, whatever is in it.
        let description = format!("---\ncountry: {}\n", serde_json::json!(self.country));
        entries.extend([
            Entry { name: "team.yml".into(), bytes: description.into(), is_program: false },
            Entry { name: AGENT.into(), bytes, is_program: true },
            Entry { name: "kill".into(), bytes: KILL.into(), is_program: true },
            // Last, so that a folder which was cut short is not taken for a team.
            Entry { name: "start".into(), bytes: self.start(&lineup)?.into(), is_program: true },
        ]);
        entries.iter().try_for_each(|entry| entry.write(folder))?;
        Ok(Packed { program, files: entries.into_iter().map(|entry| entry.name).collect() })
    }

    /// The lineup's files, and the lineup that names them as they lie in the folder.
    fn gather_files(&self) -> Result<(Lineup, Vec<Entry>), Error> {
        let (mut lineup, mut entries) = (self.lineup.clone(), Vec::new());
        for (file, name) in
            [(&mut lineup.parameters, "parameters.toml"), (&mut lineup.models, "models.json")]
        {
            if let Some(path) = file {
                entries.push(Entry::copy(&std::mem::replace(path, name.into()), name.into())?);
            }
        }
        if let Some(folder) = &mut lineup.formations {
            for file in store::list(&std::mem::replace(folder, "formations".into()))? {
                let name = file.file_name().unwrap_or_default();
                let mut known = Situation::ALL.iter().flat_map(|situation| situation.file_names());
                if known.any(|known| name.eq_ignore_ascii_case(known)) {
                    entries.push(Entry::copy(&file, folder.join(name))?);
                }
            }
        }
        Ok((lineup, entries))
    }

    fn start(&self, lineup: &Lineup) -> Result<String, Error> {
        // Joined, since a name may begin with a dash.
        let mut options = vec![format!("--teamname={}", self.name.as_str())];
        options.extend(lineup.arguments().iter().map(|word| word.to_string_lossy().into_owned()));
        let options = shlex::try_join(options.iter().map(String::as_str));
        Ok(START.replace("@OPTIONS@", &options.map_err(|cause| Error::Setup(cause.to_string()))?))
    }
}

impl Entry {
    fn copy(source: &Path, name: PathBuf) -> Result<Self, Error> {
        Ok(Self { name, bytes: std::fs::read(source).at(source)?, is_program: false })
    }

    fn write(&self, folder: &Path) -> Result<(), store::Error> {
        let path = folder.join(&self.name);
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent).at(parent)?;
        store::write(&path, &self.bytes)?;
        if self.is_program {
            // Whoever may read it may run it.
            let mode = path.metadata().at(&path)?.permissions().mode();
            let permissions = PermissionsExt::from_mode(mode | (mode & 0o444) >> 2);
            std::fs::set_permissions(&path, permissions).at(&path)?;
        }
        Ok(())
    }
}
