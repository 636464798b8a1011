//! Which of the learner's classes play the vector, the ray, the sphere and the rest.

use super::source::{Class, Func, Slot, Source, Ty};
use crate::model::names::Kind::{self, *};
use crate::model::names::{COLOR, DIRECTION, FRONT, NORMAL, ORIGIN, POINT};
use crate::model::words::{says, says_only};

const WHOLE_NUMBERS: [&str; 9] =
    ["int", "unsigned", "long", "short", "size_t", "uint", "int32_t", "uint32_t", "uint16_t"];
const GENERATORS: &str = "mt|engine|rng|rand|generator|sampler|pcg";

pub struct Cast<'a> {
    pub source: &'a Source,
    /// One for each class.
    kinds: Vec<Kind>,
}

/// The fields of a hit record.
pub struct RecordFields<'a> {
    pub t: Option<&'a Slot>,
    pub point: Option<&'a Slot>,
    pub normal: Option<&'a Slot>,
    pub front_face: Option<&'a Slot>,
    pub material: Option<&'a Slot>,
}

impl<'a> Cast<'a> {
    pub fn new(source: &'a Source) -> Cast<'a> {
        let mut cast = Cast { source, kinds: Vec::new() };
        // C++ defines a class before another can hold it.
        for class in &source.classes {
            cast.kinds.push(cast.kind_of_class(class));
        }
        cast
    }

    pub fn kind(&self, ty: &Ty) -> Kind {
        let name = &*ty.core().name;
        match self.source.classes.iter().position(|class| class.name == name) {
            Some(at) => self.kinds.get(at).copied().unwrap_or(Other),
            None if ["double", "float", "double_t", "float_t"].contains(&name) => Number,
            None if WHOLE_NUMBERS.contains(&name) => Count,
            None if name == "bool" => Flag,
            None if name == "string" => Text,
            None if says(name, GENERATORS) => Generator,
            None => Other,
        }
    }

    fn kind_of_class(&self, class: &Class) -> Kind {
        let (name, fields) = (&class.name, self.source.fields(&class.name));
        let [numbers, vectors] = [Number, Vector].map(|kind| self.fields_of(name, kind));
        let has = |slots: &[&Slot], names| slots.iter().any(|slot| says(&slot.name, names));
        let is_three_numbers = match fields[..] {
            [only] => {
                matches!(&only.ty.arguments[..], [each, n] if n.name == "3" && self.kind(each) == Number)
            }
            [first, _, _] => {
                numbers.len() == 3 && (says(&first.name, "x|r|0") || says(name, "vec|vector|point"))
            }
            _ => false,
        };
        // A plane has a normal too, but is one of the shapes.
        let is_record = says(name, "hit|record|rec|info|intersect|isect")
            || (class.bases.is_empty() && !numbers.is_empty() && !says(name, "plane|camera"));
        let is_ray = says_only(name, "ray|d|t")
            || (fields.len() == 2 && has(&vectors, ORIGIN) && has(&vectors, DIRECTION));
        let is_range =
            says(name, "interval|range") || (has(&numbers, "min") && has(&numbers, "max"));
        if is_three_numbers {
            Vector
        } else if is_record && has(&vectors, NORMAL) {
            Record
        } else if is_ray && vectors.len() >= 2 && !says(name, "light") {
            Ray
        } else if is_range && numbers.len() == 2 && fields.len() == 2 {
            Range
        } else if says(name, GENERATORS) {
            Generator
        } else {
            Other
        }
    }

    pub fn classes_of(&self, kind: Kind) -> impl Iterator<Item = &'a Class> {
        let with_kinds = self.source.classes.iter().zip(&self.kinds);
        with_kinds.filter(move |(_, own)| **own == kind).map(|(class, _)| class)
    }

