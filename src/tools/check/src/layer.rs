//! The parts of a program, in the order in which a picture lets them be judged.

/// Where in a program a mistake lies. Each layer can be judged once those before it are known.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Eq, Ord)]
#[non_exhaustive]
pub enum Layer {
    /// The header, and how the values are written.
    File,
    /// From a pixel's samples to its values.
    Tone,
    /// The colour of a ray that hits nothing.
    Sky,
    /// The camera, the spheres, and the choice among hits.
    Geometry,
    /// What happens at a hit.
    Shading,
}

impl Layer {
    /// Its id in JSON, which never changes.
    pub fn id(self) -> &'static str {
        match self {
            Layer::File => "file",
            Layer::Tone => "tone",
            Layer::Sky => "sky",
            Layer::Geometry => "geometry",
            Layer::Shading => "shading",
        }
    }
}
