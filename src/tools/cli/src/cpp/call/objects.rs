//! Makes the learner's objects: vectors and rays, materials, spheres and lists.

use super::given::{Given, Pool};
use super::writer::Writer;
use crate::cpp::cast::is_material;
use crate::cpp::source::{Func, Slot, Ty};
use crate::model::names::Kind::{Count, Number, Range, Ray, Vector};
use crate::model::names::{COLOR, FUZZ};
use crate::model::words::says;

/// The classes that a test's spheres are made from.
#[derive(Clone, Copy, Default)]
pub struct Stage<'a> {
    pub sphere: Option<&'a str>,
    pub list: Option<&'a str>,
    /// The class, and which of matte, metal and glass it is.
    pub material: Option<(&'a str, usize)>,
}

impl<'a> Writer<'a> {
    /// The arguments of the constructor that takes the most of the pool, which are none if the class
    /// declares no constructor.
    fn constructor_arguments(&mut self, class: &str, pool: &mut Pool) -> Option<String> {
        let source = self.cast.source;
        // One that takes a value of its own kind, or a larger one, would lead round in a circle.
        let kind = self.cast.kind(&Ty::named(class));
        let is_circular = |slot: &Slot| match self.cast.kind(&slot.ty) {
            Number | Count => false,
            taken => {
                matches!(kind, Vector | Range)
                    || (kind, taken) == (Ray, Ray)
                    || slot.ty.core().name == class
            }
        };
        let constructors = source
            .members(class)
            .filter(|(_, own)| own.is_constructor() && !own.parameters.iter().any(is_circular));
        let attempt = |(number, constructor): (usize, &Func)| {
            let (mut writer, mut pool) = (self.clone(), pool.clone());
            let slots = Vec::from_iter(&constructor.parameters);
            let (arguments, written) = writer.arguments(&slots, &mut pool)?;
            writer.makers.push(number);
            written.is_empty().then_some((writer, pool, arguments))
        };
        let used = |pool: &Pool| pool.0.iter().filter(|given| given.is_used).count();
        let attempts = constructors.clone().filter_map(attempt);
        let Some((writer, left, arguments)) = attempts.max_by_key(|(_, pool, _)| used(pool)) else {
            return (constructors.count() == 0).then(String::new);
        };
        (*self, *pool) = (writer, left);
        Some(arguments.join(", "))
    }

    /// A vector, a ray or a range. Its fields are set if no constructor takes its values.
    pub(super) fn construct_value(&mut self, ty: &Ty, pool: &mut Pool) -> Option<String> {
        let arguments = self.constructor_arguments(&ty.name, pool)?;
        let value = self.variable(&format!("same<{}>({arguments})", self.cast.spelled(ty)));
        if !arguments.is_empty() {
            return Some(value);
        } else if self.cast.kind(ty) == Vector {
            for (component, given) in self.cast.components(&ty.name).0.iter().zip(&pool.0) {
                self.line(format!("{value}.{component} = {};", given.code));
            }
        } else {
            self.set_fields(&value, &self.cast.source.fields(&ty.name), pool)?;
        }
        Some(value)
    }

    pub fn construct(&mut self, class: &str, pool: &mut Pool) -> Option<Given> {
        let arguments = self.constructor_arguments(class, pool)?;
        let spelled = self.cast.spelled(&Ty::named(class));
        Some(Given::object(class, &self.variable(&format!("new same<{spelled}>({arguments})"))))
    }

    /// Sets those that the pool has something for.
    pub fn set_fields(&mut self, object: &str, fields: &[&Slot], pool: &mut Pool) -> Option<()> {
        for (field, given) in fields.iter().zip(pool.deal(fields, self.cast)) {
            if let Some(given) = given {
                let value = self.convert(&given, &field.ty)?;
                self.line(format!("{object}.{} = {value};", field.name));
            }
        }
        Some(())
    }

    /// Made by its constructor, which must take the first of the pool.
    fn construct_from(&mut self, class: &str, pool: &mut Pool) -> Option<Given> {
        let object = self.construct(class, pool)?;
        if !pool.0[0].is_used {
            self.is_guess = true;
            self.set_fields(&format!("(*{})", object.code), &self.cast.source.fields(class), pool)?;
        }
        Some(object)
    }

    /// The material of `ball`, and whether it was given a fuzz.
    pub fn material(&mut self, (class, which): (&str, usize)) -> Option<(Given, bool)> {
        let color = Given::plain(Vector, "ball.color", COLOR);
        let mut pool = Pool(match which {
            0 => vec![color],
            1 => vec![color, Given::plain(Number, "ball.fuzz", FUZZ)],
            _ => vec![
                Given::plain(Number, "ball.index", "index|idx|ior|ir|ri|refraction"),
                Given::plain(Vector, "triple(1, 1, 1)", COLOR),
            ],
        });
        Some((self.construct_from(class, &mut pool)?, pool.gave("ball.fuzz")))
    }

