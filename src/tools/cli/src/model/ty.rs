//! Types, with every name and alias resolved.

/// What holds one value and lends it out.
const POINTERS: [&str; 3] = ["Box", "Rc", "Arc"];
const CELLS: [&str; 3] = ["RefCell", "Mutex", "RwLock"];

#[derive(Clone, PartialEq)]
pub enum Ty {
    Float(String),
    Integer(String),
    Bool,
    Text,
    /// With whether it is `&mut`.
    Reference(Box<Ty>, bool),
    Tuple(Vec<Ty>),
    /// With no length, a slice.
    Array(Box<Ty>, Option<usize>),
    /// One of [`Source::types`](super::Source), with its type arguments.
    Own(usize, Vec<Ty>),
    /// The path of a type or a trait from another package, with its type arguments.
    Foreign(String, Vec<Ty>),
    /// `dyn` and its traits.
    Dynamic(Vec<Ty>),
    /// A type parameter, or `impl Trait` with no name, and its bounds.
    Generic(String, Vec<Ty>),
}

impl Ty {
    pub const UNIT: Ty = Ty::Tuple(Vec::new());

    pub fn id(&self) -> Option<usize> {
        if let Ty::Own(id, _) = self { Some(*id) } else { None }
    }

    /// The last word of a foreign type's path.
    pub fn foreign_name(&self) -> &str {
        if let Ty::Foreign(path, _) = self { path.rsplit("::").next().unwrap_or(path) } else { "" }
    }

    /// What it holds, if it is one of these foreign types.
    pub fn held_by(&self, names: &[&str]) -> Option<&Ty> {
        match self {
            Ty::Foreign(_, arguments) if names.contains(&self.foreign_name()) => arguments.first(),
            _ => None,
        }
    }

    pub fn pointee(&self) -> Option<&Ty> {
        self.held_by(&POINTERS)
    }

    pub fn in_cell(&self) -> Option<&Ty> {
        self.held_by(&CELLS)
    }

    pub fn optional(&self) -> Option<&Ty> {
        self.held_by(&["Option", "Result"])
    }

    /// What a `Vec`, an array or a slice holds.
    pub fn element(&self) -> Option<&Ty> {
        if let Ty::Array(element, _) = self {
            Some(element)
        } else {
            self.held_by(&["Vec", "VecDeque", "LinkedList"])
        }
    }

    /// What is left behind every reference, pointer, cell and `Option`.
    pub fn core(&self) -> &Ty {
        match self {
            Ty::Reference(inner, _) => inner.core(),
            _ => self.pointee().or(self.in_cell()).or(self.optional()).map_or(self, Ty::core),
        }
    }

    /// The traits that a `dyn` or a type parameter stands for.
    pub fn bounds(&self) -> &[Ty] {
        match self {
            Ty::Dynamic(bounds) | Ty::Generic(_, bounds) => bounds,
            _ => &[],
        }
    }

    pub fn arguments(&self) -> &[Ty] {
        match self {
            Ty::Own(_, arguments) | Ty::Foreign(_, arguments) => arguments,
            _ => &[],
        }
    }

    /// With the type parameters of `general` replaced by what `special` has in their places.
    pub fn filled(&self, general: &Ty, special: &Ty) -> Ty {
        let fill = |inner: &Ty| inner.filled(general, special);
        let all = |inner: &[Ty]| inner.iter().map(fill).collect();
        match self {
            Ty::Generic(name, _) if !name.is_empty() => {
                let mut pairs = general.arguments().iter().zip(special.arguments());
                let found =
                    pairs.find(|pair| matches!(pair.0, Ty::Generic(other, _) if other == name));
                let says_more =
                    |ty: &&Ty| !matches!(ty, Ty::Generic(_, bounds) if bounds.is_empty());
                found.map(|pair| pair.1).filter(says_more).unwrap_or(self).clone()
            }
            Ty::Reference(inner, is_mut) => Ty::Reference(fill(inner).into(), *is_mut),
            Ty::Tuple(inner) => Ty::Tuple(all(inner)),
            Ty::Array(inner, length) => Ty::Array(fill(inner).into(), *length),
            Ty::Own(id, inner) => Ty::Own(*id, all(inner)),
            Ty::Foreign(path, inner) => Ty::Foreign(path.clone(), all(inner)),
            Ty::Dynamic(inner) => Ty::Dynamic(all(inner)),
            _ => self.clone(),
        }
    }
}
