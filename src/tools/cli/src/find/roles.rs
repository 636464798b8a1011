//! Which of the learner's types play the vector, the ray, the sphere and the rest.

pub use crate::model::names::Kind;
use crate::model::names::{MATERIALS, SPHERE};
use crate::model::words::says;
use crate::rust::source::{Func, Slot, Source, Ty};

/// How far one type is followed into another, which may hold itself.
const MOST_NESTING: usize = 4;

/// A struct, a variant of an enum, or what one constructor makes of a struct.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub id: usize,
    pub variant: usize,
    pub constructor: Option<usize>,
}

pub struct Cast<'a> {
    pub source: &'a Source,
    pub sphere: Option<Shape>,
    /// The functions that scatter a ray, each with the type of the material that it is given.
    pub scatters: Vec<(usize, &'a Ty)>,
    /// Matte, metal and glass.
    pub materials: [Option<Shape>; 3],
}

impl<'a> Cast<'a> {
    pub fn new(source: &'a Source) -> Cast<'a> {
        let mut cast = Cast { source, sphere: None, scatters: Vec::new(), materials: [None; 3] };
        let spheres = || cast.shapes().filter(|shape| cast.is_sphere(*shape));
        let named = spheres().filter(|shape| says(cast.shape_name(*shape), SPHERE));
        cast.sphere = cast.liveliest(named).or_else(|| cast.liveliest(spheres()));
        let numbered = source.functions.iter().enumerate();
        cast.scatters =
            numbered.filter_map(|(number, f)| Some((number, cast.material_of(f)?))).collect();
        cast.materials = [0, 1, 2].map(|which| cast.material(which));
        cast
    }

    pub fn kind(&self, ty: &Ty) -> Kind {
        self.kind_within(ty, MOST_NESTING)
    }

    fn kind_within(&self, ty: &Ty, nesting: usize) -> Kind {
        let ty = ty.core();
        let is_named =
            |pattern| [ty].into_iter().chain(ty.bounds()).any(|ty| says(self.name(ty), pattern));
        let parts = match ty {
            Ty::Float(_) => return Kind::Number,
            Ty::Integer(_) => return Kind::Count,
            Ty::Bool => return Kind::Flag,
            Ty::Text => return Kind::Text,
            _ if is_named("rng|rand|sampler|generator|pcg|xoshiro|xorshift|lcg|chacha") => {
                return Kind::Generator;
            }
            Ty::Foreign(..) if ty.foreign_name().trim_end_matches(['A', 'D']).ends_with('3') => {
                return Kind::Vector;
            }
            Ty::Foreign(..) | Ty::Generic(..) | Ty::Dynamic(_) if is_named("range|fn") => {
                return Kind::Range;
            }
            Ty::Generic(_, bounds)
                if is_named("write")
                    || self
                        .source
                        .implementors(bounds)
                        .iter()
                        .any(|ty| !matches!(ty, Ty::Float(_))) =>
            {
                return Kind::Other;
            }
            Ty::Generic(..) => return Kind::Number,
            _ if nesting == 0 => return Kind::Other,
            _ => self.parts(ty),
        };
        let kinds: Vec<Kind> =
            parts.iter().map(|part| self.kind_within(&part.ty, nesting - 1)).collect();
        let has = |kind, pattern| {
            parts.iter().zip(&kinds).any(|(part, is)| *is == kind && says(&part.name, pattern))
        };
        let vectors = kinds.iter().filter(|kind| **kind == Kind::Vector).count();
        match kinds[..] {
            _ if is_named("camera") => Kind::Other,
            [Kind::Number, Kind::Number, Kind::Number]
                if has(Kind::Number, "0|x|r|red") || is_named("vec|vector|point|color|colour") =>
            {
                Kind::Vector
            }
            [Kind::Vector] if !self.is_behind_a_trait(ty) && !is_named(MATERIALS[0]) => {
                Kind::Vector
            }
            [Kind::Number, Kind::Number]
                if ty.id().is_none() || is_named("interval|range|bounds") =>
            {
                Kind::Range
            }
            _ if vectors == 2
                && (is_named("ray !hit")
                    || has(Kind::Vector, "origin|orig") && has(Kind::Vector, "dir|direction"))
                && kinds.len() <= 4 =>
            {
                Kind::Ray
            }
            _ if has(Kind::Vector, "normal|n|norm")
                && is_named(
                    "hit|hits|record|rec|hitrecord|intersect|contact|collision|interaction",
                ) =>
            {
                Kind::Record
            }
            _ if has(Kind::Vector, "normal|n") && has(Kind::Number, "t") => Kind::Record,
            _ => Kind::Other,
        }
    }

    /// The fields of a struct, or the members of a tuple or of a short array.
    pub fn parts(&self, ty: &Ty) -> Vec<Slot> {
        let slot = |(at, ty): (usize, &Ty)| Slot { name: at.to_string(), ty: ty.clone() };
        match ty.core() {
            Ty::Tuple(members) => members.iter().enumerate().map(slot).collect(),
            Ty::Array(element, Some(3)) => {
                [&**element; 3].into_iter().enumerate().map(slot).collect()
            }
            _ => self.source.fields(ty),
        }
    }

    pub fn name<'b>(&'b self, ty: &'b Ty) -> &'b str {
        self.source.type_of(ty).map_or(ty.core().foreign_name(), |found| &found.name)
    }

    /// A struct that only holds a colour is a vector, unless it is a material or a texture.
    fn is_behind_a_trait(&self, ty: &Ty) -> bool {
        says(self.name(ty), "material|metal|mirror|texture|light|solid")
            || self.source.functions_of(ty).any(|(_, f)| says(&f.name, "scatter|bounce"))
    }

    /// The kinds of a function's parameters, but for a generator.
    pub fn inputs(&self, function: &Func) -> Vec<Kind> {
        let kinds = function.parameters.iter().map(|parameter| self.kind(&parameter.ty));
        kinds.filter(|kind| *kind != Kind::Generator).collect()
    }

    /// Whether a value of this type can be, or can have in it, a value of that one.
    pub fn holds(&self, ty: &Ty, id: usize) -> bool {
        self.search(ty, MOST_NESTING, &|ty| ty.id() == Some(id))
    }

    pub fn holds_sphere(&self, ty: &Ty) -> bool {
        self.kind(ty) == Kind::Other && self.sphere.is_some_and(|sphere| self.holds(ty, sphere.id))
    }

    /// Whether it is the sphere itself, or an enum that can only be single objects.
    pub fn is_one_sphere(&self, ty: &Ty) -> bool {
        let Some(found) = self.source.type_of(ty) else { return false };
        let mut fields =
            (0..found.variants.len()).flat_map(|variant| self.source.fields_of(ty, variant));
        ty.core().id() == self.sphere.map(|sphere| sphere.id)
            || (!found.is_struct() && !fields.any(|field| self.is_list(&field.ty)))
    }

    /// Whether it is a collection of spheres, or a struct with one in it.
    pub fn is_list(&self, ty: &Ty) -> bool {
        let is_collection =
            |ty: &Ty| ty.core().element().is_some_and(|element| self.holds_sphere(element));
        let has_collection = |ty: &Ty| {
            is_collection(ty) || self.source.fields(ty).iter().any(|field| is_collection(&field.ty))
        };
        has_collection(ty) || self.source.fields(ty).iter().any(|field| has_collection(&field.ty))
    }

    pub fn is_material(&self, ty: &Ty) -> bool {
        let holds = |(_, material): &(usize, &Ty)| {
            material.core().id().is_some_and(|id| self.holds(ty, id))
        };
        self.kind(ty) == Kind::Other && !self.holds_sphere(ty) && self.scatters.iter().any(holds)
    }

    fn search(&self, ty: &Ty, nesting: usize, is_wanted: &dyn Fn(&Ty) -> bool) -> bool {
        let ty = ty.core();
        let variants = self.source.type_of(ty).map_or(0, |found| found.variants.len());
        let fields: Vec<Slot> =
            (0..variants).flat_map(|variant| self.source.fields_of(ty, variant)).collect();
        let inside = fields.iter().map(|field| &field.ty).chain(ty.element());
        let mut inside = inside.chain(self.source.implementors(ty.bounds()));
        is_wanted(ty)
            || (nesting > 0 && inside.any(|inner| self.search(inner, nesting - 1, is_wanted)))
    }

    fn shapes(&self) -> impl Iterator<Item = Shape> {
        self.source.types.iter().enumerate().flat_map(|(id, found)| {
            (0..found.variants.len()).map(move |variant| Shape { id, variant, constructor: None })
        })
    }

    fn shape_name(&self, shape: Shape) -> &str {
        let found = &self.source.types[shape.id];
        if found.is_struct() { &found.name } else { &found.variants[shape.variant].name }
    }

    fn shape_kinds(&self, shape: Shape) -> Vec<Kind> {
        let fields = &self.source.types[shape.id].variants[shape.variant].fields;
        fields.iter().map(|field| self.kind(&field.ty)).collect()
    }

    /// The first that `main` reaches, or else the first.
    fn liveliest(&self, shapes: impl Iterator<Item = Shape>) -> Option<Shape> {
        shapes.min_by_key(|shape| !self.source.types[shape.id].is_live)
    }

    fn is_sphere(&self, shape: Shape) -> bool {
        let (kinds, name) = (self.shape_kinds(shape), self.shape_name(shape));
        let fields = &self.source.types[shape.id].variants[shape.variant].fields;
        let has_radius = fields.iter().any(|field| says(&field.name, "radius !lens"));
        let is_alone =
            kinds.iter().filter(|kind| matches!(kind, Kind::Vector | Kind::Number)).count() == 2;
        kinds.contains(&Kind::Vector)
            && kinds.contains(&Kind::Number)
            && (says(name, SPHERE) || has_radius && is_alone)
    }

    /// The material's type, if this takes one and a hit, and gives a ray or a direction.
    fn material_of(&self, function: &'a Func) -> Option<&'a Ty> {
        let takes_hit =
            function.parameters.iter().any(|parameter| match self.kind(&parameter.ty) {
                Kind::Vector => says(&parameter.name, "normal|n"),
                kind => kind == Kind::Record,
            });
        let is_filled = |parameter: &&Slot| matches!(parameter.ty, Ty::Reference(_, true));
        let mut outputs = function
            .parameters
            .iter()
            .filter(is_filled)
            .map(|parameter| &parameter.ty)
            .chain([&function.output]);
        let has_direction =
            |ty: &Ty| self.parts(ty).iter().any(|part| says(&part.name, "dir|direction"));
        let gives_ray = outputs.any(|output| self.search(output, 2, &|ty| {
            self.kind(ty) == Kind::Ray || has_direction(ty) || matches!(ty, Ty::Tuple(all) if all.iter().any(|ty| self.kind(ty) == Kind::Ray))
        }));
        let is_own = |ty: &&Ty| {
            ty.core().id().is_some() && self.kind(ty) == Kind::Other && !self.holds_sphere(ty)
        };
        let material = function
            .parameters
            .iter()
            .filter(|p| p.name == "self" || !is_filled(p))
            .map(|p| &p.ty)
            .find(is_own);
        material.filter(|_| takes_hit && gives_ray && self.kind(&function.output) != Kind::Record)
    }

    /// By its name, or else by what it holds: a colour, a colour and a number, or a number.
    fn material(&self, which: usize) -> Option<Shape> {
        let is_scattered =
            |shape: &Shape| self.scatters.iter().any(|(_, ty)| ty.core().id() == Some(shape.id));
        let is_wrapped =
            |shape: &Shape| self.scatters.iter().any(|(_, ty)| self.holds(ty, shape.id));
        let is_named = |shape: &Shape| says(self.shape_name(*shape), MATERIALS[which]);
        // A variant that only wraps a struct of the same name leaves the work to that.
        let mut named: Vec<Shape> = self.shapes().filter(is_named).filter(is_wrapped).collect();
        named.sort_by_key(|shape| !self.source.types[shape.id].is_struct());
        let by_constructor = self.shapes().filter(is_scattered).filter_map(|shape| {
            let mut constructors = self.source.functions_of(&self.source.types[shape.id].ty);
            let found = constructors.find(|(_, f)| {
                f.receiver().is_none()
                    && f.output.id() == Some(shape.id)
                    && says(&f.name, MATERIALS[which])
            });
            Some(Shape { constructor: Some(found?.0), ..shape })
        });
        let fields: [&[Kind]; 3] =
            [&[Kind::Vector], &[Kind::Vector, Kind::Number], &[Kind::Number]];
        let is_nameless = |shape: &Shape| {
            !MATERIALS.iter().chain(&["light"]).any(|name| says(self.shape_name(*shape), name))
        };
        let by_fields = self
            .shapes()
            .filter(is_scattered)
            .filter(is_nameless)
            .filter(|shape| self.shape_kinds(*shape) == fields[which]);
        // A variant with no fields is only a tag, and the settings lie beside it.
        let has_work = |shape: &Shape| !self.shape_kinds(*shape).is_empty();
        self.liveliest(named.into_iter().filter(has_work))
            .or_else(|| self.liveliest(by_constructor))
            .or_else(|| self.liveliest(by_fields))
    }

    /// Whether this material was told by its name, and not only by what it holds.
    pub fn is_named_material(&self, shape: Shape) -> bool {
        shape.constructor.is_some()
            || MATERIALS.iter().any(|name| says(self.shape_name(shape), name))
    }
}