    /// The sphere of `ball`.
    pub fn sphere(&mut self, stage: Stage) -> Option<Given> {
        let mut pool = Pool::of([
            Given::plain(Vector, "ball.center", "center|centre|cen|pos|position"),
            Given::plain(Number, "ball.radius", "radius|r|rad"),
            Given::named(Vector, "ball.color", COLOR),
        ]);
        if let Some(material) = stage.material {
            pool.0.push(self.material(material)?.0);
        }
        let sphere = self.construct_from(stage.sphere?, &mut pool)?;
        self.is_guess |= !pool.gave("ball.radius");
        let mut fields = self.cast.source.fields(stage.sphere?);
        fields.retain(|field| is_material(&field.ty) && self.is_set_after_making(field));
        self.set_fields(&format!("(*{})", sphere.code), &fields, &mut pool)?;
        self.lacks_material |= !pool.0.iter().any(|given| given.class.is_some() && given.is_used);
        Some(sphere)
    }

    /// Whether a setter or the scene assigns to this field. A `hit` assigns to its record's.
    fn is_set_after_making(&self, field: &Slot) -> bool {
        self.cast.source.functions.iter().any(|own| {
            !own.is_constructor()
                && !self.cast.takes(own, Ray)
                && own.body.has_run(&[&field.name, "="])
        })
    }

    /// Runs `add` on the sphere of each of `balls`.
    fn for_each_sphere(
        &mut self,
        stage: Stage,
        add: impl FnOnce(&mut Self, Given) -> Option<()>,
    ) -> Option<()> {
        self.line("for (int n = 0; n < balls.count; n++) {\nBall ball = balls.each[n];".into());
        let sphere = self.sphere(stage)?;
        add(self, sphere)?;
        self.line("}".into());
        Some(())
    }

    /// Puts the spheres of `balls` into a `std::vector` or an array of this type.
    fn fill(&mut self, container: &str, ty: &Ty, stage: Stage) -> Option<()> {
        self.for_each_sphere(stage, |writer, sphere| {
            let element = writer.convert(&sphere, ty.element()?)?;
            writer.line(match &*ty.name {
                "*" => format!("{container}[n] = {element};"),
                _ => format!("{container}.push_back({element});"),
            });
            Some(())
        })
    }

    /// Whether the spheres can be kept in a container of this type.
    pub fn holds_spheres(&self, ty: &Ty, stage: Stage) -> bool {
        ty.element().zip(stage.sphere).is_some_and(|(each, sphere)| self.cast.accepts(each, sphere))
    }

    /// A new container of this type, with the spheres of `balls`.
    pub fn container(&mut self, ty: &Ty, stage: Stage) -> Option<Given> {
        let container = self.variable(&match &*ty.name {
            "*" => format!("new same<{}>[balls.count + 1]", self.cast.spelled(ty.element()?)),
            _ => format!("same<{}>()", self.cast.spelled(ty)),
        });
        self.fill(&container, ty, stage)?;
        Some(Given::container(&container))
    }

    /// The list of the spheres of `balls`, which are added, handed over at once, or put into a field.
    pub fn list(&mut self, stage: Stage) -> Option<Given> {
        let (source, class, sphere) = (self.cast.source, stage.list?, stage.sphere?);
        let adds = |(_, method): &(usize, &Func)| {
            says(&method.name, "add|push|insert|append")
                && matches!(&method.parameters[..], [one] if self.cast.accepts(&one.ty, sphere))
        };
        if let Some((add, _)) = source.members(class).find(adds) {
            let list = self.construct(class, &mut Pool::default())?;
            self.for_each_sphere(stage, |writer, sphere| {
                writer.set_up_with(add, &mut Pool::of([list.clone(), sphere]))
            })?;
            return Some(list);
        }
        let constructors = source.members(class).filter(|(_, own)| own.is_constructor());
        let mut taken = constructors.flat_map(|(_, own)| &own.parameters);
        if let Some(slot) = taken.find(|slot| self.holds_spheres(&slot.ty, stage)) {
            let all = self.container(&slot.ty, stage)?;
            let mut pool = Pool::of([all, Given::plain(Count, "balls.count", "")]);
            return self.construct(class, &mut pool);
        }
        let fields = source.fields(class);
        let field = fields.iter().find(|f| f.ty.name != "*" && self.holds_spheres(&f.ty, stage))?;
        let list = self.construct(class, &mut Pool::default())?;
        self.fill(&format!("{}->{}", list.code, field.name), &field.ty, stage)?;
        Some(list)
    }
}
