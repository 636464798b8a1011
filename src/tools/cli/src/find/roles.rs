//! Which of the learner's types play the sphere, the list and each material.

use super::kinds::{Kinds, MOST_NESTING};
use crate::model::names::{HIT, Kind, MATERIALS, SPHERE};
use crate::model::words::name_matches;
use crate::model::{Func, Program, Ty, Variable};

/// A struct, one variant of an enum, or what one constructor makes of a struct.
#[derive(Clone, Copy, PartialEq)]
pub struct TypeVariant {
    /// The index of the type.
    pub id: usize,
    pub variant: usize,
    pub constructor: Option<usize>,
}

/// The roles of a program's types.
pub struct Roles<'a> {
    pub program: &'a Program,
    pub kinds: Kinds<'a>,
    pub sphere: Option<TypeVariant>,
    /// The functions that scatter a ray, each with the type of the material that it is given.
    pub scatters: Vec<(usize, &'a Ty)>,
    /// Matte, metal and glass.
    pub materials: [Option<TypeVariant>; 3],
    /// For each type, the method that works out its other fields from its settings, as the 4th
    /// edition's `initialize` does.
    initialisers: Vec<Option<usize>>,
}

/// A method that assigns to fewer fields than this only sets or resets something.
const LEAST_INITIALISED: usize = 3;

