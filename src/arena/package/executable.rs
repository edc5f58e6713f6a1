//! Which program goes into a team's folder, and whether it will run on another machine.

use super::AGENT;
use crate::arena::Error;
use crate::store::At;
use elf::abi::{EM_X86_64, PT_INTERP};
use elf::{ElfBytes, endian::AnyEndian};
use std::path::{Path, PathBuf};

/// `build.rs` leaves this and a hash of the sources in our own binaries, and in no other crate's.
const MARK: &[u8] = b"lanner sources ";

pub struct Executable {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl Executable {
    /// `program`, or the smaller one beside it if that is known to play the same.
    pub fn for_agents(program: &Path) -> Result<Self, Error> {
        let own = Self::read(program)?;
        let is_twin = |agent: &Self| own.mark().is_some_and(|mark| agent.mark() == Some(mark));
        let twin = Self::read(&program.with_file_name(AGENT)).ok().filter(is_twin);
        let chosen = twin.unwrap_or(own);
        if !chosen.is_static() {
            return Err(chosen.refusal());
        }
        let is_x86 = chosen.elf().is_some_and(|elf| elf.ehdr.e_machine == EM_X86_64);
        if !is_x86 || cfg!(target_feature = "sse3") {
            tracing::warn!("this build does not run on every x86-64; see docs/tournament.md");
        }
        Ok(chosen)
    }

    fn read(path: &Path) -> Result<Self, Error> {
        Ok(Self { path: path.to_owned(), bytes: std::fs::read(path).at(path)? })
    }

    fn elf(&self) -> Option<ElfBytes<'_, AnyEndian>> {
        ElfBytes::minimal_parse(&self.bytes).ok()
    }

    fn is_static(&self) -> bool {
        let segments = self.elf().and_then(|elf| elf.segments());
        segments.is_some_and(|all| all.iter().all(|segment| segment.p_type != PT_INTERP))
    }

    fn mark(&self) -> Option<&[u8]> {
        let elf = self.elf()?;
        let (comments, _) =
            elf.section_data(&elf.section_header_by_name(".comment").ok()??).ok()?;
        comments.split(|&byte| byte == 0).find(|comment| comment.starts_with(MARK))
    }

    fn refusal(&self) -> Error {
        let name = self.path.file_name().unwrap_or_default().display();
        Error::Setup(format!(
            "{} is not a static Linux program, so it may not run on a tournament's machines. On \
             x86-64 Linux with glibc's archives (libc6-dev, or glibc-static), build one in its \
             crate's folder, and package that:\n  \
             cargo rustc --release --bin {name} -- -C target-feature=+crt-static -C relocation-model=static\n  \
             target/release/{name} package DIR",
            self.path.display()
        ))
    }
}
