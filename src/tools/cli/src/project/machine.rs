//! Tells the troubles of the computer from those of the learner's code.

use raysteps::say;

/// What the system, Cargo and the compilers say when the disk, the memory, the network, a screen or a tool
/// is wanting.
const TROUBLE_SIGNS: [&str; 19] = [
    "No space left on device",
    "StorageFull",
    "not enough space on the disk",
    "Disk quota exceeded",
    "Read-only file system",
    "Cannot allocate memory",
    "signal: 9, SIGKILL",
    "Killed signal terminated program",
    "XOpenDisplay() failed",
    "Failed to open display",
    "nor DISPLAY is set",
    "failed to download",
    "failed to update registry",
    "spurious network error",
    "Could not resolve host",
    "linker `cc` not found",
    "linker `link.exe` not found",
    "is not installed for the toolchain",
    "rustup could not choose a version",
];

/// The answer, if what a build or a run has said shows such a trouble.
pub fn trouble_in(said: &str) -> Option<String> {
    // A compiler quotes the learner's code after a bar.
    let mut own_words = said.lines().filter(|line| !line.contains(" | "));
    let line = own_words.find(|line| TROUBLE_SIGNS.iter().any(|sign| line.contains(sign)))?.trim();
    Some(say!(
        "Your code could not be judged. The trouble is with this computer, not with the code:\n\n  {line}\n",
        "没能检查你的代码。问题出在这台电脑上，而不是代码里：\n\n  {line}\n"
    ))
}
