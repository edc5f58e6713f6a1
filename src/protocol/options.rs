//! rcssserver's `group::name=value` options, from its command line and its configuration files.

use std::path::{Path, PathBuf};

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_till1, take_until};
use nom::character::complete::{anychar, char, multispace1};
use nom::combinator::{not, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, separated_pair};
use nom::{IResult, Parser};

use crate::complaint::tamed;
use crate::game::{ParameterError, ParameterTable, PlayerParameters, ServerParameters};
use crate::store;

const MAX_FILE_BYTES: u64 = 1 << 20;
const MAX_INCLUDES: usize = 32;

/// The two tables that options set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub server: ServerParameters,
    pub player: PlayerParameters,
}

/// Why an option is refused.
#[derive(Debug, thiserror::Error)]
pub enum OptionError {
    #[error("expected `server::name=value`, `player::name=value` or `include=FILE`, not `{}`", tamed(.0))]
    Syntax(String),
    #[error("`{}` is not implemented; only `server::` and `player::` options are", tamed(.0))]
    Group(String),
    #[error(transparent)]
    Parameter(#[from] ParameterError),
    #[error(transparent)]
    Unreadable(#[from] store::Error),
    #[error("more than {MAX_INCLUDES} files are included; does one include itself?")]
    TooManyIncludes,
    #[error("{}, line {line}: {cause}", path.display())]
    InFile { path: PathBuf, line: usize, cause: Box<OptionError> },
}

impl Options {
    /// Applies command-line arguments to the defaults, in order.
    pub fn from_arguments(arguments: &[impl AsRef<str>]) -> Result<Self, OptionError> {
        let mut reader = Reader::default();
        for argument in arguments.iter().map(AsRef::as_ref) {
            let (name, value) =
                argument.split_once('=').ok_or_else(|| OptionError::Syntax(argument.to_owned()))?;
            reader.assign(name.trim(), value.trim(), Path::new(""))?;
        }
        Ok(reader.options)
    }
}

#[derive(Default)]
struct Reader {
    options: Options,
    includes: usize,
}

impl Reader {
    /// `folder` is where a relative `include` starts from.
    fn assign(&mut self, name: &str, value: &str, folder: &Path) -> Result<(), OptionError> {
        let value = unquote(value);
        let name = name.trim_start_matches('-').to_ascii_lowercase();
        match name.split_once("::") {
            // rcssserver stamps the files that it writes.
            Some((_, "version")) => Ok(()),
            Some(("server", name)) => Ok(self.options.server.set(name, &value)?),
            Some(("player", name)) => Ok(self.options.player.set(name, &value)?),
            Some(_) => Err(OptionError::Group(name)),
            None if name == "include" => self.include(&folder.join(value)),
            None => Err(OptionError::Syntax(format!("{name}={value}"))),
        }
    }

    fn include(&mut self, path: &Path) -> Result<(), OptionError> {
        self.includes += 1;
        if self.includes > MAX_INCLUDES {
            return Err(OptionError::TooManyIncludes);
        }
        let text = store::read_text(path, MAX_FILE_BYTES)?;
        let mut rest = skip_blanks(&text);
        while !rest.is_empty() {
            let locate = |cause| match cause {
                OptionError::InFile { .. } => cause,
                _ => OptionError::InFile {
                    path: path.to_owned(),
                    line: 1 + text[..text.len() - rest.len()].matches('\n').count(),
                    cause: Box::new(cause),
                },
            };
            let line = || rest.lines().next().unwrap_or_default().chars().take(80).collect();
            let (after, (name, value)) =
                assignment(rest).map_err(|_| locate(OptionError::Syntax(line())))?;
            self.assign(name, value, path.parent().unwrap_or(path)).map_err(locate)?;
            rest = skip_blanks(after);
        }
        Ok(())
    }
}

fn unquote(value: &str) -> String {
    for quote in ["'", "\""] {
        if let Some(inner) = value.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)) {
            return inner.replace(&format!("\\{quote}"), quote);
        }
    }
    value.to_owned()
}

/// Skips white space and the three kinds of comment.
fn skip_blanks(input: &str) -> &str {
    let line_comment = preceded(alt((tag("#"), tag("//"))), take_till(|c| c == '\n'));
    let block_comment = delimited(tag("/*"), take_until("*/"), tag("*/"));
    let skipped: IResult<_, _> =
        many0_count(alt((multispace1, line_comment, block_comment))).parse(input);
    skipped.map_or(input, |(rest, _)| rest)
}

fn assignment(input: &str) -> IResult<&str, (&str, &str)> {
    let word = || take_till1(|c: char| c.is_whitespace() || "='\"".contains(c));
    let gap = || take_till(|c| c != ' ' && c != '\t');
    let quoted = |quote| {
        let escaped = preceded(char('\\'), char(quote));
        let plain = preceded(not(char(quote)), anychar);
        recognize((char(quote), many0_count(alt((escaped, plain))), char(quote)))
    };
    let bare = verify(word(), |value: &str| !value.contains("::"));
    separated_pair(word(), (gap(), char('='), gap()), alt((quoted('\''), quoted('"'), bare)))
        .parse(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_file(text: &str) -> Result<Options, OptionError> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("server.conf");
        std::fs::write(&path, text).unwrap();
        Options::from_arguments(&[format!("include={}", path.display())])
    }

    #[test]
    fn arguments_apply_in_order() {
        let options = Options::from_arguments(&[
            "server::half_time=10",
            "--server::half_time=30",
            "player::random_seed=7",
            "server::team_l_start='./start.sh -t A=B'",
        ])
        .unwrap();
        assert_eq!((options.server.half_time, options.player.random_seed), (30, 7));
        assert_eq!(options.server.team_l_start, "./start.sh -t A=B");
    }

    #[test]
    fn a_file_may_have_comments_quotes_and_windows_line_ends() {
        let options = from_file(
            "\u{feff}/* a\r\nb */\r\n# c\r\nserver::version = '19.0.0'\r\n\r\n\
             server::synch_mode = on // d\r\nserver::game_log_dir = 'it\\'s # here'\r\n",
        )
        .unwrap();
        assert!(options.server.synch_mode);
        assert_eq!(options.server.game_log_dir, "it's # here");
    }

    #[test]
    fn errors_name_their_cause() {
        let message = |text| from_file(text).unwrap_err().to_string();
        assert!(
            message("\nserver::half_tim = 3")
                .ends_with("line 2: unknown option `half_tim`; the nearest is `half_time`")
        );
        assert!(
            message("server::port = many").ends_with("`port` takes a whole number, not `many`")
        );
        assert!(message("CSVSaver::save = true").contains("`csvsaver::save` is not implemented"));
        assert!(message("server::port =\nserver::coach = on").ends_with("not `server::port =`"));
        assert!(message("include = server.conf").ends_with("does one include itself?"));
    }
}