impl<'a> Roles<'a> {
    pub fn new(program: &'a Program) -> Roles<'a> {
        let (kinds, scatters, initialisers) = (Kinds::new(program), Vec::new(), Vec::new());
        let mut roles =
            Roles { program, kinds, sphere: None, scatters, materials: [None; 3], initialisers };
        roles.sphere = roles.find_sphere();
        let with_material = |(number, function)| Some((number, roles.scattered_by(function)?));
        roles.scatters = program.numbered().filter_map(with_material).collect();
        roles.materials = [0, 1, 2].map(|which| roles.material(which));
        roles.initialisers =
            program.types.iter().map(|it| roles.find_initialiser(&it.ty)).collect();
        roles
    }

    /// What this type is to the tests.
    pub fn kind(&self, ty: &Ty) -> Kind {
        self.kinds.of(ty)
    }

    /// Whether the function has a parameter of this kind.
    pub fn takes(&self, function: &Func, kind: Kind) -> bool {
        function.parameters.iter().any(|parameter| self.kind(&parameter.ty) == kind)
    }

    /// Whether a value of this type can be, or can contain, a value of the type with this index.
    pub fn holds(&self, ty: &Ty, id: usize) -> bool {
        self.contains(ty, MOST_NESTING, &|ty| ty.id() == Some(id))
    }

    /// Whether it can be a sphere, or can contain any.
    pub fn holds_sphere(&self, ty: &Ty) -> bool {
        self.kind(ty) == Kind::Other && self.sphere.is_some_and(|sphere| self.holds(ty, sphere.id))
    }

    /// Whether it is the sphere itself, or an enum that can only be single objects.
    pub fn is_one_sphere(&self, ty: &Ty) -> bool {
        let Some(found) = self.program.type_of(ty) else { return false };
        let mut fields = (0..found.variants.len()).flat_map(|at| self.program.fields_of(ty, at));
        ty.core().id() == self.sphere.map(|sphere| sphere.id)
            || (!found.is_struct() && !fields.any(|field| self.is_list(&field.ty)))
    }

    /// Whether it is a vector, an array or the like of spheres.
    pub fn is_collection(&self, ty: &Ty) -> bool {
        ty.core().element().is_some_and(|element| self.holds_sphere(element))
    }

    /// Whether it is such a collection, or a struct with one as a field.
    pub fn has_collection(&self, ty: &Ty) -> bool {
        self.is_collection(ty)
            || self.program.fields(ty).iter().any(|it| self.is_collection(&it.ty))
    }

    /// Whether it is a list of spheres, or a struct around one.
    pub fn is_list(&self, ty: &Ty) -> bool {
        self.has_collection(ty)
            || self.program.fields(ty).iter().any(|it| self.has_collection(&it.ty))
    }

    /// Whether it can be, or can contain, something that scatters.
    pub fn is_material(&self, ty: &Ty) -> bool {
        let holds = |(_, own): &(usize, &Ty)| own.core().id().is_some_and(|id| self.holds(ty, id));
        self.kind(ty) == Kind::Other && !self.holds_sphere(ty) && self.scatters.iter().any(holds)
    }

    /// Whether it is a material, or is named as one while nothing scatters yet.
    pub fn may_be_material(&self, ty: &Ty) -> bool {
        self.is_material(ty) || name_matches(self.program.name_of(ty), "material|mat|bsdf|brdf")
    }

    /// Whether this material was told by its name, and not only by its fields.
    pub fn is_named_material(&self, material: TypeVariant) -> bool {
        material.constructor.is_some()
            || MATERIALS.iter().any(|pattern| name_matches(self.name_of(material), pattern))
    }

    /// The method that must be called once this type's settings have been given.
    pub fn initialiser(&self, ty: &Ty) -> Option<usize> {
        self.initialisers[ty.core().id()?]
    }

    /// This method, and the other functions of its type that it calls.
    pub fn with_own_callees(&self, method: usize) -> impl Iterator<Item = &'a Func> + use<'a> {
        let owner = self.program.functions[method].owner_id();
        let callees = self.program.with_callees(&[method]).map(|(_, callee)| callee);
        callees.filter(move |callee| callee.owner_id() == owner)
    }

    /// Whether the initialiser sets this field before it reads it, so that it is no setting.
    pub fn is_derived(&self, ty: &Ty, field: &Variable) -> bool {
        let sets_it_first = |method: &Func| {
            let first_use = method.body.own_fields().find(|(name, _)| *name == field.name);
            first_use.is_some_and(|(_, is_assigned)| is_assigned)
        };
        self.initialiser(ty).is_some_and(|method| self.with_own_callees(method).any(sets_it_first))
    }

    fn find_initialiser(&self, ty: &Ty) -> Option<usize> {
        let fields = self.program.fields(ty);
        let is_candidate = |(number, method): &(usize, &Func)| {
            let draws = |callee: &Func| self.kind(&callee.output) == Kind::Ray;
            matches!(method.receiver(), Some(Ty::Reference(_, true)))
                && method.required() == 1
                && !name_matches(&method.name, "render|clear|reset")
                && !self.with_own_callees(*number).any(draws)
        };
        let merit = |(number, _): (usize, &Func)| {
            let code: Vec<&Func> = self.with_own_callees(number).collect();
            let is_assigned =
                |field: &&Variable| code.iter().any(|it| it.body.assigns(&field.name));
            (fields.iter().filter(is_assigned).count(), self.program.is_live(number), number)
        };
        let (assigned, _, best) =
            self.program.functions_of(ty).filter(is_candidate).map(merit).max()?;
        (assigned >= LEAST_INITIALISED && self.kind(ty) == Kind::Other).then_some(best)
    }

    fn contains(&self, ty: &Ty, nesting: usize, is_wanted: &dyn Fn(&Ty) -> bool) -> bool {
        let ty = ty.core();
        let variants = self.program.type_of(ty).map_or(0, |found| found.variants.len());
        let fields: Vec<Variable> =
            (0..variants).flat_map(|variant| self.program.fields_of(ty, variant)).collect();
        let inside = fields.iter().map(|field| &field.ty).chain(ty.element());
        let mut inside = inside.chain(self.program.implementors(ty));
        is_wanted(ty)
            || (nesting > 0 && inside.any(|inner| self.contains(inner, nesting - 1, is_wanted)))
    }

    fn variants(&self) -> impl Iterator<Item = TypeVariant> {
        self.program.types.iter().enumerate().flat_map(|(id, found)| {
            (0..found.variants.len()).map(move |variant| TypeVariant {
                id,
                variant,
                constructor: None,
            })
        })
    }

    fn name_of(&self, one: TypeVariant) -> &str {
        let found = &self.program.types[one.id];
        if found.is_struct() { &found.name } else { &found.variants[one.variant].name }
    }

    fn fields_of(&self, one: TypeVariant) -> &[Variable] {
        &self.program.types[one.id].variants[one.variant].fields
    }

    fn field_kinds(&self, one: TypeVariant) -> Vec<Kind> {
        self.fields_of(one).iter().map(|field| self.kind(&field.ty)).collect()
    }

    /// The first that `main` reaches, or else the first.
    fn first_reachable(&self, all: impl Iterator<Item = TypeVariant>) -> Option<TypeVariant> {
        all.min_by_key(|one| !self.program.types[one.id].is_live)
    }

    fn find_sphere(&self) -> Option<TypeVariant> {
        let count =
            |one, kind| self.field_kinds(one).into_iter().filter(|own| *own == kind).count();
        let named = || self.variants().filter(|one| name_matches(self.name_of(*one), SPHERE));
        // In the second book the centre moves, and is kept as a ray.
        let has_usual_fields = |&one: &TypeVariant| {
            count(one, Kind::Number) > 0 && count(one, Kind::Vector) + count(one, Kind::Ray) > 0
        };
        // One that keeps its place in some other way, such as a matrix, still has a `hit`.
        let can_be_hit = |one: &TypeVariant| {
            let found = &self.program.types[one.id];
            found.is_struct()
                && self.program.functions_of(&found.ty).any(|it| self.takes(it.1, Kind::Ray))
        };
        let is_center_and_radius = |&one: &TypeVariant| {
            [Kind::Vector, Kind::Number].map(|kind| count(one, kind)) == [1, 1]
                && self.fields_of(one).iter().any(|it| name_matches(&it.name, "radius|r|rad !lens"))
        };
        (self.first_reachable(named().filter(has_usual_fields)))
            .or_else(|| self.first_reachable(self.variants().filter(is_center_and_radius)))
            .or_else(|| self.first_reachable(named().filter(can_be_hit)))
    }

    /// The material's type, if this function takes a material and a hit, and gives a ray or a direction.
    fn scattered_by(&self, function: &'a Func) -> Option<&'a Ty> {
        let takes_hit =
            function.parameters.iter().any(|parameter| match self.kind(&parameter.ty) {
                Kind::Vector => name_matches(&parameter.name, "normal|n"),
                kind => kind == Kind::Record,
            });
        let is_ray = |ty: &Ty| {
            let is_direction = |part: &Variable| name_matches(&part.name, "dir|direction");
            let has_ray =
                matches!(ty, Ty::Tuple(all) if all.iter().any(|it| self.kind(it) == Kind::Ray));
            self.kind(ty) == Kind::Ray || has_ray || self.program.parts(ty).iter().any(is_direction)
        };
        let (written, read): (Vec<&Variable>, Vec<&Variable>) =
            function.parameters.iter().partition(|it| it.ty.is_writable() && it.name != "self");
        let mut outputs = written.iter().map(|parameter| &parameter.ty).chain([&function.output]);
        let scatters = takes_hit
            && self.kind(&function.output) != Kind::Record
            && (!name_matches(&function.name, HIT) || name_matches(&function.name, "scatter"))
            && !name_matches(&function.name, "pdf")
            && outputs.any(|output| self.contains(output, 2, &is_ray));
        let is_own = |ty: &&Ty| {
            ty.core().id().is_some() && self.kind(ty) == Kind::Other && !self.holds_sphere(ty)
        };
        read.into_iter().map(|parameter| &parameter.ty).filter(|_| scatters).find(is_own)
    }

    /// Finds matte, metal or glass by its name, or else by its fields: a colour, a colour and a
    /// number, or a number.
    fn material(&self, which: usize) -> Option<TypeVariant> {
        let scatters =
            |one: &TypeVariant| self.scatters.iter().any(|it| it.1.core().id() == Some(one.id));
        let is_inside_one =
            |one: &TypeVariant| self.scatters.iter().any(|it| self.holds(it.1, one.id));
        // A variant with no fields is only a tag, and the settings lie beside it.
        let is_named = |one: &TypeVariant| {
            name_matches(self.name_of(*one), MATERIALS[which]) && !self.fields_of(*one).is_empty()
        };
        let mut named: Vec<_> = self.variants().filter(is_named).filter(is_inside_one).collect();
        // A variant that only wraps a struct of the same name leaves the work to that struct.
        named.sort_by_key(|one| !self.program.types[one.id].is_struct());

        let by_constructor = self.variants().filter(scatters).filter_map(|one| {
            let mut functions = self.program.functions_of(&self.program.types[one.id].ty);
            let (number, _) = functions.find(|(_, function)| {
                function.receiver().is_none()
                    && function.output.id() == Some(one.id)
                    && name_matches(&function.name, MATERIALS[which])
            })?;
            Some(TypeVariant { constructor: Some(number), ..one })
        });
        let usual: [&[Kind]; 3] = [&[Kind::Vector], &[Kind::Vector, Kind::Number], &[Kind::Number]];
        let has_usual_fields = |one: &TypeVariant| {
            let is_other = |pattern: &&str| name_matches(self.name_of(*one), pattern);
            self.field_kinds(*one) == usual[which]
                && !MATERIALS.iter().chain(&["light"]).any(is_other)
        };
        self.first_reachable(named.into_iter())
            .or_else(|| self.first_reachable(by_constructor))
            .or_else(|| {
                self.first_reachable(self.variants().filter(scatters).filter(has_usual_fields))
            })
    }
}
