//! A value of any type, from an argument: through references, pointers, traits and collections.

use super::state::{Rust, in_rust};
use crate::find::{Argument, ArgumentKind, Arguments, TypeVariant, Writer};
use crate::model::names::{Kind, TIME};
use crate::model::words::name_matches;
use crate::model::{Ty, Variable};

/// What goes behind a type's references and pointers.
type Core<'w, 'a> = &'w mut dyn FnMut(&mut Writer<'a, Rust>, &Ty) -> Option<String>;

impl<'a> Writer<'a, Rust> {
    /// The code for one parameter or field. With no argument, it is built from those still offered if
    /// it can be, and made up if not.
    pub(super) fn argument(
        &mut self,
        variable: &Variable,
        passed: Option<Argument>,
        offered: &mut Arguments,
    ) -> Option<String> {
        let ty = &variable.ty;
        match (passed, self.roles.kind(ty)) {
            (Some(passed @ Argument { kind: ArgumentKind::Made(_), .. }), _)
                if ty.optional().is_some() =>
            {
                let variable = Variable::new("", ty.optional()?.clone());
                Some(format!("Some({})", self.argument(&variable, Some(passed), offered)?))
            }
            (Some(Argument { kind: ArgumentKind::Made(_), code, .. }), _) => Some(match ty {
                Ty::Reference(_, is_mut) => format!("&{}{code}", if *is_mut { "mut " } else { "" }),
                _ if code.starts_with('(') => format!("{code}.clone()"),
                _ => code,
            }),
            (Some(Argument { kind: ArgumentKind::Stream(_), code, .. }), _) => {
                Some(format!("&mut {code}"))
            }
            (Some(passed), _) => {
                self.wrapped(ty, &mut |writer, core| writer.made_from(core, &passed, offered))
            }
            // The second book's rays and cameras have a time, which changes nothing here.
            (None, _)
                if name_matches(&variable.name, TIME) && self.roles.kind(ty) != Kind::Other =>
            {
                let mut times = Arguments::of(
                    ["0.0", "1.0"].map(|time| Argument::plain(Kind::Number, time, "")),
                );
                let end =
                    times.0[usize::from(name_matches(&variable.name, "1|end|close|max"))].clone();
                let variable = Variable::new("", ty.clone());
                self.argument(
                    &variable,
                    (self.roles.kind(ty) != Kind::Range).then_some(end),
                    &mut times,
                )
            }
            (None, Kind::Generator) => self.generator(ty),
            (None, Kind::Range) => {
                self.wrapped(ty, &mut |writer, core| writer.range(core, offered))
            }
            (None, Kind::Other) if self.is_buildable(ty) => {
                let before = offered.taken();
                let built = self.wrapped(ty, &mut |writer, core| writer.build(core, 0, offered));
                self.is_guess |= offered.taken() == before && !self.program.fields(ty).is_empty();
                built
            }

            (None, _) => self.blank(ty),
        }
    }

    fn is_buildable(&self, ty: &Ty) -> bool {
        let is_struct = self.program.type_of(ty).is_some_and(|found| found.is_struct());
        is_struct && ty.optional().is_none() && !self.roles.is_material(ty)
    }

    /// Puts every reference, pointer, cell and `Option` around the core.
    pub(super) fn wrapped(&mut self, ty: &Ty, core: Core<'_, 'a>) -> Option<String> {
        let code = match ty {
            Ty::Reference(inner, is_mut) => {
                let slice = if matches!(**inner, Ty::Array(_, None)) { "[..]" } else { "" };
                let start = if *is_mut { "&mut " } else { "&" };
                let kept = format!("keep({})", self.wrapped(inner, core)?);
                if slice.is_empty() {
                    format!("{start}*{kept}")
                } else {
                    format!("{start}{kept}{slice}")
                }
            }
            Ty::Foreign(path, _) => match (ty.pointee().or(ty.in_cell()), ty.optional()) {
                (Some(inner), _) => format!("{path}::new({})", self.wrapped(inner, core)?),
                (_, Some(inner)) => return Some(format!("Some({})", self.wrapped(inner, core)?)),
                _ => return core(self, ty),
            },
            _ => return core(self, ty),
        };
        let is_erased = matches!(ty.core(), Ty::Dynamic(_)) && ty.in_cell().is_none();
        Some(if is_erased { format!("({code} as {})", self.spelled(ty)) } else { code })
    }

