//! Makes the learner's objects: vectors and rays, materials, spheres and lists.

use super::results::components;
use super::state::Cpp;
use crate::find::{Argument, ArgumentKind, Arguments, Writer};
use crate::model::names::Kind::{Count, Number, Range, Ray, Vector};
use crate::model::words::name_matches;
use crate::model::{Func, Ty, Variable};

impl Writer<'_, Cpp> {
    pub(super) fn is_constructor(&self, function: &Func) -> bool {
        function.owner.as_ref().is_some_and(|owner| self.program.name_of(owner) == function.name)
    }

    /// The arguments of the constructor that takes the most of those offered. There are none if the
    /// class declares no constructor.
    fn constructor_arguments(&mut self, ty: &Ty, offered: &mut Arguments) -> Option<String> {
        // One that takes a value of its own kind, or a larger one, would lead round in a circle.
        let kind = self.roles.kind(ty);
        let is_circular = |parameter: &Variable| match self.roles.kind(&parameter.ty) {
            Number | Count => false,
            taken => {
                matches!(kind, Vector | Range)
                    || (kind, taken) == (Ray, Ray)
                    || parameter.ty.core() == ty
            }
        };
        let constructors = (self.program.functions_of(ty))
            .filter(|(_, own)| self.is_constructor(own) && !own.parameters.iter().any(is_circular));
        let attempt = |(number, constructor): (usize, &Func)| {
            let (mut writer, mut offered) = (self.clone(), offered.clone());
            let (arguments, written) = writer.arguments(&constructor.parameters, &mut offered)?;
            writer.makers.push((number, ty.id()?));
            written.is_empty().then_some((writer, offered, arguments))
        };
        let attempts = constructors.clone().filter_map(attempt);
        let Some((writer, left, arguments)) = attempts.max_by_key(|attempt| attempt.1.taken())
        else {
            return (constructors.count() == 0).then(String::new);
        };
        (*self, *offered) = (writer, left);
        Some(arguments.join(", "))
    }

    /// A vector, a ray or a range. Its fields are set if no constructor takes its values.
    pub(super) fn construct_value(&mut self, ty: &Ty, offered: &mut Arguments) -> Option<String> {
        let arguments = self.constructor_arguments(ty, offered)?;
        let value = self.variable(&format!("same<{}>({arguments})", self.spelled(ty)));
        if !arguments.is_empty() {
            return Some(value);
        } else if self.roles.kind(ty) == Vector {
            for (component, number) in components(self, ty).iter().zip(&offered.0) {
                self.line(format!("{value}{component} = {};", number.code));
            }
        } else {
            self.set_fields(&value, &self.program.fields(ty), offered)?;
        }
        Some(value)
    }

    /// An object that is never freed.
    pub(super) fn construct(&mut self, ty: &Ty, offered: &mut Arguments) -> Option<String> {
        let arguments = self.constructor_arguments(ty, offered)?;
        Some(self.variable(&format!("*new same<{}>({arguments})", self.spelled(ty))))
    }

    /// Sets those of these fields for which something is offered.
    pub(super) fn set_fields(
        &mut self,
        object: &str,
        fields: &[Variable],
        offered: &mut Arguments,
    ) -> Option<()> {
        for (field, assigned) in fields.iter().zip(offered.assign(fields, self.roles)) {
            if let Some(argument) = assigned {
                let value = self.converted(&argument, &field.ty, offered)?;
                self.line(format!("{object}.{} = {value};", field.name));
            }
        }
        Some(())
    }

    /// An object whose constructor should take the first of those offered. Otherwise its fields are set.
    fn construct_from(&mut self, ty: &Ty, offered: &mut Arguments) -> Option<String> {
        let object = self.construct(ty, offered)?;
        if !offered.0[0].is_taken {
            self.is_guess = true;
            self.set_fields(&object, &self.program.fields(ty), offered)?;
        }
        Some(object)
    }

    /// The material of `ball`.
    pub(super) fn new_material(&mut self) -> Option<String> {
        let material = self.material?;
        let ty = &self.program.types[material.id].ty;
        self.make_material(material, |writer, settings| match material.constructor {
            Some(factory) => {
                let made = writer.write_call(factory, settings)?.pop()?;
                Some(writer.variable(&format!("*new same<{}>({})", writer.spelled(ty), made.code)))
            }
            None => writer.construct_from(ty, settings),
        })
    }

    /// The sphere of `ball`.
    pub(super) fn sphere(&mut self) -> Option<String> {
        let (ty, mut offered) =
            (&self.program.types[self.roles.sphere?.id].ty, Arguments::for_sphere());
        offered.0.retain(|it| it.kind != ArgumentKind::Material || self.material.is_some());
        let sphere = self.construct_from(ty, &mut offered)?;
        self.is_guess |= !offered.gave("ball.radius");
        // A setter or the scene may assign its material. A `hit` only assigns to its record's.
        let is_set_later = |field: &Variable| {
            self.program.functions.iter().any(|own| {
                !self.is_constructor(own)
                    && !self.roles.takes(own, Ray)
                    && own.body.has_run(&[&field.name, "="])
            })
        };
        let mut fields = self.program.fields(ty);
        fields.retain(|field| self.roles.is_material(&field.ty) && is_set_later(field));
        self.set_fields(&sphere, &fields, &mut offered)?;
        Some(sphere)
    }

    /// Has what `add` writes run for each of `balls`.
    fn for_each_ball(&mut self, add: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.line("for (int n = 0; n < balls.count; n++) {\nBall ball = balls.each[n];".into());
        add(self)?;
        self.line("}".into());
        Some(())
    }

    /// Puts the spheres of `balls` into a `std::vector` or an array of this type.
    fn fill(&mut self, container: &str, ty: &Ty) -> Option<()> {
        self.for_each_ball(|writer| {
            let element =
                writer.converted(&Argument::sphere(), ty.element()?, &mut Arguments::default())?;
            writer.line(match ty {
                Ty::Array(..) => format!("{container}[n] = {element};"),
                _ => format!("{container}.push_back({element});"),
            });
            Some(())
        })
    }

    /// A new container of this type, with the spheres of `balls`.
    pub(super) fn container(&mut self, ty: &Ty) -> Option<String> {
        let container = self.variable(&match ty {
            Ty::Array(each, _) => format!("new same<{}>[balls.count + 1]", self.spelled(each)),
            _ => format!("same<{}>()", self.spelled(ty)),
        });
        self.fill(&container, ty)?;
        Some(container)
    }

    /// An object of this type with the spheres of `balls`: a list, a base class of one, or an object
    /// such as a camera that holds one.
    pub(super) fn world(&mut self, ty: &Ty, settings: &mut Arguments) -> Option<String> {
        let stands_for_it = |list: &&Ty| self.program.implementors(ty).contains(&list.core());
        let list = self.list.filter(stands_for_it).map_or(ty, Ty::core);
        if self.roles.has_collection(list) {
            return self.new_list(list);
        }
        // A hierarchy's node holds further nodes, so making one of those would never end.
        let is_node = |field: &Variable| self.program.implementors(field.ty.core()).contains(&ty);
        if !self.program.implementors(ty).is_empty() || self.program.fields(ty).iter().any(is_node)
        {
            return None;
        }
        settings.0.push(Argument::world());
        let (at, holder) = (settings.0.len() - 1, self.set_up_object(ty, settings));
        holder.filter(|_| settings.0[at].is_taken)
    }

    /// The spheres are added one by one, handed to the constructor, or put into a field.
    fn new_list(&mut self, ty: &Ty) -> Option<String> {
        let (mut functions, roles) = (self.program.functions_of(ty), self.roles);
        let adds = |(_, method): &(usize, &Func)| {
            name_matches(&method.name, "add|push|insert|append")
                && matches!(&method.parameters[..], [_, one] if Argument::sphere().suits(&one.ty, roles))
        };
        if let Some((add, _)) = functions.clone().find(adds) {
            let list = self.construct(ty, &mut Arguments::default())?;
            let mut offered = Arguments::of([
                Argument::new(ArgumentKind::Made(ty.clone()), &list),
                Argument::sphere(),
            ]);
            self.for_each_ball(|writer| writer.write_call(add, &mut offered).map(drop))?;
            self.makers.push((add, ty.id()?));
            return Some(list);
        }
        let takes_all = |own: &Func| own.parameters.iter().any(|it| roles.is_collection(&it.ty));
        if functions.any(|(_, own)| self.is_constructor(own) && takes_all(own)) {
            let count = Argument::plain(Count, "balls.count", "");
            return self.construct(ty, &mut Arguments::of([Argument::world(), count]));
        }
        let is_growable =
            |field: &Variable| roles.is_collection(&field.ty) && !matches!(field.ty, Ty::Array(..));
        let field = self.program.fields(ty).into_iter().find(is_growable)?;
        let list = self.construct(ty, &mut Arguments::default())?;
        self.fill(&format!("{list}.{}", field.name), &field.ty)?;
        Some(list)
    }
}
