//! Types, with every name and alias resolved.

// The libraries' types that hold other values, by the last word of their paths. A raw pointer is `*`.
const POINTERS: [&str; 3] = ["Box", "Rc", "Arc"];
const NULLABLE_POINTERS: [&str; 3] = ["*", "shared_ptr", "unique_ptr"];
const CELLS: [&str; 3] = ["RefCell", "Mutex", "RwLock"];
const OPTIONALS: [&str; 3] = ["Option", "Result", "optional"];
const COLLECTIONS: [&str; 6] = ["Vec", "VecDeque", "LinkedList", "vector", "deque", "list"];

/// A type of any language.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Ty {
    Float(String),
    Integer(String),
    Bool,
    Text,
    /// With whether it may be written through.
    Reference(Box<Ty>, bool),
    /// A field, or the target of a pointer, that cannot be changed.
    Constant(Box<Ty>),
    Tuple(Vec<Ty>),
    /// With no length, a slice.
    Array(Box<Ty>, Option<usize>),
    /// One of [`Program::types`](super::Program), with its type arguments.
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

    /// Its index among the program's types, if it is one of the learner's.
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

    /// What it points to.
    pub fn pointee(&self) -> Option<&Ty> {
        self.held_by(&POINTERS).or(self.held_by(&NULLABLE_POINTERS))
    }

    /// What it holds, if it is a cell or a lock.
    pub fn in_cell(&self) -> Option<&Ty> {
        self.held_by(&CELLS)
    }

    /// What it may hold, if it is an `Option` or its like.
    pub fn optional(&self) -> Option<&Ty> {
        self.held_by(&OPTIONALS)
    }

    /// What it may hold or point to, if it can also be empty or null.
    pub fn nullable(&self) -> Option<&Ty> {
        self.optional().or(self.held_by(&NULLABLE_POINTERS))
    }

    /// Whether a function can give a result through a parameter of this type.
    pub fn is_writable(&self) -> bool {
        matches!(self, Ty::Reference(_, true))
            || self.held_by(&["*"]).is_some_and(|target| !matches!(target, Ty::Constant(_)))
    }

    /// What a `Vec`, an array or a slice holds.
    pub fn element(&self) -> Option<&Ty> {
        if let Ty::Array(element, _) = self { Some(element) } else { self.held_by(&COLLECTIONS) }
    }

    /// What is left behind every reference, pointer, cell and `Option`.
    pub fn core(&self) -> &Ty {
        match self {
            Ty::Reference(inner, _) | Ty::Constant(inner) => inner.core(),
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

    /// Its type arguments.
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
