//! Makes an object such as the 4th edition's camera, which is set up field by field.

use super::state::Cpp;
use crate::find::{Argument, ArgumentKind, Arguments, Writer};
use crate::model::names::Kind::Ray;
use crate::model::words::name_matches;
use crate::model::{Func, Ty, Variable};

/// The settings that are read while rendering, and from which nothing is worked out beforehand.
const READ_LATER: &str = "depth|bounce|samples|spp";

impl Writer<'_, Cpp> {
    /// Constructs it, sets its fields as `main` does, and calls what `render` calls to get it ready.
    pub(super) fn set_up_object(&mut self, ty: &Ty, settings: &mut Arguments) -> Option<String> {
        let (program, id) = (self.program, ty.id()?);
        let object = self.construct(ty, settings)?;
        let used = self
            .makers
            .last()
            .filter(|maker| maker.1 == id)
            .map(|maker| &program.functions[maker.0]);
        let (constructors, methods): (Vec<&Func>, Vec<&Func>) =
            program.functions_of(ty).map(|(_, own)| own).partition(|own| self.is_constructor(own));
        // The constructor that the program uses may take something that we do not have.
        let taken = used.map_or(0, |own| own.parameters.len());
        self.is_guess |= constructors.iter().any(|other| other.required() > taken);

        let initialiser = self.roles.initialiser(ty);
        // With no initialiser, only the constructor can work anything out.
        let is_worked_out = |field: &Variable| match initialiser {
            Some(_) => self.roles.is_derived(ty, field),
            None => used.is_some_and(|own| own.body.assigns(&field.name)),
        };
        let is_set_from_outside = |field: &Variable| {
            let sets_it = |run: &[String]| {
                run[0] != "self"
                    && [".", "->"].contains(&&*run[1])
                    && run[2] == field.name
                    && run[3] == "="
            };
            program
                .functions
                .iter()
                .any(|own| own.owner_id() != Some(id) && own.body.tokens.windows(4).any(sets_it))
        };
        let mut fields = program.fields(ty);
        fields.retain(|field| {
            // With no initialiser to use it, a field that the program never sets keeps its own value.
            let is_setting = initialiser.is_some()
                || is_set_from_outside(field)
                || name_matches(&field.name, READ_LATER);
            let is_wanted =
                (is_setting && !is_worked_out(field)) || self.roles.holds_sphere(&field.ty);
            is_wanted && !matches!(field.ty, Ty::Constant(_))
        });
        fields.sort_by_key(|field| !is_set_from_outside(field));

        // A field that the program sets and we cannot is a setting that we do not know.
        let readers =
            initialiser.into_iter().flat_map(|method| self.roles.with_own_callees(method));
        let ray_makers = methods.iter().copied().filter(|own| self.roles.kind(&own.output) == Ray);
        let readers: Vec<&Func> = readers.chain(ray_makers).collect();
        let is_unknown = |field: &Variable| {
            readers.iter().any(|own| own.body.has(&field.name))
                && (is_set_from_outside(field)
                    || methods.iter().any(|own| own.body.assigns(&field.name)))
        };
        let assigned = settings.clone().assign(&fields, self.roles);
        self.is_guess |=
            fields.iter().zip(assigned).any(|(field, it)| it.is_none() && is_unknown(field));

        self.set_fields(&object, &fields, settings)?;
        if let Some(method) = initialiser {
            self.makers.push((method, id));
            self.write_call(
                method,
                &mut Arguments::of([Argument::new(ArgumentKind::Made(ty.clone()), &object)]),
            )?;
        }
        Some(object)
    }
}