    pub fn fields_of(&self, class: &str, kind: Kind) -> Vec<&'a Slot> {
        self.source.fields(class).into_iter().filter(|field| self.kind(&field.ty) == kind).collect()
    }

    /// What a function is given, starting with its object if that is a vector or a ray.
    pub fn inputs(&self, function: &Func) -> Vec<Kind> {
        let own = Some(self.kind(&Ty::named(&function.owner)));
        let own = own.filter(|kind| function.is_method() && matches!(kind, Vector | Ray));
        let parameters = function.parameters.iter().map(|slot| self.kind(&slot.ty));
        own.into_iter().chain(parameters).filter(|kind| *kind != Generator).collect()
    }

    pub fn takes(&self, function: &Func, kind: Kind) -> bool {
        self.inputs(function).contains(&kind)
    }

    /// How a vector's three numbers are reached from it, and their type.
    pub fn components(&self, vector: &str) -> ([String; 3], &'a Ty) {
        match self.source.fields(vector)[..] {
            [x, y, z] => ([x, y, z].map(|field| field.name.clone()), &x.ty),
            ref array => {
                ([0, 1, 2].map(|n| format!("{}[{n}]", array[0].name)), &array[0].ty.arguments[0])
            }
        }
    }

    /// A ray's origin and direction.
    pub fn ray_fields(&self, ray: &str) -> [&'a Slot; 2] {
        let fields = self.fields_of(ray, Vector);
        [(0, ORIGIN), (1, DIRECTION)].map(|(usual, names)| {
            *fields.iter().find(|field| says(&field.name, names)).unwrap_or(&fields[usual])
        })
    }

    pub fn record_fields(&self, record: &str) -> RecordFields<'a> {
        let named = |kind, names| {
            self.fields_of(record, kind).into_iter().find(|field| says(&field.name, names))
        };
        let only = |slots: Vec<&'a Slot>| slots.first().copied().filter(|_| slots.len() == 1);
        let mut places = self.fields_of(record, Vector);
        places.retain(|field| !says(&field.name, NORMAL) && !says(&field.name, COLOR));
        RecordFields {
            t: named(Number, "t|time|dist|root").or(only(self.fields_of(record, Number))),
            point: named(Vector, POINT).or(only(places)),
            normal: named(Vector, NORMAL),
            front_face: named(Flag, FRONT),
            material: self.source.fields(record).into_iter().find(|f| is_material(&f.ty)),
        }
    }

    /// Whether a material has a method or a field of this name.
    pub fn is_member_of_material(&self, name: &str) -> bool {
        let Source { classes, functions, declared, .. } = self.source;
        let is_one = |class: &str| {
            self.source.lineage(class).iter().any(|base| is_material(&Ty::named(&base.name)))
        };
        let has_field = |class: &Class| class.fields.iter().any(|field| field.name == name);
        functions.iter().chain(declared).any(|own| own.name == name && is_one(&own.owner))
            || classes.iter().any(|class| has_field(class) && is_one(&class.name))
    }

    /// The type as our own code can write it, without its `const` and `&`.
    pub fn spelled(&self, ty: &Ty) -> String {
        let argument = |ty: &Ty| self.spelled(ty) + if ty.is_const { " const" } else { "" };
        let arguments: Vec<String> = ty.arguments.iter().map(argument).collect();
        match self.source.class(&ty.name) {
            Some(class) => class.path.clone(),
            None if ty.name == "*" => format!("{}*", arguments.concat()),
            None if !arguments.is_empty() => format!("std::{}<{}>", ty.name, arguments.join(", ")),
            None if matches!(self.kind(ty), Number | Count | Flag) => ty.name.clone(),
            None => format!("std::{}", ty.name),
        }
    }

    /// Whether an object of this class can be given for this type, or be pointed to by it.
    pub fn accepts(&self, ty: &Ty, class: &str) -> bool {
        self.source.lineage(class).iter().any(|base| base.name == ty.core().name)
    }
}

pub fn is_material(ty: &Ty) -> bool {
    says(&ty.core().name, "material|mat|bsdf|brdf")
}