    pub(super) fn made_from(
        &mut self,
        ty: &Ty,
        passed: &Argument,
        offered: &mut Arguments,
    ) -> Option<String> {
        let code = &in_rust(&passed.code);
        match (&passed.kind, ty) {
            (ArgumentKind::Plain(Kind::Vector), _) => {
                self.language.conversions.to_vector(self, ty).map(|to| format!("{to}({code})"))
            }
            (ArgumentKind::Plain(Kind::Ray), _) => {
                self.language.conversions.to_ray(self, ty).map(|to| format!("{to}({code})"))
            }
            (ArgumentKind::Plain(Kind::Flag), _) => Some(code.clone()),
            (ArgumentKind::Plain(_), Ty::Generic(..)) => {
                Some(format!("({code}) as {}", self.language.conversions.float_for(self, ty)))
            }
            (ArgumentKind::Plain(_), _) => Some(format!("({code}) as {}", self.spelled(ty))),
            (ArgumentKind::World, _) => self.world(ty, passed, offered),
            (ArgumentKind::Sphere, _) => self.holder(ty, self.roles.sphere?, passed),
            _ => self.holder(ty, self.material?, passed),
        }
    }

    /// The wanted itself, or the trait object, variant or struct that has it inside.
    fn holder(&mut self, ty: &Ty, wanted: TypeVariant, passed: &Argument) -> Option<String> {
        let holds = |ty: &Ty| self.roles.holds(ty, wanted.id) && !self.roles.is_list(ty);
        let Some(id) = ty.id() else {
            let implementors = self.program.implementors(ty).into_iter();
            let nearest = implementors
                .filter(|ty| ty.id().is_some() && holds(ty))
                .min_by_key(|ty| ty.id() != Some(wanted.id));
            let unbound = ty.bounds().is_empty().then(|| &self.program.types[wanted.id].ty);
            return self.holder(nearest.or(unbound)?, wanted, passed);
        };
        if id == wanted.id {
            return if passed.kind == ArgumentKind::Sphere {
                self.sphere(ty, wanted)
            } else {
                self.make_material(wanted, |writer, settings| writer.object(ty, wanted, settings))
            };
        }
        let nearness = |variant: &usize| {
            let fields = self.program.fields_of(ty, *variant);
            fields
                .iter()
                .filter(|field| holds(&field.ty))
                .map(|field| field.ty.core().id() != Some(wanted.id))
                .min()
        };
        let variants = 0..self.program.types[id].variants.len();
        let variant =
            variants.filter(|variant| nearness(variant).is_some()).min_by_key(nearness)?;
        let mut own =
            Arguments::of([Argument::new(passed.kind.clone(), "ball"), Argument::material()]);
        self.build(ty, variant, &mut own)
    }

    fn sphere(&mut self, ty: &Ty, wanted: TypeVariant) -> Option<String> {
        let mut own = Arguments::for_sphere();
        self.object(ty, wanted, &mut own)
            .filter(|_| own.gave("ball.center") && own.gave("ball.radius"))
    }

    fn world(&mut self, ty: &Ty, passed: &Argument, offered: &mut Arguments) -> Option<String> {
        if let Some(element) = ty.element() {
            let variable = Variable::new("", element.clone());
            let one = self.argument(&variable, Some(Argument::sphere()), offered)?;
            let collection = if let Ty::Foreign(path, _) = ty { path } else { "Vec" };
            return Some(format!("balls.iter().map(|&ball| {one}).collect::<{collection}<_>>()"));
        }
        if ty.id().is_none() {
            return self
                .wrapped(self.list?, &mut |writer, core| writer.world(core, passed, offered));
        }
        let variants = 0..self.program.type_of(ty)?.variants.len();
        let has_world = |variant: &usize| {
            self.program
                .fields_of(ty, *variant)
                .iter()
                .any(|field| passed.suits(&field.ty, self.roles))
        };
        let variant = variants.into_iter().find(has_world)?;
        offered.0.push(Argument { is_taken: false, ..passed.clone() });
        let (at, world) = (offered.0.len() - 1, self.build(ty, variant, offered));
        world.filter(|_| offered.0[at].is_taken)
    }

