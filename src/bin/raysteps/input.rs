//! Reads a picture file, or stdin, within the checker's limits.

use std::error::Error;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use raysteps::check::{MOST_BYTES, Unreadable, check_size};
use raysteps::internal::Failure;

/// Enough of a file to hold its header.
const START_BYTES: u64 = 512;

/// The bytes of the file, or of stdin for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    read_within_limits(path).map_err(|why| refusal(path, why))
}

/// The failure to find a picture at `path`.
pub fn refusal(path: &Path, why: impl Display) -> Failure {
    let name =
        if path == Path::new("-") { "stdin".into() } else { format!("'{}'", path.display()) };
    Failure::Usage(format!("{name}: {why}"))
}

fn read_within_limits(path: &Path) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ if path.metadata()?.len() > MOST_BYTES => return Err(Unreadable::TooLong.into()),
        _ => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    source.by_ref().take(START_BYTES).read_to_end(&mut bytes)?;
    check_size(&bytes)?;
    source.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
