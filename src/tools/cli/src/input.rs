//! Reads a picture file, or stdin, within the checker's limits.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use raysteps::language::spoken;
use raysteps::runner::failure::{Failure, explained};
use raysteps::say;
use raysteps_check::{MOST_BYTES, Unreadable, check_size};

/// Enough of a file to hold its header.
const START_BYTES: u64 = 512;

/// The bytes of the file, or of stdin for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    let failure = |error| refusal(path, &explained(&error));
    let mut source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ if path.metadata().map_err(failure)?.len() > MOST_BYTES => {
            return Err(unreadable(path, Unreadable::TooLong));
        }
        _ => Box::new(File::open(path).map_err(failure)?),
    };
    let mut bytes = Vec::new();
    source.by_ref().take(START_BYTES).read_to_end(&mut bytes).map_err(failure)?;
    check_size(&bytes).map_err(|why| unreadable(path, why))?;
    source.take(MOST_BYTES).read_to_end(&mut bytes).map_err(failure)?;
    Ok(bytes)
}

/// The failure to find a picture in the bytes from `path`.
pub fn unreadable(path: &Path, why: Unreadable) -> Failure {
    refusal(path, &why.message(spoken()))
}

/// The failure to find a picture at `path`.
pub fn refusal(path: &Path, why: &str) -> Failure {
    let name =
        if path == Path::new("-") { "stdin".into() } else { format!("'{}'", path.display()) };
    Failure::Usage(say!("{name}: {why}", "{name}：{why}"))
}
