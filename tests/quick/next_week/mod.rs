//! The lesson of chapters 16 to 27 against theory, and its steps' command lines.

mod command_line;
mod light;
mod maths;
mod shapes;