    fn range(&mut self, ty: &Ty, offered: &mut Arguments) -> Option<String> {
        if ty.id().is_some() {
            return self.build(ty, 0, offered);
        }
        let mut end = || {
            offered
                .take(|passed| {
                    passed.goes_by_order && passed.kind == ArgumentKind::Plain(Kind::Number)
                })
                .map(|passed| passed.code)
        };
        let (min, max) = (end()?, end()?);
        let float = self.language.conversions.float_for(self, ty.arguments().first().unwrap_or(ty));
        Some(match ty {
            Ty::Tuple(_) => format!("({min} as _, {max} as _)"),
            _ if ty.bounds().iter().any(|bound| bound.foreign_name().starts_with("Fn")) => {
                format!("move |t: {float}| {min} < t as f64 && (t as f64) < {max}")
            }
            _ if ty.foreign_name() == "RangeInclusive" => {
                format!("(({min} as {float})..=({max} as {float}))")
            }
            _ => format!("(({min} as {float})..({max} as {float}))"),
        })
    }

    /// One that is lent lives on from call to call, in case it always starts from the same seed.
    fn generator(&mut self, ty: &Ty) -> Option<String> {
        let (Ty::Reference(inner, _), []) = (ty, &self.language.under_way[..]) else {
            return self.wrapped(ty, &mut Writer::new_generator);
        };
        let new = self.wrapped(inner, &mut Writer::new_generator)?;
        Some(format!("&mut *remember((), || ::std::cell::RefCell::new({new})).borrow_mut()"))
    }

    fn new_generator(&mut self, ty: &Ty) -> Option<String> {
        let own =
            self.roles.program.implementors(ty).first().copied().filter(|own| own.id().is_some());
        let mentions = |word| self.program.functions.iter().any(|function| function.body.has(word));
        match own.unwrap_or(ty) {
            own @ Ty::Own(..) => {
                let was_guess = self.is_guess;
                let made = self.build(
                    own,
                    0,
                    &mut Arguments::of([Argument::plain(Kind::Count, "seed()", "seed")]),
                );
                self.is_guess = was_guess;
                made
            }
            Ty::Foreign(path, _) if path.starts_with("::fastrand") => {
                Some(format!("{path}::new()"))
            }
            Ty::Foreign(path, _) if !path.ends_with("ThreadRng") => {
                Some(format!("<{path} as ::rand::SeedableRng>::seed_from_u64(seed())"))
            }
            _ if mentions("thread_rng") => Some("::rand::thread_rng()".into()),
            _ => Some("::rand::rngs::ThreadRng::default()".into()),
        }
    }

    /// A value that is about to be overwritten, or that nothing reads.
    pub(super) fn harmless_blank(&mut self, ty: &Ty) -> Option<String> {
        let (was_guess, blank) = (self.is_guess, self.blank(ty));
        self.is_guess = was_guess;
        blank
    }

    /// Zero, or the nearest thing to it.
    pub(super) fn blank(&mut self, ty: &Ty) -> Option<String> {
        if ty.optional().is_some() {
            return Some("None".into());
        }
        self.wrapped(ty, &mut |writer, core| {
            let zero = match writer.roles.kind(core) {
                kind @ (Kind::Number | Kind::Count) => Argument::plain(kind, "0", ""),
                Kind::Vector => Argument::plain(Kind::Vector, "[0.0; 3]", ""),
                Kind::Ray => {
                    Argument::plain(Kind::Ray, "Line::new([0.0; 3], [0.0, 0.0, -1.0])", "")
                }
                Kind::Flag => Argument::plain(Kind::Flag, "false", ""),
                _ => return writer.blank_object(core),
            };
            writer.is_guess = true;
            writer.made_from(core, &zero, &mut Arguments::default())
        })
    }

    fn blank_object(&mut self, ty: &Ty) -> Option<String> {
        if self.roles.is_material(ty) && self.material.is_some() {
            let material = self.made_from(ty, &Argument::material(), &mut Arguments::default())?;
            return Some(format!("{{ let ball = Ball::GREY; {material} }}"));
        }
        match self.program.type_of(ty) {
            Some(found) if !found.variants.is_empty() => {
                self.is_guess = true;
                self.build(ty, 0, &mut Arguments::default())
            }
            _ => {
                // A name or a texture inside an object seldom matters. An argument does.
                self.is_guess |= self.language.under_way.is_empty();
                Some("Default::default()".into())
            }
        }
    }
}
